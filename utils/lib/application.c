#include "utils/lib/application.h"

#include "utils/lib/paths.h"
#include "utils/lib/toolchain.h"

// `space` is how a space is written: make's `include` needs a backslash.
static void add_path_variable(Strings *argv, const char *name, const char *path,
                              const char *space) {
  g_autoptr(GString) value = g_string_new(path);
  g_string_replace(value, "$", "$$", 0);
  g_string_replace(value, " ", space, 0);
  strings_add_format(argv, "%s=%s", name, value->str);
}

char *application_describe(const char *folder, Strings *arguments,
                           GError **error) {
  g_autoptr(Strings) argv = system_command("make", "make", error);
  if (!argv)
    return NULL;

  // The target is phony, so that only the description tells that ours was read.
  strings_add(argv, "--silent", "--no-print-directory", "-C", folder,
              "--eval=.PHONY: riscvi-describe", "riscvi-describe",
              "RISCVI=riscvi");
  g_autofree char *am = installed_path("share/riscvi/am");
  g_autofree char *description = scratch_path("description");
  add_path_variable(argv, "AM_HOME", am, "\\ ");
  add_path_variable(argv, "DESCRIPTION", description, " ");
  g_autofree char *chatter = process_output(argv, NULL, error);
  if (!chatter) {
    g_prefix_error(error, "cannot read the application in %s: ", folder);
    return NULL;
  }

  g_autofree char *text = NULL;
  if (!g_file_get_contents(description, &text, NULL, NULL)) {
    (void)FAIL(error,
               "%s has no Makefile that includes $(AM_HOME)/Makefile: name its "
               "sources",
               folder);
    return NULL;
  }
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines + 1; *line; line++)
    if (**line)
      strings_add(arguments, *line);
  return g_strdup(lines[0]);
}
