// The spread of unsigned readings in a sliding window: `minu` and `maxu`.

#include "../compare.h"

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }
static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

KERNEL uint32_t filter_minmax(const uint32_t *readings, unsigned count) {
  uint32_t total = 0;
  for (unsigned i = 2; i < count; i++) {
    uint32_t a = readings[i - 2], b = readings[i - 1], c = readings[i];
    total += larger(larger(a, b), c) - smaller(smaller(a, b), c);
  }
  return total;
}

int main(void) {
  uint32_t readings[LENGTH];
  for (unsigned i = 0; i < LENGTH; i++)
    readings[i] = next_random();
  uint32_t checksum = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    readings[round] = next_random();
    checksum = fold(checksum, filter_minmax(readings, LENGTH));
  }
  return report("filter_minmax", checksum, 0x22540349u);
}
