#include "utils/lib/template.h"

#include "utils/lib/extensions.h"
#include "utils/lib/paths.h"

enum { MAX_NAME = 24 };

static const struct {
  const char *template, *name;
} files[] = {{"description.in", "@name@.core_desc"},
             {"examples.in", "@name@.examples"},
             {"test.in", "test/wrappers.c"}};

char *template_name(const char *folder, GError **error) {
  g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
  g_autofree char *last = g_path_get_basename(absolute);
  Arena arena = {0};
  g_autofree char *name = g_strdup(isa_vendor_name(&arena, last));
  arena_free(&arena);
  const IsaExtension *taken = isa_find_extension(&isa_builtin, name);
  if (strlen(name) < 2 || strlen(name) > MAX_NAME)
    (void)FAIL(error,
               "%s: an extension is named after its folder, which needs 1 to "
               "%d ASCII letters and digits",
               folder, MAX_NAME - 1);
  else if (taken)
    (void)FAIL(error, "%s: %s is built in, so choose another name", folder,
               taken->name);
  else
    return g_steal_pointer(&name);
  return NULL;
}

char *template_fill(const char *template, const char *name) {
  // Only an ISA string needs the x after a final digit.
  g_autofree char *stem =
      g_strndup(name + 1, strlen(name + 1) - matches("\\dx$", name));
  g_autofree char *set =
      g_strdup_printf("X%c%s", g_ascii_toupper(*stem), stem + 1);
  GString *text = g_string_new(template);
  g_string_replace(text, "@name@", name, 0);
  g_string_replace(text, "@Name@", set, 0);
  g_string_replace(text, "@prefix@", stem, 0);
  return g_string_free(text, FALSE);
}

static bool make_room(const char *folder, const Strings *paths,
                      GError **error) {
  g_autofree char *present = find_description(folder);
  if (present)
    return FAIL(error, "%s is an extension already: it has %s", folder,
                present);
  for (char **path = strings_vector(paths); *path; path++) {
    g_autofree char *parent = g_path_get_dirname(*path);
    if (g_file_test(*path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
      return FAIL(error, "will not overwrite %s", *path);
    if (!make_folder(parent, error))
      return false;
  }
  return true;
}

static bool write_file(const char *template, const char *path, const char *name,
                       GError **error) {
  g_autofree char *folder = installed_path("share/riscvi/template");
  g_autofree char *source = g_build_filename(folder, template, NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents(source, &text, NULL, error))
    return false;
  g_autofree char *filled = template_fill(text, name);
  return g_file_set_contents(path, filled, -1, error);
}

Strings *template_write(const char *folder, GError **error) {
  g_autofree char *name = template_name(folder, error);
  if (!name)
    return NULL;
  g_autoptr(Strings) paths = strings_new();
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *file = template_fill(files[i].name, name);
    g_ptr_array_add(paths, g_build_filename(folder, file, NULL));
  }
  if (!make_room(folder, paths, error))
    return NULL;
  for (guint i = 0; i < paths->len; i++)
    if (!write_file(files[i].template, strings_at(paths, i), name, error))
      return NULL;
  return g_steal_pointer(&paths);
}
