// Multiplication in a rough circuit.
//
// No solver sees that two wide multipliers agree. But to show that a core
// multiplies what its description does, it is enough to know that equal factors
// give equal products. So the solver chooses two factors and their "product"
// once. Any multiplier that gets those gives that, and otherwise anything.

#ifndef RISCVI_UTILS_PROVE_CORES_PRODUCTS_H
#define RISCVI_UTILS_PROVE_CORES_PRODUCTS_H

#include "utils/prove/cores/aig.h"

// All three are constants of one width.
typedef struct {
  Bits *a, *b, *product;
} WatchedProduct;

// Of WatchedProduct, which it owns.
GArray *watched_products_new(void);

// Whether both have too many bits that vary for the exact gates to be cheap.
bool operands_are_wide(const Bits *a, const Bits *b);

// Whether a and b are its factors, in all the bits that they have in common.
Bit product_has_factors(Aig *aig, const WatchedProduct *watched, const Bits *a,
                        const Bits *b);

Bits *rough_product(Aig *aig, const GArray *watched, const Bits *a,
                    const Bits *b);

#endif
