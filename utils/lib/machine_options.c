#include "utils/lib/machine_options.h"

#include "sim/front/options.h"
#include "sim/rtl/options.h"

bool machine_option(size_t index, MachineOption *option) {
  const Option *tables[] = {common_options, rtl_options};
  const char *const *not_for_a_run =
      STRINGS("console", "decode", "decode-words", "version");
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const Option *row = tables[i]; row->name; row++)
      if (!g_strv_contains(not_for_a_run, row->name) && index-- == 0) {
        *option = (MachineOption){
            .name = row->name, .value = row->argument, .help = row->help};
        option->names_file = option_names_file(row, &option->role);
        return true;
      }
  return false;
}

Strings *without_core_options(const Strings *options) {
  Strings *kept = strings_new();
  for (guint i = 0; options && i < options->len; i++) {
    const char *text = strings_at(options, i);
    const Option *row = rtl_options;
    while (row->name &&
           !(g_str_has_prefix(text, "--") && g_str_equal(text + 2, row->name)))
      row++;
    if (!row->name)
      strings_add(kept, text);
    else if (row->argument)
      i++;
  }
  return kept;
}

const char *option_value(const Strings *options, const char *name) {
  const char *value = NULL;
  size_t length = strlen(name);
  for (guint i = 0; options && i < options->len; i++) {
    const char *text = strings_at(options, i);
    if (g_str_equal(text, "--"))
      break;
    if (g_str_has_prefix(text, name) && text[length] == '=')
      value = text + length + 1;
    else if (g_str_equal(text, name) && i + 1 < options->len)
      value = strings_at(options, ++i);
  }
  return value;
}

bool machine_parse_word(const char *text, uint32_t *value) {
  return parse_word(text, value);
}

bool machine_parse_bytes(const char *text, uint32_t *value) {
  return parse_bytes(text, value);
}
