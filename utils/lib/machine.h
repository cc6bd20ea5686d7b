// Runs a program on the simulator or on a core, and reads its report.

#ifndef RISCVI_UTILS_MACHINE_H
#define RISCVI_UTILS_MACHINE_H

#include "utils/lib/json.h"
#include "utils/lib/process.h"

#include <stdint.h>

// Like a Build, a machine borrows all that it points to.
typedef struct {
  const char *sim; // NULL is ours
  const char *rtl; // if not NULL, programs run here instead of on `sim`
  const char *insns;
  const Strings *options;   // more of the simulator's options
  const Strings *arguments; // the program's
  const char *program;      // its name in reports, and its argv[0]
} Machine;

// How a run ended. The strings belong to `report`.
typedef struct {
  json_t *report;
  bool passed;   // by the machine's own judgement, with any --expect-* options
  bool finished; // the program ended itself: halt_reason is ebreak or exit
  const char *halt_reason;
  uint32_t a0; // its result: the exit code, where it ended by exit
  const char *output;
  size_t output_size; // the output may hold NULs
  uint64_t retired;
} Outcome;

// The path of our simulator or core, or of the one that replaces it.
char *machine_path(const Machine *machine);

// Runs an ELF file; with NULL, the options name the image. `extra` holds more
// options, and like `launch` may be NULL. A failed run is an outcome. The error
// is for a machine that refuses the input or gives no report.
bool machine_run(const Machine *machine, const char *elf,
                 const char *const *extra, const Launch *launch,
                 Outcome *outcome, GError **error);

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

// The output, less the lines that `ignored` matches. That may be NULL.
GString *outcome_output(const Outcome *outcome, const GRegex *ignored);

// The same for any text. CRLF becomes LF, and NUL the two characters \0.
GString *output_filter(const char *text, size_t size, const GRegex *ignored);

#endif
