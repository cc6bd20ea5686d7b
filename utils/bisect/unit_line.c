#include "utils/bisect/unit_line.h"

#include "utils/lib/extensions.h"
#include "utils/lib/units.h"

// The first line of code that has the word, among those that match `context`.
static char *find_line(const Strings *files, const char *word,
                       const char *context) {
  g_autofree char *pattern = g_strdup_printf(
      "(?i)^(?:(?!//).)*(?<![a-z0-9])\\Q%s\\E(?![a-z0-9])", word);
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *text = NULL;
    g_file_get_contents(strings_at(files, i), &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (guint line = 0; lines[line]; line++)
      if (matches(pattern, lines[line]) && matches(context, lines[line]))
        return g_strdup_printf("%s:%u", strings_at(files, i), line + 1);
  }
  return NULL;
}

static char *find_in_unit(const IsaExtension *extension, const char *word,
                          const char *context) {
  g_autoptr(Strings) files = unit_files(extension);
  char *line = find_line(files, word, context);
  if (!line)
    line = find_line(files, word,
                     "^(?!.*(param|enum|return|input|output|decoded))");
  return line || files->len != 1 ? line : g_strdup(strings_at(files, 0));
}

char *unit_line_of_row(const IsaRow *row, UnitPart part) {
  const char *dot = strrchr(row->name, '.');
  return find_in_unit(isa_extension_of(loaded_catalog(), row),
                      dot ? dot + 1 : row->name,
                      STRINGS("decoded", "response", "<=")[part]);
}

char *unit_line_of_csr(const IsaState *csr) {
  return find_in_unit(isa_find_extension(loaded_catalog(), csr->extension),
                      "csr_wdata", "<=");
}
