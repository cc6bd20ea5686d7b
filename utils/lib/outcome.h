// How a run ended, as the report of the simulator or of a core tells it.

#ifndef RISCVI_UTILS_OUTCOME_H
#define RISCVI_UTILS_OUTCOME_H

#include "utils/lib/json.h"
#include "utils/lib/printed.h"

typedef struct {
  json_t *report;
  bool passed;   // by the machine's own judgement, with any --expect-* options
  bool finished; // the program ended itself: halt_reason is ebreak or exit
  const char *halt_reason;
  uint32_t a0;  // its result: the exit code, where it ended by exit
  char *output; // the UART's exact bytes, which may hold NULs
  size_t output_size;
  // Only its start is kept: the run is long, and interactive or unfinished.
  bool output_truncated;
  bool read_clock;
  uint64_t retired;
} Outcome;

// Takes the report over.
Outcome outcome_from_report(json_t *report, bool passed);
// Moves an outcome, and leaves *from empty.
Outcome outcome_take(Outcome *from);
void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

// Whether it finished by abort, a failed assertion or a panic, so that its a0
// is no result.
bool outcome_aborted(const Outcome *outcome);
// Whether only a run with --profile tells that, as `return 134` from abort.
bool outcome_needs_profile(const Outcome *outcome);

// "a0 = 3", or how and where the run went wrong.
char *outcome_describe(const Outcome *outcome);

// The unhandled trap's mcause, or -1 if the run ended otherwise.
int64_t outcome_trap_cause(const Outcome *outcome);
// False unless it ended at an instruction that was fetched and then trapped.
bool outcome_trap(const Outcome *outcome, uint32_t *pc, uint32_t *word);

// How a core has parted from its reference, or NULL.
json_t *outcome_mismatch(const Outcome *outcome);
// Whether the `field` of that is one that a decoder decides.
bool is_decode_field(const char *field);

Printed outcome_printed(const Outcome *outcome);
bool outcomes_print_alike(const Outcome *a, const Outcome *b,
                          const GRegex *ignored);

// A file beneath --dir that two runs leave differently, and whose name
// `ignored` does not match, or NULL.
const char *outcomes_differing_file(const Outcome *a, const Outcome *b,
                                    const GRegex *ignored);

#endif
