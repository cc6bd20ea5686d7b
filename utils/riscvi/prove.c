// riscvi prove: shows that generated code is right for every input.

#include "utils/riscvi/prove.h"

#include "utils/lib/arguments.h"
#include "utils/prove/code.h"
#include "utils/riscvi/commands.h"

static bool check_options(const Options *options, int bound, int seconds,
                          GError **error) {
  if (bound < 1 || seconds < 1)
    return FAIL(error, "%s must be at least 1",
                bound < 1 ? "--bound" : "--time-limit");
  if (options->build.compiler != COMPILER_CLANG)
    return FAIL(error,
                "--compiler gcc: a proof needs clang's IR as its source");
  if (arguments_find(options->arguments, "^(-o|--output)"))
    return FAIL(error, "-o: a proof builds no program; see --json");
  return options->inputs->len || FAIL(error, "no input: name C or LLVM IR");
}

int prove_report(const Proofs *proofs, const Options *options, GError **error) {
  static const int statuses[] = {[PROOF_PROVED] = STATUS_PASSED,
                                 [PROOF_NOT_PROVED] = STATUS_INCONCLUSIVE,
                                 [PROOF_WRONG] = STATUS_FAILED};
  if (!options_json_to_stdout(options))
    proofs_print_summary(proofs, stdout);
  g_autoptr(json_t) json = proofs_to_json(proofs);
  if (options->json && !json_write(json, options->json, error))
    return STATUS_ERROR;
  return statuses[proofs_verdict(proofs)];
}

int prove_main(char **argv, GError **error) {
  if (names_core(argv))
    return prove_core_main(argv, error);
  for (char **word = argv; *word; word++)
    if (matches("^--(depth|jobs|fail-fast|out)(=|$)", *word)) {
      (void)FAIL(error, "%s is for a core: add --rtl or --top", *word);
      return STATUS_ERROR;
    }
  g_auto(GStrv) functions = NULL;
  g_auto(GStrv) skipped = NULL;
  int bound = DEFAULT_BOUND, seconds = DEFAULT_SECONDS;
  const GOptionEntry own[] = {
      {"function", 0, 0, G_OPTION_ARG_STRING_ARRAY, &functions,
       "Prove only this one; it may repeat", "NAME"},
      {"skip", 0, 0, G_OPTION_ARG_STRING_ARRAY, &skipped,
       "Leave this function out; it may repeat", "NAME"},
      {"bound", 0, 0, G_OPTION_ARG_INT, &bound,
       "Follow each loop for this many trips (4)", "N"},
      {"time-limit", 0, 0, G_OPTION_ARG_INT, &seconds,
       "Give each proof this much CPU time (60)", "SECONDS"},
      G_OPTION_ENTRY_NULL};
  const Usage usage = {
      .operands = "FILES",
      .summary =
          "Proves that the machine code for each function of C or LLVM "
          "IR does what its\nsource does, for every input. Other options "
          "go to the compiler.\nFor cores, see riscvi prove --rtl --help.",
      .groups = OPTIONS_LLVM | OPTIONS_INSNS | OPTIONS_JSON | OPTIONS_BUILD,
      .entries = own};
  g_auto(Options) options = {0};
  if (!options_read(&options, &usage, argv, error) ||
      !check_options(&options, bound, seconds, error))
    return STATUS_ERROR;

  CodeClaim claim = {&options.build,
                     options.inputs,
                     (const char *const *)functions,
                     (const char *const *)skipped,
                     (unsigned)bound,
                     (unsigned)seconds};
  g_autoptr(Proofs) proofs = prove_code(
      &claim, options_json_to_stdout(&options) ? NULL : stdout, error);
  return proofs ? prove_report(proofs, &options, error) : STATUS_ERROR;
}
