// The directed tests of utils/probe/directed, as they are installed.

#ifndef RISCVI_UTILS_BISECT_DIRECTED_H
#define RISCVI_UTILS_BISECT_DIRECTED_H

#include "utils/bisect/bisection.h"

char *directed_path(const char *name);
// Gives its text, or NULL after an error.
char *read_directed(Bisection *bisection, const char *name);

#endif
