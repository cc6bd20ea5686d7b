// Finds what the core and its reference differ on: by a replay of the place
// where they part, a directed test of interrupts, or the program cut down.

#include "utils/bisect/checks.h"

#include "utils/bisect/core_verdict.h"
#include "utils/bisect/lit.h"
#include "utils/bisect/platform.h"
#include "utils/bisect/shrink.h"

#include <inttypes.h>

enum { MAX_BATCH = 4000 };

// Replays

// An effect that RVFI does not show may be noticed very far from its cause.
static bool replay_operands(Replay *replay, const Trace *trace) {
  g_autoptr(Steps) steps = steps_new();
  for (guint i = trace->distinct->len; i-- > 0 && steps->len < MAX_BATCH;)
    steps_add(steps, steps_at(trace->distinct, i));
  return replay_in_batch(replay, steps);
}

// The run's operands may hide what went wrong, as when a store that was lost
// would have changed nothing.
static bool replay_other_operands(Replay *replay) {
  const IsaRow *rows[ISA_MAX_ROWS], *row = NULL;
  size_t count = 0;
  for (size_t i = 0; (row = next_relevant_row(replay->bisection, &i));)
    if (isa_has_row(&replay->bisection->core_isa, row))
      rows[count++] = row;
  return replay_edges(replay, rows, count);
}

// One that is wrong on its own may have passed alone by luck. If either of the
// pair fails so on other operands, that takes the hazard's place.
static void prefer_lone_failure(Replay *replay) {
  const Step *other = replay->producer ? replay->producer : replay->consumer;
  const IsaRow *rows[] = {replay->consumer->insn.row, other->insn.row};
  Replay lone = {.bisection = replay->bisection, .machine = replay->machine};
  if (replay_edges(&lone, rows, rows[0] == rows[1] ? 1 : 2) &&
      lone.failure == FAILS_ALONE) {
    replay_clear(replay);
    *replay = lone;
  } else {
    replay_clear(&lone);
  }
}

static Result replay_trace(Bisection *bisection, const Trace *trace) {
  uint32_t pc = json_get_word(trace->outcome.report, "final_pc");
  g_auto(Replay) replay = {.bisection = bisection,
                           .machine = &bisection->probe_core,
                           .may_stall = bisection->stall_seed != NULL};
  if (!replay_excerpt(&replay, trace->end, pc) &&
      !replay_operands(&replay, trace) && !replay_other_operands(&replay))
    return cleared(bisection);
  if (replay.failure == FAILS_TOGETHER)
    prefer_lone_failure(&replay);
  return weigh_core_replay(bisection, &replay);
}

// The program, cut down

static Strings *stall_options(const Bisection *bisection) {
  Strings *options = strings_new();
  add_option(options, "--stall-seed", bisection->stall_seed);
  return options;
}

static bool diverges_alike(Bisection *bisection, const char *const *options,
                           uint64_t *retired) {
  g_autoptr(Strings) all = stall_options(bisection);
  strings_add(all, "--wave=none");
  strings_add_vector(all, options);
  g_auto(Outcome) outcome = {0};
  if (!machine_run(&bisection->probe_core, NULL,
                   (const char *const *)all->pdata, NULL, &outcome,
                   &bisection->error))
    return false;
  *retired = outcome.retired;
  return core_diverges(&outcome) &&
         g_str_equal(json_get_text(outcome_mismatch(&outcome), "field"),
                     json_get_text(outcome_mismatch(&bisection->core_outcome),
                                   "field"));
}

// The latest step of the run without which it passes, or NULL.
static const Step *find_needed_step(Shrink *shrink, const Steps *window) {
  for (guint i = window->len; i-- > 0;) {
    const Step *step = steps_at(window, i);
    if (!step_is_nop(step) && !step->squashed && step->word &&
        shrink_passes_without(shrink, step->pc))
      return step;
  }
  return NULL;
}

// Each instruction has passed alone, so it takes an interrupt or a stall, and
// no description depends on those.
static Result blame_timing(Shrink *shrink, const Trace *trace) {
  Bisection *bisection = shrink->bisection;
  const Step *step = trace->enables_interrupts || bisection->stall_seed
                         ? find_needed_step(shrink, trace->end->window)
                         : NULL;
  if (!step)
    return cleared(bisection);
  g_autofree char *ending = outcome_describe(&trace->outcome);
  g_autofree char *name =
      g_strconcat("the same, with a NOP for ", step->insn.row->name, NULL);
  Suspect suspect = {.verdict = bisection->stall_seed ? VERDICT_RTL_HAZARD
                                                      : VERDICT_RTL_EXECUTE,
                     .row = step->insn.row,
                     .elf = bisection->subject->elf,
                     .pc = step->pc};
  suspect.experiment =
      record(bisection, "the program, cut down", false, "%s", ending);
  suspect.control = record(bisection, name, true, "passes");
  return blame(bisection, suspect, "%s passes alone, and fails %s",
               step->insn.row->name,
               bisection->stall_seed ? "at this point, under memory stalls"
                                     : "around an interrupt");
}

static Result check_shrunk_program(Bisection *bisection) {
  g_auto(Shrink) shrink = {bisection, diverges_alike,
                           .limit = bisection->core_outcome.retired};
  if (bisection->board.ram_base != PROBE_RAM ||
      !shrink_program(&shrink, bisection->subject->elf))
    return cleared(bisection);
  const char *seed = g_steal_pointer(&bisection->stall_seed);
  if (!shrink_program_shows(&shrink))
    bisection->stall_seed = seed;

  g_autofree char *text = shrink_assembly(&shrink);
  g_autoptr(Strings) options = stall_options(bisection);
  strings_add_format(options, "--max-inst=%" PRIu64, shrink.limit);
  // What is left of the program may end in any way, once the core is right.
  const char *ending = outcome_mismatch(&bisection->core_outcome)
                           ? "(ebreak|exit|max-inst|trap|hung)"
                           : "(ebreak|exit|max-inst|trap)";
  set_assembly_test(bisection->finding, &bisection->probe_core,
                    &bisection->board, options, ending, text);
  strings_add(options, "--wave=none");
  g_autofree char *elf = assemble_probe(text, &bisection->error);
  g_auto(Trace) trace = {0};
  if (!elf || !trace_run(&bisection->probe_core, &bisection->board, elf,
                         (const char *const *)options->pdata, &trace,
                         &bisection->error))
    return RESULT_ERROR;
  Result result = replay_trace(bisection, &trace);
  return result == RESULT_CLEAR ? blame_timing(&shrink, &trace) : result;
}

Result check_core(Bisection *bisection) {
  if (!bisection->lockstep.disagrees)
    return RESULT_CLEAR;
  const char *elf = bisection->subject->elf;
  g_auto(Trace) trace = {0};
  if (!trace_run(&bisection->core, &bisection->board, elf,
                 (const char *const *)bisection->core_options->pdata, &trace,
                 &bisection->error))
    return RESULT_ERROR;
  Result result = replay_trace(bisection, &trace);
  if (result == RESULT_CLEAR && trace.enables_interrupts)
    result = check_platform_of_core(bisection);
  if (result == RESULT_CLEAR)
    result = check_shrunk_program(bisection);
  if (result != RESULT_CLEAR)
    return result;
  locate(bisection, elf, json_get_word(trace.outcome.report, "final_pc"));
  return give_up(bisection, NULL,
                 "the core and the simulator diverge, and no replay shows why; "
                 "`riscvi run --rtl` gives the waveform");
}

// If the program fails on the simulator and passes on the core, then whatever
// they differ on comes before the program's own faults.
Result check_core_as_witness(Bisection *bisection) {
  if (!bisection->lockstep.disagrees || !bisection->subject->fails)
    return RESULT_CLEAR;
  const Experiment *unchecked = run_unchecked(bisection);
  return unchecked && unchecked->passed ? check_core(bisection)
                                        : cleared(bisection);
}
