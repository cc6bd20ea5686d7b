// The state of one bisection, and the one way in which it names a fault.

#ifndef RISCVI_UTILS_BISECT_BISECTION_H
#define RISCVI_UTILS_BISECT_BISECTION_H

#include "utils/bisect/finding.h"
#include "utils/bisect/question.h"
#include "utils/lib/remarks.h"
#include "utils/probe/rows.h"
#include "utils/probe/trace.h"

// Unless the user named the core, it sees only the start of a long run.
enum { LONG_RUN = 10 * 1000 * 1000 };

// One way to build the program, and what that build did on the simulator.
typedef struct {
  const char *name; // NULL if the route was not taken
  Build build;
  char *elf; // NULL if the build failed
  Process compiler;
  Remarks *remarks; // NULL unless the mode is MODE_LLVM
  Outcome outcome;
  bool fails;
  const Experiment *experiment; // NULL until it is among the evidence
  Trace trace;                  // empty unless its log was followed
} Route;

typedef enum {
  ROUTE_LLVM,
  ROUTE_WRAPPER,
  ROUTE_BASE, // the baseline, by the system's clang; the rest are its rivals
  ROUTE_BASE_O0,
  ROUTE_BASE_OS,
  ROUTE_GCC,
  ROUTE_COUNT
} RouteKind;

// What another machine says of a run on the simulator.
typedef struct {
  const Experiment *experiment; // NULL if it was not asked, or cannot say
  bool disagrees;
} Witness;

typedef struct {
  const Question *question;
  Finding *finding;
  // The first error stays, and experiments after it do nothing.
  GError *error;

  Toolchain stock;
  Machine sim, core; // run the program; core.rtl is NULL if there is none
  Machine probe_sim, probe_core; // the same, without the program's own options
  Strings *sim_options, *probe_options, *probe_core_options;
  Board board;             // of the simulator's runs
  char *instruction_limit; // NULL if the user gave one
  unsigned compiler_seconds;

  bool a0_known;
  uint32_t a0;
  Printed output;     // expected; without bytes, the baseline's is
  GRegex *ignored;    // lines of output, or NULL
  bool omits_timings; // among those, and unasked

  Route routes[ROUTE_COUNT];
  Route *subject; // the build that the user asked for
  bool uses_wrappers;

  Witness qemu;           // of the baseline
  Witness lockstep;       // of the subject
  Strings *core_options;  // of the last run in lockstep
  const char *stall_seed; // of that run, or NULL if it had no stalls
  Outcome core_outcome;
  Isa core_isa;
  const Experiment *unchecked; // the subject on the core with no reference
  Outcome unchecked_outcome;

  bool relevant[ISA_MAX_ROWS]; // vendor rows that the program has a use for
  Steps *observed;             // distinct steps of the runs that were traced
  const Experiment *simulated; // that the simulator did what those should
  bool simulator_cleared;
  json_t *promised; // the profile of the runtime's directed tests
} Bisection;

void bisection_init(Bisection *bisection, const Question *question,
                    Finding *finding);
void bisection_clear(Bisection *bisection);

typedef enum {
  RESULT_CLEAR,   // nothing was found, so the next check follows
  RESULT_VERDICT, // the finding has one
  RESULT_ERROR,   // it is in bisection->error
} Result;

typedef Result Check(Bisection *bisection);

// Runs checks, up to a NULL, for as long as they are clear.
Result run_checks(Bisection *bisection, Check *const *checks);
#define CHECKS(...) ((Check *const[]){__VA_ARGS__, NULL})

// Adds an experiment to the evidence.
const Experiment *record(Bisection *bisection, const char *name, bool passed,
                         const char *format, ...) G_GNUC_PRINTF(4, 5);

// Adds that so many rows have passed a check, unless that is none.
void record_agreement(Bisection *bisection, const char *name, unsigned rows);

typedef struct {
  Verdict verdict;
  const Experiment *experiment, *control;
  const IsaRow *row; // or NULL
  const char *elf;   // with `pc`, where the fault shows; or NULL
  uint32_t pc;
} Suspect;

// Gives the suspect's verdict if its experiment failed and its control passed.
// Otherwise, or if either is NULL, it is clear.
Result blame(Bisection *bisection, Suspect suspect, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
// The verdict `inconclusive`. `row` may be NULL.
Result give_up(Bisection *bisection, const IsaRow *row, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
// Clear, unless there has been an error.
Result cleared(const Bisection *bisection);

// Names the function and line of an address in the finding.
void locate(Bisection *bisection, const char *elf, uint32_t pc);

// Gives the next relevant row from *index on, or NULL.
const IsaRow *next_relevant_row(const Bisection *bisection, size_t *index);

#endif
