// Errors of the riscvi library. Each is one line that names the thing, the
// cause and, where there is one, the next step; main() prints it and exits 2.

#ifndef RISCVI_UTILS_ERROR_H
#define RISCVI_UTILS_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define RISCVI_ERROR g_quark_from_static_string("riscvi")

enum {
  RISCVI_ERROR_FAILED,
  RISCVI_ERROR_INTERRUPTED,
  RISCVI_ERROR_REPORTED, // a program that we ran has told the user already
};

// Sets *error and is false, so that a function can `return FAIL(...)`.
#define FAIL(error, ...)                                                       \
  (g_set_error(error, RISCVI_ERROR, RISCVI_ERROR_FAILED, __VA_ARGS__), false)

#endif
