// Finds the lines of output that a correct program may print differently in
// each build: those with an address, or with a number that depends on its
// speed.

#ifndef RISCVI_UTILS_BISECT_UNSTABLE_H
#define RISCVI_UTILS_BISECT_UNSTABLE_H

#include "utils/bisect/bisection.h"

// Adds those on which the baseline's builds differ to bisection->ignored,
// unless the user has stated the output.
void leave_out_unstable_lines(Bisection *bisection);

#endif
