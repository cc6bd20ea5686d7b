// What riscvi takes from the command line of riscvi32r-sim and riscvi32r-rtl,
// so that it never lags behind them.

#ifndef RISCVI_UTILS_MACHINE_OPTIONS_H
#define RISCVI_UTILS_MACHINE_OPTIONS_H

#include "lib/support/overwrite.h"
#include "utils/lib/strings.h"

#include <stdint.h>

typedef struct {
  const char *name;  // without the dashes
  const char *value; // its placeholder in --help, or NULL for a flag
  const char *help;
  bool names_file;
  FileRole role; // of that file
} MachineOption;

// Gives each option that bears on a run in turn, and then false.
bool machine_option(size_t index, MachineOption *option);

// A copy of a machine's options, less those that only a core takes.
Strings *without_core_options(const Strings *options);

// What the last use of an option, such as "--isa", gives it; or NULL.
const char *option_value(const Strings *options, const char *name);

// Reads a signed, unsigned or 0x number, modulo 2^32.
bool machine_parse_word(const char *text, uint32_t *value);
// The same for an address or a size, such as 0x80000000 or 64M.
bool machine_parse_bytes(const char *text, uint32_t *value);

#endif
