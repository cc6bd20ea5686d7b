// The driver that the two sorting kernels share.

#ifndef RISCVI_APPS_COMPARE_SORT_H
#define RISCVI_APPS_COMPARE_SORT_H

#include "compare.h"

/// The checksum of a few arrays after `sort`, which takes quadratic time.
static inline uint32_t sorted_checksum(void (*sort)(int32_t *, unsigned)) {
  enum { KEYS = 96, ARRAYS = 8 };
  uint32_t checksum = 0;
  for (unsigned round = 0; round < ARRAYS; round++) {
    int32_t keys[KEYS];
    fill_samples(keys, KEYS);
    sort(keys, KEYS);
    for (unsigned i = 0; i < KEYS; i++)
      checksum = fold(checksum, (uint32_t)keys[i]);
  }
  return checksum;
}

/// What it is for any correct sort.
#define SORTED_CHECKSUM 0x8d9a6b41u

#endif
