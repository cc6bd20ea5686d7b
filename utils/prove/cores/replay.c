// In the first counterexample, two fetches of one address may differ, and a
// load may be from anywhere. So the search is made again, among the runs that a
// program can repeat. Only its stalls are then out of the program's hands, and
// seeds are tried until one stalls in the right place.
//
// The rough circuit is asked for a program first. It is the quicker, and what
// it has made up of registers and products seldom matters to the fault.

#include "utils/prove/cores/replay.h"

#include "utils/bisect/lit.h"
#include "utils/lib/files.h"
#include "utils/lib/machine.h"
#include "utils/lib/our_core.h"
#include "utils/lib/paths.h"
#include "utils/probe/assembly.h"
#include "utils/prove/cores/program.h"

#include <glib/gstdio.h>

#define INSTRUCTION_LIMIT "--max-inst=10000"

enum {
  STALL_SEEDS = 200,
  HURRIED_SEEDS = 8,
  TIME_PART = 5, // of the limit, since there may be no program to find
};

// A program, and what came of it.
typedef struct {
  const IsaRow *row; // that the claim is about, or NULL
  char *core;
  Program program;
  GArray *retired;
  unsigned seed;
  char *text, *elf;
  Commits commits;
  Outcome expected, actual; // on the simulator, and on the core
} Trial;

static void trial_clear(Trial *trial) {
  g_free(trial->core);
  g_clear_pointer(&trial->retired, g_array_unref);
  g_free(trial->text);
  g_free(trial->elf);
  outcome_clear(&trial->expected);
  outcome_clear(&trial->actual);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static char *build_core(const Replay *replay, GError **error) {
  if (replay->monitor->is_ours)
    return our_core_path();
  CoreDesign design = *replay->monitor->design;
  design.optimization = "-O0";
  return verilate_cached(&design, "core", error);
}

// Running

static Strings *choose_options(const Trial *trial) {
  Strings *options = strings_new();
  const Retired *last =
      &g_array_index(trial->retired, Retired, trial->retired->len - 1);
  if (last->is_misaligned && !last->rvfi.trap)
    strings_add(options, "--misaligned=allow");
  return options;
}

static bool assemble(Trial *trial, GError **error) {
  g_free(trial->text);
  g_free(trial->elf);
  trial->text = program_write(&trial->program, &trial->commits);
  trial->elf = assemble_probe(trial->text, error);
  if (!trial->elf)
    return false;
  char isa[ISA_TEXT_SIZE];
  isa_print(trial->program.isa, isa);
  g_autoptr(Strings) options = choose_options(trial);
  outcome_clear(&trial->expected);
  return machine_run(&(Machine){.options = options}, trial->elf,
                     STRINGS("--isa", isa, INSTRUCTION_LIMIT), NULL,
                     &trial->expected, error);
}

static bool run_on_core(Trial *trial, const char *wave, GError **error) {
  g_autoptr(Strings) options = choose_options(trial);
  strings_add_format(options, "--stall-seed=%u", trial->seed);
  outcome_clear(&trial->actual);
  return machine_run(&(Machine){.rtl = trial->core, .options = options},
                     trial->elf, STRINGS("--wave", wave, INSTRUCTION_LIMIT),
                     NULL, &trial->actual, error);
}

// A right core must be able to pass the test, and what the program runs after
// the counterexample is no part of it.
static bool has_ending(const Trial *trial) {
  return trial->expected.finished || outcome_trap_cause(&trial->expected) >= 0;
}

static bool has_failed_before(const Trial *trial, unsigned commit) {
  const json_t *mismatch = outcome_mismatch(&trial->actual);
  return mismatch && has_ending(trial) &&
         json_get_integer(mismatch, "commit") < commit;
}

static bool has_failed(const Trial *trial) {
  return has_failed_before(trial, trial->commits.end);
}

// Whether it has failed on another instruction, before it came to the claim's.
static bool has_failed_elsewhere(const Trial *trial) {
  const json_t *mismatch = outcome_mismatch(&trial->actual);
  unsigned last = trial->commits.first - JUMP_STEPS + trial->retired->len - 1;
  // It is the one before that has led to a wrong pc.
  if (g_str_equal(json_get_text(mismatch, "field"), "pc_rdata"))
    return trial->row && has_failed_before(trial, last + 1);
  IsaInsn insn = {0};
  isa_decode(trial->program.isa, json_get_word(mismatch, "word"), &insn);
  return trial->row && insn.row != trial->row && has_failed_before(trial, last);
}

static bool find_failure(Trial *trial, unsigned seeds, GError **error) {
  for (unsigned runs_on = 0; runs_on < 2; runs_on++) {
    trial->program.runs_on = runs_on;
    if (!assemble(trial, error))
      return false;
    for (trial->seed = 0; has_ending(trial) && trial->seed <= seeds;
         trial->seed++) {
      if (!run_on_core(trial, "none", error))
        return false;
      if (has_failed(trial))
        return true;
    }
  }
  return true;
}

// The solver has filled idle slots with any instruction at all.
static bool reduce(Trial *trial, GError **error) {
  bool is_elsewhere = has_failed_elsewhere(trial);
  for (guint i = JUMP_STEPS; i + 1 < trial->retired->len; i++) {
    bool *is_dropped = &g_array_index(trial->retired, Retired, i).is_dropped;
    *is_dropped = true;
    if (!assemble(trial, error) || !run_on_core(trial, "none", error))
      return false;
    *is_dropped =
        has_failed(trial) && has_failed_elsewhere(trial) == is_elsewhere;
  }
  return assemble(trial, error);
}

// Files

static char *choose_path(const char *folder, const Proof *proof,
                         const char *suffix, const char *text) {
  g_autofree char *name = g_strconcat(proof->name, suffix, NULL);
  return own_file_path(folder, name, text);
}

static void note_file(Proof *proof, const char *kind, const char *path) {
  strings_add_format(proof->lines, "%s: %s", kind, path);
  json_set_text(proof->facts, kind, path);
}

static char *write_test(const Trial *trial, const Proof *proof) {
  g_autoptr(Strings) options = choose_options(trial);
  if (trial->seed)
    strings_add_format(options, "--stall-seed=%u", trial->seed);
  bool traps = !trial->expected.finished;
  if (!traps)
    strings_add_format(options, "--expect-a0=0x%x", trial->expected.a0);
  strings_add(options, INSTRUCTION_LIMIT);
  Board board = default_board();
  board.isa = *trial->program.isa;
  g_autofree char *test =
      assembly_test(&(Machine){.rtl = trial->core}, &board, options,
                    traps ? "trap" : NULL, trial->text);
  return g_strdup_printf("# A counterexample to `%s`: %s\n%s", proof->name,
                         proof->reason, test);
}

// The cache may not keep the user's core as long as the user keeps the test.
static char *keep_core(const Replay *replay, const char *built,
                       GError **error) {
  g_autofree char *bytes = NULL;
  gsize size = 0;
  if (!make_folder(replay->out, error) ||
      !g_file_get_contents(built, &bytes, &size, error))
    return NULL;
  g_autofree char *path = own_file_path(replay->out, "core", NULL);
  return write_own_file(path, bytes, (gssize)size, error) &&
                 (g_chmod(path, 0755) == 0 ||
                  FAIL(error, "cannot make %s a program", path))
             ? g_canonicalize_filename(path, NULL)
             : NULL;
}

static bool keep_test(const Replay *replay, Trial *trial, Proof *proof,
                      GError **error) {
  static GMutex lock; // the tests share a core and a configuration
  g_autoptr(GMutexLocker) G_GNUC_UNUSED locker = g_mutex_locker_new(&lock);
  g_autofree char *core =
      replay->monitor->is_ours ? NULL : keep_core(replay, trial->core, error);
  g_autofree char *folder =
      core || replay->monitor->is_ours
          ? lit_prepare_folder(replay->out, NULL, &(Machine){.rtl = core},
                               error)
          : NULL;
  if (!folder)
    return false;
  g_autofree char *text = write_test(trial, proof);
  g_autofree char *test = choose_path(folder, proof, ".s", text);
  g_autofree char *wave = choose_path(folder, proof, ".fst", NULL);
  note_file(proof, "test", test);
  note_file(proof, "waveform", wave);
  return write_own_file(test, text, -1, error) &&
         run_on_core(trial, wave, error);
}

static bool keep_waves(const Replay *replay, const Waves *run, Proof *proof,
                       GError **error) {
  g_autoptr(GString) text = waves_to_vcd(run, RESET_CYCLES);
  g_autofree char *path = choose_path(replay->out, proof, ".vcd", text->str);
  note_file(proof, "waveform", path);
  return make_folder(replay->out, error) &&
         write_own_file(path, text->str, -1, error);
}

// Verdicts

static bool conclude_wrong(const Replay *replay, Trial *trial, Proof *proof,
                           GError **error) {
  bool is_elsewhere = has_failed_elsewhere(trial);
  if (has_failed_before(trial, trial->commits.first))
    strings_add(proof->lines, "the test fails already in its set-up");
  else if (!reduce(trial, error) || !run_on_core(trial, "none", error))
    return false;
  g_autofree char *failure = outcome_describe(&trial->actual);
  if (is_elsewhere)
    proof_conclude(proof, PROOF_NOT_PROVED,
                   "the core fails on another instruction first: %s", failure);
  else
    proof_conclude(proof, PROOF_WRONG, "%s", failure);
  json_object_set(proof->facts, "mismatch", outcome_mismatch(&trial->actual));
  for (guint i = trial->retired->len; i-- > 0;)
    if (g_array_index(trial->retired, Retired, i).is_dropped)
      g_array_remove_index(trial->retired, i);
  describe_retired(trial->program.isa, trial->retired, JUMP_STEPS, false,
                   proof->lines);
  return !replay->out || keep_test(replay, trial, proof, error);
}

static bool conclude_unconfirmed(const Replay *replay, const char *why,
                                 Proof *proof, GError **error) {
  const Waves *run = replay->run;
  proof_conclude(proof, PROOF_NOT_PROVED,
                 "there is a counterexample of %u cycles, but %s",
                 waves_cycles(run) - RESET_CYCLES, why);
  g_autoptr(GArray) retired = list_retired(run);
  describe_retired(replay->monitor->isa, retired, 0, true, proof->lines);
  return !replay->out || keep_waves(replay, run, proof, error);
}

// The monitor puts in order only those of one cycle.
static bool is_out_of_order(const Replay *replay) {
  if (!monitor_port_bits(replay->monitor, "rvfi_order"))
    return false;
  g_autoptr(GArray) retired = list_retired(replay->run);
  const Retired *all = (const Retired *)retired->data;
  for (guint i = 0; i < retired->len; i++)
    if (all[i].rvfi.order != all[0].rvfi.order + i)
      return true;
  return false;
}

typedef enum { NO_TIME, NO_PROGRAM, PASSES, FAILS } Attempt;

static bool try_program(const Replay *replay, const Aig *aig, Proof *proof,
                        Attempt *attempt, GError **error) {
  SearchLimits limits = replay->limits;
  // Each step of the jump may take as long as the whole counterexample.
  limits.depth += JUMP_STEPS * MAX(limits.depth, 2);
  limits.seconds = MAX(limits.seconds / TIME_PART, 1);
  g_auto(Search) search = {0};
  if (!search_for(aig, "wrong_in_program", replay->bit, limits, &search, error))
    return false;
  *attempt = search.depth < limits.depth ? NO_TIME : NO_PROGRAM;
  if (!search.run)
    return true;

  const Monitor *monitor = replay->monitor;
  g_auto(Trial) trial = {.row = monitor_row(monitor, replay->bit),
                         .core = build_core(replay, error),
                         .retired = list_retired(search.run)};
  trial.program =
      (Program){monitor->isa, search.run, trial.retired,
                monitor_port_bits(monitor, "fetch_rdata") / 32, false};
  if (!trial.core ||
      !find_failure(&trial, replay->is_hurried ? HURRIED_SEEDS : STALL_SEEDS,
                    error))
    return false;
  // The rough circuit may have made its counterexample up.
  bool counts = aig == replay->exact || !has_failed_elsewhere(&trial);
  *attempt = has_failed(&trial) && counts ? FAILS : PASSES;
  return *attempt == PASSES || conclude_wrong(replay, &trial, proof, error);
}

bool replay_counterexample(const Replay *replay, Proof *proof, GError **error) {
  static const char *const obstacles[] = {
      [NO_TIME] =
          "no program for it was found in time: raise --time-limit, unless it "
          "needs a trap, an interrupt, a device, a far jump or a value in t0",
      [NO_PROGRAM] = "no plain program repeats it: it may need a trap, an "
                     "interrupt, a device, a far jump or a value in t0",
      [PASSES] =
          "its program does not fail in lockstep: it may need one start "
          "value of a flip-flop, an x, an undriven signal or rare stalls"};
  Attempt attempt = PASSES;
  if (replay->rough &&
      !try_program(replay, replay->rough, proof, &attempt, error))
    return false;
  if (attempt == PASSES && replay->run &&
      !try_program(replay, replay->exact, proof, &attempt, error))
    return false;
  return attempt == FAILS || !replay->run || *replay->limits.stop ||
         conclude_unconfirmed(
             replay,
             is_out_of_order(replay)
                 ? "it retires out of order, which a proof cannot follow"
                 : obstacles[attempt],
             proof, error);
}
