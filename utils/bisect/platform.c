#include "utils/bisect/platform.h"

#include "utils/bisect/directed.h"
#include "utils/bisect/lit.h"
#include "utils/bisect/replay.h"
#include "utils/lib/qemu.h"

// It prints the characters from a space to a tilde, if all else is well.
enum { FIRST_PRINTED = ' ', PRINTED = '~' - ' ' + 1, SEEDS = 4 };
#define LIMIT "--max-inst=2000000"

typedef struct {
  char *text, *elf;
} Test;

static void test_clear(Test *test) {
  g_free(test->text);
  g_free(test->elf);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Test, test_clear)

static bool build_test(Bisection *bisection, const Isa *isa, Test *test) {
  g_autofree char *text = read_directed(bisection, "platform.s");
  if (!text || bisection->board.ram_base != PROBE_RAM ||
      bisection->question->build.no_csr)
    return false;
  test->text = g_strdup_printf("  .set DIVIDES, %d\n\n%s",
                               isa_has_extension(isa, "m"), text);
  test->elf = assemble_probe(test->text, &bisection->error);
  return test->elf != NULL;
}

static bool prints_rightly(const char *output, size_t size) {
  bool right = size == PRINTED;
  for (size_t i = 0; right && i < size; i++)
    right = output[i] == (char)(FIRST_PRINTED + i);
  return right;
}

static const Experiment *run_on(Bisection *bisection, const Test *test,
                                const Machine *machine, const char *name) {
  g_auto(Outcome) outcome = {0};
  if (bisection->error ||
      !machine_run(machine, test->elf,
                   STRINGS(LIMIT, machine->rtl ? "--wave=none" : NULL), NULL,
                   &outcome, &bisection->error))
    return NULL;
  g_autofree char *ending = outcome_describe(&outcome);
  if (!outcome.finished)
    return record(bisection, name, false, "%s", ending);
  if (outcome.a0)
    return record(bisection, name, false, "its check %u fails", outcome.a0);
  bool prints = prints_rightly(outcome.output, outcome.output_size);
  return record(bisection, name, prints, prints ? "passes" : "wrong output");
}

static const Experiment *run_on_qemu(Bisection *bisection, const Test *test) {
  g_auto(Process) process = {0};
  if (!qemu_is_installed() || !qemu_run(test->elf, &process, &bisection->error))
    return NULL;
  bool passes =
      !process.status && prints_rightly(process.out, process.out_size);
  return record(bisection, "the same on QEMU", passes,
                passes ? "passes" : "fails");
}

static void keep_test(Bisection *bisection, const Test *test,
                      const Machine *machine, unsigned seed) {
  g_autoptr(Strings) options = strings_new();
  strings_add(options, LIMIT);
  if (seed)
    strings_add_format(options, "--stall-seed=%u", seed);
  set_assembly_test(bisection->finding, machine, &bisection->board, options,
                    NULL, test->text);
}

Result check_platform_of_simulator(Bisection *bisection) {
  bool relevant = bisection->qemu.disagrees;
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++)
    relevant |= bisection->routes[kind].trace.enables_interrupts ||
                bisection->routes[kind].outcome.read_clock;
  g_auto(Test) test = {0};
  if (!relevant || !build_test(bisection, &bisection->board.isa, &test))
    return cleared(bisection);
  Suspect suspect = {.verdict = VERDICT_EXECUTE};
  suspect.experiment =
      run_on(bisection, &test, &bisection->probe_sim, "interrupts and devices");
  if (!suspect.experiment || suspect.experiment->passed)
    return cleared(bisection);
  suspect.control = run_on_qemu(bisection, &test);
  if (!suspect.control && bisection->lockstep.experiment)
    suspect.control = run_on(bisection, &test, &bisection->probe_core,
                             "the same on the core");
  Result result = blame(
      bisection, suspect,
      "the simulator gets traps, interrupts, the timer or the UART wrong");
  if (result == RESULT_VERDICT)
    keep_test(bisection, &test, &bisection->probe_sim, 0);
  return result;
}

Result check_platform_of_core(Bisection *bisection) {
  g_auto(Test) test = {0};
  if (!build_test(bisection, &bisection->core_isa, &test))
    return cleared(bisection);
  for (unsigned seed = 0; seed < SEEDS; seed++) {
    g_autofree char *stall = g_strdup_printf("--stall-seed=%u", seed);
    g_auto(Outcome) outcome = {0};
    if (!machine_run(&bisection->probe_core, test.elf,
                     STRINGS(LIMIT, "--wave=none", stall), NULL, &outcome,
                     &bisection->error))
      return RESULT_ERROR;
    if (!core_diverges(&outcome))
      continue;
    g_autofree char *ending = outcome_describe(&outcome);
    Suspect suspect = {.verdict =
                           seed ? VERDICT_RTL_HAZARD : VERDICT_RTL_EXECUTE};
    // Elsewhere, where they part is only where an interrupt's fault shows.
    if (strstr(ending, "wfi"))
      suspect.row = isa_find_row(loaded_catalog(), "wfi");
    suspect.experiment =
        record(bisection, "interrupts on the core", false, "%s", ending);
    suspect.control = run_on_qemu(bisection, &test);
    if (!suspect.control)
      suspect.control = run_on(bisection, &test, &bisection->probe_sim,
                               "the same on the simulator");
    Result result =
        blame(bisection, suspect, "the core gets interrupts wrong%s",
              seed ? " under memory stalls" : "");
    if (result == RESULT_VERDICT)
      keep_test(bisection, &test, &bisection->probe_core, seed);
    return result;
  }
  return RESULT_CLEAR;
}
