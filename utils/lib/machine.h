// Runs a program on the simulator or on a core, and reads its report.

#ifndef RISCVI_UTILS_MACHINE_H
#define RISCVI_UTILS_MACHINE_H

#include "utils/lib/outcome.h"
#include "utils/lib/process.h"

// Like a Build, a machine borrows all that it points to.
typedef struct {
  const char *sim; // NULL is ours
  const char *rtl; // if not NULL, programs run here instead of on `sim`
  const char *insns;
  const Strings *options;   // more of the simulator's options
  const Strings *arguments; // the program's
  const char *input;        // a file, for the standard input of each run
  bool shares_input;        // with no such file, each run has our own input
  // A simulator that a signal kills is then an outcome, "crash"; and so is one
  // that takes far too long for its --max-inst, "timeout".
  bool may_crash;
  const char *program; // its name in reports, and its argv[0]
} Machine;

// The path of our simulator or core, or of the one that replaces it.
char *machine_path(const Machine *machine);

// What to start for it. Our core may have to be built first.
char *machine_program(const Machine *machine, GError **error);

// The core that it names, or else ours, which then has the loaded extensions
// only if one has a handwritten unit. NULL if ours was not built either.
char *machine_core(const Machine *machine);

// The file that runs have had as their input, or NULL.
const char *machine_input(const Machine *machine);

// Runs an ELF file; with NULL, the options name the image. `extra` holds more
// options, and like `launch` may be NULL. A failed run is an outcome. The error
// is for a machine that refuses the input or gives no report.
bool machine_run(const Machine *machine, const char *elf,
                 const char *const *extra, const Launch *launch,
                 Outcome *outcome, GError **error);

#endif
