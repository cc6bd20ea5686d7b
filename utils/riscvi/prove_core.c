// riscvi prove --rtl, and --top: shows that a core is right in every short run.

#include "utils/prove/cores/cores.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/core_options.h"
#include "utils/riscvi/prove.h"

enum { MAX_DEPTH = 1000 };

bool names_core(char **argv) {
  while (*argv && !matches("^--(rtl|top)(=|\\z)", *argv))
    argv++;
  return *argv;
}

static bool check_numbers(int depth, int seconds, int jobs, GError **error) {
  if (depth < 1 || depth > MAX_DEPTH)
    return FAIL(error, "--depth %d: expected 1 to %d cycles", depth, MAX_DEPTH);
  return (seconds >= 1 && jobs >= 1) ||
         FAIL(error, "%s must be at least 1",
              jobs < 1 ? "--jobs" : "--time-limit");
}

static bool check_ours(const CoreOptions *core, char **argv,
                       const Options *options, GError **error) {
  for (; *argv; argv++)
    if (g_str_has_prefix(*argv, "--rtl="))
      return FAIL(error,
                  "%s: a proof needs the core's Verilog: give it as to "
                  "rtl-build, with --top",
                  *argv);
  return !(options->arguments->len || core->design.top || core->design.isa ||
           core->reset_pc || core->internal || core->data_cache ||
           core->unchecked) ||
         FAIL(error,
              "--rtl is our core as it is, and takes no files or options "
              "of rtl-build: use --top for those");
}

static bool read_theirs(CoreOptions *core, Options *options, GError **error) {
  if (!core_options_read(core, options->arguments, error))
    return false;
  files_add_all(options->files, core->design.arguments, FILE_READ);
  return (!core->output ||
          FAIL(error, "-o: a proof builds no program; see --out")) &&
         files_check(options->files, error);
}

int prove_core_main(char **argv, GError **error) {
  g_auto(CoreOptions) core = core_options_new();
  g_autofree char *insns = NULL, *out = NULL;
  gboolean is_ours = false, fails_fast = false, has_memory = false;
  int depth = DEFAULT_DEPTH, seconds = DEFAULT_CORE_SECONDS;
  int jobs = (int)g_get_num_processors();
  const GOptionEntry entries[] = {
      {"rtl", 0, 0, G_OPTION_ARG_NONE, &is_ours,
       "Our core, with the units of --ext", NULL},
      CORE_OPTION_ENTRIES(core),
      {"insns", 0, 0, G_OPTION_ARG_FILENAME, &insns,
       "Instructions or extensions to prove (all but mul and div)", "LIST"},
      {"depth", 0, 0, G_OPTION_ARG_INT, &depth,
       "Try every run of this many cycles after reset (11)", "N"},
      {"time-limit", 0, 0, G_OPTION_ARG_INT, &seconds,
       "Give each search this much CPU time (300)", "SECONDS"},
      {"jobs", 0, 0, G_OPTION_ARG_INT, &jobs,
       "Run this many searches at a time (one for each processor)", "N"},
      {"memory", 0, 0, G_OPTION_ARG_NONE, &has_memory,
       "With --top, also prove that loads see stores: slow", NULL},
      {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &fails_fast,
       "Stop at the first counterexample", NULL},
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
       "Write each counterexample's test and waveform here", "DIR"},
      G_OPTION_ENTRY_NULL};
  const Usage usage = {
      .operands = "--rtl | --top NAME FILES",
      .summary = "Proves that a core does what the descriptions say, whatever "
                 "the instructions, data\nand stalls. Other options go to "
                 "Verilator, as rtl-build's do.",
      .groups = OPTIONS_JSON | OPTIONS_OTHERS,
      .entries = entries};
  g_auto(Options) options = {0};
  if (!options_read(&options, &usage, argv, error) ||
      !check_numbers(depth, seconds, jobs, error) ||
      !(is_ours ? check_ours(&core, argv, &options, error)
                : read_theirs(&core, &options, error)))
    return STATUS_ERROR;

  CoreClaim claim = {.design = is_ours ? NULL : &core.design,
                     .insns = insns,
                     .depth = (unsigned)depth,
                     .seconds = (unsigned)seconds,
                     .out = out,
                     .jobs = (unsigned)jobs,
                     .fails_fast = fails_fast,
                     .has_memory = has_memory};
  g_autoptr(Proofs) proofs = prove_core(
      &claim, options_json_to_stdout(&options) ? NULL : stdout, error);
  return proofs ? prove_report(proofs, &options, error) : STATUS_ERROR;
}
