#include "utils/bisect/lit.h"

#include "utils/lib/files.h"
#include "utils/lib/paths.h"
#include "utils/probe/rows.h"

// lit's shell knows backslashes only outside single quotes, and lit replaces
// whatever follows a percent sign.
char *lit_words(const Strings *arguments) {
  GString *line = g_string_new(NULL);
  for (guint i = 0; i < arguments->len; i++) {
    const char *argument = strings_at(arguments, i);
    bool plain = g_regex_match_simple("^[\\w/.,:=+@-]+$", argument,
                                      G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
    g_autoptr(GString) word = g_string_new(argument);
    g_string_replace(word, "%", "%%", 0);
    g_string_replace(word, "'", "'\"'\"'", 0);
    g_strdelimit(word->str, "\r\n", ' '); // a RUN line cannot hold them
    g_string_append_printf(line, plain ? "%s%s" : "%s'%s'", i ? " " : "",
                           word->str);
  }
  return g_string_free(line, FALSE);
}

void add_option(Strings *list, const char *option, const char *value) {
  if (value)
    strings_add_format(list, "%s=%s", option, value);
}

static void add_extension_options(Strings *list) {
  for (guint i = 0; i < loaded_paths()->len; i++)
    add_option(list, "--ext", strings_at(loaded_paths(), i));
}

char *lit_options(const Strings *options) {
  g_autoptr(Strings) all = strings_new();
  add_extension_options(all);
  strings_add_all(all, options);
  return lit_words(all);
}

void add_layer_options(Strings *list, const Build *build,
                       const Machine *machine) {
  if (build->toolchain->extended)
    add_option(list, "--llvm", build->toolchain->folder);
  add_option(list, "--sim", machine->sim);
}

void add_program_options(Strings *list, const Build *build,
                         const Machine *machine) {
  add_extension_options(list);
  if (build->mode != MODE_LLVM)
    add_option(list, "--mode", mode_names[build->mode]);
  if (build->compiler == COMPILER_GCC)
    add_option(list, "--compiler", "gcc");
  add_option(list, "-march", build->march);
  add_option(list, "--insns", build->insns);
  if (build->am)
    strings_add(list, "--am");
  if (build->no_csr)
    strings_add(list, "--no-csr");
  for (guint i = 0; build->embeds && i < build->embeds->len; i++)
    add_option(list, "--embed", strings_at(build->embeds, i));
  strings_add_all(list, build->arguments);
  add_option(list, "--stdin", machine->input);
  strings_add_all(list, machine->options);
  if (machine->arguments && machine->arguments->len) {
    strings_add(list, "--");
    strings_add_all(list, machine->arguments);
  }
}

void set_table_test(Finding *finding, const IsaRow *row) {
  g_autoptr(Strings) options = strings_new();
  strings_add(options, "--insns", row_label(row));
  g_autofree char *words = lit_options(options);
  finding_set_test(finding, "table.test",
                   "# RUN: %%riscvi check-isa --quick %s\n", words);
}

void set_decode_test(Finding *finding, const Strings *options, uint32_t word,
                     const char *text) {
  g_autofree char *words = lit_options(options);
  finding_set_test(finding, "decode.test",
                   "# RUN: %%sim %s --decode 0x%08x | FileCheck %%s\n"
                   "# CHECK: \"text\": \"%s\"\n",
                   words, word, text);
}

static char *assembly_command(const Machine *machine, const Board *board,
                              const Strings *options) {
  g_autoptr(Strings) all = strings_new();
  strings_add(all, "--mode=base", "-nostdlib");
  add_option(all, "-march", board->isa.register_count < 32 ? "rv32e" : "rv32i");
  if (board->ram_base != PROBE_RAM)
    strings_add_format(all, "-Wl,--defsym=__ram_start=0x%x", board->ram_base);
  add_option(all, "--insns", machine->insns);
  strings_add_all(all, machine->options);
  strings_add_all(all, options);
  g_autofree char *words = lit_options(all);
  return g_strdup_printf(machine->rtl ? "%%riscvi run --rtl=%%rtl %s %%s"
                                      : TIME_LIMIT "%%riscvi run %s %%s",
                         words);
}

char *assembly_test(const Machine *machine, const Board *board,
                    const Strings *options, const char *ending,
                    const char *text) {
  g_autofree char *run = assembly_command(machine, board, options);
  const char *needs = machine->rtl ? "# REQUIRES: rtl\n" : "";
  if (!ending)
    return g_strdup_printf("%s# RUN: %s\n\n%s", needs, run, text);
  return g_strdup_printf("%s# RUN: %s --json %%t || true\n"
                         "# RUN: grep -E '\"halt_reason\": \"%s\"' %%t\n\n%s",
                         needs, run, ending, text);
}

void set_assembly_test(Finding *finding, const Machine *machine,
                       const Board *board, const Strings *options,
                       const char *ending, const char *text) {
  g_autofree char *test = assembly_test(machine, board, options, ending, text);
  finding_set_test(finding, machine->rtl ? "rtl.s" : "simulator.s", "%s", test);
}

void set_stepping_test(Finding *finding, const Machine *machine,
                       const Board *board, const Strings *options,
                       const char *text) {
  g_autofree char *run = assembly_command(machine, board, options);
  finding_set_test(
      finding, "simulator.s",
      "# DEFINE: %%{run} = %s --json -\n"
      "# DEFINE: %%{ending} = grep -E "
      "'\"(halt_reason|final_.*|retired_count)'\n"
      "# RUN: %%{run} > %%t.fast || true\n"
      "# RUN: %%{run} --log-commits=/dev/null > %%t.stepped || true\n"
      "# RUN: %%{ending} %%t.fast > %%t\n"
      "# RUN: %%{ending} %%t.stepped | diff %%t -\n\n%s",
      run, text);
}

// The test fails only on the layers where the fault is, so a lit.local.cfg
// makes them the default in its folder. NULL if they are ours.
static char *layers_configuration(const Toolchain *toolchain,
                                  const Machine *machine) {
  g_autoptr(json_t) layers = json_object();
  g_autofree char *our_llvm = installed_path("llvm/bin");
  if (toolchain && toolchain->extended &&
      !g_str_equal(toolchain->folder, our_llvm))
    json_set_text(layers, "llvm", toolchain->folder);
  json_set_text(layers, "sim", machine->sim);
  json_set_text(layers, "rtl", machine->rtl);
  if (!json_object_size(layers))
    return NULL;
  // A JSON object of strings is also a Python dictionary.
  g_autofree char *dictionary = json_dumps(layers, 0);
  return g_strdup_printf(
      "# Written by riscvi: the layers in which the fault was found.\n"
      "# `riscvi lit --llvm, --sim and --rtl` override them.\n"
      "import riscvi_lit\n\nriscvi_lit.use_layers(config, lit_config, %s)\n",
      dictionary);
}

// Gives the folder for the test. lit reads a configuration by one name only, so
// where that is taken, the test goes into a folder beneath.
static char *prepare_folder(const char *folder, const char *configuration,
                            GError **error) {
  g_autofree char *path = g_build_filename(folder, "lit.local.cfg", NULL);
  if (!make_folder(folder, error))
    return NULL;
  if (!configuration) {
    if (overwrite_is_harmless(path))
      remove(path);
    return g_strdup(folder);
  }
  g_autofree char *vacant =
      own_file_path(folder, "lit.local.cfg", configuration);
  if (g_str_equal(vacant, path))
    return write_own_file(path, configuration, -1, error) ? g_strdup(folder)
                                                          : NULL;
  g_autofree char *beneath = g_build_filename(folder, "reproducer", NULL);
  return prepare_folder(beneath, configuration, error);
}

char *lit_prepare_folder(const char *out, const Toolchain *toolchain,
                         const Machine *machine, GError **error) {
  g_autofree char *configuration = layers_configuration(toolchain, machine);
  return prepare_folder(out, configuration, error);
}
