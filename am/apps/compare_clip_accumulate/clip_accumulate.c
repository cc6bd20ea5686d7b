// The sum of samples clipped to a range: `min` and `max`.

#include "../compare.h"

KERNEL int32_t clip_accumulate(const int32_t *samples, unsigned count,
                               int32_t low, int32_t high) {
  int32_t sum = 0;
  for (unsigned i = 0; i < count; i++) {
    int32_t sample = samples[i];
    if (sample < low)
      sample = low;
    if (sample > high)
      sample = high;
    sum += sample;
  }
  return sum;
}

int main(void) {
  int32_t samples[LENGTH];
  fill_samples(samples, LENGTH);
  uint32_t checksum = 0;
  for (int32_t round = 0; round < ROUNDS; round++) {
    int32_t limit = 500 * round;
    checksum = fold(checksum,
                    (uint32_t)clip_accumulate(samples, LENGTH, -limit, limit));
  }
  return report("clip_accumulate", checksum, 0x95a16016u);
}
