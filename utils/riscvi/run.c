// riscvi run: builds a program if it has to, runs it, and streams its UART.
// riscvi exec: runs a command as a host would, whatever it was built for.

#include "utils/lib/extensions.h"
#include "utils/lib/paths.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/options.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

// So that the same command may replace them, even beneath --dir.
static void mark_products(const Options *options) {
  g_autoptr(Files) products = files_new();
  files_add_products(products, build_intent(&options->build, NULL));
  for (guint i = 0; i < products->len; i++)
    overwrite_mark_ours(g_array_index(products, FileUse, i).path);
  if (options->output)
    overwrite_mark_ours(options->output);
}

// Builds with debug information, so that a trap can name its source line. The
// compiler's messages reach the user.
static char *build_program(const Options *options, GError **error) {
  if (!options_require_program(options, error))
    return NULL;
  g_autofree char *elf =
      options->output ? g_strdup(options->output) : scratch_path("a.elf");
  Build build = options->build;
  build.debug = "-g";
  g_autoptr(Strings) command =
      compile_command(&build, STRINGS("-o", elf), error);
  Launch launch = {.interactive = true,
                   .output_to_stderr = true,
                   .libraries = options->toolchain.libraries};
  g_auto(Process) process = {0};
  if (!command || !process_run(command, &launch, &process, error))
    return NULL;
  if (process.status == 0) {
    mark_products(options);
    return g_steal_pointer(&elf);
  }
  (void)FAIL(error, "cannot build %s", options->machine.program);
  return NULL;
}

static void print_summary(const Outcome *outcome) {
  const json_t *report = outcome->report;
  if (outcome->output_size && outcome->output[outcome->output_size - 1] != '\n')
    fputc('\n', stderr);
  fprintf(stderr,
          "%s: a0 = %" PRId32 ", %" PRIu64 " instructions retired "
          "(%" JSON_INTEGER_FORMAT " %s)",
          outcome->halt_reason, (int32_t)outcome->a0, outcome->retired,
          json_get_integer(report, "riscvi_count"), extensions_label());
  if (json_object_get(report, "cycle_count"))
    fprintf(stderr, ", %" JSON_INTEGER_FORMAT " cycles",
            json_get_integer(report, "cycle_count"));
  fputc('\n', stderr);
}

// The program may have written a file of that name meanwhile.
static bool write_report(const Options *options, const json_t *report,
                         GError **error) {
  g_autoptr(Files) files = files_new();
  files_add(files, options->json, FILE_WRITTEN);
  for (guint i = 0; i < options->files->len; i++) {
    const FileUse *use = &g_array_index(options->files, FileUse, i);
    if (use->role == FILE_FOLDER)
      files_add(files, use->path, FILE_FOLDER);
  }
  return files_check(files, error) && json_write(report, options->json, error);
}

static bool run(char **argv, Outcome *outcome, GError **error) {
  const Usage usage = {
      .operands = "FILES [-- ARGS]",
      .summary = "Runs an ELF file, or builds sources or an AM application's "
                 "folder and runs that.\nOther options go to the compiler; -o "
                 "keeps the ELF file.",
      .groups = OPTIONS_PROGRAM};
  g_auto(Options) options = {0};
  if (!options_read(&options, &usage, argv, error))
    return false;

  g_autofree char *elf = g_strdup(options.image);
  bool flat = strings_contain(options.machine_options, "--bin");
  if (!elf && (options.inputs->len || !flat)) {
    elf = build_program(&options, error);
    if (!elf)
      return false;
  }

  bool console = !options_json_to_stdout(&options);
  Launch launch = {.interactive = true};
  if (!machine_run(&options.machine, elf, console ? STRINGS("--console") : NULL,
                   &launch, outcome, error))
    return false;
  if (console)
    print_summary(outcome);
  return !options.json || write_report(&options, outcome->report, error);
}

int run_main(char **argv, GError **error) {
  g_auto(Outcome) outcome = {0};
  if (!run(argv, &outcome, error))
    return STATUS_ERROR;
  return outcome.passed ? STATUS_PASSED : STATUS_FAILED;
}

static bool is_for_target(const char *path) {
  Elf32_Ehdr header;
  return elf_read_header(path, &header) && header.e_machine == EM_RISCV &&
         header.e_ident[EI_CLASS] == ELFCLASS32;
}

static int exec_on_target(const char *path, char **arguments, GError **error) {
  g_autoptr(Strings) words = strings_new();
  strings_add(words, "run", path, "--dir", ".", "--");
  strings_add_vector(words, (const char *const *)arguments);
  g_auto(Outcome) outcome = {0};
  if (!run(strings_vector(words), &outcome, error))
    return STATUS_ERROR;
  int code = outcome.finished ? (uint8_t)outcome.a0 : 0;
  return outcome.passed ? STATUS_PASSED : code ? code : STATUS_FAILED;
}

int exec_main(char **argv, GError **error) {
  g_autoptr(Strings) extensions = strings_new();
  for (; argv[1]; argv++)
    if (g_str_has_prefix(argv[1], "--ext="))
      strings_add(extensions, strchr(argv[1], '=') + 1);
    else if (g_str_equal(argv[1], "--ext") && argv[2])
      g_ptr_array_add(extensions, g_strdup((++argv)[1]));
    else
      break;
  if (!argv[1] || *argv[1] == '-') {
    (void)FAIL(error, "usage: riscvi exec [--ext PATH] PROGRAM [ARGS]");
    return STATUS_ERROR;
  }
  if (!extensions_load(extensions, error))
    return STATUS_ERROR;
  // As ctest does, it looks in the working folder before PATH.
  g_autofree char *path = g_canonicalize_filename(argv[1], NULL);
  if (is_for_target(path))
    return exec_on_target(path, argv + 2, error);
  bool here = g_file_test(path, G_FILE_TEST_IS_REGULAR);
  scratch_remove();
  signal(SIGPIPE, SIG_DFL);
  execvp(here ? path : argv[1], argv + 1);
  (void)FAIL(error, "cannot run %s: %s", argv[1], g_strerror(errno));
  return STATUS_ERROR;
}
