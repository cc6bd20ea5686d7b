// This process has loaded its extensions for good. So another riscvi builds the
// program, from a folder of links to the user's in which one file is a copy.

#include "utils/bisect/patterns.h"

#include "utils/bisect/lit.h"
#include "utils/bisect/routes.h"
#include "utils/lib/paths.h"

#define EXT_OPTION "--ext="

// A comment, or a pattern: its C++ may hold semicolons.
#define STATEMENT                                                              \
  "//[^\\n]*|/\\*.*?\\*/|"                                                     \
  "(\\bdefm?\\b[^:;{]*:\\s*\\w*Pat\\w*\\s*<(?:\\[\\{.*?\\}\\]|[^;])*+;)"

static char *copy_folder(const char *folder, const char *file, const char *text,
                         GError **error) {
  g_autofree char *copy = scratch_path("extension");
  g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
  if (!entries || !make_folder(copy, error))
    return NULL;
  for (const char *name; (name = g_dir_read_name(entries));) {
    g_autofree char *from = g_canonicalize_filename(name, folder);
    g_autofree char *to = g_build_filename(copy, name, NULL);
    if (g_str_equal(from, file) ? !g_file_set_contents(to, text, -1, error)
                                : !make_link(copy, name, from, error))
      return NULL;
  }
  return g_steal_pointer(&copy);
}

static bool loads_folder(const char *option, const char *folder) {
  g_autofree char *path =
      g_str_has_prefix(option, EXT_OPTION)
          ? g_canonicalize_filename(option + strlen(EXT_OPTION), NULL)
          : NULL;
  return g_strcmp0(path, folder) == 0;
}

static bool passes_with(Bisection *bisection, const Build *build,
                        const char *folder, const char *copy,
                        const char *name) {
  g_autoptr(Strings) argv = strings_new();
  g_autofree char *self = installed_path("bin/riscvi");
  g_autofree char *elf = scratch_path("pattern.elf");
  strings_add(argv, "env", "-u", ISA_EXTENSIONS_VARIABLE, self, "cc", "-o",
              elf);
  add_layer_options(argv, build, &(Machine){0});
  add_program_options(argv, build, &(Machine){0});
  for (guint i = 0; i < argv->len; i++)
    if (loads_folder(strings_at(argv, i), folder)) {
      g_free(argv->pdata[i]);
      argv->pdata[i] = g_strconcat(EXT_OPTION, copy, NULL);
    }
  g_auto(Process) compiler = {0};
  g_auto(Outcome) outcome = {0};
  return process_run(argv, NULL, &compiler, &bisection->error) &&
         !compiler.status &&
         run_program(bisection, elf, NULL, &outcome, &bisection->error) &&
         record_outcome(bisection, name, &outcome)->passed;
}

static char *search_file(Bisection *bisection, const Build *build,
                         const char *folder, const char *file,
                         const char *record_name) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(file, &text, NULL, &bisection->error))
    return NULL;
  g_autoptr(GRegex) regex =
      g_regex_new(STATEMENT, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, text, 0, &match);
       g_match_info_matches(match) && !bisection->error;
       g_match_info_next(match, NULL)) {
    g_autofree char *statement = g_match_info_fetch(match, 1);
    if (!statement || !matches(record_name, statement))
      continue;
    int start = 0, end = 0, line = 1;
    g_match_info_fetch_pos(match, 0, &start, &end);
    for (int i = 0; i < start; i++)
      line += text[i] == '\n';
    g_autofree char *place = g_strdup_printf("%s:%d", file, line);
    g_autofree char *name =
        g_strconcat("without ", strrchr(place, '/') + 1, NULL);
    g_autofree char *rest = g_strdup_printf("%.*s%s", start, text, text + end);
    g_autofree char *copy = copy_folder(folder, file, rest, &bisection->error);
    if (copy && passes_with(bisection, build, folder, copy, name))
      return g_steal_pointer(&place);
  }
  return NULL;
}

char *find_wrong_pattern(Bisection *bisection, const Build *build,
                         const IsaRow *row) {
  const char *path = isa_extension_of(loaded_catalog(), row)->path;
  if (!path || !g_file_test(path, G_FILE_TEST_IS_DIR))
    return NULL;
  g_autofree char *folder = g_canonicalize_filename(path, NULL);
  g_autoptr(Strings) files = list_files(folder, "td");
  g_autofree char *record_name = g_strdup_printf("(?i)\\bXVI_%s\\b", row->id);
  char *place = NULL;
  for (guint i = 0; !place && i < files->len; i++)
    place = search_file(bisection, build, folder, strings_at(files, i),
                        record_name);
  return place;
}
