// A circuit of and-gates, inverters and flip-flops, and what it does with given
// inputs. Gates that are alike are one gate, and constants are folded away.

#ifndef RISCVI_UTILS_PROVE_CORES_AIG_H
#define RISCVI_UTILS_PROVE_CORES_AIG_H

#include "utils/lib/error.h"

#include <stdint.h>

// Twice a node's number, plus 1 if it is inverted.
typedef uint32_t Bit;
enum { LOW, HIGH };

// Of Bit, the lowest first.
typedef GArray Bits;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bits, g_array_unref)
#define AT(bits, index) g_array_index(bits, Bit, index)

typedef struct Aig Aig;

Aig *aig_new(void);
void aig_free(Aig *aig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Aig, aig_free)

Bit aig_input(Aig *aig);
// It is 0 in the first cycle.
Bit aig_flip_flop(Aig *aig);
void aig_set_next(Aig *aig, Bit flip_flop, Bit next);
Bit aig_and(Aig *aig, Bit a, Bit b);
Bit aig_or(Aig *aig, Bit a, Bit b);
Bit aig_xor(Aig *aig, Bit a, Bit b);
Bit aig_choose(Aig *aig, Bit condition, Bit a, Bit b);

void aig_name(Aig *aig, const char *name, Bits *signal);
// A bit of a named signal, which must exist.
Bit aig_bit(const Aig *aig, const char *signal, unsigned index);
// The signal becomes 0 wherever the condition is.
void aig_restrict(Aig *aig, const char *signal, Bit condition);

// AIGER's binary format, with every input, those outputs, and no gate or
// flip-flop that they do not need.
GString *aig_write(const Aig *aig, const Bits *outputs);

// The value of every signal in each cycle of a run. It borrows the circuit.
typedef struct Waves Waves;

// `inputs` has a digit for each input in each cycle. Gives NULL if it does not.
Waves *waves_new(const Aig *aig, const char *inputs);
void waves_free(Waves *waves);

unsigned waves_cycles(const Waves *waves);
bool waves_bit(const Waves *waves, unsigned cycle, Bit bit);
// Up to 32 bits of a signal, from bit `low`. What is not there is 0.
uint32_t waves_bits(const Waves *waves, unsigned cycle, const char *signal,
                    unsigned low, unsigned width);
// From that cycle on, which is at time 0. A cycle takes 10.
GString *waves_to_vcd(const Waves *waves, unsigned first_cycle);

#endif
