// printf's digits and the rounding functions equal the host's, on values that
// are near a tie or a carry. picolibc's own do not.

// RUN: %{host-cc} %s -lm -o %t.host && %t.host 1500 > %t.expected
// RUN: %{cc} %s -o %t.elf && %{run} %t.elf -- 1500 | diff - %t.expected
// RUN: %if rtl %{ %t.host 20 > %t.expected && %{run-rtl} %t.elf -- 20 | diff - %t.expected %}

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t next_random(void) {
  static uint64_t state;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 12;
}

/// A mantissa with a run of ones at its top, and of zeros at its bottom.
static double random_value(void) {
  uint64_t mantissa = next_random();
  mantissa |= ~(uint64_t)0 << next_random() % 64;
  mantissa &= ~(uint64_t)0 << next_random() % 53;
  int exponent = (int)(next_random() % 76) - 14;
  double value = ldexp((double)(mantissa % (1ull << 53)), exponent - 53);
  return next_random() % 2 ? value : -value;
}

static void show(double x) {
  printf("%.17g %g %.0e %.3e", x, x, x, x);
  if (fabs(x) < 1e10) // There are 17 digits at most, and then zeros.
    printf(" %.0f %.1f %.2f %f", x, x, x, x);
  if (fabs(x) < 0x1p63)
    printf(" %lld %lld %lld %lld", (long long)ceil(x), (long long)floor(x),
           (long long)truncf((float)x), llround(x));
  putchar('\n');
}

int main(int argc, char **argv) {
  static const double edges[] = {
      0,        -0.0,      0.46,    0.0046,  0.5,       2.5,
      0.125,    0.1,       9.9999,  0.0095,  999999.5,  1e23,
      -1e-9,    4194303.5, DBL_MAX, DBL_MIN, 0x1p-1074, 0x1.fffffffffffffp-1022,
      INFINITY, NAN};
  for (size_t i = 0; i < sizeof edges / sizeof *edges; i++)
    show(edges[i]);
  for (int count = atoi(argv[argc - 1]); count > 0; count--)
    show(random_value());
  printf("%g %g\n", ceil(edges[12]), floor(edges[1]));
  return 0;
}
