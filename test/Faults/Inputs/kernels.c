// Plain C, in which each function gives one RISC-VI instruction.

#include "kernels.h"

int lowest(const int *values, int count) {
  int best = values[0];
  for (int i = 1; i < count; i++)
    best = values[i] < best ? values[i] : best;
  return best;
}

int highest(const int *values, int count) {
  int best = values[0];
  for (int i = 1; i < count; i++)
    best = values[i] > best ? values[i] : best;
  return best;
}

unsigned shortest(const unsigned *lengths, int count) {
  unsigned best = lengths[0];
  for (int i = 1; i < count; i++)
    best = lengths[i] < best ? lengths[i] : best;
  return best;
}

unsigned longest(const unsigned *lengths, int count) {
  unsigned best = lengths[0];
  for (int i = 1; i < count; i++)
    best = lengths[i] > best ? lengths[i] : best;
  return best;
}

int choose(int flags, int if_set, int if_clear) {
  return flags & 6 ? if_set : if_clear;
}

int by_size(unsigned a, unsigned b, int if_less, int otherwise) {
  return a < b ? if_less : otherwise;
}

int look_up(const int *table, unsigned index) { return table[index]; }

void record(int *table, unsigned index, int value) { table[index] = value; }

int checked_byte(const uint8_t *bytes, unsigned index, unsigned length) {
  if (index >= length)
    out_of_range();
  return bytes[index];
}
