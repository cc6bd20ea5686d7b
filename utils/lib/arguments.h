// What riscvi needs to understand of a compiler's command line.

#ifndef RISCVI_UTILS_ARGUMENTS_H
#define RISCVI_UTILS_ARGUMENTS_H

#include "utils/lib/strings.h"

typedef enum {
  INPUT_C,
  INPUT_CXX,
  INPUT_IR,
  INPUT_ASSEMBLY,
  INPUT_OBJECT,
  INPUT_OTHER, // by its name, nothing that a compiler reads
} InputKind;

InputKind input_kind(const char *path);

// How many arguments, from `argument` on, make one option: 1, or 2 as in
// `-o FILE`. 0 means that it is an input.
unsigned option_length(const char *argument);

// Sorts arguments into input files and everything else. Either may be NULL.
void arguments_split(const Strings *arguments, Strings *inputs, Strings *flags);

// Whether some input is of this kind.
bool arguments_have_input(const Strings *arguments, InputKind kind);

// The last argument that starts with `prefix`, or NULL.
const char *arguments_find(const Strings *arguments, const char *prefix);

// The file that -o names, or NULL.
const char *arguments_output(const Strings *arguments);

// Whether the compiler would go on to link.
bool arguments_link(const Strings *arguments);

#endif
