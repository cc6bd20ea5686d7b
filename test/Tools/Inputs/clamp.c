// Prints its arguments and a clamped sum, and returns the sum less EXPECTED.

#include <stdio.h>

#ifndef EXPECTED
#define EXPECTED 1225
#endif

static volatile int limit = 49;

__attribute__((noinline)) static int clamp(int value, int high) {
  return value < high ? value : high;
}

int main(int argc, char **argv) {
  int sum = 0;
  for (int i = 0; i < 50; i++)
    sum += clamp(i, limit);
  for (int i = 1; i < argc; i++)
    printf("[%s]\n", argv[i]);
  printf("sum %d\n", sum);
  return sum - EXPECTED;
}
