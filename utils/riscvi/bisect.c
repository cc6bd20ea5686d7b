// riscvi bisect: names the faulty layer.

#include "utils/bisect/bisect.h"
#include "utils/bisect/reproducer.h"
#include "utils/lib/machine_options.h"
#include "utils/probe/examples.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/options.h"

#include <unistd.h>

enum { DEFAULT_REDUCE_SECONDS = 40 };

static bool read_expectations(Question *question, const char *a0,
                              uint32_t *value, const char *insn,
                              GError **error) {
  if (a0 && !machine_parse_word(a0, value))
    return FAIL(error, "--expect-a0 %s: not a number", a0);
  question->expected_a0 = a0 ? value : NULL;
  question->expected_insn =
      insn ? isa_find_vendor_row(loaded_catalog(), insn) : NULL;
  return !insn || question->expected_insn ||
         FAIL(error, "--expect-insn: %s is not an extension instruction", insn);
}

static bool report(const Options *options, const Question *question,
                   Finding *finding, const char *out, unsigned reduce_seconds,
                   GError **error) {
  // The verdict is shown at once; a reduction takes longer.
  bool print = !options_json_to_stdout(options);
  if (print) {
    finding_print(finding, stdout);
    fflush(stdout);
  }
  if (out && finding->verdict != VERDICT_OK) {
    if (!write_reproducer(question, finding, out, reduce_seconds, error))
      return false;
    if (print)
      printf("reproducer:  %s\n", finding->reproducer);
  }
  g_autoptr(json_t) json = finding_to_json(finding);
  return !options->json || json_write(json, options->json, error);
}

int bisect_main(char **argv, GError **error) {
  g_autofree char *a0 = NULL;
  g_autofree char *output = NULL;
  g_autofree char *insn = NULL;
  g_autofree char *out = NULL;
  int reduce_seconds = DEFAULT_REDUCE_SECONDS;
  const GOptionEntry own[] = {
      {"expect-a0", 0, 0, G_OPTION_ARG_STRING, &a0, "The right result", "N"},
      {"expect-output", 0, 0, G_OPTION_ARG_FILENAME, &output,
       "The right output", "FILE"},
      {"expect-insn", 0, 0, G_OPTION_ARG_STRING, &insn,
       "An instruction that the compiler must select", "NAME"},
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
       "Write a lit test that shows the fault here", "DIR"},
      {"reduce-seconds", 0, 0, G_OPTION_ARG_INT, &reduce_seconds,
       "Time for reducing a codegen test (default 40)", "N"},
      G_OPTION_ENTRY_NULL};
  const Usage usage = {
      .operands = "FILES [-- ARGS]",
      .summary = "Experiments on a failing C or assembly program, and "
                 "names the faulty layer.\nOther options go to the compiler.",
      .groups = OPTIONS_PROGRAM | OPTIONS_OUTPUT,
      .entries = own,
      .input = &output};
  g_auto(Options) options = {0};
  if (!options_read(&options, &usage, argv, error) || !examples_load(error) ||
      !options_require_program(&options, error) ||
      !options_isolate_runs(&options, error))
    return STATUS_ERROR;

  Question question = {.build = options.build,
                       .machine = options.machine,
                       .ignored_output = options.ignored_output,
                       .expected_output = output,
                       .progress = isatty(STDERR_FILENO) ? stderr : NULL};
  uint32_t expected_a0 = 0;
  g_auto(Finding) finding = {0};
  if (!read_expectations(&question, a0, &expected_a0, insn, error) ||
      !bisect(&question, &finding, error) ||
      !report(&options, &question, &finding, out, MAX(reduce_seconds, 0),
              error))
    return STATUS_ERROR;
  return finding.verdict == VERDICT_OK             ? STATUS_PASSED
         : finding.verdict == VERDICT_INCONCLUSIVE ? STATUS_INCONCLUSIVE
                                                   : STATUS_FAILED;
}

// The test that llvm-reduce runs: it passes while the symptom shows. The module
// comes last, even after the program's arguments.
int reduce_test_main(char **argv, GError **error) {
  char **last = argv + g_strv_length(argv) - 1;
  const char *module = last == argv ? "" : g_steal_pointer(last);
  gboolean crash = false, runtime = false, compare_output = false;
  int seconds = 0;
  const GOptionEntry own[] = {
      {"compiler-seconds", 0, 0, G_OPTION_ARG_INT, &seconds, NULL, NULL},
      {"crash", 0, 0, G_OPTION_ARG_NONE, &crash, NULL, NULL},
      {"runtime", 0, 0, G_OPTION_ARG_NONE, &runtime, NULL, NULL},
      {"compare-output", 0, 0, G_OPTION_ARG_NONE, &compare_output, NULL, NULL},
      G_OPTION_ENTRY_NULL};
  const Usage usage = {.groups = OPTIONS_PROGRAM, .entries = own};
  g_auto(Options) options = {0};
  if (!options_read(&options, &usage, argv, error))
    return STATUS_ERROR;
  options.machine.program = NULL;
  options.build.cpu_seconds = seconds;
  Symptom symptom = {options.build, options.machine, crash, runtime,
                     compare_output};
  return symptom_shows(&symptom, module, NULL) ? STATUS_PASSED : STATUS_FAILED;
}
