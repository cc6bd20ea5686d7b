#include "utils/lib/application.h"

#include "utils/lib/paths.h"
#include "utils/lib/toolchain.h"

#include <unistd.h>

char *application_describe(const char *folder, Strings *arguments,
                           GError **error) {
  g_autoptr(Strings) argv = system_command("make", "make", error);
  if (!argv)
    return NULL;

  // make cannot include from a path with spaces, and the prefix may have some.
  g_autofree char *am = installed_path("share/riscvi/am");
  g_autofree char *link = scratch_path("am");
  // The target is phony, so that only the description tells that ours was read.
  strings_add(argv, "--silent", "--no-print-directory", "-C", folder,
              "--eval=.PHONY: riscvi-describe", "riscvi-describe");
  strings_add_format(argv, "AM_HOME=%s", symlink(am, link) == 0 ? link : am);
  g_autofree char *description = scratch_path("description");
  strings_add_format(argv, "DESCRIPTION=%s", description);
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
