// GOption takes the long options that we know, and the rest are left, in order,
// for another program.

#include "utils/riscvi/options.h"

#include "lib/support/output.h"
#include "utils/lib/arguments.h"
#include "utils/lib/extensions.h"
#include "utils/lib/handwritten.h"
#include "utils/lib/llvm_extensions.h"
#include "utils/lib/machine_options.h"
#include "utils/lib/march.h"
#include "utils/lib/our_core.h"
#include "utils/lib/paths.h"
#include "utils/riscvi/sources.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
  Options *options;
  const Usage *usage;
  GOptionContext *context;
  bool mode_given;
  const char *insns; // as given, until the extensions are loaded
  GString *ignored;  // the --ignore-output patterns, as alternatives
} Parser;

const char *options_keep(Options *options, const char *text) {
  return g_string_chunk_insert(options->text, text);
}

bool options_choose(const char *option, const char *value,
                    const char *const *choices, int *index, GError **error) {
  for (*index = 0; choices[*index]; ++*index)
    if (g_ascii_strcasecmp(value, choices[*index]) == 0)
      return true;
  g_autofree char *list = g_strjoinv(", ", (char **)choices);
  return FAIL(error, "%s %s: expected one of %s", option, value, list);
}

static gboolean take_build_option(const char *name, const char *value,
                                  void *data, GError **error) {
  Parser *parser = data;
  Build *build = &parser->options->build;
  int index = 0;
  if (g_str_equal(name, "--mode")) {
    if (!options_choose(name, value, mode_names, &index, error))
      return false;
    build->mode = index;
    parser->mode_given = true;
  } else if (g_str_equal(name, "--compiler")) {
    if (!options_choose(name, value, STRINGS("clang", "gcc"), &index, error))
      return false;
    build->compiler = index;
  } else if (g_str_equal(name, "--am")) {
    build->am = true;
  } else if (g_str_equal(name, "--no-csr")) {
    build->no_csr = true;
  } else {
    strings_add(parser->options->embeds, value);
  }
  return true;
}

static gboolean take_path(const char *name, const char *value, void *data,
                          GError **error G_GNUC_UNUSED) {
  Options *options = ((Parser *)data)->options;
  const char **path = g_str_equal(name, "--llvm")    ? &options->llvm
                      : g_str_equal(name, "--sim")   ? &options->machine.sim
                      : g_str_equal(name, "--rtl")   ? &options->machine.rtl
                      : g_str_equal(name, "--stdin") ? &options->machine.input
                                                     : &options->json;
  *path = options_keep(options, value);
  return true;
}

static gboolean take_extension(const char *name G_GNUC_UNUSED,
                               const char *value, void *data,
                               GError **error G_GNUC_UNUSED) {
  strings_add(((Parser *)data)->options->extensions, value);
  return true;
}

static gboolean take_insns(const char *name G_GNUC_UNUSED, const char *value,
                           void *data, GError **error G_GNUC_UNUSED) {
  Parser *parser = data;
  parser->insns = options_keep(parser->options, value);
  return true;
}

static gboolean take_ignored(const char *name, const char *value, void *data,
                             GError **error) {
  Parser *parser = data;
  g_string_append_printf(parser->ignored, "%s(?:%s)",
                         parser->ignored->len ? "|" : "", value);
  g_clear_pointer(&parser->options->ignored_output, g_regex_unref);
  parser->options->ignored_output =
      g_regex_new(parser->ignored->str, G_REGEX_RAW, 0, error);
  g_prefix_error(error, "%s: ", name);
  return parser->options->ignored_output != NULL;
}

gboolean options_forward(const char *name, const char *value, void *data,
                         GError **error G_GNUC_UNUSED) {
  Options *options = ((Parser *)data)->options;
  strings_add(options->machine_options, name, value);
  MachineOption option;
  for (size_t i = 0; machine_option(i, &option); i++)
    if (option.names_file && g_str_equal(name + 2, option.name))
      files_add(options->files, value, option.role);
  return true;
}

static gboolean show_help(const char *name G_GNUC_UNUSED,
                          const char *value G_GNUC_UNUSED, void *data,
                          GError **error G_GNUC_UNUSED) {
  g_autofree char *help =
      g_option_context_get_help(((Parser *)data)->context, TRUE, NULL);
  fputs(help, stdout);
  exit(output_exit_status("riscvi", 0));
}

static const struct {
  unsigned group; // 0 for every command
  const char *name;
  const char *value; // NULL for a flag
  GOptionArgFunc take;
  const char *help;
} shared_options[] = {
    {0, "ext", "PATH", take_extension,
     "Load an extension: a folder, or a .core_desc file"},
    {OPTIONS_BUILD, "mode", "MODE", take_build_option,
     "llvm (patterns), wrapper (<xvi.h> as .word) or base (no extension)"},
    {OPTIONS_BUILD, "compiler", "NAME", take_build_option, "clang or gcc"},
    {OPTIONS_BUILD, "am", NULL, take_build_option,
     "Use AbstractMachine's main and flags"},
    {OPTIONS_BUILD, "no-csr", NULL, take_build_option,
     "Link a runtime that touches no CSR"},
    {OPTIONS_BUILD, "embed", "NAME=FILE", take_build_option,
     "Link FILE in, as the array NAME and for fopen(NAME)"},
    {OPTIONS_INSNS, "insns", "LIST", take_insns,
     "Allow only these extension instructions"},
    {OPTIONS_LLVM, "llvm", "DIR", take_path, "Use this folder of LLVM tools"},
    {OPTIONS_MACHINE, "sim", "PATH", take_path, "Use this simulator"},
    {OPTIONS_MACHINE, "rtl", "PATH", take_path,
     "Use a core from rtl-build; --rtl alone is ours"},
    {OPTIONS_SIMULATOR, "stdin", "FILE", take_path,
     "Give this to every run as its input"},
    {OPTIONS_OUTPUT, "ignore-output", "REGEX", take_ignored,
     "Leave matching lines out when comparing output"},
    {OPTIONS_JSON, "json", "FILE", take_path,
     "Write a JSON report; - is standard output"},
    {0, "help", NULL, show_help, "Show this help"},
};

static bool records_one_run(const MachineOption *option) {
  return option->names_file && option->role == FILE_WRITTEN &&
         !g_str_equal(option->name, "wave");
}

// Adds an option unless its name is taken. With no help, it is not listed.
static void add_entry(GArray *entries, const char *name, const char *value,
                      GOptionArgFunc take, const char *help) {
  for (guint i = 0; i < entries->len; i++)
    if (g_str_equal(g_array_index(entries, GOptionEntry, i).long_name, name))
      return;
  GOptionEntry entry = {.long_name = name,
                        .flags = value ? G_OPTION_FLAG_FILENAME
                                       : G_OPTION_FLAG_NO_ARG,
                        .arg = G_OPTION_ARG_CALLBACK,
                        .arg_data = take,
                        .description = help,
                        .arg_description = value};
  entry.flags |= help ? 0 : G_OPTION_FLAG_HIDDEN;
  g_array_append_val(entries, entry);
}

static GArray *list_entries(const Usage *usage) {
  GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
  for (const GOptionEntry *own = usage->entries; own && own->long_name; own++)
    g_array_append_vals(entries, own, 1);
  for (size_t i = 0; i < G_N_ELEMENTS(shared_options); i++)
    if (!shared_options[i].group || shared_options[i].group & usage->groups)
      add_entry(entries, shared_options[i].name, shared_options[i].value,
                shared_options[i].take, shared_options[i].help);
  MachineOption option;
  for (size_t i = 0;
       usage->groups & OPTIONS_SIMULATOR && machine_option(i, &option); i++)
    add_entry(entries, option.name, option.value, options_forward,
              usage->groups & OPTIONS_OUTPUT && records_one_run(&option)
                  ? NULL
                  : option.help);
  return entries;
}

// How many words, from `word` on, make one of our options; 0 if it is none.
static unsigned own_length(const GArray *entries, const char *word) {
  size_t length = strcspn(word, "=");
  for (guint i = 0; g_str_has_prefix(word, "--") && i < entries->len; i++) {
    const GOptionEntry *entry = &g_array_index(entries, GOptionEntry, i);
    if (length != 2 + strlen(entry->long_name) ||
        !g_str_has_prefix(word + 2, entry->long_name))
      continue;
    bool flag =
        entry->arg == G_OPTION_ARG_NONE || entry->flags & G_OPTION_FLAG_NO_ARG;
    return flag || word[length] ? 1 : 2;
  }
  return 0;
}

// Gives the words for GOption, and sets the compiler's and the program's aside.
static char **sort_words(Parser *parser, const GArray *entries, char **argv) {
  Options *options = parser->options;
  Strings *ours = strings_new();
  g_autofree char *our_core = our_core_path();
  unsigned groups = parser->usage->groups;
  strings_add(ours, *argv++);
  while (*argv) {
    unsigned length = own_length(entries, *argv);
    if (g_str_equal(*argv, "--") && groups & OPTIONS_SIMULATOR) {
      strings_add_vector(options->program_arguments,
                         (const char *const *)argv + 1);
      break;
    }
    if (g_str_equal(*argv, "--rtl") && groups & OPTIONS_MACHINE) {
      // GOption would take the next word for its value.
      strings_add_format(ours, "--rtl=%s", our_core);
      argv++;
      continue;
    }
    if (g_str_equal(*argv, "-h")) {
      strings_add(ours, "--help");
      argv++;
      continue;
    }
    bool compilers = !length && groups & OPTIONS_BUILD;
    length = MAX(compilers ? option_length(argv) : length, 1);
    for (; length && *argv; length--)
      strings_add(compilers ? options->arguments : ours, *argv++);
  }
  return (char **)g_ptr_array_free(ours, FALSE);
}

static bool parse_known(Parser *parser, char **argv, GError **error) {
  const Usage *usage = parser->usage;
  g_autofree char *name = g_strconcat("riscvi ", argv[0], NULL);
  g_set_prgname(name);
  g_autoptr(GOptionContext) context = g_option_context_new(usage->operands);
  parser->context = context;
  g_option_context_set_summary(context, usage->summary);
  // GOption's own help would answer to the h of -march.
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_set_ignore_unknown_options(
      context, (usage->groups & OPTIONS_OTHERS) != 0);
  g_autoptr(GArray) entries = list_entries(usage);
  GOptionGroup *group = g_option_group_new("riscvi", "", "", parser, NULL);
  g_option_group_add_entries(group, &g_array_index(entries, GOptionEntry, 0));
  g_option_context_set_main_group(context, group);
  g_auto(GStrv) rest = sort_words(parser, entries, argv);
  if (!g_option_context_parse_strv(context, &rest, error))
    return false;
  strings_add_vector(parser->options->arguments, (const char *const *)rest + 1);
  return true;
}

// A layer's program may be named by a path, or be on PATH.
static bool find_layer(Options *options, const char *option, const char **path,
                       GError **error) {
  if (!*path)
    return true;
  g_autofree char *found = g_file_test(*path, G_FILE_TEST_EXISTS)
                               ? g_canonicalize_filename(*path, NULL)
                               : g_find_program_in_path(*path);
  if (!found || !g_file_test(found, G_FILE_TEST_IS_REGULAR) ||
      access(found, X_OK) != 0)
    return FAIL(error, "%s: there is no program at %s", option, *path);
  *path = options_keep(options, found);
  return true;
}

static void add_named_files(Options *options, const Usage *usage) {
  files_add(options->files, options->machine.sim, FILE_READ);
  files_add(options->files, options->machine.rtl, FILE_READ);
  files_add(options->files, options->machine.input, FILE_READ);
  files_add(options->files, usage->input ? *usage->input : NULL, FILE_READ);
  files_add(options->files, options->json, FILE_WRITTEN);
  files_add(options->files, usage->output ? *usage->output : NULL,
            FILE_WRITTEN);
}

// Any word for another program may name an input. They do not stay among the
// files, since the command may learn that one is an output.
static bool check_with_operands(Options *options, GError **error) {
  guint named = options->files->len;
  for (char **word = strings_vector(options->arguments); *word; word++)
    if (g_file_test(*word, G_FILE_TEST_EXISTS))
      files_add(options->files, *word, FILE_READ);
  bool allowed = files_check(options->files, error);
  g_array_set_size(options->files, named);
  return allowed;
}

static bool load_extensions(Options *options, const char *given_insns,
                            GError **error) {
  if (!extensions_load(options->extensions, error))
    return false;
  g_autoptr(Strings) sources = extension_sources(loaded_catalog());
  files_add_all(options->files, sources, FILE_READ);
  for (char **path = strings_vector(loaded_paths()); *path; path++) {
    g_autoptr(Strings) verilog = list_files(*path, "s?vh?");
    files_add_all(options->files, verilog, FILE_READ);
  }
  if (!given_insns)
    return true;
  g_autofree char *insns = insns_normalize(given_insns, error);
  if (insns)
    options->build.insns = options->machine.insns =
        options_keep(options, insns);
  return insns != NULL;
}

bool options_read(Options *options, const Usage *usage, char **argv,
                  GError **error) {
  *options = (Options){.llvm = g_getenv("RISCVI_LLVM"),
                       .machine.sim = g_getenv("RISCVI_SIM"),
                       .arguments = strings_new(),
                       .inputs = strings_new(),
                       .files = files_new(),
                       .extensions = strings_new(),
                       .embeds = strings_new(),
                       .machine_options = strings_new(),
                       .program_arguments = strings_new(),
                       .text = g_string_chunk_new(256)};
  options->build.toolchain = &options->toolchain;
  options->build.embeds = options->embeds;
  options->machine.options = options->machine_options;
  options->machine.arguments = options->program_arguments;

  g_autoptr(GString) ignored = g_string_new(NULL);
  Parser parser = {.options = options, .usage = usage, .ignored = ignored};
  if (!parse_known(&parser, argv, error) ||
      !find_layer(options, "--sim", &options->machine.sim, error) ||
      !find_layer(options, "--rtl", &options->machine.rtl, error) ||
      !toolchain_open(&options->toolchain, options->llvm, error))
    return false;
  const char *input = options->machine.input;
  if (input && access(input, R_OK) != 0)
    return FAIL(error, "--stdin %s: %s", input, g_strerror(errno));
  if (!parser.mode_given && options->build.compiler == COMPILER_GCC)
    options->build.mode = MODE_WRAPPER;
  add_named_files(options, usage);
  if ((usage->groups & OPTIONS_BUILD && !sources_gather(options, error)) ||
      !load_extensions(options, parser.insns, error) ||
      (our_core_is(options->machine.rtl) &&
       !our_core_carries(options->machine.insns, error)))
    return false;
  if (usage->groups & OPTIONS_LLVM && options->build.mode == MODE_LLVM &&
      !llvm_extensions_load(&options->toolchain, error))
    return false;
  if (usage->groups & OPTIONS_BUILD)
    return sources_read(options, usage, error) &&
           files_check(options->files, error);
  return check_with_operands(options, error);
}

void options_clear(Options *options) {
  toolchain_clear(&options->toolchain);
  g_clear_pointer(&options->ignored_output, g_regex_unref);
  g_clear_pointer(&options->arguments, g_ptr_array_unref);
  g_clear_pointer(&options->inputs, g_ptr_array_unref);
  g_clear_pointer(&options->files, g_array_unref);
  g_clear_pointer(&options->extensions, g_ptr_array_unref);
  g_clear_pointer(&options->embeds, g_ptr_array_unref);
  g_clear_pointer(&options->machine_options, g_ptr_array_unref);
  g_clear_pointer(&options->program_arguments, g_ptr_array_unref);
  g_clear_pointer(&options->text, g_string_chunk_free);
}

bool options_json_to_stdout(const Options *options) {
  return g_strcmp0(options->json, "-") == 0;
}

// A pipe gives its text to one reader only, so that is kept in a file.
static bool make_input_repeatable(Options *options, GError **error) {
  const char *input = options->machine.input;
  g_autofree char *path = realpath(input ? input : "/dev/stdin", NULL);
  if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    options->machine.input = options_keep(options, path);
    return true;
  }
  options->machine.shares_input = !input;
  if (!input)
    return true;
  g_autofree char *bytes = NULL;
  gsize size = 0;
  g_autofree char *copy =
      g_file_get_contents(input, &bytes, &size, error)
          ? scratch_write_bytes("input", bytes, (gssize)size, error)
          : NULL;
  if (copy)
    options->machine.input = options_keep(options, copy);
  return copy != NULL;
}

// Runs that go side by side would write over each other.
static bool refuse_logs(const Strings *given, GError **error) {
  MachineOption option;
  for (size_t i = 0; machine_option(i, &option); i++) {
    g_autofree char *name = g_strconcat("--", option.name, NULL);
    if (records_one_run(&option) && strings_contain(given, name))
      return FAIL(error,
                  "%s records one run, and %s makes several: use riscvi run",
                  name, g_get_prgname());
  }
  return true;
}

bool options_isolate_runs(Options *options, GError **error) {
  Strings *given = options->machine_options;
  if (strings_contain(given, "--dir") &&
      !strings_contain(given, "--discard-writes"))
    strings_add(given, "--discard-writes");
  return refuse_logs(given, error) && make_input_repeatable(options, error);
}

bool options_require_program(const Options *options, GError **error) {
  if (options->image)
    return FAIL(error,
                "%s is not a source: this command builds the program "
                "itself, in several ways",
                options->image);
  const Intent *intent = build_intent(&options->build, error);
  if (!intent)
    return false;
  if (intent->link == LINK_PROGRAM)
    return true;
  if (!options->inputs->len)
    return FAIL(error, "no input: name sources or an application's folder");
  return FAIL(error, "-c, -S, -E and -r leave nothing to run: use riscvi cc");
}
