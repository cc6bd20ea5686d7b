// The ilp32 calling convention, for integers and pointers.

#ifndef RISCVI_UTILS_PROVER_ABI_H
#define RISCVI_UTILS_PROVER_ABI_H

#include "sim/core/privileged.h"
#include "utils/prove/prover/term.h"

enum { REGISTER_GP = 3, REGISTER_TP, REGISTER_COUNT = 32 };
enum { ABI_REGISTERS = 8, ABI_RESULTS = 2, ABI_STACK_ALIGNMENT = 16 };

// Whether a function must leave the register as it was.
static inline bool abi_preserves(unsigned reg) {
  return reg == 0 || (reg >= REGISTER_SP && reg <= REGISTER_TP) || reg == 8 ||
         reg == 9 || (reg >= 18 && reg <= 27);
}

// Where a word is passed: in `reg`, or if that is 0, at `offset` from sp.
typedef struct {
  unsigned reg;
  uint32_t offset;
} Slot;

// What the arguments so far have taken. It starts as {0}.
typedef struct {
  unsigned registers;
  uint32_t stack;
} Assignment;

// Places a scalar of one word, or two. Gives their number.
static inline unsigned abi_assign(Assignment *taken, unsigned width,
                                  bool is_variadic, Slot slots[2]) {
  unsigned words = width > 32 ? 2 : 1;
  if (words == 2 && is_variadic)
    taken->registers += taken->registers % 2;
  if (words == 2 && taken->registers == ABI_REGISTERS)
    taken->stack += taken->stack % 8;
  for (unsigned i = 0; i < words; i++) {
    bool fits = taken->registers < ABI_REGISTERS;
    slots[i] =
        (Slot){fits ? REGISTER_A0 + taken->registers++ : 0, taken->stack};
    taken->stack += fits ? 0 : 4;
  }
  return words;
}

#endif
