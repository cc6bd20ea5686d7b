// riscvi lit: runs LLVM's lit with our tools and substitutions.
//
// lit finds a test's suite by walking up from the path that it is given. The
// project's own tests are named through the build tree, which has their
// configuration. Any other path gets a suite made for it in the scratch folder,
// so that nothing is needed beside a user's test, or written there.
// Such a suite also links to the extension that the tests belong to, if any.

#include "utils/lib/checks.h"
#include "utils/lib/extensions.h"
#include "utils/lib/llvm_extensions.h"
#include "utils/lib/paths.h"
#include "utils/lib/pattern_coverage.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/options.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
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

static bool holds_file(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

// lit applies each lit.local.cfg from a suite's root down to the test, so the
// root is the highest folder that has one, or else the test's own. A lit.cfg
// marks the top of a suite, and the search stops short of a folder that is
// someone else's or everyone's, such as /tmp, since a configuration is code.
static char *find_suite_root(const char *real) {
  char *root = g_path_get_dirname(real);
  g_autofree char *folder = g_strdup(real);
  struct stat test, info;
  stat(real, &test);
  while (!g_str_equal(folder, "/") && !holds_file(folder, "lit.cfg") &&
         !holds_file(folder, "lit.cfg.py")) {
    g_autofree char *child = folder;
    folder = g_path_get_dirname(child);
    if (stat(folder, &info) != 0 || info.st_mode & S_IWOTH ||
        (info.st_uid != test.st_uid && info.st_uid != getuid()))
      break;
    if (holds_file(folder, "lit.local.cfg") ||
        holds_file(folder, "lit.local.cfg.py")) {
      g_free(root);
      root = g_strdup(folder);
    }
  }
  return root;
}

// The extension whose test folder holds the path, or NULL.
static char *find_extension(const char *real) {
  g_autofree char *path = g_strdup(real);
  for (char *slash; (slash = strrchr(path, '/'));) {
    bool in_tests = g_str_equal(slash, "/test");
    *slash = '\0';
    g_autofree char *description = in_tests ? find_description(path) : NULL;
    if (description)
      return g_steal_pointer(&path);
  }
  return NULL;
}

// An extension's folder stands for its tests.
static char *find_real_test(const char *given) {
  g_autofree char *real = realpath(given, NULL);
  g_autofree char *description = find_description(real);
  g_autofree char *tests = g_build_filename(real, "test", NULL);
  return description && g_file_test(tests, G_FILE_TEST_IS_DIR)
             ? g_steal_pointer(&tests)
             : g_steal_pointer(&real);
}

// The folder from which LLVM loads the extensions of a test, or "".
static char *prepare_llvm(const Toolchain *toolchain, const char *real,
                          GError **error) {
  g_autofree char *extension = find_extension(real);
  if (!extension)
    return llvm_extensions_build(toolchain, loaded_catalog(), error);
  IsaCatalog *catalog = extensions_try(extension, error);
  if (!catalog)
    return NULL;
  char *folder = llvm_extensions_build(toolchain, catalog, error);
  isa_catalog_free(catalog);
  return folder;
}

// The name under which lit finds both the test and a configuration.
static char *path_in_suite(const char *real, const char *llvm, GError **error) {
  g_autofree char *ours = checkout_path("test");
  if (ours && g_str_has_prefix(real, ours) && strchr("/", real[strlen(ours)]) &&
      !strstr(real + strlen(ours), "/Inputs/")) {
    g_autofree char *suite = installed_path("test");
    return g_strconcat(suite, real + strlen(ours), NULL);
  }
  g_autofree char *suite = scratch_path("suite");
  g_autofree char *config = installed_path("share/riscvi/lit/lit.site.cfg.py");
  g_autofree char *folder = find_suite_root(real);
  g_autofree char *extension = find_extension(real);
  if (!make_folder(suite, error) ||
      (extension && !make_link(suite, "extension", extension, error)) ||
      (*llvm && !make_link(suite, "llvm", llvm, error)) ||
      !make_link(suite, "lit.site.cfg.py", config, error) ||
      !make_link(suite, "source", folder, error))
    return NULL;
  return g_build_filename(suite, real + strlen(folder), NULL);
}

static Strings *start_lit(const char *job) {
  g_autofree char *script = installed_path("share/riscvi/lit/run_lit.py");
  const char *package = RISCVI_STOCK_LLVM "/build/utils/lit";
  Strings *argv = strings_new();
  strings_add(argv, RISCVI_PYTHON, "-B", script, package, job);
  return argv;
}

// lit's own parser tells which arguments are tests, and what it will write. It
// gives nothing if it has answered by itself, as for --version.
static bool ask_lit(const Strings *arguments, json_t **answer, GError **error) {
  g_autofree char *path = scratch_path("arguments.json");
  g_autoptr(Strings) argv = start_lit("describe");
  strings_add(argv, path);
  strings_add_all(argv, arguments);
  g_auto(Process) process = {0};
  if (!process_run(argv, NULL, &process, error))
    return false;
  fputs(process.out, stdout);
  *answer = json_read(path, NULL);
  if (process.status == 0)
    return true;
  g_autofree char *complaint = process_complaint(&process);
  return FAIL(error, "%s",
              strstr(complaint, "TEST_PATH")
                  ? "no tests given: name a file or a folder"
                  : complaint);
}

// Gives the places, among the arguments, that hold a test's path.
static GPtrArray *find_tests(Options *options, const json_t *answer,
                             GError **error) {
  g_autoptr(GPtrArray) places = g_ptr_array_new();
  size_t index = 0;
  const json_t *item = NULL;
  json_array_foreach(json_object_get(answer, "tests"), index, item) {
    char **place =
        strings_vector(options->arguments) + json_integer_value(item);
    if (access(*place, F_OK) != 0) {
      (void)FAIL(error, "%s: %s", *place, g_strerror(errno));
      return NULL;
    }
    files_add(options->files, *place, FILE_READ);
    g_ptr_array_add(places, place);
  }
  json_array_foreach(json_object_get(answer, "outputs"), index, item)
      files_add(options->files, json_string_value(item), FILE_WRITTEN);
  return files_check(options->files, error) ? g_steal_pointer(&places) : NULL;
}

// Replaces the path with the one that lit needs.
static bool prepare_test(char **path, const Options *options, bool update,
                         Strings *llvm_folders, GError **error) {
  g_autofree char *real = find_real_test(*path);
  g_autofree char *llvm = prepare_llvm(&options->toolchain, real, error);
  if (!llvm)
    return false;
  if (*llvm && !strings_contain(llvm_folders, llvm))
    strings_add(llvm_folders, llvm);
  g_setenv(LLVM_EXTENSIONS_VARIABLE, llvm, TRUE);
  if (update && !checks_update(&options->toolchain, real, error))
    return false;
  g_free(*path);
  *path = path_in_suite(real, llvm, error);
  return *path != NULL;
}

static void add_layer(Strings *argv, const char *name, const char *path) {
  if (!path)
    return;
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  strings_add_format(argv, "--param=%s=%s", name, absolute);
}

static Strings *lit_command(Options *options, const json_t *answer, bool update,
                            Strings *llvm_folders, GError **error) {
  g_autoptr(GPtrArray) tests = find_tests(options, answer, error);
  if (!tests || !rebuild(error))
    return NULL;
  for (guint i = 0; i < tests->len; i++)
    if (!prepare_test(tests->pdata[i], options, update, llvm_folders, error))
      return NULL;
  Strings *argv = start_lit("run");
  strings_add(argv, "--verbose");
  add_layer(argv, "llvm", options->llvm);
  add_layer(argv, "sim", options->machine.sim);
  add_layer(argv, "rtl", options->machine.rtl);
  strings_add_all(argv, options->arguments);
  return argv;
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
  gboolean update = false, coverage = false;
  const GOptionEntry own[] = {
      {"update", 0, 0, G_OPTION_ARG_NONE, &update,
       "Regenerate the CHECK lines of llc tests first", NULL},
      {"pattern-coverage", 0, 0, G_OPTION_ARG_NONE, &coverage,
       "Fail if no test reaches one of an extension's patterns", NULL},
      G_OPTION_ENTRY_NULL};
  const Usage usage = {
      .operands = "PATHS",
      .summary = "Runs lit tests, ours or your own. An extension's run with it "
                 "loaded.\nOther options go to lit.",
      .groups = OPTIONS_LLVM | OPTIONS_MACHINE | OPTIONS_JSON | OPTIONS_OTHERS,
      .entries = own};
  g_auto(Options) options = {0};
  g_autoptr(json_t) answer = NULL;
  if (!options_read(&options, &usage, argv, error) ||
      !ask_lit(options.arguments, &answer, error))
    return STATUS_ERROR;
  if (!answer)
    return STATUS_PASSED;
  g_autoptr(Strings) llvm_folders = strings_new();
  g_autoptr(Strings) lit =
      lit_command(&options, answer, update, llvm_folders, error);
  g_autofree char *log =
      lit && coverage ? pattern_coverage_start(llvm_folders, error) : NULL;
  if (!lit || (coverage && !log))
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
  FILE *out = options_json_to_stdout(&options) ? stderr : stdout;
  if (coverage && !pattern_coverage_report(out, llvm_folders, log))
    return STATUS_FAILED;
  return process.status;
}
