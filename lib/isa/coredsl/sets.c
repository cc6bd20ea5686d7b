// Links instruction sets to those that they extend, and names their extensions.
//
// A Core only chooses sets and gives their parameters values, unless it has
// instructions of its own.

#include "lib/isa/coredsl/base.h"
#include "lib/isa/coredsl/loader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Loader *loader;
  Reader *reader;
  Scope *base;
  Scope **scopes; // by place among those found
  bool *linking;
} Linker;

typedef struct {
  const char *name;
  Location where;
  size_t order;
} Name;

static int by_name(const void *left, const void *right) {
  const Name *a = left, *b = right;
  int order = strcmp(a->name, b->name);
  return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void check_unique(Reader *reader, Name *names, size_t count,
                         const char *verb) {
  qsort(names, count, sizeof *names, by_name);
  for (size_t i = 1; i < count; i++)
    if (strcmp(names[i].name, names[i - 1].name) == 0)
      reader_fail(reader, names[i].where, "%s is %s already, on line %u",
                  names[i].name, verb, names[i - 1].where.line);
}

static void check_names(Reader *reader, const Set *set) {
  if (set->state.count > LIMIT_DECLARATIONS ||
      set->functions.count > LIMIT_DECLARATIONS)
    reader_fail(reader, set->where,
                "a set may have at most %d declarations, and as many functions",
                LIMIT_DECLARATIONS);
  Name *names = ARENA_NEW(&reader->scratch, Name,
                          set->state.count + set->functions.count);
  for (size_t i = 0; i < set->state.count; i++)
    names[i] = (Name){set->state.items[i].name, set->state.items[i].where, i};
  check_unique(reader, names, set->state.count, "declared");
  size_t count = 0;
  for (size_t i = 0; i < set->functions.count; i++) {
    const Function *function = &set->functions.items[i];
    if (function->body)
      names[count++] = (Name){function->name, function->where, i};
  }
  check_unique(reader, names, count, "defined");
}

static Scope *new_scope(Linker *l, const Set *set) {
  Arena *arena = &l->reader->scratch;
  Scope *scope = ARENA_NEW(arena, Scope, 1);
  scope->set = set;
  VECTOR_PUSH(arena, scope->lineage, scope);
  check_names(l->reader, set);
  scope->globals = ARENA_NEW(arena, Global, set->state.count);
  for (size_t i = 0; i < set->state.count; i++) {
    const Declaration *declaration = &set->state.items[i];
    // A set that stands alone may leave XLEN and its like open.
    if (l->base && !declaration->initializer && !declaration->is_register &&
        !declaration->is_extern && find_global(l->base, declaration->name))
      continue;
    scope->globals[scope->global_count++] =
        (Global){declaration, scope, declaration->initializer,
                 .initializer_scope = scope};
  }
  scope->visible_count = scope->global_count;
  return scope;
}

static void inherit(Linker *l, Scope *scope, const Scope *ancestor) {
  for (size_t i = 0; i < scope->lineage.count; i++)
    if (scope->lineage.items[i] == ancestor)
      return;
  VECTOR_PUSH(&l->reader->scratch, scope->lineage, ancestor);
  scope->visible_count += ancestor->global_count;
}

// Gives the place of the InstructionSet of that name, or the count of all.
static size_t find_set(const Loader *loader, const char *name) {
  size_t i = 0;
  while (i < loader->found.count &&
         (loader->found.items[i].set->is_core ||
          strcmp(loader->found.items[i].set->name, name) != 0))
    i++;
  return i;
}

static char *copy_letters_and_digits(char *end, const char *text) {
  for (; *text; text++)
    if (isalnum((unsigned char)*text))
      *end++ = (char)tolower((unsigned char)*text);
  *end = '\0';
  return end;
}

// In an ISA string a letter must follow the x, and "2" or "2p" at the end would
// begin a version.
char *isa_vendor_name(Arena *arena, const char *set) {
  char *stem = arena_allocate(arena, strlen(set) + 1);
  const char *end = copy_letters_and_digits(stem, set);
  stem += *stem == 'x';
  end -= end > stem && end[-1] == 'p';
  return arena_print(arena, "x%s%s%s", isdigit((unsigned char)*stem) ? "x" : "",
                     stem,
                     end > stem && isdigit((unsigned char)end[-1]) ? "x" : "");
}

static const char *extension_name(Linker *l, const Set *set) {
  if (l->loader->standard) {
    char *name = arena_allocate(l->reader->kept, strlen(set->name) + 1);
    copy_letters_and_digits(name, set->name);
    return name;
  }
  const char *name = isa_vendor_name(l->reader->kept, set->name);
  if (strlen(name) < 2)
    reader_fail(l->reader, set->where,
                "an extension's name needs more than an x");
  return name;
}

static uint64_t implied_by(const Loader *loader, const Scope *scope) {
  uint64_t implies = 0;
  for (size_t i = 0; i < loader->extensions.count; i++)
    for (size_t k = 0; k < scope->lineage.count; k++)
      if (scope->lineage.items[k]->extension ==
          loader->extensions.items[i].name)
        implies |= UINT64_C(1) << i;
  return implies;
}

// A set of nothing but constants and functions is only a library.
static bool is_extension(const Loader *loader, const Scope *scope) {
  const Set *set = scope->set;
  bool has_state = false;
  for (size_t i = 0; i < set->state.count; i++)
    has_state |=
        set->state.items[i].is_register || set->state.items[i].is_reference;
  return loader->standard || set->instructions.count ||
         (!set->is_core && (has_state || implied_by(loader, scope)));
}

static void add_extension(Linker *l, Scope *scope, const char *path) {
  Loader *loader = l->loader;
  const Set *set = scope->set;
  const char *name = extension_name(l, set);
  for (size_t i = loader->base->extension_count; i < loader->extensions.count;
       i++)
    if (strcmp(loader->extensions.items[i].name, name) == 0)
      reader_fail(l->reader, set->where,
                  "this makes the extension %s, as a set in %s does", name,
                  loader->extensions.items[i].file);
  if (loader->extensions.count == ISA_MAX_EXTENSIONS)
    reader_fail(l->reader, set->where,
                "there may be at most %zu extensions of your own",
                ISA_MAX_EXTENSIONS - loader->base->extension_count);
  size_t length = strlen("rv32_") + strlen(name);
  for (size_t i = 0; i < loader->extensions.count; i++) {
    size_t own = strlen(loader->extensions.items[i].name);
    length += own + (own > 1); // single letters have no underscore
  }
  if (length >= ISA_TEXT_SIZE)
    reader_fail(
        l->reader, set->where,
        "the names of the extensions make an ISA string of %d characters or "
        "more",
        ISA_TEXT_SIZE);
  scope->extension = name;
  uint64_t own = UINT64_C(1) << loader->extensions.count;
  VECTOR_PUSH(l->reader->kept, loader->extensions,
              (IsaExtension){name, set->where.file, path,
                             own | implied_by(loader, scope),
                             .vendor = !loader->standard});
}

static const Scope *link_set(Linker *l, size_t number);

// Gives NULL for a standard set, and for any that only a Core asks for.
static const Scope *link_parent(Linker *l, const Set *set, const Expr *parent) {
  size_t number = find_set(l->loader, parent->name);
  if (number < l->loader->found.count && l->linking[number])
    reader_fail(l->reader, parent->where, "%s extends itself, through %s",
                set->name, parent->name);
  if (number < l->loader->found.count)
    return link_set(l, number);
  if (set->is_core || is_base_name(parent->name))
    return NULL;
  if (base_lacks(parent->name))
    reader_fail(l->reader, parent->where, "%s needs %s, which is not supported",
                parent->name, base_lacks(parent->name));
  reader_fail(
      l->reader, parent->where,
      "unknown instruction set '%s': import its file, or extend RISCVBase",
      parent->name);
}

static const Scope *link_set(Linker *l, size_t number) {
  if (l->scopes[number])
    return l->scopes[number];
  Found found = l->loader->found.items[number];
  const Set *set = found.set;
  size_t first = set->is_core ? number : find_set(l->loader, set->name);
  if (first != number)
    reader_fail(l->reader, set->where, "%s is defined already, at %s",
                set->name,
                location_text(&l->reader->scratch,
                              l->loader->found.items[first].set->where));

  Scope *scope = new_scope(l, set);
  l->linking[number] = true;
  for (size_t i = 0; i < set->parents.count; i++) {
    const Scope *parent = link_parent(l, set, set->parents.items[i]);
    for (size_t k = 0; parent && k + 1 < parent->lineage.count; k++)
      inherit(l, scope, parent->lineage.items[k]);
  }
  l->linking[number] = false;
  inherit(l, scope, l->base);
  if (is_extension(l->loader, scope))
    add_extension(l, scope, found.path);
  VECTOR_PUSH(&l->reader->scratch, l->loader->scopes, scope);
  return l->scopes[number] = scope;
}

// Parameters

// Gives what the set makes XLEN, if that is not 32.
static const Expr *other_xlen(Linker *l, const Scope *scope) {
  const Global *global = find_global(scope, "XLEN");
  const Expr *value = global->scope == scope ? global->initializer : NULL;
  for (size_t i = 0; i < scope->set->settings.count; i++) {
    const Expr *setting = scope->set->settings.items[i];
    if (setting->a->kind == EXPR_NAME && strcmp(setting->a->name, "XLEN") == 0)
      value = setting->b;
  }
  if (!value)
    return NULL;
  Elaborator e = start_unit(l->loader, scope);
  return evaluate_integer(&e, value, "XLEN", 1, 128) == 32 ? NULL : value;
}

static void apply_setting(Linker *l, const Scope *scope, const Expr *setting) {
  const Expr *name = setting->a;
  while (name->kind == EXPR_INDEX)
    name = name->a;
  Global *global =
      name->kind == EXPR_NAME ? find_global(scope, name->name) : NULL;
  if (global && !scope->set->is_core && strcmp(name->name, "FLEN") == 0)
    reader_fail(l->reader, name->where, "floating point is not supported");
  // A Core sets up its own machine too, which is not ours.
  if (global ? global->scope == l->base &&
                   (name == setting->a || scope->set->is_core)
             : scope->set->is_core)
    return;
  if (!global || name != setting->a)
    reader_fail(
        l->reader, name->where,
        "only a parameter or a whole register that is declared can be set "
        "here");
  const Scope *earlier = global->initializer_scope;
  bool overrides = false;
  for (size_t i = 0; i < scope->lineage.count; i++)
    overrides |= scope->lineage.items[i] == earlier;
  if (!overrides)
    reader_fail(l->reader, name->where,
                "%s is set by %s too: load only one of them", name->name,
                earlier->set->name);
  global->initializer = setting->b;
  global->initializer_scope = scope;
}

// A file may have a Core for RV64 beside one for RV32.
static void apply_settings(Linker *l) {
  const Expr *wide_core = NULL;
  bool has_rv32_core = false;
  for (size_t i = 0; i < l->loader->scopes.count; i++) {
    const Scope *scope = l->loader->scopes.items[i];
    const Expr *xlen = other_xlen(l, scope);
    if (xlen && (!scope->set->is_core || scope->extension))
      reader_fail(l->reader, xlen->where,
                  "XLEN must be 32: RV64 is not supported");
    wide_core = xlen ? xlen : wide_core;
    has_rv32_core |= !xlen && scope->set->is_core;
    for (size_t k = 0; !xlen && k < scope->set->settings.count; k++)
      apply_setting(l, scope, scope->set->settings.items[k]);
  }
  if (wide_core && !has_rv32_core)
    reader_fail(l->reader, wide_core->where,
                "XLEN must be 32: RV64 is not supported");
}

void link_sets(Loader *loader) {
  Reader *reader = &loader->reader;
  size_t count = loader->found.count;
  Linker l = {.loader = loader,
              .reader = reader,
              .scopes = ARENA_NEW(&reader->scratch, Scope *, count),
              .linking = ARENA_NEW(&reader->scratch, bool, count)};
  l.base = new_scope(
      &l,
      parse_description(reader, base_description, "RISCVBase").sets.items[0]);
  for (size_t i = 0; i < count; i++)
    link_set(&l, i);
  apply_settings(&l);
}
