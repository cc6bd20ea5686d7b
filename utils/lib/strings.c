#include "utils/lib/strings.h"

Strings *strings_new(void) {
  // Reserving room makes even the empty list a valid vector.
  return g_ptr_array_new_null_terminated(8, g_free, TRUE);
}

void strings_add_vector(Strings *list, const char *const *more) {
  for (; more && *more; more++)
    g_ptr_array_add(list, g_strdup(*more));
}

void strings_add_all(Strings *list, const Strings *more) {
  if (more)
    strings_add_vector(list, (const char *const *)more->pdata);
}

void strings_add_format(Strings *list, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_ptr_array_add(list, g_strdup_vprintf(format, args));
  va_end(args);
}

char **strings_vector(const Strings *list) { return (char **)list->pdata; }

bool strings_contain(const Strings *list, const char *string) {
  return g_strv_contains((const char *const *)list->pdata, string);
}

void strings_add_matches(Strings *list, const char *pattern, const char *text) {
  g_autoptr(GRegex) regex =
      g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *found = g_match_info_fetch(match, 1);
    if (!strings_contain(list, found))
      strings_add(list, found);
  }
}
