// Runs the program on the machines that may contradict the simulator: the
// baseline on QEMU, and the subject on the core, in lockstep.

#include "utils/bisect/checks.h"

#include "utils/bisect/logs.h"
#include "utils/bisect/replay.h"
#include "utils/bisect/routes.h"
#include "utils/lib/machine_options.h"
#include "utils/lib/our_core.h"
#include "utils/lib/qemu.h"

#include <inttypes.h>

enum { STALLED_COMMITS = 50 * 1000 };

// QEMU

// QEMU has neither our extensions, nor the program's inputs, nor our host. And
// its interrupts come in real time.
static bool qemu_can_run(const Bisection *bisection, const Route *route) {
  const Machine *sim = &bisection->sim;
  const Outcome *outcome = &route->outcome;
  Isa theirs;
  qemu_isa(&theirs);
  for (size_t i = 0; i < loaded_catalog()->row_count; i++) {
    const IsaRow *row = loaded_catalog()->rows[i];
    if (!isa_has_row(&theirs, row) && row_retired(row, outcome))
      return false;
  }
  for (guint i = 0; i < sim->options->len; i++)
    if (matches("^--(?!max-inst$|isa$)", strings_at(sim->options, i)))
      return false;
  return qemu_is_installed() && !machine_input(sim) &&
         !(sim->arguments && sim->arguments->len) && !route->build.no_csr &&
         !bisection->board.isa.zcb && !outcome->read_clock &&
         !has_retired(outcome, "mret") && !has_retired(outcome, "wfi") &&
         !g_str_equal(outcome->halt_reason, "hung");
}

// The runtime gives QEMU the low byte of a0, or 1 in place of a false 0.
static int qemu_status(uint32_t a0) {
  return a0 & 0xff ? (int)(a0 & 0xff) : a0 != 0;
}

Result ask_qemu(Bisection *bisection) {
  const Route *base = &bisection->routes[ROUTE_BASE];
  g_auto(Process) process = {0};
  if (!base->elf || !qemu_can_run(bisection, base) ||
      !qemu_run(base->elf, &process, &bisection->error))
    return cleared(bisection);
  const Outcome *ours = &base->outcome;
  Witness *qemu = &bisection->qemu;
  if (process.status < 0) {
    if (ours->retired > LONG_RUN && ours->finished)
      return RESULT_CLEAR; // too slow for its time limit
    qemu->disagrees = ours->finished;
    qemu->experiment =
        record(bisection, "base on QEMU", false, "does not finish");
    return RESULT_CLEAR;
  }
  const GRegex *ignored = bisection->ignored;
  Printed output = {.bytes = process.out, .size = process.out_size};
  qemu->disagrees = process.status != qemu_status(ours->a0) ||
                    (ours->finished && !printed_alike(outcome_printed(ours),
                                                      output, ignored, NULL));
  bool as_expected = has_expectation(bisection) &&
                     process.status == qemu_status(bisection->a0) &&
                     (!bisection->output.bytes ||
                      printed_alike(output, bisection->output, ignored, NULL));
  qemu->experiment = record(bisection, "base on QEMU",
                            qemu->disagrees ? as_expected : !base->fails,
                            "exit status %d, %sas on the simulator",
                            process.status, qemu->disagrees ? "not " : "");
  return RESULT_CLEAR;
}

// The core

// An instruction of the subject's run that the core does not claim to have, or
// NULL. It may take the word for another, and so not trap.
static const IsaRow *lacking_row(Bisection *bisection) {
  const IsaCatalog *catalog = loaded_catalog();
  for (size_t i = 0; i < catalog->row_count; i++) {
    const IsaRow *row = catalog->rows[i];
    if (row_is_loaded(row) && !isa_has_row(&bisection->core_isa, row) &&
        (row_retired(row, &bisection->subject->outcome) ||
         (bisection->relevant[i] && find_trapping_row(bisection) == row)))
      return row;
  }
  return NULL;
}

// What keeps the core from running this build at all is no fault of it.
static bool core_can_run(Bisection *bisection, GError **why_not) {
  const Outcome *outcome = &bisection->core_outcome;
  const char *path =
      bisection->question->machine.rtl ? bisection->core.rtl : "it";
  Error cause;
  if (!isa_parse(&bisection->core_isa, loaded_catalog(),
                 json_get_text(outcome->report, "isa"), &cause))
    return FAIL(why_not, "%s: %s", path, cause.text);
  const IsaRow *lacking = lacking_row(bisection);
  if (lacking)
    return FAIL(why_not, "%s cannot run this build: it lacks %s, which has %s",
                path, lacking->extension, lacking->name);
  // The reference has the core's ISA, so both trap on what the core lacks.
  g_autofree char *ending = outcome_describe(outcome);
  const Outcome *simulated = &bisection->subject->outcome;
  int64_t trap = outcome_trap_cause(outcome);
  bool is_lack =
      trap == CAUSE_ILLEGAL_INSTRUCTION ||
      (trap == CAUSE_MISALIGNED_FETCH && bisection->board.isa.compressed &&
       !bisection->core_isa.compressed);
  return !is_lack || outcome_trap_cause(simulated) == trap ||
         FAIL(why_not,
              "%s cannot run this build (%s): match its ISA with -march, "
              "--insns or --no-csr",
              path, ending);
}

// False if the core cannot run the build, which is an error if it was asked
// for.
static bool run_in_lockstep(Bisection *bisection) {
  Outcome *outcome = &bisection->core_outcome;
  outcome_clear(outcome);
  g_autoptr(GError) refusal = NULL;
  GError **error =
      bisection->question->machine.rtl ? &bisection->error : &refusal;
  if (!machine_run(&bisection->core, bisection->subject->elf,
                   (const char *const *)bisection->core_options->pdata, NULL,
                   outcome, error) ||
      !core_can_run(bisection, error)) {
    if (refusal)
      record(bisection, "the core", true, "left out: %s", refusal->message);
    return false;
  }
  bisection->lockstep.disagrees = core_diverges(outcome);
  return true;
}

static void record_lockstep(Bisection *bisection, const char *name) {
  const Outcome *outcome = &bisection->core_outcome;
  g_autofree char *ending = outcome_describe(outcome);
  bisection->lockstep.experiment =
      bisection->lockstep.disagrees
          ? record(bisection, name, false, "%s", ending)
          : record(bisection, name, true,
                   "%" PRIu64 " commits agree with the reference",
                   outcome->retired);
}

static uint64_t commit_limit(const Bisection *bisection) {
  const Outcome *simulated = &bisection->subject->outcome;
  // Polling a timer takes fewer instructions on a core, never more. A
  // simulator that went wrong may have stopped early.
  uint64_t limit = 2 * MAX(simulated->retired,
                           bisection->routes[ROUTE_BASE].outcome.retired) +
                   1000;
  if (!simulated->finished)
    return LONG_RUN / 4;
  return bisection->question->machine.rtl ? limit : MIN(limit, LONG_RUN);
}

// Where a core starts that does not start where the program does, or NULL.
static const json_t *wrong_start(const Outcome *outcome) {
  const json_t *mismatch = outcome_mismatch(outcome);
  return !json_get_integer(mismatch, "commit") &&
                 g_str_equal(json_get_text(mismatch, "field"), "pc_rdata")
             ? json_object_get(mismatch, "actual")
             : NULL;
}

// Such a core has run none of the program, and may well be right. But not if it
// starts at random.
static Result check_start(Bisection *bisection) {
  const json_t *start = wrong_start(&bisection->core_outcome);
  g_auto(Outcome) other = {0};
  if (!start || our_core_is(bisection->core.rtl) ||
      !machine_run(&bisection->core, bisection->subject->elf,
                   STRINGS("--wave=none", "--max-inst=1", "--start-seed=4242"),
                   NULL, &other, &bisection->error))
    return cleared(bisection);
  if (!json_equal(start, wrong_start(&other)))
    return RESULT_CLEAR;
  const json_t *mismatch = outcome_mismatch(&bisection->core_outcome);
  return give_up(
      bisection, NULL,
      "the core starts at 0x%08" PRIx32 ", and the program at 0x%08" PRIx32,
      json_get_word(mismatch, "actual"), json_get_word(mismatch, "expected"));
}

// What has no reset starts in a replay as it did in the run.
static Result note_conditions(Bisection *bisection) {
  const json_t *start_seed =
      json_object_get(bisection->core_outcome.report, "start_seed");
  if (bisection->lockstep.disagrees && json_integer_value(start_seed) != 1 &&
      start_seed)
    strings_add_format(bisection->probe_core_options,
                       "--start-seed=%" JSON_INTEGER_FORMAT,
                       json_integer_value(start_seed));
  const char *ours = option_value(bisection->core_options, "--stall-seed");
  const char *seed =
      ours ? ours : option_value(bisection->core.options, "--stall-seed");
  bisection->stall_seed = g_strcmp0(seed, "0") ? seed : NULL;
  return check_start(bisection);
}

Result ask_core(Bisection *bisection) {
  if (!bisection->core.rtl || !bisection->subject->elf)
    return RESULT_CLEAR;
  Strings *options = bisection->core_options;
  strings_add(options, "--wave", "none", "--max-inst");
  strings_add_format(options, "%" PRIu64, commit_limit(bisection));
  if (!run_in_lockstep(bisection))
    return cleared(bisection);
  record_lockstep(bisection, "RTL in lockstep");
  if (bisection->lockstep.disagrees ||
      option_value(bisection->core.options, "--stall-seed"))
    return note_conditions(bisection);

  // A short program meets few stalls, so it gets several seeds.
  uint64_t retired = bisection->core_outcome.retired;
  unsigned seeds = CLAMP(STALLED_COMMITS / (retired + 1), 1, STALL_SEEDS);
  for (unsigned seed = 1; seed <= seeds && !bisection->lockstep.disagrees;
       seed++) {
    strings_add(options, "--stall-seed"); // the last one counts
    strings_add_format(options, "%u", seed);
    if (!run_in_lockstep(bisection))
      return cleared(bisection);
  }
  record_lockstep(bisection, "RTL with memory stalls");
  return note_conditions(bisection);
}
