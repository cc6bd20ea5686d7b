// riscvi run: builds a program if it has to, runs it, and streams its UART.

#include "utils/lib/arguments.h"
#include "utils/lib/paths.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/options.h"

#include <inttypes.h>

// Builds with debug information, so that a trap can name its source line. The
// compiler's messages reach the user.
static char *build_program(const Options *options, const char *keep,
                           GError **error) {
  if (!options_require_program(options, error))
    return NULL;
  g_autofree char *elf = keep ? g_strdup(keep) : scratch_path("a.elf");
  Build build = options->build;
  build.debug = true;
  g_autoptr(Strings) command =
      compile_command(&build, STRINGS("-o", elf), error);
  Launch launch = {.interactive = true,
                   .output_to_stderr = true,
                   .libraries = options->toolchain.libraries};
  g_auto(Process) process = {0};
  if (!command || !process_run(command, &launch, &process, error))
    return NULL;
  if (process.status == 0)
    return g_steal_pointer(&elf);
  (void)FAIL(error, "cannot build %s", options->machine.program);
  return NULL;
}

static void print_summary(const Outcome *outcome) {
  const json_t *report = outcome->report;
  if (outcome->output_size && outcome->output[outcome->output_size - 1] != '\n')
    fputc('\n', stderr);
  fprintf(stderr,
          "%s: a0 = %" PRId32 ", %" PRIu64 " instructions retired "
          "(%" JSON_INTEGER_FORMAT " RISC-VI)",
          outcome->halt_reason, (int32_t)outcome->a0, outcome->retired,
          json_get_integer(report, "riscvi_count"));
  if (json_object_get(report, "cycle_count"))
    fprintf(stderr, ", %" JSON_INTEGER_FORMAT " cycles",
            json_get_integer(report, "cycle_count"));
  fputc('\n', stderr);
}

int run_main(char **argv, GError **error) {
  const Usage usage = {
      .operands = "FILES [-- ARGS]",
      .summary = "Runs an ELF file, or builds sources or an AM application's "
                 "folder and runs that.\nOther options go to the compiler; -o "
                 "keeps the ELF file.",
      .groups = OPTIONS_PROGRAM};
  g_auto(Options) options = {0};
  if (!options_read(&options, &usage, argv, error))
    return STATUS_ERROR;

  g_autofree char *elf = NULL;
  if (options.inputs->len == 1 && options.arguments->len == 1 &&
      input_kind(strings_at(options.inputs, 0)) == INPUT_OTHER) {
    elf = g_strdup(strings_at(options.inputs, 0));
  } else if (options.inputs->len ||
             !strings_contain(options.machine_options, "--bin")) {
    elf = build_program(&options, arguments_output(options.arguments), error);
    if (!elf)
      return STATUS_ERROR;
  }

  bool console = !options_json_to_stdout(&options);
  Launch launch = {.interactive = true};
  g_auto(Outcome) outcome = {0};
  if (!machine_run(&options.machine, elf, console ? STRINGS("--console") : NULL,
                   &launch, &outcome, error))
    return STATUS_ERROR;
  if (console)
    print_summary(&outcome);
  if (options.json && !json_write(outcome.report, options.json, error))
    return STATUS_ERROR;
  return outcome.passed ? STATUS_PASSED : STATUS_FAILED;
}
