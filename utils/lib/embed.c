#include "utils/lib/embed.h"

#include "utils/lib/paths.h"

static char *symbol_for(const char *name) {
  char *symbol = g_strconcat(g_ascii_isdigit(*name) ? "_" : "", name, NULL);
  return g_strcanon(symbol, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

static bool add_file(GString *text, GHashTable *symbols, const char *embed,
                     GError **error) {
  g_auto(GStrv) parts = g_strsplit(embed, "=", 2);
  if (g_strv_length(parts) != 2 || !*parts[0])
    return FAIL(error, "--embed %s: expected NAME=FILE", embed);
  if (!g_file_test(parts[1], G_FILE_TEST_IS_REGULAR))
    return FAIL(error, "--embed %s: %s is not a file", embed, parts[1]);

  // The runtime's fopen drops this prefix too.
  const char *given = parts[0] + (g_str_has_prefix(parts[0], "./") ? 2 : 0);
  g_autofree char *symbol = symbol_for(given);
  if (!g_hash_table_add(symbols, g_strdup(symbol)))
    return FAIL(error, "--embed %s: another file has the symbol %s", embed,
                symbol);
  g_autofree char *name = g_strescape(given, "\v");
  g_autofree char *path = g_strescape(parts[1], "\v");
  g_string_append_printf(text,
                         "  .section .rodata.%1$s, \"a\"\n"
                         "  .globl %1$s, %1$s_end, %1$s_size\n"
                         "  .balign 16\n"
                         "%1$s: .incbin \"%3$s\"\n"
                         "%1$s_end: .byte 0\n"
                         "1: .asciz \"%2$s\"\n"
                         "  .balign 4\n"
                         "%1$s_size: .word %1$s_end - %1$s\n"
                         "  .section riscvi_embed, \"a\"\n"
                         "  .balign 4\n"
                         "  .word 1b, %1$s, %1$s_end - %1$s\n",
                         symbol, name, path);
  return true;
}

char *embed_source(const Strings *embeds, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GHashTable) symbols =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < embeds->len; i++)
    if (!add_file(text, symbols, strings_at(embeds, i), error))
      return NULL;
  return scratch_write("embed.s", text->str, error);
}
