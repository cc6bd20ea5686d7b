// The largest element of an array: a compare and a branch, or one `max`.

#include "../compare.h"

KERNEL int32_t array_max(const int32_t *samples, unsigned count) {
  int32_t largest = INT32_MIN;
  for (unsigned i = 0; i < count; i++)
    if (samples[i] > largest)
      largest = samples[i];
  return largest;
}

int main(void) {
  int32_t samples[LENGTH];
  fill_samples(samples, LENGTH);
  uint32_t checksum = 0;
  for (unsigned round = 0; round < ROUNDS; round++)
    checksum = fold(checksum,
                    (uint32_t)array_max(samples + round, LENGTH - 2 * round));
  return report("array_max", checksum, 0x1935518au);
}
