// An AbstractMachine application: a folder whose Makefile includes ours.

#ifndef RISCVI_UTILS_APPLICATION_H
#define RISCVI_UTILS_APPLICATION_H

#include "utils/lib/error.h"
#include "utils/lib/strings.h"

// Appends the `riscvi cc` arguments that build it, and returns its name.
char *application_describe(const char *folder, Strings *arguments,
                           GError **error);

#endif
