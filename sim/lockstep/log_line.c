#include "sim/lockstep/log_line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Each of these skips blanks, and moves past what it reads.

static bool read_text(const char **text, const char *expected) {
  *text += strspn(*text, " \t");
  size_t length = strlen(expected);
  bool found = strncasecmp(*text, expected, length) == 0;
  *text += found ? length : 0;
  return found;
}

// Gives the number of digits.
static unsigned read_number(const char **text, int base, uint32_t *value) {
  *text += strspn(*text, " \t");
  char *end = (char *)*text;
  if (isxdigit((unsigned char)**text))
    *value = (uint32_t)strtoull(*text, &end, base);
  unsigned digits = (unsigned)(end - *text);
  *text = end;
  return digits;
}

static unsigned read_hex(const char **text, uint32_t *value) {
  return read_text(text, "0x") ? read_number(text, 16, value) : 0;
}

static bool read_effect(const char **text, LogLine *line) {
  uint32_t unused = 0;
  if (read_text(text, "x"))
    return read_number(text, 10, &line->rd) && line->rd < 32 &&
           read_hex(text, &line->rd_value);
  if (read_text(text, "c")) {
    *text += strcspn(*text, " \t");
    return read_hex(text, &unused);
  }
  if (!read_text(text, "mem") || !read_hex(text, &line->address))
    return false;
  line->store_size = read_hex(text, &line->data) / 2;
  line->loads |= !line->store_size;
  return line->store_size <= 4;
}

bool log_line_parse(const char *text, LogLine *line) {
  *line = (LogLine){0};
  uint32_t hart = 0, privilege = 0;
  if (!(read_text(&text, "core") && read_number(&text, 10, &hart) &&
        read_text(&text, ":") && read_number(&text, 10, &privilege) &&
        read_hex(&text, &line->pc) && read_text(&text, "(") &&
        read_hex(&text, &line->word) && read_text(&text, ")")))
    return false;
  while (text[strspn(text, " \t\r\n")])
    if (!read_effect(&text, line))
      return false;
  return true;
}
