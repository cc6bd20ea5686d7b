// Uses every instruction through <xvi.h>, each on the result of the one before.

#include <xvi.h>

enum { COUNT = 32 };

int main(void) {
  int32_t table[2 * COUNT] = {0};
  uint32_t seed = 7, checksum = 0;
  for (int round = 0; round < 500; round++) {
    seed = seed * 1664525 + 1013904223;
    uint32_t index = seed >> 26;
    XVI_BCHKLTU(index, COUNT, skip);
    int32_t old = xvi_lwxs(table, index, 3);
    int32_t clipped = xvi_max(xvi_min(old, (int32_t)seed), -0x30000000);
    uint32_t bounded = xvi_maxu(xvi_minu(clipped, seed), checksum);
    int32_t chosen = xvi_csel((int32_t)bounded, (int32_t)seed, old & 0x30);
    xvi_swxs(chosen, table, index, 3);
    checksum = checksum * 31 + chosen + table[2 * (round % COUNT)];
  skip:;
  }
  table[0] = 0;
  xvi_swxs((int32_t)seed, table, 0, 0);
  checksum += table[0]; // the compiler must know that this has changed
  return (int)(checksum % 1000);
}
