// The order of inquiry. An experiment rests on other layers, so each is
// examined only after those have been cleared: the descriptions by their
// examples, the assembler and the simulator by the descriptions, and the
// program by all three.

#include "utils/bisect/bisect.h"

#include "utils/bisect/checks.h"
#include "utils/bisect/routes.h"

typedef struct {
  Check *check;
  const char *activity;
  bool needs_failure; // it is passed over if nothing has gone wrong
} Stage;

static const Stage stages[] = {
    {take_routes, "building and running the program", false},
    {check_description, "checking the descriptions", false},
    {check_build, "checking the build", false},
    {ask_qemu, "running it on QEMU", false},
    {ask_core, "running it on the core", false},
    {follow_logs, "following the commit logs", true},
    {check_encoding, "checking the assembler", true},
    {check_decoder, "checking the decoder", true},
    {check_simulator, "checking the simulator", true},
    {check_core_as_witness, "weighing the core against the simulator", true},
    {check_wrappers, "checking the wrappers", true},
    {check_runtime, "checking the runtime", true},
    {check_program, "checking the program", true},
    {check_wrapper_route, "narrowing the wrappers down", true},
    {check_codegen, "narrowing the generated code down", true},
    {check_core, "replaying on the core", true},
    {check_selection, "checking the selection", false},
    {conclude_ok, "looking for undefined behaviour", false},
};

// With nothing to compare it with, a nonzero result may be a failed self-check.
static bool has_failure(const Bisection *bisection) {
  return any_route_fails(bisection) || bisection->qemu.disagrees ||
         bisection->lockstep.disagrees ||
         (!bisection->a0_known && bisection->subject->outcome.a0 != 0);
}

static void note_unexplained(Finding *finding, const Experiment *experiment) {
  if (experiment && !experiment->passed)
    g_ptr_array_add(finding->unexplained, (void *)experiment);
}

// Lockstep compares two machines, whatever the program is. And the baseline
// has no word of a vendor's, nor a wrapper of that form.
static void note_other_faults(const Bisection *bisection) {
  Finding *finding = bisection->finding;
  bool in_software = false, in_extension = false;
  switch (finding->verdict) {
  case VERDICT_ENCODING:
  case VERDICT_CODEGEN:
    in_extension = in_software = true;
    break;
  case VERDICT_WRAPPER:
  case VERDICT_RUNTIME:
  case VERDICT_PROGRAM:
    in_software = true;
    break;
  case VERDICT_DECODE:
  case VERDICT_EXECUTE:
    in_extension = finding->instruction &&
                   isa_find_vendor_row(loaded_catalog(), finding->instruction);
    break;
  default:
    break;
  }
  if (in_software && bisection->lockstep.disagrees)
    note_unexplained(finding, bisection->lockstep.experiment);
  if (in_extension)
    note_unexplained(finding, bisection->routes[ROUTE_BASE].experiment);
}

static void show_progress(FILE *terminal, const char *activity) {
  if (!terminal)
    return;
  fprintf(terminal, "\r\033[K%s", activity);
  fflush(terminal);
}

bool bisect(const Question *question, Finding *finding, GError **error) {
  finding_init(finding);
  Bisection bisection;
  bisection_init(&bisection, question, finding);
  Result result = RESULT_CLEAR;
  for (const Stage *stage = stages; result == RESULT_CLEAR; stage++) {
    if (stage->needs_failure && !has_failure(&bisection))
      continue;
    show_progress(question->progress, stage->activity);
    result = stage->check(&bisection);
  }
  show_progress(question->progress, "");
  note_other_faults(&bisection);
  finding->ignores_lines = bisection.ignored != NULL;
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++)
    route_clear(&bisection.routes[kind]);
  bisection_clear(&bisection);
  if (bisection.error)
    g_propagate_error(error, bisection.error);
  return !bisection.error;
}
