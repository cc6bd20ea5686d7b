// riscvi objdump: a disassembly in which .word wrappers are instructions.

#include "utils/lib/disassembly.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/options.h"

int objdump_main(char **argv, GError **error) {
  const Usage usage = {.operands = "ELF",
                       .summary = "Disassembles, .word wrappers included. "
                                  "Other options go to llvm-objdump.",
                       .groups = OPTIONS_LLVM | OPTIONS_JSON | OPTIONS_OTHERS};
  g_auto(Options) options = {0};
  if (!options_read(&options, &usage, argv, error))
    return STATUS_ERROR;
  if (!options.arguments->len) {
    (void)FAIL(error, "no input: name an ELF file");
    return STATUS_ERROR;
  }
  g_autofree char *listing = disassemble(
      &options.toolchain, (const char *const *)options.arguments->pdata, error);
  if (!listing)
    return STATUS_ERROR;
  if (!options_json_to_stdout(&options))
    fputs(listing, stdout);
  g_autoptr(json_t) report = json_report_new();
  json_set_text(report, "disassembly", listing);
  if (options.json && !json_write(report, options.json, error))
    return STATUS_ERROR;
  return STATUS_PASSED;
}
