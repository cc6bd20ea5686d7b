#include "utils/lib/printed.h"

#include "lib/support/text.h"

#include "utils/lib/readable.h"

#include <string.h>

enum { QUOTED_CHARACTERS = 60 };

static void skip(Printed *text, size_t size) {
  text->bytes += size;
  text->size -= size;
}

static bool ends_line(Printed line) {
  return line.size && line.bytes[line.size - 1] == '\n';
}

// Less its LF or CRLF.
static Printed content_of(Printed line) {
  if (!ends_line(line))
    return line;
  line.size--;
  if (line.size && line.bytes[line.size - 1] == '\r')
    line.size--;
  return line;
}

static bool is_ignored(Printed line, const GRegex *ignored) {
  return ignored &&
         g_regex_match_full(ignored, line.bytes, (gssize)content_of(line).size,
                            0, 0, NULL, NULL);
}

static Printed take_line(Printed *text, const GRegex *ignored) {
  while (text->size) {
    const char *end = memchr(text->bytes, '\n', text->size);
    Printed line = *text;
    line.size = end ? (size_t)(end + 1 - text->bytes) : text->size;
    skip(text, line.size);
    if (!is_ignored(line, ignored))
      return line;
  }
  return (Printed){.bytes = ""};
}

static bool same_bytes(Printed a, Printed b) {
  return a.size == b.size && (!a.size || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static bool same_line(Printed a, Printed b) {
  if (!a.from_editor && !b.from_editor)
    return same_bytes(a, b);
  return !a.size == !b.size && same_bytes(content_of(a), content_of(b));
}

bool printed_alike(Printed a, Printed b, const GRegex *ignored,
                   Printed lines[2]) {
  if (same_bytes(a, b))
    return true;
  if (a.from_editor || b.from_editor) {
    skip(&a, byte_order_mark_length(a.bytes, a.size));
    skip(&b, byte_order_mark_length(b.bytes, b.size));
  }
  while (a.size || b.size) {
    Printed first = take_line(&a, ignored), second = take_line(&b, ignored);
    if (same_line(first, second))
      continue;
    if (lines) {
      lines[0] = first;
      lines[1] = second;
    }
    return false;
  }
  return true;
}

char *printed_quote(Printed line) {
  if (!line.size)
    return g_strdup("nothing");
  bool whole = line.bytes[line.size - 1] == '\n';
  g_autoptr(GString) raw = g_string_new(NULL);
  size_t size = line.from_editor ? content_of(line).size : line.size - whole;
  for (size_t i = 0; i < size; i++)
    if (line.bytes[i])
      g_string_append_c(raw, line.bytes[i]);
    else
      g_string_append(raw, "\\u0000");
  g_autofree char *text = printable_start(raw->str, QUOTED_CHARACTERS);
  return g_strdup_printf("\"%s\"%s", text, whole ? "" : " with no newline");
}
