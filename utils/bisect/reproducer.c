// Writes a finding's lit test. Where no experiment has left a small one, the
// test is the bisection itself, which passes once its verdict is ok.

#include "utils/bisect/reproducer.h"

#include "utils/bisect/lit.h"
#include "utils/bisect/reduce.h"
#include "utils/lib/files.h"
#include "utils/lib/machine_options.h"
#include "utils/lib/paths.h"
#include "utils/probe/rows.h"

#include <inttypes.h>

// "cd FOLDER && " if the arguments may hold a relative path, and else nothing.
static char *change_folder(const Strings *arguments) {
  bool relative = false;
  for (guint i = 0; i < arguments->len; i++) {
    const char *argument = strings_at(arguments, i);
    relative |= g_regex_match_simple("^(-[ILT]|--embed)", argument, 0, 0) ||
                (!g_path_is_absolute(argument) &&
                 g_file_test(argument, G_FILE_TEST_EXISTS));
  }
  g_autoptr(Strings) folder = strings_new();
  g_ptr_array_add(folder, g_get_current_dir());
  g_autofree char *word = lit_words(folder);
  return relative ? g_strdup_printf("cd %s && ", word) : g_strdup("");
}

static void set_bisection_test(const Question *question, Finding *finding) {
  g_autoptr(Strings) options = strings_new();
  if (question->expected_a0)
    strings_add_format(options, "--expect-a0=%" PRId32,
                       (int32_t)*question->expected_a0);
  if (question->expected_output)
    strings_add(options, "--expect-output", question->expected_output);
  if (question->expected_insn)
    add_option(options, "--expect-insn", row_label(question->expected_insn));
  if (question->ignored_output)
    add_option(options, "--ignore-output",
               g_regex_get_pattern(question->ignored_output));
  add_program_options(options, &question->build, &question->machine);
  g_autofree char *words = lit_words(options);
  g_autofree char *prefix = change_folder(options);
  finding_set_test(finding, "program.test", "# RUN: %s%%riscvi bisect %s%s\n",
                   prefix, question->machine.rtl ? "--rtl=%rtl " : "", words);
}

// Writes a file that a test needs, and gives its path. It is named after what
// it holds, so that a test which the user has kept keeps its own.
static char *keep_data(const char *folder, const char *suffix,
                       const char *bytes, size_t size, GError **error) {
  g_autofree char *digest = g_compute_checksum_for_data(
      G_CHECKSUM_SHA256, (const guchar *)bytes, size);
  g_autofree char *name = g_strdup_printf("%.8s.%s", digest, suffix);
  g_autofree char *path = own_file_path(folder, name, bytes);
  return write_own_file(path, bytes, (gssize)size, error)
             ? g_steal_pointer(&path)
             : NULL;
}

// The RUN line that checks the output in %t.
static char *check_of_output(const Outcome *expected, const char *folder,
                             GError **error) {
  if (!expected->output_size)
    return g_strdup("; RUN: count 0 < %t\n");
  g_autofree char *path = keep_data(folder, "expected", expected->output,
                                    expected->output_size, error);
  return path ? g_strdup_printf("; RUN: diff %%t %%S%s\n", strrchr(path, '/'))
              : NULL;
}

static bool set_module_test(const Symptom *symptom, const char *text,
                            Finding *finding, const char *folder,
                            GError **error) {
  g_autofree char *module = scratch_write("codegen.ll", text, error);
  g_auto(Outcome) expected = {0};
  if (!module || !symptom_shows(symptom, module, &expected))
    return module != NULL;
  g_autoptr(Strings) options = strings_new();
  add_program_options(options, &symptom->build,
                      symptom->crash ? &(Machine){0} : &symptom->machine);
  g_autofree char *words = lit_words(options);
  g_autofree char *prefix = change_folder(options);
  if (symptom->crash) {
    finding_set_test(finding, "codegen.ll",
                     "; RUN: %s" TIME_LIMIT
                     "%%riscvi cc -c %%s -o %%t.o %s\n\n%s",
                     prefix, words, text);
    return true;
  }
  g_autofree char *check = symptom->compare_output
                               ? check_of_output(&expected, folder, error)
                               : g_strdup("");
  if (check)
    finding_set_test(finding, symptom->runtime ? "runtime.ll" : "codegen.ll",
                     "; RUN: %s%%riscvi run %%s --expect-a0=%" PRId32
                     " %s > %%t\n%s\n%s",
                     prefix, (int32_t)expected.a0, words, check, text);
  return check != NULL;
}

static bool reduce_culprit(const Question *question, Finding *finding,
                           const char *folder, unsigned seconds,
                           GError **error) {
  const Culprit *culprit = finding->culprit;
  g_autoptr(Strings) options = without_core_options(question->machine.options);
  if (!strings_contain(options, "--max-inst")) {
    strings_add(options, "--max-inst");
    strings_add_format(options, "%" PRIu64, 20 * culprit->retired + 100000);
  }
  Symptom symptom = {.build = question->build,
                     .machine = question->machine,
                     .runtime = finding->verdict == VERDICT_RUNTIME,
                     .compare_output = !finding->ignores_lines};
  if (symptom.runtime)
    symptom.build.mode = MODE_BASE;
  symptom.build.arguments = culprit->arguments;
  symptom.build.cpu_seconds = culprit->compiler_seconds;
  symptom.machine.options = options;
  symptom.machine.rtl = symptom.machine.program = NULL;
  symptom.crash = !symptom_shows(&symptom, culprit->module, NULL);
  if (symptom.crash && !symptom_shows(&symptom, culprit->module, NULL))
    return true;
  g_autofree char *text = reduce_module(&symptom, culprit->module,
                                        finding->function, seconds, error);
  return text && set_module_test(&symptom, text, finding, folder, error);
}

// Input that came through a pipe must outlast the scratch folder.
static char *keep_input(const char *input, const char *folder, GError **error) {
  g_autofree char *bytes = NULL;
  gsize size = 0;
  if (!g_file_get_contents(input, &bytes, &size, error))
    return NULL;
  g_autofree char *path = keep_data(folder, "stdin", bytes, size, error);
  return path ? g_canonicalize_filename(path, NULL) : NULL;
}

static bool write_test(const Question *question, Finding *finding,
                       const char *folder, unsigned reduce_seconds,
                       GError **error) {
  if (finding->culprit &&
      !reduce_culprit(question, finding, folder, reduce_seconds, error))
    return false;
  if (!finding->test)
    set_bisection_test(question, finding);

  const char *name = finding->test_name;
  const char *comment = g_str_has_suffix(name, ".ll")  ? ";"
                        : g_str_has_suffix(name, ".c") ? "//"
                                                       : "#";
  g_autofree char *text = g_strdup_printf(
      "%s Verdict %s: %s.\n%s\n", comment, verdict_name(finding->verdict),
      finding->summary, g_strchomp(finding->test));
  finding->reproducer = own_file_path(folder, name, text);
  return write_own_file(finding->reproducer, text, -1, error);
}

bool write_reproducer(const Question *question, Finding *finding,
                      const char *out, unsigned reduce_seconds,
                      GError **error) {
  g_autofree char *folder = lit_prepare_folder(out, question->build.toolchain,
                                               &question->machine, error);
  if (!folder)
    return false;
  const char *input = machine_input(&question->machine);
  if (!input || !is_scratch_path(input))
    return write_test(question, finding, folder, reduce_seconds, error);
  g_autofree char *kept = keep_input(input, folder, error);
  Question lasting = *question;
  lasting.machine.input = kept;
  return kept && write_test(&lasting, finding, folder, reduce_seconds, error);
}
