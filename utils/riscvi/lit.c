// riscvi lit: runs LLVM's lit with our tools and substitutions.
//
// lit finds a test's suite by walking up from the path that it is given. The
// project's own tests are named through the build tree, which has their
// configuration. Any other path gets a suite made for it in the scratch folder,
// so that nothing is needed beside a user's test, or written there.

#include "utils/lib/paths.h"
#include "utils/lib/toolchain.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/options.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

// The real path of `relative` in the checkout, or NULL in an installation.
static char *checkout_path(const char *relative) {
  g_autofree char *link = installed_path("checkout");
  g_autofree char *path = g_build_filename(link, relative, NULL);
  return realpath(path, NULL);
}

static bool rebuild(GError **error) {
  g_autofree char *checkout = checkout_path("CMakeLists.txt");
  if (!checkout || g_getenv("RISCVI_NO_REBUILD"))
    return true;
  g_autoptr(Strings) argv = system_command("cmake", "cmake", error);
  if (!argv)
    return false;
  g_autofree char *build = installed_path(".");
  strings_add(argv, "--build", build);
  Launch launch = {.interactive = true, .output_to_stderr = true};
  g_auto(Process) process = {0};
  return process_run(argv, &launch, &process, error) &&
         (process.status == 0 || FAIL(error, "the rebuild failed"));
}

static bool link_into(const char *folder, const char *name, const char *target,
                      GError **error) {
  g_autofree char *link = g_build_filename(folder, name, NULL);
  return symlink(target, link) == 0 ||
         FAIL(error, "cannot create %s: %s", link, g_strerror(errno));
}

// The name under which lit finds both the test and a configuration.
static char *path_in_suite(const char *real, GError **error) {
  g_autofree char *ours = checkout_path("test");
  if (ours && g_str_has_prefix(real, ours) && strchr("/", real[strlen(ours)]) &&
      !strstr(real + strlen(ours), "/Inputs/")) {
    g_autofree char *suite = installed_path("test");
    return g_strconcat(suite, real + strlen(ours), NULL);
  }
  g_autofree char *suite = scratch_path("suite");
  g_autofree char *config = installed_path("share/riscvi/lit/lit.site.cfg.py");
  g_autofree char *folder = g_path_get_dirname(real);
  g_autofree char *name = g_path_get_basename(real);
  if (!make_folder(suite, error) ||
      !link_into(suite, "lit.site.cfg.py", config, error) ||
      !link_into(suite, "source", folder, error))
    return NULL;
  return g_build_filename(suite, name, NULL);
}

// Adds the LLVM IR tests beneath a folder.
static void find_ir_tests(const char *folder, Strings *tests) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_str_has_suffix(name, ".ll"))
      strings_add(tests, path);
    else if (!g_str_equal(name, "Inputs") &&
             !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
      find_ir_tests(path, tests);
  }
}

static char *find_updater(const Toolchain *toolchain, GError **error) {
  g_autofree char *ours = installed_path("llvm/bin");
  // Beside our build's tools, or in the llvm-project tree around a user's.
  const char *places[][2] = {{ours, "../utils"},
                             {toolchain->folder, "../utils"},
                             {toolchain->folder, "../../llvm/utils"}};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *script = g_build_filename(
        places[i][0], places[i][1], "update_llc_test_checks.py", NULL);
    if (g_file_test(script, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&script);
  }
  (void)FAIL(error,
             "--update needs update_llc_test_checks.py, which comes "
             "with the extended LLVM; it is not beside %s",
             toolchain->folder);
  return NULL;
}

static bool update_checks(const Toolchain *toolchain, const char *path,
                          GError **error) {
  bool folder = g_file_test(path, G_FILE_TEST_IS_DIR);
  if (!folder && !g_str_has_suffix(path, ".ll"))
    return FAIL(error, "%s: --update regenerates llc tests, named *.ll", path);
  g_autofree char *script = find_updater(toolchain, error);
  g_autoptr(Strings) llc =
      script ? toolchain_command(toolchain, "llc", error) : NULL;
  if (!llc)
    return false;

  g_autoptr(Strings) tests = strings_new();
  if (folder)
    find_ir_tests(path, tests);
  else
    strings_add(tests, path);
  if (!tests->len)
    return true;

  // The script hands the tool's path to a shell, and the tests' names to glob.
  g_autofree char *quoted_llc = g_shell_quote(strings_at(llc, 0));
  g_autoptr(Strings) argv = strings_new();
  strings_add(argv, RISCVI_PYTHON, "-B", script, "--llc-binary", quoted_llc);
  if (folder) // there, checks that a person wrote stay as they are
    strings_add(argv, "--update-only");
  g_autoptr(GRegex) wildcard = g_regex_new("[[*?]", 0, 0, NULL);
  for (guint i = 0; i < tests->len; i++)
    g_ptr_array_add(argv, g_regex_replace(wildcard, strings_at(tests, i), -1, 0,
                                          "[\\0]", 0, NULL));
  Launch launch = {.interactive = true,
                   .output_to_stderr = true,
                   .libraries = toolchain->libraries};
  g_auto(Process) process = {0};
  return process_run(argv, &launch, &process, error) &&
         (process.status == 0 ||
          FAIL(error, "%s: the CHECK lines could not be regenerated", path));
}

static bool add_test(Strings *argv, const char *path, const Options *options,
                     bool update, GError **error) {
  g_autofree char *real = realpath(path, NULL);
  if (!real)
    return FAIL(error, "%s: %s", path, g_strerror(errno));
  if (update && !update_checks(&options->toolchain, real, error))
    return false;
  char *test = path_in_suite(real, error);
  if (test)
    g_ptr_array_add(argv, test);
  return test != NULL;
}

static bool takes_value(const char *lit_option) {
  return g_strv_contains(
      STRINGS("-j", "--workers", "-D", "--param", "-o", "--output", "--filter",
              "--filter-out", "--timeout", "--max-failures", "--max-tests",
              "--max-time", "--order", "--num-shards", "--run-shard", "--path",
              "--xfail", "--xfail-not", "--xunit-xml-output"),
      lit_option);
}

static void add_layer(Strings *argv, const char *name, const char *path) {
  if (!path)
    return;
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  strings_add_format(argv, "--param=%s=%s", name, absolute);
}

static Strings *lit_command(const Options *options, bool update,
                            GError **error) {
  g_autoptr(Strings) argv = strings_new();
  const char *lit = RISCVI_STOCK_LLVM "/build/utils/lit/lit.py";
  strings_add(argv, RISCVI_PYTHON, "-B", lit, "--verbose");
  add_layer(argv, "llvm", options->llvm);
  add_layer(argv, "sim", options->machine.sim);
  add_layer(argv, "rtl", options->machine.rtl);
  unsigned tests = 0;
  for (char **arg = strings_vector(options->arguments); *arg; arg++) {
    if (takes_value(*arg) && arg[1]) {
      strings_add(argv, arg[0], arg[1]);
      arg++;
    } else if (**arg == '-') {
      strings_add(argv, *arg);
    } else if (add_test(argv, *arg, options, update, error)) {
      tests++;
    } else {
      return NULL;
    }
  }
  if (tests)
    return g_steal_pointer(&argv);
  (void)FAIL(error, "no tests given: name a file or a folder");
  return NULL;
}

// Rewrites lit's own report as ours: a count, and each test's result.
static bool write_results(const char *lit_report, const char *path,
                          GError **error) {
  g_autoptr(json_t) theirs = json_read(lit_report, error);
  if (!theirs)
    return false;
  g_autoptr(json_t) report = json_report_new();
  json_t *tests = json_array();
  size_t index = 0;
  json_t *test = NULL;
  json_array_foreach(json_object_get(theirs, "tests"), index, test)
      json_array_append_new(
          tests, json_pack("{sO sO sO*}", "name", json_object_get(test, "name"),
                           "result", json_object_get(test, "code"), "output",
                           json_object_get(test, "output")));
  json_object_set_new(report, "tests", tests);
  return json_write(report, path, error);
}

int lit_main(char **argv, GError **error) {
  gboolean update = false;
  const GOptionEntry own[] = {{"update", 0, 0, G_OPTION_ARG_NONE, &update,
                               "Regenerate the CHECK lines of llc tests first",
                               NULL},
                              G_OPTION_ENTRY_NULL};
  const Usage usage = {
      .operands = "PATHS",
      .summary = "Runs lit tests, ours or your own. Other options go to lit.",
      .groups = OPTIONS_LLVM | OPTIONS_MACHINE | OPTIONS_JSON | OPTIONS_OTHERS,
      .entries = own};
  g_auto(Options) options = {0};
  if (!options_read(&options, &usage, argv, error) || !rebuild(error))
    return STATUS_ERROR;
  g_autoptr(Strings) lit = lit_command(&options, update, error);
  if (!lit)
    return STATUS_ERROR;
  g_autofree char *lit_report = scratch_path("lit.json");
  if (options.json)
    strings_add(lit, "--output", lit_report);

  Launch launch = {.interactive = true,
                   .output_to_stderr = options_json_to_stdout(&options)};
  g_auto(Process) process = {0};
  if (!process_run(lit, &launch, &process, error))
    return STATUS_ERROR;
  if (process.status != STATUS_PASSED && process.status != STATUS_FAILED) {
    (void)FAIL(error, "lit could not run the tests");
    return STATUS_ERROR;
  }
  if (options.json && !write_results(lit_report, options.json, error))
    return STATUS_ERROR;
  return process.status;
}
