// A replay on which core and reference differ blames neither: it is one witness
// against one. A third decides.

#include "utils/bisect/core_verdict.h"

#include "utils/bisect/core_examples.h"
#include "utils/bisect/description.h"
#include "utils/bisect/replay_evidence.h"
#include "utils/bisect/routes.h"
#include "utils/bisect/unit_line.h"
#include "utils/lib/machine_options.h"
#include "utils/lib/our_core.h"
#include "utils/probe/batch.h"
#include "utils/probe/compiler.h"
#include "utils/probe/prepare.h"

// A run that has failed on the simulator may have ended far too early there.
static uint64_t limit_after_failure(const Bisection *bisection,
                                    const Outcome *simulated) {
  const char *text = option_value(bisection->core.options, "--max-inst");
  uint64_t given = text ? g_ascii_strtoull(text, NULL, 0) : 0;
  uint64_t ours = LONG_RUN + (simulated->finished ? 2 * simulated->retired : 0);
  return given ? MIN(given, ours) : ours;
}

static const Experiment *run_alone(Bisection *bisection, const Route *route,
                                   const char *name, Outcome *outcome) {
  g_autoptr(Strings) options = strings_new();
  strings_add_all(options, bisection->core_options);
  strings_add(options, "--no-lockstep");
  if (route->fails)
    strings_add_format(options, "--max-inst=%" G_GUINT64_FORMAT,
                       limit_after_failure(bisection, &route->outcome));
  return !bisection->error && machine_run(&bisection->core, route->elf,
                                          (const char *const *)options->pdata,
                                          NULL, outcome, &bisection->error)
             ? record_outcome(bisection, name, outcome)
             : NULL;
}

const Experiment *run_unchecked(Bisection *bisection) {
  if (!bisection->unchecked)
    bisection->unchecked =
        run_alone(bisection, bisection->subject, "RTL on its own",
                  &bisection->unchecked_outcome);
  return bisection->unchecked;
}

// Naming the fault

static Result blame_hazard(Bisection *bisection, const Replay *replay,
                           Suspect suspect) {
  g_autofree char *consumer = step_assembly(replay->consumer);
  g_autofree char *producer =
      replay->producer ? step_assembly(replay->producer) : NULL;
  const char *stalls = replay->stall_seed ? ", under memory stalls" : "";
  suspect.verdict = VERDICT_RTL_HAZARD;
  Result result =
      !producer ? blame(bisection, suspect, "`%s` passes alone, and fails%s",
                        consumer, *stalls ? stalls : " at this point of a run")
      : replay->consumer->squashed
          ? blame(bisection, suspect,
                  "`%s` has an effect at distance %u behind `%s`, which skips "
                  "it%s",
                  consumer, replay->distance, producer, stalls)
          : blame(bisection, suspect,
                  "`%s` passes alone, and fails at distance %u after `%s`%s",
                  consumer, replay->distance, producer, stalls);
  if (result == RESULT_VERDICT) {
    if (!suspect.row)
      bisection->finding->instruction =
          g_strdup(row_label(replay->consumer->insn.row));
    bisection->finding->consumer = g_steal_pointer(&consumer);
    bisection->finding->producer = g_steal_pointer(&producer);
    bisection->finding->distance = replay->distance;
  }
  return result;
}

// Whether a wrong trap is about the word's legality. RVFI does not say why an
// instruction traps, so it is run with a handler, if the core has those.
static bool mistakes_legality(Bisection *bisection, const Step *step) {
  // What a vendor's behaviour raises comes after its word has been decoded.
  if (step->ending == ISA_RAISED)
    return step->cause == CAUSE_ILLEGAL_INSTRUCTION && !step->insn.row->vendor;
  g_autoptr(Step) prepared = step_prepare(step);
  if (!prepared || !isa_has_extension(&bisection->core_isa, "zicsr"))
    return true;
  g_autoptr(Step) refused = step_copy(prepared);
  // A batch would work a step with state out afresh.
  IsaRow stateless = *step->insn.row;
  stateless.reads_state = stateless.writes_state = false;
  refused->insn.row = &stateless;
  refused->ending = ISA_RAISED;
  refused->cause = CAUSE_ILLEGAL_INSTRUCTION;
  for (unsigned i = 0; i < refused->place_count; i++)
    refused->places[i].after = refused->places[i].before;
  g_autoptr(Steps) steps = steps_of_one(refused);
  g_auto(BatchResult) result = {0};
  return !bisection->error &&
         batch_run(steps, &bisection->probe_core, &result, &bisection->error) &&
         !result.step;
}

// The custom CSR that a replay with no other word of a vendor's has, or NULL.
static const IsaState *custom_csr_of(const Replay *replay) {
  const IsaState *csr = NULL;
  for (guint i = 0; i < replay->steps->len; i++) {
    const Step *step = steps_at(replay->steps, i);
    if (step->insn.row->vendor)
      return NULL;
    FOR_PLACES(place, step) { csr = place_csr(place) ? place_csr(place) : csr; }
  }
  return csr;
}

static Result blame_instruction(Bisection *bisection, const Replay *replay,
                                Suspect suspect) {
  const json_t *mismatch = outcome_mismatch(&replay->outcome);
  const char *field = json_get_text(mismatch, "field");
  if (!suspect.row)
    return blame(bisection, suspect,
                 "the core gets the state wrong that %s leaves for %s",
                 replay->producer->insn.row->name,
                 replay->consumer->insn.row->name);
  if (custom_csr_of(replay))
    return blame(bisection, suspect, "the core gets the CSR %s wrong",
                 custom_csr_of(replay)->name);
  IsaInsn failing = {0};
  uint32_t word = json_get_word(mismatch, "word");
  isa_decode(isa_of_all_rows(), word, &failing);
  if (is_decode_field(field) &&
      (failing.row == suspect.row || word == replay->culprit->word) &&
      (!g_str_equal(field, "trap") ||
       mistakes_legality(bisection, replay->culprit))) {
    suspect.verdict = VERDICT_RTL_DECODE;
    if (!failing.row)
      return blame(bisection, suspect, "the core does not refuse 0x%08x", word);
    return blame(bisection, suspect,
                 "the core reports the wrong %s for %s on its own", field,
                 suspect.row->name);
  }
  if (!isa_decode(isa_of_all_rows(), replay->culprit->word, &failing))
    return blame(bisection, suspect,
                 "the core gets the trap of the illegal word 0x%08x wrong",
                 replay->culprit->word);
  return blame(
      bisection, suspect,
      replay->failure == FAILS_ALONE
          ? "the core gets %s wrong on its own"
          : "the core gets %s wrong, however far it is from the others",
      suspect.row->name);
}

static Result blame_start(Bisection *bisection, const Replay *replay,
                          Suspect suspect) {
  const json_t *mismatch = outcome_mismatch(&replay->outcome);
  return g_str_equal(json_get_text(mismatch, "field"), "state")
             ? blame(bisection, suspect,
                     "the core has the wrong %s before any instruction uses it",
                     json_get_text(mismatch, "register"))
             : blame(bisection, suspect, "the core cannot run even a NOP");
}

static char *find_definition(const Replay *replay, const IsaRow *row) {
  if (custom_csr_of(replay))
    return unit_line_of_csr(custom_csr_of(replay));
  if (!row || !row_is_loaded(row))
    return NULL;
  const char *field =
      json_get_text(outcome_mismatch(&replay->outcome), "field");
  return unit_line_of_row(
      row, replay->bisection->finding->verdict == VERDICT_RTL_DECODE
               ? UNIT_DECODES
           : g_str_equal(field, "state") ? UNIT_CHANGES_STATE
                                         : UNIT_ANSWERS);
}

static Result blame_core(Bisection *bisection, const Replay *replay,
                         Suspect suspect) {
  Result result = replay->failure == FAILS_TOGETHER
                      ? blame_hazard(bisection, replay, suspect)
                  : replay->failure == FAILS_ALWAYS
                      ? blame_start(bisection, replay, suspect)
                      : blame_instruction(bisection, replay, suspect);
  if (result != RESULT_VERDICT)
    return result;
  replay_keep(replay);
  if (our_core_is(bisection->core.rtl))
    bisection->finding->definition = find_definition(replay, suspect.row);
  return result;
}

// No description makes a result depend on how a flip-flop starts.
static Result blame_missing_reset(Bisection *bisection, const Replay *replay,
                                  Suspect suspect) {
  Result result = blame_core(bisection, replay, suspect);
  Finding *finding = bisection->finding;
  if (result == RESULT_VERDICT) {
    g_autofree char *symptom = finding->summary;
    finding->summary =
        g_strconcat(symptom, ", through something that has no reset", NULL);
  }
  return result;
}

// The third witness

// Only RISC-VI's patterns are sure to be written apart from its description.
static const Experiment *ask_llvm(Bisection *bisection, const IsaRow *row) {
  g_auto(PatternResult) pattern = {0};
  if (row_is_loaded(row) || bisection->error ||
      !probe_pattern(bisection->question->build.toolchain, row, &pattern,
                     &bisection->error))
    return NULL;
  if (pattern.contradiction)
    return record(bisection, "LLVM against table", false, "%s",
                  pattern.contradiction);
  return pattern.selects
             ? record(bisection, "LLVM against table", true,
                      "it selects %s for the row's own C", row->name)
             : NULL;
}

// The description stands, but for what only the core can contradict. So that
// core is the test.
static Result overrule_description(Bisection *bisection, const Replay *replay,
                                   Suspect suspect, const char *witnesses) {
  Result result = blame_description(bisection, suspect, witnesses);
  if (result == RESULT_VERDICT)
    replay_keep(replay);
  return result;
}

// Whether a build fails on the core in which only wrappers give the
// instruction.
static bool wrappers_fail_on_core(Bisection *bisection) {
  const Route *route = &bisection->routes[ROUTE_WRAPPER];
  g_auto(Outcome) outcome = {0};
  const Experiment *run =
      route->elf && !route->fails
          ? run_alone(bisection, route, "wrapper, on the RTL alone", &outcome)
          : NULL;
  return run && !run->passed && !fails_only_by_baseline(bisection, &outcome);
}

// Whether what the program should give was worked out apart from the row. It
// was not if it is the baseline's, where a wrapper is the description as C; nor
// if a pattern that comes from the description has put the instruction there.
static bool program_is_witness(Bisection *bisection, const IsaRow *row) {
  const Route *subject = bisection->subject;
  const Outcome *alone = &bisection->unchecked_outcome;
  bool checks_itself = !subject->outcome.a0 && alone->a0;
  return (has_expectation(bisection) || checks_itself) &&
         !fails_only_by_baseline(bisection, alone) &&
         !is_from_fuzz(bisection) &&
         (!remarks_select(subject->remarks, row->name) ||
          wrappers_fail_on_core(bisection));
}

// No description makes a standard instruction change an extension's state, nor
// RVFI report another value than a register has or gets.
static bool core_contradicts_itself(const Replay *replay) {
  const json_t *mismatch = outcome_mismatch(&replay->outcome);
  const char *field = json_get_text(mismatch, "field");
  IsaInsn insn;
  if (matches("^rs[123]_rdata$", field))
    return true;
  if (g_str_equal(field, "state"))
    return isa_decode(isa_of_all_rows(), json_get_word(mismatch, "word"),
                      &insn) &&
           !insn.row->vendor && !isa_operand(insn.row, ISA_CSR);
  bool is_of_result = matches("^(rd|gpr)_wdata$", field) ||
                      (g_str_equal(field, "gpr_wmask") &&
                       json_get_integer(mismatch, "expected"));
  const Experiment *alone = is_of_result ? replay_on_core(replay) : NULL;
  return alone && alone->passed;
}

// The trap of an access is the core's doing, not the unit's. So a standard one
// may show the same fault.
static bool replay_standard_access(const Step *step, Replay *twin) {
  const Place *word = step_first_word(step);
  bool stores = step->cause == CAUSE_STORE_FAULT;
  if (!word || step->ending != ISA_RAISED ||
      !(stores || step->cause == CAUSE_LOAD_FAULT))
    return false;
  g_autoptr(Step) access = step_named(
      stores ? "sw" : "lw", (IsaInsn){.rs1 = REGISTER_A1}, word->number, 0);
  access->ending = ISA_RAISED;
  access->cause = step->cause;
  g_autoptr(Steps) steps = steps_of_one(access);
  return replay_batch(twin, steps, access, NULL);
}

// A unit gets its operands from the core, as `add` does.
static bool replay_standard_operands(Replay *twin) {
  const IsaRow *add = isa_find_row(loaded_catalog(), "add");
  return replay_edges(twin, &add, 1);
}

// Examples may share a description's mistake, so what speaks against that is
// heard before what speaks against the core.
static Result weigh_vendor_row(Bisection *bisection, const Replay *replay,
                               Suspect suspect) {
  const IsaRow *row = suspect.row;
  if (replay_depends_on_start(replay))
    return blame_missing_reset(bisection, replay, suspect);
  if (core_contradicts_itself(replay))
    return blame_core(bisection, replay, suspect);
  // A self-checking program has no stated result, and passes with 0.
  const Route *subject = bisection->subject;
  bisection->a0_known |= subject->outcome.finished && !subject->outcome.a0;
  const Experiment *unchecked =
      bisection->a0_known || has_expectation(bisection)
          ? run_unchecked(bisection)
          : NULL;
  if (unchecked && unchecked->passed && subject->fails)
    return overrule_description(
        bisection, replay,
        (Suspect){.row = row,
                  .experiment = subject->experiment,
                  .control = unchecked},
        "the RTL, on which the program gives the right result");
  const Experiment *llvm = ask_llvm(bisection, row);
  if (llvm && !llvm->passed)
    return overrule_description(bisection, replay, suspect,
                                "both LLVM and the RTL");

  const Experiment *examples = run_examples_on_core(bisection, row);
  if (examples && !examples->passed)
    return blame_core(bisection, replay, suspect);
  g_auto(Replay) twin = {.bisection = bisection, .machine = replay->machine};
  if (replay_standard_access(replay->culprit, &twin) ||
      replay_standard_operands(&twin))
    return weigh_core_replay(bisection, &twin);
  if (llvm || (unchecked && !unchecked->passed && !subject->fails &&
               program_is_witness(bisection, row)))
    return blame_core(bisection, replay, suspect);
  Result result =
      give_up(bisection, row,
              "the table and the RTL disagree on %s, and nothing else covers "
              "these operands: add the replay's as examples",
              row->name);
  replay_keep(replay);
  return result;
}

// QEMU makes other legal choices than we do, but only in its CSRs.
static bool leaves_no_choice(const Steps *steps) {
  for (guint i = 0; i < steps->len; i++)
    if (steps_at(steps, i)->insn.row->kind > ISA_FENCE)
      return false;
  return true;
}

static Result weigh_standard_row(Bisection *bisection, const Replay *replay,
                                 Suspect suspect) {
  const Experiment *qemu = replay_on_qemu(replay);
  if (!qemu || qemu->passed || !leaves_no_choice(replay->steps) ||
      !qemu_sides_with_core(replay))
    return blame_core(bisection, replay, suspect);
  suspect.verdict = VERDICT_EXECUTE;
  Result result = blame(bisection, suspect,
                        "the simulator gives %s another effect than both the "
                        "core and QEMU",
                        suspect.row->name);
  if (result == RESULT_VERDICT)
    replay_keep(replay);
  return result;
}

// They differ on the private state that one instruction leaves for another, and
// the program fails on the simulator.
static Result weigh_state(Bisection *bisection, const Replay *replay) {
  const IsaRow *writer = replay->producer->insn.row;
  const IsaRow *reader = replay->consumer->insn.row;
  if (!core_is_independent(bisection, reader))
    return cleared(bisection);
  Result result =
      blame(bisection,
            (Suspect){.verdict = VERDICT_TABLE,
                      .experiment = bisection->subject->experiment,
                      .control = run_unchecked(bisection)},
            "the description of %s or %s is contradicted by the RTL, on which "
            "the program gives the right result",
            writer->name, reader->name);
  if (result == RESULT_CLEAR)
    result = give_up(bisection, NULL,
                     "the table and the RTL disagree on the state that %s "
                     "leaves for %s, and the program fails on both",
                     writer->name, reader->name);
  replay_keep(replay);
  return result;
}

// No description says when a core may hang, nor makes it depend on timing.
Result weigh_core_replay(Bisection *bisection, Replay *replay) {
  Suspect suspect =
      replay_record(replay, VERDICT_RTL_EXECUTE, bisection->subject->elf);
  if (replay->failure == FAILS_ALWAYS)
    suspect.control = replay_on_qemu(replay);
  if (!suspect.row && replay->failure == FAILS_LATER &&
      bisection->subject->fails)
    return weigh_state(bisection, replay);
  if (!suspect.row || replay->failure == FAILS_TOGETHER ||
      !outcome_mismatch(&replay->outcome) ||
      !core_is_independent(bisection, suspect.row))
    return blame_core(bisection, replay, suspect);
  return suspect.row->vendor ? weigh_vendor_row(bisection, replay, suspect)
                             : weigh_standard_row(bisection, replay, suspect);
}
