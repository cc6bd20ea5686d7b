// Builds a program with none of our runtime: by GCC, with picolibc's own
// start-up code and C library.

#ifndef RISCVI_UTILS_BISECT_PICOLIBC_H
#define RISCVI_UTILS_BISECT_PICOLIBC_H

#include "utils/lib/compile.h"
#include "utils/lib/machine.h"

// Gives an ELF file for the machine's RAM, or NULL. `flag` may be NULL.
char *build_with_picolibc(const Build *build, const Machine *machine,
                          const char *flag);

#endif
