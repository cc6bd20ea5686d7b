// BTOR2's operators on words, as gates.

#ifndef RISCVI_UTILS_PROVE_CORES_WORDS_H
#define RISCVI_UTILS_PROVE_CORES_WORDS_H

#include "utils/prove/cores/aig.h"

Bits *bits_zeros(unsigned width);
// New inputs.
Bits *bits_any(Aig *aig, unsigned width);

static inline Bit bits_top(const Bits *a) { return AT(a, a->len - 1); }

// Whether that many of their lowest bits are equal.
Bit bits_equal(Aig *aig, const Bits *a, const Bits *b, unsigned width);

// Each gives NULL for an operator that it does not know.
Bits *bits_unary(Aig *aig, const char *name, Bits *a);
Bits *bits_binary(Aig *aig, const char *name, Bits *a, Bits *b);

#endif
