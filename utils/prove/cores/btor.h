// Reads the BTOR2 that Yosys writes, as gates.

#ifndef RISCVI_UTILS_PROVE_CORES_BTOR_H
#define RISCVI_UTILS_PROVE_CORES_BTOR_H

#include "utils/prove/cores/aig.h"

// The circuit has the file's names. Whatever the file leaves open is an input:
// a state's first or next value, and the result of dividing by zero. The port
// `watched_register` keeps its first value.
Aig *btor_read(const char *path, GError **error);

// A rough circuit breaks every claim that the exact one does, and more, and is
// far quicker to search. A memory holds only the word at `watched_register`,
// and any other reads as anything. A wide division gives anything, and so does
// a wide multiplication, unless it is watched as in products.h. Those are,
// whose wires have `products` in their names; it may be NULL.
Aig *btor_read_rough(const char *path, const char *products, GError **error);

#endif
