// Checks a core's ports against those that the lockstep harness knows.

#ifndef RISCVI_UTILS_PORTS_H
#define RISCVI_UTILS_PORTS_H

#include "utils/lib/error.h"

// Reads the header that Verilator wrote for module `top`, and appends the
// macros that sim/rtl/model.cpp needs. Warns of inputs that nothing will drive.
bool ports_describe(const char *top, const char *header, GString *macros,
                    GError **error);

#endif
