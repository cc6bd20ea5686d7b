#include "utils/bisect/replay_evidence.h"

#include "utils/bisect/lit.h"
#include "utils/lib/qemu.h"

enum { START_SEEDS = 8 };

static char *describe_steps(const Replay *replay) {
  // No replay has the private state that its step found in the run.
  bool is_set_up = true;
  FOR_PLACES(place, replay->consumer) {
    is_set_up &= place->kind != PLACE_CELL || place_is_settable(place);
  }
  if (replay->steps->len == 1 && replay->failure != FAILS_ALWAYS && is_set_up)
    return step_describe(replay->consumer);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < MIN(replay->steps->len, PROBE_PADDING); i++) {
    const Step *step = steps_at(replay->steps, i);
    g_autofree char *line =
        step_is_nop(step) ? g_strdup("nop") : step_assembly(step);
    g_string_append_printf(text, "%s%s%s", i ? "; " : "", line,
                           step->squashed ? " (skipped)" : "");
  }
  g_string_append(text, replay->steps->len > PROBE_PADDING ? "; ..." : "");
  return g_string_free(text, FALSE);
}

Suspect replay_record(Replay *replay, Verdict verdict, const char *elf) {
  Bisection *bisection = replay->bisection;
  const Step *named = replay->culprit ? replay->culprit : replay->consumer;
  bool bare = replay->snippet.layout == LAYOUT_BARE;
  Suspect suspect = {.verdict = verdict,
                     .row = replay->culprit ? replay->culprit->insn.row : NULL,
                     .elf = bare ? NULL : elf,
                     .pc = named->pc};
  replay_remove_padding(replay);
  g_autofree char *steps = describe_steps(replay);
  g_autofree char *ending = replay->outcome.finished
                                ? g_strdup("its checks fail")
                                : outcome_describe(&replay->outcome);
  suspect.experiment = record(bisection,
                              replay->machine->rtl ? "replay on the core"
                                                   : "replay on the simulator",
                              false, "%s: %s", steps, ending);
  if (replay->failure != FAILS_ALWAYS) {
    g_autofree char *name =
        g_strconcat("the same, with a NOP for ", named->insn.row->name, NULL);
    bool passes = replay_control_passes(replay);
    suspect.control =
        record(bisection, name, passes, passes ? "passes" : "fails");
  }
  return suspect;
}

void replay_keep(const Replay *replay) {
  g_auto(Listing) listing = {0};
  snippet_lay_out(&replay->snippet, &listing);
  g_autoptr(Strings) options = listing_options(&listing);
  if (replay->stall_seed)
    strings_add_format(options, "--stall-seed=%u", replay->stall_seed);
  // A core is judged by its reference, and need only get to the end. The checks
  // are of no use if the description that they come from may be wrong.
  Verdict verdict = replay->bisection->finding->verdict;
  bool checks_hold = listing.predictable && !listing.a0 &&
                     verdict != VERDICT_TABLE &&
                     verdict != VERDICT_INCONCLUSIVE;
  const char *ending = !replay->machine->rtl ? NULL
                       : !listing.halts      ? "max-inst"
                       : !checks_hold        ? "ebreak"
                                             : NULL;
  set_assembly_test(replay->bisection->finding, replay->machine,
                    &replay->bisection->board, options, ending,
                    listing.assembly);
}

static bool is_in(const Listing *listing, const Isa *isa) {
  for (guint i = 0; i < listing->path->len; i++) {
    const Step *step = steps_at(listing->path, i);
    IsaInsn insn;
    if (isa_decode(isa_of_all_rows(), step->word, &insn) &&
        !isa_decode(isa, step->word, &insn))
      return false;
    FOR_PLACES(place, step) {
      const IsaState *csr = place_csr(place);
      if (csr && !isa_has_extension(isa, csr->extension))
        return false;
    }
  }
  return listing->halts && listing->predictable;
}

// QEMU 7.2 completes misaligned accesses, and has devices where we have none.
static bool suits_qemu(const Listing *listing, const Board *board) {
  Isa isa;
  qemu_isa(&isa);
  for (guint i = 0; i < listing->steps->len; i++) {
    const Step *step = steps_at(listing->steps, i);
    if ((step->ending == ISA_RAISED && step->insn.row->kind != ISA_ECALL) ||
        step_has_state(step) ||
        (step->jumps && !board_has_ram(board, step->target)))
      return false;
  }
  return qemu_is_installed() && board->ram_base == PROBE_RAM &&
         is_in(listing, &isa);
}

// With NULL, a0 must be what the interpreter says.
static const Experiment *run_on_qemu(const Replay *replay, const uint32_t *a0,
                                     const char *name) {
  Bisection *bisection = replay->bisection;
  Snippet snippet = replay->snippet;
  g_auto(Listing) plain = {0};
  if (bisection->error || !snippet_lay_out(&snippet, &plain) ||
      !suits_qemu(&plain, &bisection->board))
    return NULL;
  snippet.finishing_a0 = a0 ? a0 : &plain.a0;
  g_auto(Listing) listing = {0};
  g_autofree char *elf =
      snippet_lay_out(&snippet, &listing)
          ? assemble_probe(listing.assembly, &bisection->error)
          : NULL;
  g_auto(Process) process = {0};
  if (!elf || !qemu_run(elf, &process, &bisection->error))
    return NULL;
  return record(bisection, name, process.status == 0,
                process.status == 0 ? "passes" : "fails");
}

const Experiment *replay_on_qemu(const Replay *replay) {
  return run_on_qemu(replay, NULL, "the replay on QEMU");
}

// Without a report, the core cannot run it. It may, though it lacks some of the
// program's instructions.
static Outcome run_on_core(const Replay *replay, const char *option) {
  Bisection *bisection = replay->bisection;
  Snippet snippet = replay->snippet;
  snippet.padded |= !replay->machine->rtl;
  g_auto(Listing) listing = {0};
  Outcome outcome = {0};
  if (!bisection->error && bisection->core_isa.catalog &&
      snippet_lay_out(&snippet, &listing) &&
      is_in(&listing, &bisection->core_isa))
    listing_run(&listing, &bisection->probe_core,
                STRINGS("--wave=none", option), &outcome, &bisection->error);
  return outcome;
}

const Experiment *replay_on_core(const Replay *replay) {
  g_auto(Outcome) outcome = run_on_core(replay, "--no-lockstep");
  return outcome.report
             ? record(replay->bisection, "the replay on the core alone",
                      outcome.passed, outcome.passed ? "passes" : "fails")
             : NULL;
}

bool qemu_sides_with_core(const Replay *replay) {
  g_auto(Outcome) core = run_on_core(replay, "--no-lockstep");
  const Experiment *qemu =
      core.finished && !core.passed
          ? run_on_qemu(replay, &core.a0, "the core's result on QEMU")
          : NULL;
  return qemu && qemu->passed;
}

bool replay_depends_on_start(const Replay *replay) {
  for (unsigned seed = 0; seed < START_SEEDS; seed++) {
    g_autofree char *option = g_strdup_printf("--start-seed=%u", seed);
    g_auto(Outcome) outcome = run_on_core(replay, option);
    if (outcome.report && !json_equal(outcome_mismatch(&outcome),
                                      outcome_mismatch(&replay->outcome))) {
      g_autofree char *name = g_strconcat("the replay, ", option, NULL);
      g_autofree char *ending = outcome_describe(&outcome);
      record(replay->bisection, name, outcome.passed, "%s", ending);
      return true;
    }
  }
  return false;
}
