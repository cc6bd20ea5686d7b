#include "utils/lib/machine_options.h"

#include "sim/front/options.h"
#include "sim/rtl/options.h"
#include "utils/lib/strings.h"

bool machine_option(size_t index, MachineOption *option) {
  const Option *tables[] = {common_options, rtl_options};
  const char *const *not_for_a_run =
      STRINGS("console", "decode", "decode-words", "version");
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const Option *row = tables[i]; row->name; row++)
      if (!g_strv_contains(not_for_a_run, row->name) && index-- == 0) {
        *option = (MachineOption){row->name, row->argument, row->help};
        return true;
      }
  return false;
}

bool machine_parse_word(const char *text, uint32_t *value) {
  return parse_word(text, value);
}
