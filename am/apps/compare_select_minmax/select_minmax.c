// The smaller or the larger of each pair, as a flag says: `min`, `max` and
// `csel`.

#include "../compare.h"

KERNEL int32_t select_minmax(const int32_t *left, const int32_t *right,
                             const uint8_t *wants_larger, unsigned count) {
  int32_t sum = 0;
  for (unsigned i = 0; i < count; i++) {
    int32_t smaller = left[i] < right[i] ? left[i] : right[i];
    int32_t larger = left[i] > right[i] ? left[i] : right[i];
    sum += wants_larger[i] ? larger : smaller;
  }
  return sum;
}

int main(void) {
  int32_t left[LENGTH], right[LENGTH];
  uint8_t wants_larger[LENGTH];
  fill_samples(left, LENGTH);
  fill_samples(right, LENGTH);
  for (unsigned i = 0; i < LENGTH; i++)
    wants_larger[i] = next_random() % 2;
  uint32_t checksum = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    wants_larger[round] ^= 1;
    checksum = fold(checksum,
                    (uint32_t)select_minmax(left, right, wants_larger, LENGTH));
  }
  return report("select_minmax", checksum, 0xcf90ee81u);
}
