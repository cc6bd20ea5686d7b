// Copies words into a ring buffer, and sums them on the way: `lwxs` and `swxs`.

#include "../compare.h"

/// The ring has `count` words, a power of two; the copy begins at `head`.
KERNEL uint32_t memcopy_checksum(uint32_t *ring, unsigned head,
                                 const uint32_t *words, unsigned count) {
  uint32_t sum = 0;
  for (unsigned i = 0; i < count; i++) {
    ring[(head + i) & (count - 1)] = words[i];
    sum += words[i];
  }
  return sum;
}

int main(void) {
  uint32_t words[LENGTH], ring[LENGTH];
  for (unsigned i = 0; i < LENGTH; i++)
    words[i] = next_random();
  uint32_t checksum = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    words[round] = next_random();
    checksum = fold(checksum, memcopy_checksum(ring, 3 * round, words, LENGTH));
    checksum = fold(checksum, ring[round]);
  }
  return report("memcopy_checksum", checksum, 0x2dc2632du);
}
