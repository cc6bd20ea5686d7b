// What the paired compare_* kernels share: data that exists only at run time,
// and the check of the result. They are plain C, and also run on the host.
//
// A kernel runs for many rounds, on data that changes a little in each, so that
// it and not the set-up accounts for the instructions retired.

#ifndef RISCVI_APPS_COMPARE_H
#define RISCVI_APPS_COMPARE_H

#include <stdint.h>
#include <stdio.h>

enum { LENGTH = 256, ROUNDS = 64 };

/// Keeps a kernel a function of its own, in profiles and disassembly too.
#define KERNEL __attribute__((noinline))

/// Marsaglia's xorshift32. The compiler cannot know a volatile seed.
static inline uint32_t next_random(void) {
  static volatile uint32_t state = 2463534242u;
  uint32_t x = state;
  x ^= x << 13;
  x ^= x >> 17;
  x ^= x << 5;
  state = x;
  return x;
}

/// From -32768 to 32767, so that a sum of LENGTH samples does not overflow.
static inline int32_t next_sample(void) {
  return (int32_t)(next_random() >> 16) - 32768;
}

static inline void fill_samples(int32_t *samples, unsigned count) {
  for (unsigned i = 0; i < count; i++)
    samples[i] = next_sample();
}

/// Folds one result into a checksum that depends on their order.
static inline uint32_t fold(uint32_t checksum, uint32_t result) {
  return checksum * 33 + result;
}

/// Prints the checksum, and returns main's result.
static inline int report(const char *name, uint32_t checksum,
                         uint32_t expected) {
  printf("%s: %08lx %s\n", name, (unsigned long)checksum,
         checksum == expected ? "ok" : "WRONG");
  return checksum != expected;
}

#endif
