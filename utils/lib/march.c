#include "utils/lib/march.h"

#include "utils/lib/extensions.h"
#include "utils/lib/llvm_extensions.h"

typedef bool Filter(const IsaExtension *extension);

// Keeps the parts that are not ours, and those of ours that pass.
static char *filter(const char *march, Filter *passes) {
  g_auto(GStrv) parts = g_strsplit(march, "_", -1);
  g_autoptr(Strings) kept = strings_new();
  for (char **part = parts; *part; part++) {
    const IsaExtension *extension = isa_find_extension(loaded_catalog(), *part);
    if (!extension || !extension->vendor || (passes && passes(extension)))
      strings_add(kept, *part);
  }
  return g_strjoinv("_", strings_vector(kept));
}

static bool has_no_rival(const IsaExtension *extension) {
  return !extension->rivals;
}

static void add_defaults(GString *march, const IsaCatalog *catalog) {
  for (size_t i = 0; i < catalog->extension_count; i++)
    if (catalog->extensions[i].vendor && has_no_rival(&catalog->extensions[i]))
      g_string_append_printf(march, "_%s", catalog->extensions[i].name);
}

char *march_normalize(const char *march) {
  GString *text = g_string_ascii_down(g_string_new(march));
  bool extended = g_string_replace(text, ISA_EXTENDED_NAME, "rv32im", 1);
  g_string_replace(text, ISA_BASELINE_NAME, "rv32im", 1);
  size_t letters = strcspn(text->str, "_sxz");
  if (g_str_has_prefix(text->str, "rv") && g_ascii_isalpha(text->str[letters]))
    g_string_insert_c(text, (gssize)letters, '_');
  if (extended)
    add_defaults(text, &isa_builtin);
  return g_string_free(text, FALSE);
}

void march_to_isa(const char *march, Isa *isa) {
  g_autofree char *possible = filter(march, has_no_rival);
  isa_parse(isa, loaded_catalog(), "rv32i", &(Error){0});
  isa_add_known(isa, possible, &(Error){0});
}

char *march_without_extensions(const char *march) {
  return filter(march, NULL);
}

bool march_has_extension(const char *march) {
  g_autofree char *standard = march_without_extensions(march);
  return !g_str_equal(standard, march);
}

char *march_with_extension(const char *march) {
  g_autoptr(GString) text = g_string_new(march);
  if (!march_has_extension(march))
    add_defaults(text, loaded_catalog());
  return filter(text->str, has_no_rival);
}

bool compiler_knows(const IsaExtension *extension) {
  return has_no_rival(extension) &&
         (!extension->file || llvm_extensions_are_loaded());
}

char *march_for_compiler(const char *march) {
  return filter(march, compiler_knows);
}

char *march_with_c(const char *march) {
  int letters = (int)strcspn(march, "_");
  return memchr(march, 'c', letters)
             ? g_strdup(march)
             : g_strdup_printf("%.*sc%s", letters, march, march + letters);
}

#define VERSION "(?:\\d+(?:p\\d+)?)?"

static char *replace(const char *pattern, const char *march, const char *by) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  return g_regex_replace(regex, march, -1, 0, by, 0, NULL);
}

char *march_for_gcc(const char *march) {
  g_autofree char *spelled =
      replace("^(rv32(?:_?[^_bsxz])+)_?b" VERSION "((?:_?[^_sxz])*)", march,
              "\\1\\2_zba_zbb_zbs");
  g_autofree char *rest = replace("_zca" VERSION "(?=_|$)", spelled, "");
  return g_str_equal(rest, spelled) ? g_strdup(rest) : march_with_c(rest);
}

static bool is_embedded(const char *march) {
  return g_str_has_prefix(march, "rv32e");
}

const char *march_abi(const char *march) {
  return is_embedded(march) ? "ilp32e" : "ilp32";
}

const char *march_multilib(const char *march, GError **error) {
  if (!g_str_has_prefix(march, "rv32i") && !is_embedded(march)) {
    (void)FAIL(
        error,
        "-march=%s: the runtime needs rv32i or rv32e, and extensions of it",
        march);
    return NULL;
  }
  static const char *const folders[2][2][2] = {
      {{"rv32i", "rv32iac"}, {"rv32im", "rv32imac"}},
      {{"rv32e", "rv32eac"}, {"rv32em", "rv32emac"}}};
  Isa isa;
  march_to_isa(march, &isa);
  return folders[is_embedded(march)][isa_has_extension(&isa, "m")]
                [isa_has_extension(&isa, "a") && isa.compressed];
}

// False unless it is the name of a vendor's extension.
static bool add_rows_of_extension(Strings *keys, const char *name) {
  guint before = keys->len;
  for (size_t i = 0; i < loaded_catalog()->row_count; i++) {
    const IsaRow *row = loaded_catalog()->rows[i];
    if (row->vendor && g_ascii_strcasecmp(row->extension, name) == 0)
      strings_add(keys, row->mnemonic);
  }
  return keys->len > before;
}

char *insns_normalize(const char *insns, GError **error) {
  g_auto(GStrv) names = g_strsplit(insns, ",", -1);
  g_autoptr(Strings) known = strings_new();
  for (char **name = names; *name; name++) {
    if (!*g_strstrip(*name) || g_ascii_strcasecmp(*name, "none") == 0)
      continue;
    const IsaRow *row = isa_find_vendor_row(loaded_catalog(), *name);
    if (!row && add_rows_of_extension(known, *name))
      continue;
    if (!row) {
      (void)FAIL(error, "--insns: %s is not an extension instruction", *name);
      return NULL;
    }
    // A name stands for all the rows that share it, and a key for one.
    bool by_name =
        g_ascii_strcasecmp(*name, row->name) == 0 ||
        g_str_equal(row->mnemonic + strlen(ISA_VENDOR_PREFIX), row->name);
    strings_add(known, by_name ? row->name : row->mnemonic);
  }
  return g_strjoinv(",", strings_vector(known));
}
