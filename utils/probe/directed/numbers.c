// The mathematical functions that the runtime has of its own, where their
// results are exact.

#include "promise.h"

#include <math.h>

static void check_rounding(double whole, volatile double fraction) {
  double x = whole + fraction;
  PROMISE(trunc, trunc(x) == whole && trunc(-x) == -whole);
  PROMISE(floor, floor(x) == whole && floor(-x) == -whole - 1);
  PROMISE(ceil, ceil(x) == whole + 1 && ceil(-x) == -whole);
  PROMISE(floor, floor(x - fraction) == whole);
  PROMISE(ceil, ceil(x - fraction) == whole);
  PROMISE(truncf, truncf((float)x) == whole && truncf((float)-x) == -whole);
  PROMISE(llround, llround(x) == (long long)whole + (fraction >= 0.5));
}

int main(void) {
  for (int whole = 0; whole < 1000; whole = 3 * whole + 1)
    for (int quarters = 1; quarters < 4; quarters++)
      check_rounding(whole, quarters / 4.0);
  volatile double two = 2;
  PROMISE(fma, fma(two, 3.5, -1) == 6 && fma(-two, two, 4.25) == 0.25);
  PROMISE(fmaf, fmaf(2, (float)two, -1) == 3);
  int quotient = 0;
  PROMISE(remquo, remquo(7.5, two, &quotient) == -0.5 && (quotient & 7) == 4);
  PROMISE(tgamma, fabs(tgamma(3 * two) - 120) < 1e-9);
}
