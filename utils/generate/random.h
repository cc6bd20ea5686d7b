// Random numbers that depend on the seed alone, on every host.
//
// C leaves the order of a call's arguments open, so never draw twice in one
// expression: the seed would mean another program under another compiler.

#ifndef RISCVI_UTILS_GENERATE_RANDOM_H
#define RISCVI_UTILS_GENERATE_RANDOM_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// From 0 to limit - 1.
static inline unsigned random_below(GRand *random, unsigned limit) {
  return (uint64_t)g_rand_int(random) * limit >> 32;
}

// Both ends are included.
static inline int random_between(GRand *random, int low, int high) {
  return low + (int)random_below(random, high - low + 1);
}

static inline bool random_one_in(GRand *random, unsigned odds) {
  return random_below(random, odds) == 0;
}

#define RANDOM_ELEMENT(random, array)                                          \
  ((array)[random_below(random, G_N_ELEMENTS(array))])

// Mostly a value at which a comparison, an immediate or a carry changes.
static inline uint32_t random_word(GRand *random) {
  static const uint32_t edges[] = {0,      0,      0x80,    0x100,     0x800,
                                   -0x800, 0x8000, 0x10000, 0x80000000};
  uint32_t bits = g_rand_int(random);
  switch (random_below(random, 4)) {
  case 0:
    return bits;
  case 1:
    return (int32_t)bits >> random_between(random, 20, 29);
  default:
    return RANDOM_ELEMENT(random, edges) + bits % 3 - 1;
  }
}

#endif
