// The subcommands of riscvi. Each takes its own arguments, with argv[0] its
// name, and returns an exit status; with STATUS_ERROR it also sets *error.

#ifndef RISCVI_UTILS_COMMANDS_H
#define RISCVI_UTILS_COMMANDS_H

#include <glib.h>

enum {
  STATUS_PASSED = 0,
  STATUS_FAILED = 1, // the program under test failed, or a fault was found
  STATUS_ERROR = 2,  // bad usage or input, or a missing tool
  STATUS_INCONCLUSIVE = 125,
  STATUS_INTERRUPTED = 130,
};

#define COMMAND(name, function, summary)                                       \
  int function(char **argv, GError **error);
#include "utils/riscvi/commands.def"

#endif
