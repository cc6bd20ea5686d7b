// A gather whose every index is checked: `bchkltu` and `lwxs`.

#include "../compare.h"

#include <stdlib.h>

KERNEL int32_t bounds_sum(const int32_t *samples, uint32_t length,
                          const uint32_t *indices, unsigned count) {
  int32_t sum = 0;
  for (unsigned i = 0; i < count; i++) {
    if (indices[i] >= length)
      abort();
    sum += samples[indices[i]];
  }
  return sum;
}

int main(void) {
  int32_t samples[LENGTH];
  uint32_t indices[LENGTH];
  fill_samples(samples, LENGTH);
  for (unsigned i = 0; i < LENGTH; i++)
    indices[i] = next_random() % LENGTH;
  uint32_t checksum = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    indices[round] = next_random() % LENGTH;
    checksum =
        fold(checksum, (uint32_t)bounds_sum(samples, LENGTH, indices, LENGTH));
  }
  return report("bounds_sum", checksum, 0x5a8fe659u);
}
