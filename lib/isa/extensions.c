// ISA strings, and the set of rows that one enables. An extension is a bit,
// numbered by its place in the catalog.

#include "lib/isa/builtin_rows.h"
#include "lib/isa/isa.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

// Machine mode needs CSRs, and compilers that follow the 2.2 specification
// count both of these as part of I. Spike does the same.
#define ALWAYS_PRESENT "zicsr_zifencei"

#define BASELINE "im_zicntr"

// Names for what the catalog calls otherwise. Without floating point, Zca is
// all of C.
static const struct {
  const char *name, *meaning;
} aliases[] = {{"b", "zba_zbb_zbs"}, {"zca", "c"}};

// Toolchains list these parts beside the whole, and we have them only there.
static const struct {
  const char *name, *whole;
} parts[] = {{"zaamo", "a"}, {"zalrsc", "a"}};

// Rows that an extension has in common with the one that describes them.
static const struct {
  char name[8];
  uint16_t count, rows[7];
} shared_rows[] = {
    {"zmmul", 4, {ISA_ROW_mul, ISA_ROW_mulh, ISA_ROW_mulhsu, ISA_ROW_mulhu}},
    {"zbkb",
     7,
     {ISA_ROW_andn, ISA_ROW_orn, ISA_ROW_xnor, ISA_ROW_rol, ISA_ROW_ror,
      ISA_ROW_rori, ISA_ROW_rev8}}};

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

// Of two with the same name, the loaded one wins.
static const IsaExtension *find_spelled(const IsaCatalog *catalog,
                                        const char *text, const char *end) {
  const IsaExtension *found = NULL;
  for (size_t i = 0; i < catalog->extension_count; i++) {
    const IsaExtension *extension = &catalog->extensions[i];
    if (spells(text, end, extension->name))
      found = extension;
  }
  return found;
}

const IsaExtension *isa_find_extension(const IsaCatalog *catalog,
                                       const char *name) {
  return find_spelled(catalog, name, name + strlen(name));
}

static uint64_t bit_of(const IsaCatalog *catalog, const char *name) {
  const IsaExtension *extension = isa_find_extension(catalog, name);
  return extension ? UINT64_C(1) << (extension - catalog->extensions) : 0;
}

static bool holds(const IsaCatalog *catalog, uint64_t set, const char *name) {
  return set & bit_of(catalog, name);
}

static const char *find_alias(const char *text, const char *end) {
  for (size_t i = 0; i < LENGTH(aliases); i++)
    if (spells(text, end, aliases[i].name))
      return aliases[i].meaning;
  return NULL;
}

static bool is_part_of(const IsaCatalog *catalog, uint64_t set,
                       const char *text, const char *end) {
  for (size_t i = 0; i < LENGTH(parts); i++)
    if (spells(text, end, parts[i].name))
      return holds(catalog, set, parts[i].whole);
  return false;
}

static bool refuse_extension(const IsaCatalog *catalog, const char *text,
                             const char *end, Error *error) {
  char known[ISA_TEXT_SIZE];
  int length = 0;
  for (size_t i = 0; i < catalog->extension_count; i++)
    length += snprintf(known + length, sizeof known - length, " %s",
                       catalog->extensions[i].name);
  return error_set(error, "unsupported extension '%.*s'; known:%s%s",
                   (int)(end - text < 32 ? end - text : 32), text, known,
                   tolower((unsigned char)*text) == 'x'
                       ? "; --ext PATH loads one of your own"
                       : "");
}

// Where the extension that starts at `text` ends, with its version.
static const char *end_of_extension(const char *text) {
  return strchr("sxz", tolower((unsigned char)*text))
             ? text + strcspn(text, "_")
             : skip_version(text + 1);
}

// Adds the extensions in `text` ("im_zba") to `set`. An unknown one is an
// error, or is skipped if there is no `error` to put it in.
static bool add_extensions(const IsaCatalog *catalog, uint64_t *set,
                           const char *text, Error *error) {
  while (*(text += strspn(text, "_"))) {
    const char *end = end_of_extension(text);
    const IsaExtension *extension = find_spelled(catalog, text, end);
    if (extension)
      *set |= extension->implies;
    else if (find_alias(text, end))
      add_extensions(catalog, set, find_alias(text, end), NULL);
    else if (error && !is_part_of(catalog, *set, text, end))
      return refuse_extension(catalog, text, end, error);
    text = end;
  }
  if (holds(catalog, *set, "m"))
    *set |= bit_of(catalog, "zmmul");
  return true;
}

static uint64_t named_set(const IsaCatalog *catalog, bool extended) {
  uint64_t set = 0;
  add_extensions(catalog, &set, BASELINE "_" ALWAYS_PRESENT, NULL);
  for (size_t i = 0; extended && i < isa_builtin.extension_count; i++)
    if (isa_builtin.extensions[i].vendor)
      set |=
          isa_find_extension(catalog, isa_builtin.extensions[i].name)->implies;
  return set;
}

static bool check_rivals(const IsaCatalog *catalog, uint64_t set,
                         Error *error) {
  for (size_t i = 0; i < catalog->extension_count; i++) {
    uint64_t rivals = catalog->extensions[i].rivals & set;
    if (set >> i & 1 && rivals)
      return error_set(
          error, "%s and %s claim the same words or names, so no ISA has both",
          catalog->extensions[i].name,
          catalog->extensions[__builtin_ctzll(rivals)].name);
  }
  return true;
}

static void index_rows(Isa *isa) {
  memset(isa->first, 0xff, sizeof isa->first);
  for (size_t i = isa->catalog->row_count; i-- > 0;) {
    const IsaRow *row = isa->catalog->rows[i];
    if (!isa_has_row(isa, row))
      continue;
    uint16_t *first = &isa->first[row->match >> 2 & 31];
    isa->next[i] = *first;
    *first = (uint16_t)i;
  }
}

static void enable_row(Isa *isa, size_t index) {
  isa->enabled[index / 64] |= UINT64_C(1) << index % 64;
}

static void enable(Isa *isa, uint64_t set) {
  const IsaCatalog *catalog = isa->catalog;
  add_extensions(catalog, &set, ALWAYS_PRESENT, NULL);
  uint64_t added = set & ~isa->extensions;
  for (size_t i = 0; i < catalog->row_count; i++) {
    const IsaExtension *extension = isa_extension_of(catalog, catalog->rows[i]);
    if (added >> (extension - catalog->extensions) & 1)
      enable_row(isa, i);
  }
  for (size_t i = 0; i < LENGTH(shared_rows); i++)
    if (holds(catalog, added, shared_rows[i].name))
      for (size_t k = 0; k < shared_rows[i].count; k++)
        enable_row(isa, shared_rows[i].rows[k]);
  isa->extensions |= set;
  isa->compressed = isa_has_extension(isa, "c");
  isa->zcb = isa_has_extension(isa, "zcb");
  isa->register_count = isa_has_extension(isa, "e") ? 16 : 32;
  isa->counters = isa_has_extension(isa, "zicntr");
  index_rows(isa);
}

static const char *after(const char *text, const char *start) {
  return strncasecmp(text, start, strlen(start)) == 0 ? text + strlen(start)
                                                      : NULL;
}

static bool starts_with_base(const char *text) {
  return after(text, "rv32i") || after(text, "rv32e");
}

bool isa_parse(Isa *isa, const IsaCatalog *catalog, const char *text,
               Error *error) {
  const char *extended = after(text, ISA_EXTENDED_NAME);
  const char *rest = extended ? extended : after(text, ISA_BASELINE_NAME);
  uint64_t set = rest ? named_set(catalog, extended) : 0;
  if (!rest && !starts_with_base(text))
    return error_set(error,
                     "unsupported ISA '%.64s': use " ISA_BASELINE_NAME
                     ", " ISA_EXTENDED_NAME
                     " or a string that starts with rv32i or rv32e",
                     text);
  if (!add_extensions(catalog, &set, rest ? rest : after(text, "rv32"),
                      error) ||
      !check_rivals(catalog, set, error))
    return false;
  if (holds(catalog, set, "e") && !after(text, "rv32e"))
    return error_set(error, "e is a base, not an extension: start with rv32e");
  *isa = (Isa){.catalog = catalog};
  enable(isa, set);
  return true;
}

void isa_default(Isa *isa, const IsaCatalog *catalog) {
  uint64_t set = named_set(catalog, false);
  for (size_t i = 0; i < catalog->extension_count; i++)
    if (catalog->extensions[i].vendor && !catalog->extensions[i].rivals)
      set |= catalog->extensions[i].implies;
  *isa = (Isa){.catalog = catalog};
  enable(isa, set);
}

bool isa_add_known(Isa *isa, const char *text, Error *error) {
  uint64_t set = 0;
  if (after(text, "rv32"))
    add_extensions(isa->catalog, &set, after(text, "rv32"), NULL);
  if (!check_rivals(isa->catalog, set | isa->extensions, error))
    return false;
  enable(isa, set);
  return true;
}

bool isa_text_states(const char *text, const char *extension) {
  if (!starts_with_base(text))
    return true;
  for (text = after(text, "rv32"); *(text += strspn(text, "_"));
       text = end_of_extension(text))
    if (spells(text, end_of_extension(text), extension))
      return true;
  return false;
}

void isa_list_unknown(const IsaCatalog *catalog, const char *text,
                      char list[ISA_TEXT_SIZE]) {
  *list = '\0';
  text = after(text, "rv32");
  if (!text)
    return;
  uint64_t set = 0;
  add_extensions(catalog, &set, text, NULL);
  for (; *(text += strspn(text, "_")); text = end_of_extension(text)) {
    const char *end = end_of_extension(text), *version = text + 1;
    if (find_spelled(catalog, text, end) || find_alias(text, end) ||
        is_part_of(catalog, set, text, end))
      continue;
    while (skip_version(version) < end)
      version++;
    size_t used = strlen(list);
    snprintf(list + used, ISA_TEXT_SIZE - used, "%s%.*s", used ? ", " : "",
             (int)(version - text), text);
  }
}

bool isa_limit_vendor_rows(Isa *isa, const char *names, Error *error) {
  const IsaCatalog *catalog = isa->catalog;
  bool named[ISA_MAX_ROWS] = {false};
  while (*(names += strspn(names, ", "))) {
    int length = (int)strcspn(names, ", ");
    char name[ISA_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s", length, names);
    if (!isa_find_vendor_row(catalog, name) && strcasecmp(name, "none") != 0)
      return error_set(error, "'%.64s' is not an extension instruction", name);
    for (size_t i = 0; i < catalog->row_count; i++)
      named[i] |= isa_row_is_named(catalog->rows[i], name);
    names += length;
  }
  for (size_t i = 0; i < catalog->row_count; i++)
    if (catalog->rows[i]->vendor && !named[i])
      isa->enabled[i / 64] &= ~(UINT64_C(1) << i % 64);
  index_rows(isa);
  return true;
}

void isa_print(const Isa *isa, char text[ISA_TEXT_SIZE]) {
  const IsaCatalog *catalog = isa->catalog;
  bool baseline = isa->extensions == named_set(catalog, false);
  if (baseline || isa->extensions == named_set(catalog, true)) {
    snprintf(text, ISA_TEXT_SIZE,
             baseline ? ISA_BASELINE_NAME : ISA_EXTENDED_NAME);
    return;
  }
  uint64_t shown = isa->extensions;
  if (holds(catalog, shown, "e"))
    shown &= ~bit_of(catalog, "i");
  if (holds(catalog, shown, "m"))
    shown &= ~bit_of(catalog, "zmmul");
  int length = snprintf(text, ISA_TEXT_SIZE, "rv32");
  for (size_t i = 0; i < catalog->extension_count; i++) {
    const char *name = catalog->extensions[i].name;
    if (shown >> i & 1)
      length += snprintf(text + length, ISA_TEXT_SIZE - length, "%s%s",
                         name[1] ? "_" : "", name);
  }
}

bool isa_has_extension(const Isa *isa, const char *name) {
  return holds(isa->catalog, isa->extensions, name);
}

const char *isa_find_excess(const Isa *isa, const Isa *other) {
  if (isa->register_count > other->register_count)
    return "i";
  uint64_t excess =
      isa->extensions & ~other->extensions & ~bit_of(isa->catalog, "e");
  return excess ? isa->catalog->extensions[__builtin_ctzll(excess)].name : NULL;
}
