// Runs the kernels on seeded data. It prints one checksum and returns another.

#include "kernels.h"

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 64, ROUNDS = 40, WINDOW = 4 };

static int values[COUNT], table[COUNT];
static uint32_t seed = 1, checksum;

static uint32_t next(void) { return seed = seed * 1664525 + 1013904223; }

static void mix(uint32_t value) { checksum = checksum * 31 + value; }

void out_of_range(void) { exit(-1); }

static void run_round(void) {
  for (int i = 0; i < COUNT; i++)
    values[i] = (int)next();
  values[next() >> 26] = 0x5eed; // an operand that no example has
  for (int i = 0; i + WINDOW <= COUNT; i += WINDOW) {
    mix(lowest(values + i, WINDOW));
    mix(highest(values + i, WINDOW));
    mix(shortest((unsigned *)values + i, WINDOW));
    mix(longest((unsigned *)values + i, WINDOW));
    mix(choose(values[i] >> 8, values[i + 1], values[i + 2]));
    mix(by_size(values[i], values[i + 1], i, values[i + 3]));
    record(table, next() >> 26, values[i]);
    mix(look_up(table, next() >> 26));
    mix(checked_byte((uint8_t *)table, next() >> 24, sizeof table));
  }
}

int main(void) {
  for (int round = 0; round < ROUNDS; round++)
    run_round();
  printf("checksum %08x\n", (unsigned)checksum);
  return (int)(checksum % 1000);
}
