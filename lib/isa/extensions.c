// ISA strings, and the set of rows that one enables.
//
// An extension is a bit, numbered by its place in the standard list below and
// then by its first row in vendor.def.

#include "lib/isa/isa.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

static const char *const standard_extensions[] = {
    "i", "m", "a", "c", "zicntr", "zicond", "zicsr", "zifencei", "zba", "zbb"};

// Machine mode needs CSRs, and compilers that follow the 2.2 specification
// count both of these as part of I. Spike does the same.
#define ALWAYS_PRESENT "zicsr_zifencei"

static const struct {
  const char *name, *extensions;
} named_isas[] = {{"rv32r", "im_zicntr"}, {"riscvi32r", "im_zicntr_xvi32r"}};

// Toolchains list these parts beside the whole.
static const struct {
  const char *name, *whole;
} parts[] = {{"zmmul", "m"}, {"zaamo", "a"}, {"zalrsc", "a"}, {"zca", "c"}};

static bool opens_extension(size_t row) {
  for (size_t i = row; i > 0 && isa_row(i - 1)->vendor; i--)
    if (strcmp(isa_row(i - 1)->extension, isa_row(row)->extension) == 0)
      return false;
  return isa_row(row)->vendor;
}

const char *isa_extension_name(size_t index) {
  if (index < LENGTH(standard_extensions))
    return standard_extensions[index];
  if (index >= ISA_MAX_EXTENSIONS)
    return NULL;
  index -= LENGTH(standard_extensions);
  for (size_t i = 0; i < isa_row_count(); i++)
    if (opens_extension(i) && index-- == 0)
      return isa_row(i)->extension;
  return NULL;
}

// Skips a version, "2" or "2p1", if there is one.
static const char *skip_version(const char *text) {
  const char *digits = "0123456789";
  const char *end = text + strspn(text, digits);
  if (end > text && tolower((unsigned char)*end) == 'p' &&
      isdigit((unsigned char)end[1]))
    end += 1 + strspn(end + 1, digits);
  return end;
}

// Whether the text up to `end` is `name`, perhaps with a version.
static bool spells(const char *text, const char *end, const char *name) {
  size_t length = strlen(name);
  return strncasecmp(text, name, length) == 0 &&
         skip_version(text + length) == end;
}

static uint64_t spelled_bit(const char *text, const char *end) {
  uint64_t bit = 0;
  const char *name;
  // A name may itself end in digits, so the exact spelling wins.
  for (size_t i = 0; (name = isa_extension_name(i)); i++)
    if (spells(text, end, name) && (!bit || text + strlen(name) == end))
      bit = (uint64_t)1 << i;
  return bit;
}

static uint64_t extension_bit(const char *name) {
  return spelled_bit(name, name + strlen(name));
}

static bool is_part_of(uint64_t set, const char *text, const char *end) {
  for (size_t i = 0; i < LENGTH(parts); i++)
    if (spells(text, end, parts[i].name))
      return set & extension_bit(parts[i].whole);
  return false;
}

// Adds the extensions in `text` ("im_zba") to `set`. An unknown one is an
// error, or is skipped if there is no `error` to put it in.
static bool add_extensions(uint64_t *set, const char *text, char *error) {
  while (*(text += strspn(text, "_"))) {
    const char *end = strchr("sxz", tolower((unsigned char)*text))
                          ? text + strcspn(text, "_")
                          : skip_version(text + 1);
    uint64_t bit = spelled_bit(text, end);
    if (!bit && error && !is_part_of(*set, text, end)) {
      int length =
          snprintf(error, ISA_TEXT_SIZE, "unsupported extension '%.*s'; known:",
                   (int)(end - text < 32 ? end - text : 32), text);
      for (size_t i = 0; isa_extension_name(i) && length < ISA_TEXT_SIZE; i++)
        length += snprintf(error + length, ISA_TEXT_SIZE - length, " %s",
                           isa_extension_name(i));
      return false;
    }
    *set |= bit;
    text = end;
  }
  return true;
}

static void index_rows(Isa *isa) {
  memset(isa->first, ISA_NO_ROW, sizeof isa->first);
  for (size_t i = isa_row_count(); i-- > 0;) {
    if (!isa->enabled[i])
      continue;
    uint8_t *first = &isa->first[isa_row(i)->match >> 2 & 31];
    isa->next[i] = *first;
    *first = (uint8_t)i;
  }
}

static void enable(Isa *isa, uint64_t set) {
  add_extensions(&set, ALWAYS_PRESENT, NULL);
  uint64_t added = set & ~isa->extensions;
  const char *name;
  for (size_t e = 0; (name = isa_extension_name(e)); e++)
    for (size_t i = 0; added >> e & 1 && i < isa_row_count(); i++)
      isa->enabled[i] |= strcmp(isa_row(i)->extension, name) == 0;
  isa->extensions |= set;
  isa->compressed = isa_has_extension(isa, "c");
  isa->counters = isa_has_extension(isa, "zicntr");
  index_rows(isa);
}

// Reads the start of an ISA into `set`, and gives the rest of it, or NULL.
static const char *read_base(uint64_t *set, const char *text) {
  for (size_t i = 0; i < LENGTH(named_isas); i++) {
    size_t length = strlen(named_isas[i].name);
    if (strncasecmp(text, named_isas[i].name, length) == 0) {
      add_extensions(set, named_isas[i].extensions, NULL);
      return text + length;
    }
  }
  return strncasecmp(text, "rv32i", 5) == 0 ? text + 4 : NULL;
}

bool isa_parse(Isa *isa, const char *text, char error[ISA_TEXT_SIZE]) {
  uint64_t set = 0;
  const char *rest = read_base(&set, text);
  if (!rest) {
    snprintf(error, ISA_TEXT_SIZE,
             "unsupported ISA '%.64s': use rv32r, riscvi32r or a string that "
             "starts with rv32i",
             text);
    return false;
  }
  if (!add_extensions(&set, rest, error))
    return false;
  *isa = (Isa){0};
  enable(isa, set);
  return true;
}

void isa_default(Isa *isa) {
  uint64_t set = 0;
  read_base(&set, "riscvi32r");
  for (size_t i = LENGTH(standard_extensions); isa_extension_name(i); i++)
    set |= (uint64_t)1 << i;
  *isa = (Isa){0};
  enable(isa, set);
}

void isa_add_known(Isa *isa, const char *text) {
  uint64_t set = 0;
  if (strncasecmp(text, "rv32", 4) == 0)
    add_extensions(&set, text + 4, NULL);
  enable(isa, set);
}

bool isa_limit_vendor_rows(Isa *isa, const char *names,
                           char error[ISA_TEXT_SIZE]) {
  bool keep[ISA_MAX_ROWS] = {false};
  while (*(names += strspn(names, ", "))) {
    int length = (int)strcspn(names, ", ");
    char name[64];
    snprintf(name, sizeof name, "%.*s", length, names);
    const IsaRow *row = isa_find_vendor_row(name);
    if (!row) {
      snprintf(error, ISA_TEXT_SIZE, "'%s' is not an extension instruction",
               name);
      return false;
    }
    keep[isa_row_index(row)] = true;
    names += length;
  }
  for (size_t i = 0; i < isa_row_count(); i++)
    isa->enabled[i] &= keep[i] || !isa_row(i)->vendor;
  index_rows(isa);
  return true;
}

void isa_print(const Isa *isa, char text[ISA_TEXT_SIZE]) {
  for (size_t i = 0; i < LENGTH(named_isas); i++) {
    Isa named;
    if (isa_parse(&named, named_isas[i].name, text) &&
        named.extensions == isa->extensions) {
      snprintf(text, ISA_TEXT_SIZE, "%s", named_isas[i].name);
      return;
    }
  }
  int length = snprintf(text, ISA_TEXT_SIZE, "rv32");
  const char *name;
  for (size_t i = 0; (name = isa_extension_name(i)); i++)
    if (isa->extensions >> i & 1 && length < ISA_TEXT_SIZE)
      length += snprintf(text + length, ISA_TEXT_SIZE - length, "%s%s",
                         name[1] ? "_" : "", name);
}

bool isa_has_extension(const Isa *isa, const char *name) {
  return isa->extensions & extension_bit(name);
}

bool isa_has_row(const Isa *isa, const IsaRow *row) {
  return isa->enabled[isa_row_index(row)];
}
