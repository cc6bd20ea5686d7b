#include "utils/bisect/directed.h"

#include "utils/lib/paths.h"

char *directed_path(const char *name) {
  g_autofree char *folder = installed_path("share/riscvi/probe/directed");
  return g_build_filename(folder, name, NULL);
}

char *read_directed(Bisection *bisection, const char *name) {
  g_autofree char *path = directed_path(name);
  char *text = NULL;
  if (!bisection->error)
    g_file_get_contents(path, &text, NULL, &bisection->error);
  return text;
}
