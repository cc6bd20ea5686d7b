#include "utils/lib/handwritten.h"

#include "lib/support/text.h"
#include "utils/lib/paths.h"

#define COMMENT "//[^\\n]*|/\\*.*?\\*/"
#define INCLUDE "\\binclude\\s*\"([^\"]+)\""

// Where TableGen finds an included file in our folders, or NULL.
static char *find_included(const Handwritten *own, const char *name) {
  for (char **folder = strings_vector(own->folders); *folder; folder++) {
    g_autofree char *path = g_canonicalize_filename(name, *folder);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&path);
  }
  return NULL;
}

// Adds what it includes to the inputs.
static bool read_file(Handwritten *own, const char *path, GError **error) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, error))
    return false;
  if (byte_order_mark_length(text, strlen(text)))
    return FAIL(error,
                "%s starts with a byte order mark, which TableGen cannot read: "
                "save it without one",
                path);
  g_string_append_printf(own->identity, "%s\n%s\n", path, text);
  g_autoptr(GRegex) comment =
      g_regex_new(COMMENT, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  g_autofree char *code =
      g_regex_replace_literal(comment, text, -1, 0, " ", 0, NULL);
  strings_add_matches(own->records, "\\bdefm?\\s+(\\w+)", code);

  g_autoptr(Strings) names = strings_new();
  strings_add_matches(names, INCLUDE, code);
  for (char **name = strings_vector(names); *name; name++) {
    g_autofree char *included = find_included(own, *name);
    if (included && !strings_contain(own->inputs, included))
      strings_add(own->inputs, included);
  }
  return true;
}

bool handwritten_read(Handwritten *own, const IsaCatalog *catalog,
                      GError **error) {
  *own = (Handwritten){strings_new(), strings_new(), strings_new(),
                       strings_new(), g_string_new(NULL)};
  for (size_t i = 0; i < catalog->extension_count; i++) {
    const char *path = catalog->extensions[i].path;
    g_autofree char *folder = path ? g_canonicalize_filename(path, NULL) : NULL;
    if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR) &&
        !strings_contain(own->folders, folder)) {
      strings_add(own->folders, folder);
      g_autoptr(Strings) files = list_files(folder, "td");
      strings_add_all(own->files, files);
    }
  }
  strings_add_all(own->inputs, own->files);
  for (guint i = 0; i < own->inputs->len; i++)
    if (!read_file(own, strings_at(own->inputs, i), error))
      return false;
  return true;
}

void handwritten_clear(Handwritten *own) {
  if (!own->folders)
    return;
  g_ptr_array_unref(own->folders);
  g_ptr_array_unref(own->files);
  g_ptr_array_unref(own->inputs);
  g_ptr_array_unref(own->records);
  g_string_free(own->identity, TRUE);
}

// `open` are the files that this is within. To include one of those again is
// possible only under a guard, and so has no effect.
static void append_whole(GString *whole, const Handwritten *own,
                         const char *path, Strings *open) {
  g_autofree char *text = NULL;
  if (strings_contain(open, path) ||
      !g_file_get_contents(path, &text, NULL, NULL))
    return;
  strings_add(open, path);
  g_autoptr(GRegex) regex =
      g_regex_new(COMMENT "|" INCLUDE, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int copied = 0;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *included = name ? find_included(own, name) : NULL;
    if (!included)
      continue;
    int start = 0, end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    g_string_append_printf(whole, "%.*s\n", start - copied, text + copied);
    append_whole(whole, own, included, open);
    g_string_append_c(whole, '\n');
    copied = end;
  }
  g_string_append(whole, text + copied);
  g_ptr_array_remove_index(open, open->len - 1);
}

char *handwritten_standalone(const Handwritten *own, const char *path) {
  GString *whole = g_string_new(NULL);
  g_autoptr(Strings) open = strings_new();
  append_whole(whole, own, path, open);
  return g_string_free(whole, FALSE);
}

Strings *extension_sources(const IsaCatalog *catalog) {
  Strings *paths = strings_new();
  for (size_t i = 0; i < catalog->file_count; i++)
    strings_add(paths, catalog->files[i]);
  g_auto(Handwritten) own = {0};
  handwritten_read(&own, catalog, NULL);
  strings_add_all(paths, own.inputs);
  return paths;
}
