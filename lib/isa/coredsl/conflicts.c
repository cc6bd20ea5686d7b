// No word and no name may stand for two instructions at once. Between those
// that are loaded, or with a standard one, that is a mistake. A built-in vendor
// extension gives way instead.

#include "lib/isa/coredsl/loader.h"

#include <ctype.h>
#include <string.h>

static const char *identifier(Arena *arena, const char *prefix,
                              const char *name) {
  char *id = arena_print(arena, "%s%s%s", prefix, *prefix ? "_" : "", name);
  for (char *c = id; *c; c++)
    *c = (char)(*c == '.' ? '_' : tolower((unsigned char)*c));
  return id;
}

// Gives another row with the same identifier, or NULL.
static const Addition *namesake(const Loader *loader,
                                const Addition *addition) {
  for (size_t i = 0; i < loader->additions.count; i++) {
    const Addition *other = &loader->additions.items[i];
    if (other != addition && strcmp(other->row->id, addition->row->id) == 0)
      return other;
  }
  return NULL;
}

// Rows that share a mnemonic go by their names in the description, and those
// that share that too, by their extensions' as well.
static void tell_apart(Loader *loader, bool with_extension) {
  size_t count = loader->additions.count;
  bool *shared = ARENA_NEW(&loader->reader.scratch, bool, count);
  for (size_t i = 0; i < count; i++)
    shared[i] = namesake(loader, &loader->additions.items[i]);
  for (size_t i = 0; i < count; i++) {
    const Addition *addition = &loader->additions.items[i];
    IsaRow *row = addition->row;
    if (!shared[i])
      continue;
    row->id =
        identifier(loader->reader.kept, with_extension ? row->extension : "",
                   addition->instruction->name);
    row->mnemonic = arena_print(loader->reader.kept, ISA_VENDOR_PREFIX "%s.%s",
                                row->id, row->name);
  }
}

static void name_rows(Loader *loader) {
  Arena *kept = loader->reader.kept;
  for (size_t i = 0; i < loader->additions.count; i++) {
    IsaRow *row = loader->additions.items[i].row;
    row->id = identifier(kept, "", row->name);
    row->mnemonic = arena_print(
        kept, "%s%s", row->vendor ? ISA_VENDOR_PREFIX : "", row->name);
  }
  tell_apart(loader, false);
  tell_apart(loader, true);
  for (size_t i = loader->additions.count; i-- > 0;) {
    const Addition *addition = &loader->additions.items[i];
    const Addition *other = namesake(loader, addition);
    if (other)
      reader_fail(&loader->reader, addition->instruction->where,
                  "%s is defined already, at %s", addition->instruction->name,
                  other->row->where);
  }
}

// The standard gives some words of one instruction a name of their own.
static bool is_special_case(const IsaRow *special, const IsaRow *general) {
  return !general->vendor && special->mask != general->mask &&
         (special->mask & general->mask) == general->mask;
}

static void give_way(Loader *loader, size_t built_in, size_t loaded,
                     const char *cause) {
  IsaExtension *extension = &loader->extensions.items[built_in];
  if (!extension->rivals)
    VECTOR_PUSH(loader->reader.kept, loader->notes,
                arena_print(loader->reader.kept, "%s is left out, since %s",
                            extension->name, cause));
  extension->rivals |= UINT64_C(1) << loaded;
}

static void check_against_base(Loader *loader, const Addition *addition) {
  const IsaCatalog *base = loader->base;
  const IsaRow *row = addition->row;
  for (size_t i = 0; i < base->row_count; i++) {
    const IsaRow *other = base->rows[i];
    bool words = isa_rows_overlap(row, other);
    if (words && !other->vendor)
      reader_fail(&loader->reader, addition->instruction->encoding_where,
                  "%s overlaps the standard %s: both claim the word 0x%08x",
                  addition->instruction->name, other->name,
                  row->match | other->match);
    if (!words && (!other->vendor || (strcmp(row->id, other->id) != 0 &&
                                      strcmp(row->name, other->name) != 0)))
      continue;
    Arena *scratch = &loader->unit;
    give_way(loader, (size_t)(isa_extension_of(base, other) - base->extensions),
             addition->extension,
             words
                 ? arena_print(scratch, "its %s and %s's %s both claim 0x%08x",
                               other->name, row->extension, row->name,
                               row->match | other->match)
                 : arena_print(scratch, "%s has a %s too", row->extension,
                               other->name));
  }
}

static void check_extension_names(Loader *loader) {
  size_t built_in = loader->base->extension_count;
  for (size_t i = 0; i < built_in; i++)
    for (size_t k = built_in; k < loader->extensions.count; k++)
      if (strcmp(loader->extensions.items[i].name,
                 loader->extensions.items[k].name) == 0)
        loader->extensions.items[i].rivals |= UINT64_C(1) << k;
}

void resolve_conflicts(Loader *loader) {
  name_rows(loader);
  check_extension_names(loader);
  for (size_t i = 0; i < loader->additions.count; i++) {
    const Addition *addition = &loader->additions.items[i];
    check_against_base(loader, addition);
    for (const Addition *other = loader->additions.items; other < addition;
         other++)
      if (isa_rows_overlap(addition->row, other->row) &&
          !is_special_case(other->row, addition->row))
        reader_fail(&loader->reader, addition->instruction->encoding_where,
                    "%s overlaps %s, at %s: both claim the word 0x%08x",
                    addition->instruction->name, other->instruction->name,
                    other->row->where,
                    addition->row->match | other->row->match);
  }
}
