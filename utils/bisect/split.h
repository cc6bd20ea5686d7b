// Finds the function that it takes to make a module fail.
//
// The module is compiled once with no use of an extension, into an object whose
// symbols are all weak. Any of its functions can then be compiled again on
// their own, and take the place of their namesakes in the link. Halving them
// compiles each about once more.

#ifndef RISCVI_UTILS_BISECT_SPLIT_H
#define RISCVI_UTILS_BISECT_SPLIT_H

#include "utils/bisect/bisection.h"

// Gives the function's name, with the arguments that build the program so, and
// the route that they make; or NULL if the module does not fail. `build` is
// that of the whole program.
char *split_off_function(Bisection *bisection, const Culprit *culprit,
                         const Build *build, Strings *arguments, Route *route);

#endif
