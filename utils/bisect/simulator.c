// Checks the simulator against the interpreter, where its own logs differ from
// that and on the operands of the program's runs; and then both against QEMU
// and the core.

#include "utils/bisect/checks.h"

#include "utils/bisect/lit.h"
#include "utils/bisect/logs.h"
#include "utils/bisect/platform.h"
#include "utils/bisect/replay_evidence.h"
#include "utils/bisect/routes.h"
#include "utils/bisect/shrink.h"
#include "utils/lib/qemu.h"
#include "utils/probe/batch.h"
#include "utils/probe/decoder.h"
#include "utils/probe/operands.h"
#include "utils/probe/prepare.h"

#include <inttypes.h>

#define SINGLE_STEPS "--log-commits=/dev/null"

// Naming the fault

// The build in which a step ran, if it came from one.
static const char *elf_of(const Bisection *bisection, const Step *step) {
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++) {
    const Steps *distinct = bisection->routes[kind].trace.distinct;
    if (distinct && g_ptr_array_find((Steps *)distinct, step, NULL))
      return bisection->routes[kind].elf;
  }
  return NULL;
}

// The interpreter is one witness, and the simulator another. If a third runs
// the replay, it decides; and if it sides with the simulator, the interpreter
// may only have made another legal choice.
static bool others_support(const Replay *replay) {
  const Experiment *qemu = replay_on_qemu(replay);
  const Experiment *core = qemu && qemu->passed ? NULL : replay_on_core(replay);
  bool vendor = replay->consumer->insn.row->vendor;
  return (qemu && qemu->passed) || (core && core->passed) ||
         (!qemu && (!core || vendor));
}

// The first step at which a log differs with no excuse, or NULL.
static const Step *first_wrong_step(const Bisection *bisection) {
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++) {
    const Excerpts *differences = bisection->routes[kind].trace.differences;
    for (guint i = 0; differences && i < differences->len; i++) {
      const Excerpt *excerpt = differences->pdata[i];
      if (!excerpt->excused)
        return steps_at(excerpt->writers, 0);
    }
  }
  return NULL;
}

// A log shows private state, so it tells which of the replay's steps is wrong.
static const Step *find_logged_step(const Bisection *bisection,
                                    const Steps *steps) {
  const Step *wrong = first_wrong_step(bisection);
  for (guint i = 0; wrong && i < steps->len; i++)
    if (steps_at(steps, i)->insn.row == wrong->insn.row)
      return steps_at(steps, i);
  return NULL;
}

static Result blame_simulator(Bisection *bisection, Replay *replay,
                              const char *elf) {
  if (!replay->culprit && replay->failure == FAILS_LATER)
    replay->culprit = find_logged_step(bisection, replay->steps);
  Suspect suspect = replay_record(replay, VERDICT_EXECUTE, elf);
  if (replay->failure == FAILS_ALWAYS)
    suspect.control = replay_on_qemu(replay);
  else if (!others_support(replay))
    return cleared(bisection);
  g_autofree char *problem = NULL;
  for (guint i = replay->steps->len;
       i-- > 0 && !problem && !bisection->error;) {
    const Step *step = steps_at(replay->steps, i);
    probe_decoder(&bisection->probe_sim, &bisection->board.isa, step->word,
                  &problem, &bisection->error);
    suspect.row = problem ? step->insn.row : suspect.row;
  }
  record(bisection, "simulator --decode", !problem, "%s",
         problem ? problem : "legality, name and fields are right");
  suspect.verdict = problem ? VERDICT_DECODE : VERDICT_EXECUTE;
  g_autofree char *name =
      suspect.row || !replay->producer
          ? g_strdup(
                (suspect.row ? suspect.row : replay->consumer->insn.row)->name)
          : g_strdup_printf("%s or %s", replay->producer->insn.row->name,
                            replay->consumer->insn.row->name);
  Result result =
      problem
          ? blame(bisection, suspect, "the simulator decodes %s wrongly", name)
      : replay->failure == FAILS_ALWAYS
          ? blame(bisection, suspect, "the simulator cannot run even a NOP")
          : blame(bisection, suspect,
                  "the simulator decodes %s rightly, and gives the wrong "
                  "effect%s",
                  name,
                  replay->failure == FAILS_TOGETHER
                      ? " after the instructions before"
                      : "");
  if (result != RESULT_VERDICT)
    return result;
  if (!suspect.row && replay->failure == FAILS_TOGETHER)
    bisection->finding->instruction =
        g_strdup(row_label(replay->consumer->insn.row));
  replay_keep(replay);
  return result;
}

// A log makes the simulator take single steps, which are other code.
static Result replay_on_simulator(Bisection *bisection, const Excerpt *excerpt,
                                  const char *elf) {
  g_autoptr(Strings) options = strings_new();
  strings_add_all(options, bisection->probe_options);
  strings_add(options, SINGLE_STEPS);
  Machine stepping = bisection->probe_sim;
  stepping.options = options;
  const Machine *machines[] = {&bisection->probe_sim, &stepping};
  for (size_t i = 0; i < G_N_ELEMENTS(machines) - excerpt->excused; i++) {
    g_auto(Replay) replay = {.bisection = bisection, .machine = machines[i]};
    if (replay_excerpt(&replay, excerpt, 0))
      return blame_simulator(bisection, &replay, elf);
  }
  return cleared(bisection);
}

// Against the interpreter

static Result replay_differences(Bisection *bisection) {
  Result result = RESULT_CLEAR;
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++) {
    const Route *route = &bisection->routes[kind];
    const Excerpts *differences = route->trace.differences;
    for (guint i = 0;
         differences && i < differences->len && result == RESULT_CLEAR; i++) {
      const Excerpt *excerpt = differences->pdata[i];
      if (!excerpt->excused)
        record(bisection, "commit log against table", false, "%s",
               excerpt->difference);
      result = replay_on_simulator(bisection, excerpt, route->elf);
    }
  }
  return result;
}

// A run may stop where no line of its log is wrong yet: at a trap, say, whose
// handler was set to no effect.
static Result replay_endings(Bisection *bisection) {
  const Route *subject = bisection->subject;
  return subject->trace.end && !subject->outcome.finished
             ? replay_on_simulator(bisection, subject->trace.end, subject->elf)
             : RESULT_CLEAR;
}

// A log comes from single steps, and these run in the fast loop.
static Result run_batch(Bisection *bisection, const Steps *steps,
                        bool *agrees) {
  g_auto(BatchResult) batch = {0};
  if (bisection->board.ram_base != PROBE_RAM ||
      bisection->board.ram_size < PROBE_RAM_SIZE ||
      !batch_run(steps, &bisection->probe_sim, &batch, &bisection->error) ||
      !batch.step)
    return cleared(bisection);
  *agrees = false;
  record(bisection, "simulator against table", false, "%s", batch.how);
  g_auto(Replay)
      replay = {.bisection = bisection, .machine = &bisection->probe_sim};
  return replay_batch(&replay, steps, batch.step, NULL)
             ? blame_simulator(bisection, &replay,
                               elf_of(bisection, batch.step))
             : cleared(bisection);
}

static Result run_batches(Bisection *bisection) {
  g_autoptr(Steps) tried = steps_new();
  const IsaRow *row = NULL;
  for (size_t i = 0; (row = next_relevant_row(bisection, &i));) {
    add_example_steps(tried, row);
    add_edge_steps(tried, row);
  }
  keep_steps_within(tried, &bisection->board.isa);
  g_autoptr(Steps) edges = prepare_steps(tried);
  bool agrees = true;
  Result result = run_batch(bisection, bisection->observed, &agrees);
  if (result == RESULT_CLEAR)
    result = run_batch(bisection, edges, &agrees);
  if (agrees)
    bisection->simulated =
        record(bisection, "simulator against table", true,
               "%u operand sets from the runs and %u edge cases agree",
               bisection->observed->len, edges->len);
  return result;
}

// Against itself

static bool breaks_down(const Outcome *outcome) {
  return matches("^(crash|timeout)$", outcome->halt_reason);
}

static bool runs_part(const Outcome *fast, const Outcome *stepped) {
  const char *const *keys =
      STRINGS("halt_reason", "final_pc", "final_a0", "instructions");
  for (; *keys; keys++)
    if (!json_equal(json_object_get(fast->report, *keys),
                    json_object_get(stepped->report, *keys)))
      return true;
  return breaks_down(fast);
}

// Gives a number of instructions after which the two ways to run still agree,
// and after one more do not.
static uint64_t find_parting(Bisection *bisection, const Route *route) {
  uint64_t good = 0, bad = route->trace.outcome.retired + 1;
  bad = route->trace.outcome.retired ? bad : TRACE_LIMIT;
  while (bad - good > 1 && !bisection->error) {
    uint64_t middle = good + MIN((bad - good) / 2, MAX(good, 1024));
    g_autofree char *limit = g_strdup_printf("--max-inst=%" PRIu64, middle);
    g_auto(Outcome) fast = {0};
    g_auto(Outcome) stepped = {0};
    if (run_program(bisection, route->elf, STRINGS(limit), &fast,
                    &bisection->error) &&
        run_program(bisection, route->elf, STRINGS(limit, SINGLE_STEPS),
                    &stepped, &bisection->error))
      *(runs_part(&fast, &stepped) ? &bad : &good) = middle;
  }
  return good;
}

static bool still_parts(Bisection *bisection, const char *const *options,
                        uint64_t *retired) {
  g_autoptr(Strings) logged = strings_new();
  strings_add_vector(logged, options);
  strings_add(logged, SINGLE_STEPS);
  g_auto(Outcome) fast = {0};
  g_auto(Outcome) stepped = {0};
  if (!machine_run(&bisection->probe_sim, NULL, options, NULL, &fast,
                   &bisection->error) ||
      !machine_run(&bisection->probe_sim, NULL,
                   (const char *const *)logged->pdata, NULL, &stepped,
                   &bisection->error))
    return false;
  *retired = g_str_equal(fast.halt_reason, "timeout") ? SHRINK_COST_OF_A_HANG
                                                      : stepped.retired;
  return runs_part(&fast, &stepped);
}

static void keep_shrunk_program(Bisection *bisection, const char *elf,
                                uint64_t parting) {
  g_auto(Shrink) shrink = {bisection, still_parts, .limit = parting};
  if (!shrink_program(&shrink, elf))
    return;
  g_autofree char *text = shrink_assembly(&shrink);
  g_autoptr(Strings) options = strings_new();
  strings_add_format(options, "--max-inst=%" PRIu64, shrink.limit);
  set_stepping_test(bisection->finding, &bisection->probe_sim,
                    &bisection->board, options, text);
}

static Result compare_fast_loop(Bisection *bisection, const Route *route) {
  const Outcome *stepped = &route->trace.outcome;
  bool crashes = breaks_down(&route->outcome);
  // A run that was stopped says nothing of what the other did after that.
  bool stopped = g_str_equal(stepped->halt_reason, "max-inst") ||
                 (g_str_equal(route->outcome.halt_reason, "max-inst") &&
                  route->outcome.retired < stepped->retired);
  if (!crashes &&
      (stopped || !outcomes_differ(bisection, stepped, &route->outcome)))
    return RESULT_CLEAR;
  uint64_t parting = find_parting(bisection, route);
  if (parting + 1 >= TRACE_LIMIT &&
      g_str_equal(route->outcome.halt_reason, "timeout"))
    return give_up(
        bisection, NULL,
        "the simulator is far slower than ours, or loops late in the "
        "run: give a lower --max-inst");
  g_auto(Trace) trace = {0};
  if (bisection->error || !trace_until(bisection, route, MAX(parting, 1),
                                       &trace, &bisection->error))
    return RESULT_ERROR;
  Result result = replay_on_simulator(bisection, trace.end, route->elf);
  if (result != RESULT_CLEAR)
    return result;
  g_autofree char *ending = outcome_describe(&route->outcome);
  Suspect suspect = {.verdict = VERDICT_EXECUTE,
                     .elf = route->elf,
                     .pc = json_get_word(trace.outcome.report, "final_pc")};
  suspect.experiment = record(bisection, "simulator against itself", false,
                              "the %s build: %s", route->name, ending);
  suspect.control = record(
      bisection, "the same, stopped earlier", true,
      "%" PRIu64 " instructions run alike with and without a log", parting);
  keep_shrunk_program(bisection, route->elf, parting);
  return blame(bisection, suspect, "%s",
               crashes ? "the simulator crashes, or does not stop"
                       : "the simulator's fast loop and its single stepping "
                         "disagree");
}

static Result compare_fast_loops(Bisection *bisection) {
  Result result = RESULT_CLEAR;
  for (RouteKind kind = 0; kind < ROUTE_COUNT && result == RESULT_CLEAR; kind++)
    if (bisection->routes[kind].trace.words)
      result = compare_fast_loop(bisection, &bisection->routes[kind]);
  return result;
}

// Against the others

// The simulator follows the interpreter, so it shares any mistake of a
// description.
static Result compare_with_qemu(Bisection *bisection) {
  const Witness *lockstep = &bisection->lockstep;
  bool vouched =
      lockstep->experiment && !lockstep->disagrees &&
      bisection->subject->fails && !bisection->qemu.disagrees &&
      bisection->core_outcome.retired >= bisection->subject->outcome.retired;
  Isa isa;
  qemu_isa(&isa);
  g_autoptr(Steps) steps = steps_new();
  for (guint i = 0; i < bisection->observed->len; i++) {
    const Step *step = steps_at(bisection->observed, i);
    if (isa_decode(&isa, step->word, &(IsaInsn){0}))
      steps_add(steps, step);
  }
  g_auto(BatchResult) batch = {0};
  if (vouched || !steps->len || !qemu_is_installed() ||
      !batch_run(steps, NULL, &batch, &bisection->error))
    return cleared(bisection);
  const char *name = "standard rows against QEMU";
  if (!batch.step) {
    record(bisection, name, true, "%u operand sets agree", steps->len);
    return RESULT_CLEAR;
  }
  record(bisection, name, false, "on QEMU, %s", batch.how);
  // The simulator must now fail a replay that expects what QEMU gave.
  g_auto(Replay)
      replay = {.bisection = bisection, .machine = &bisection->probe_sim};
  return replay_batch(&replay, steps, batch.step, batch.actual)
             ? blame_simulator(bisection, &replay,
                               elf_of(bisection, batch.step))
             : cleared(bisection);
}

// What every build gets wrong on the simulator, and right on the core, lies
// outside the instructions: in the loader, a device or the host calls.
static Result compare_whole_runs(Bisection *bisection) {
  const Route *subject = bisection->subject;
  const Witness *qemu = &bisection->qemu, *lockstep = &bisection->lockstep;
  if (!subject->fails || is_timed(subject) || !lockstep->experiment ||
      lockstep->disagrees || (qemu->experiment && !qemu->disagrees) ||
      outcome_fails(bisection, &bisection->core_outcome))
    return RESULT_CLEAR;
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++)
    if (bisection->routes[kind].elf && !bisection->routes[kind].fails)
      return RESULT_CLEAR;
  Suspect suspect = {.verdict = VERDICT_EXECUTE,
                     .experiment = subject->experiment,
                     .control = record_outcome(bisection,
                                               "the same ELF file on the core",
                                               &bisection->core_outcome)};
  return blame(
      bisection, suspect,
      "one ELF file fails on the simulator, and passes on both the core "
      "and the reference library");
}

// A replay's control holds NOPs, which may be decoded wrongly too.
static Result check_word(Bisection *bisection, const Step *step) {
  const Machine *sim = &bisection->probe_sim;
  const Isa *isa = &bisection->board.isa;
  g_autofree char *problem = NULL;
  g_autofree char *other = NULL;
  if (!probe_decoder(sim, isa, step->word, &problem, &bisection->error) ||
      !problem || !probe_decoder(sim, isa, NOP_WORD, &other, &bisection->error))
    return cleared(bisection);
  Suspect suspect = {.verdict = VERDICT_DECODE, .row = step->insn.row};
  suspect.experiment =
      record(bisection, "simulator --decode", false, "%s", problem);
  suspect.control = record(bisection, "the same for a NOP", !other, "%s",
                           other ? other : "it is right");
  g_autofree char *text = step_assembly(step);
  set_decode_test(bisection->finding, bisection->probe_options, step->word,
                  text);
  return blame(bisection, suspect, "the simulator decodes %s wrongly",
               suspect.row->name);
}

// No later experiment can be trusted on a simulator that is in doubt.
static Result check_doubts(Bisection *bisection) {
  const Step *wrong = first_wrong_step(bisection);
  Result result = wrong ? check_word(bisection, wrong) : RESULT_CLEAR;
  if (result != RESULT_CLEAR)
    return result;
  if (wrong)
    return give_up(bisection, wrong->insn.row,
                   "the simulator's log differs from the descriptions, and no "
                   "replay confirms a fault");
  bisection->simulator_cleared = bisection->simulated != NULL;
  return bisection->simulated
             ? RESULT_CLEAR
             : give_up(bisection, NULL,
                       "the simulator fails a series of instructions that each "
                       "pass alone: run check-isa");
}

Result check_simulator(Bisection *bisection) {
  return run_checks(bisection,
                    CHECKS(replay_differences, run_batches, replay_endings,
                           compare_fast_loops, compare_with_qemu,
                           check_platform_of_simulator, compare_whole_runs,
                           check_doubts));
}
