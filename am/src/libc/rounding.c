// The rounding functions that picolibc 1.8 gets wrong on RV32 for values in the
// millions and beyond: there ceil(4194303.5) is 4194302.

#include "../platform/riscvi32r-sim/platform.h"

#include <math.h>

REPLACEABLE double ceil(double x) {
  double whole = trunc(x);
  return whole < x ? whole + 1 : whole;
}

REPLACEABLE double floor(double x) {
  double whole = trunc(x);
  return whole > x ? whole - 1 : whole;
}

REPLACEABLE float truncf(float x) { return (float)trunc(x); }

REPLACEABLE long long llround(double x) { return (long long)round(x); }
