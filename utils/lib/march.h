// -march strings and --insns lists. "Our" extensions are the vendor extensions
// of the loaded catalog.

#ifndef RISCVI_UTILS_MARCH_H
#define RISCVI_UTILS_MARCH_H

#include "lib/isa/isa.h"
#include "utils/lib/error.h"

// As the other functions need it: in lower case, with an underscore before
// every long name, and with a machine's name for an ISA spelled out.
char *march_normalize(const char *march);

// The part of it that the catalog has.
void march_to_isa(const char *march, Isa *isa);

// Whether it names one of our extensions.
bool march_has_extension(const char *march);

// Adds all of ours, unless it has one already. One that has a rival is left
// out either way.
char *march_with_extension(const char *march);

char *march_without_extensions(const char *march);

// Whether our LLVM has the extension. Any other's name is kept from it.
bool compiler_knows(const IsaExtension *extension);
char *march_for_compiler(const char *march);

char *march_with_c(const char *march);

// The same ISA without the names b and zca, which GCC 12 lacks.
char *march_for_gcc(const char *march);

// "ilp32", or RV32E's "ilp32e".
const char *march_abi(const char *march);

// The folder of picolibc, libgcc and the runtime whose code it can run. GCC's
// own choice is wrong for any string with a multi-letter extension.
const char *march_multilib(const char *march, GError **error);

// Checks a list such as "min, XVI.MAX" against the catalog, and returns it as
// the simulator takes it: "min,max". An extension stands for its instructions.
char *insns_normalize(const char *insns, GError **error);

#endif
