#ifndef KERNELS_H
#define KERNELS_H

#include <stdint.h>

int lowest(const int *values, int count);
int highest(const int *values, int count);
unsigned shortest(const unsigned *lengths, int count);
unsigned longest(const unsigned *lengths, int count);
int choose(int flags, int if_set, int if_clear);
int by_size(unsigned a, unsigned b, int if_less, int otherwise);
int look_up(const int *table, unsigned index);
void record(int *table, unsigned index, int value);
int checked_byte(const uint8_t *bytes, unsigned index, unsigned length);

// Called for an index that is out of range.
_Noreturn void out_of_range(void);

#endif
