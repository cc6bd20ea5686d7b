// riscvi suggest: the custom instructions that would pay most for programs.

#include "utils/suggest/suggest.h"
#include "utils/lib/extensions.h"
#include "utils/lib/template.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/options.h"

enum {
  DEFAULT_COUNT = 8,
  DEFAULT_ROUNDS = 12,
  DEFAULT_DEPTH = 40,
  MOST = 1000
};

// It parts the programs, so it is read before any other option.
#define NEXT_PROGRAM "--for"

typedef struct {
  char *out, *html, *memory;
  int count, sources, results, depth, rounds;
  gboolean no_cycles, no_area;
} Settings;

static void settings_clear(Settings *settings) {
  g_free(settings->out);
  g_free(settings->html);
  g_free(settings->memory);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_clear)

static bool read_options(Options *options, Settings *own, char **argv,
                         GError **error) {
  g_autofree char *next = NULL;
  const GOptionEntry entries[] = {
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &own->out,
       "Write the extension there, and name it after the folder", "DIR"},
      {"count", 0, 0, G_OPTION_ARG_INT, &own->count,
       "Propose up to this many instructions (8)", "N"},
      {"for", 0, 0, G_OPTION_ARG_FILENAME, &next,
       "Start one of several programs; what precedes the first is shared",
       "FILES"},
      {"sources", 0, 0, G_OPTION_ARG_INT, &own->sources,
       "Read up to this many registers (3)", "N"},
      {"results", 0, 0, G_OPTION_ARG_INT, &own->results,
       "Write up to this many (1); 2 lets a load step its pointer", "N"},
      {"memory", 0, 0, G_OPTION_ARG_STRING, &own->memory,
       "none, simple (the default), or compound to compute with a load", "USE"},
      {"depth", 0, 0, G_OPTION_ARG_INT, &own->depth,
       "Allow this estimate of logic depth (40; an addition is 14)", "N"},
      {"rounds", 0, 0, G_OPTION_ARG_INT, &own->rounds,
       "Build and try about this many sets (12)", "N"},
      {"no-cycles", 0, 0, G_OPTION_ARG_NONE, &own->no_cycles,
       "Do not run the core", NULL},
      {"no-area", 0, 0, G_OPTION_ARG_NONE, &own->no_area, "Do not run Yosys",
       NULL},
      {"html", 0, 0, G_OPTION_ARG_FILENAME, &own->html,
       "Write a page with gain plotted against area", "FILE"},
      G_OPTION_ENTRY_NULL};
  const Usage usage = {.operands = "FILES --out DIR [-- ARGS]",
                       .summary = "Profiles a program, finds the custom "
                                  "instructions that would save most,\n"
                                  "measures them, and writes them as an "
                                  "extension. The baseline is the\n"
                                  "program as riscvi run builds it: --mode "
                                  "base starts from plain RV32.",
                       .groups = OPTIONS_PROGRAM | OPTIONS_OUTPUT,
                       .entries = entries,
                       .output = &own->html};
  if (!options_read(options, &usage, argv, error) ||
      !options_require_program(options, error) ||
      !options_isolate_runs(options, error))
    return false;
  if (options->build.mode == MODE_WRAPPER ||
      options->build.compiler == COMPILER_GCC)
    return FAIL(error, "only clang selects new instructions, so suggest takes "
                       "neither --mode wrapper nor --compiler gcc");
  return toolchain_require_extension(&options->toolchain, error);
}

// Gives each program's words, after those that they share.
static GPtrArray *split_programs(char **argv, guint *shared) {
  GPtrArray *lists =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autoptr(Strings) common = strings_new();
  Strings *list = common;
  for (bool parts = true; *argv; argv++) {
    parts &= list != common || !g_str_equal(*argv, "--");
    bool has_file = g_str_has_prefix(*argv, NEXT_PROGRAM "=");
    if (!parts || !(has_file || g_str_equal(*argv, NEXT_PROGRAM))) {
      strings_add(list, *argv);
      continue;
    }
    g_ptr_array_add(lists, list = strings_new());
    strings_add_all(list, common);
    strings_add(list, has_file ? strchr(*argv, '=') + 1 : NULL);
  }
  *shared = common->len;
  if (!lists->len)
    g_ptr_array_add(lists, g_steal_pointer(&common));
  return lists;
}

// One of several is named after the first file of its own.
static const char *name_program(Options *options, const Strings *words,
                                guint shared) {
  for (guint i = shared; i < words->len; i++)
    if (strings_contain(options->inputs, strings_at(words, i))) {
      g_autofree char *name = g_path_get_basename(strings_at(words, i));
      return options_keep(options, name);
    }
  return options->machine.program;
}

static bool read_number(const char *option, int value, int most,
                        unsigned *number, GError **error) {
  *number = value;
  return (value >= 1 && value <= most) ||
         FAIL(error, "--%s %d: expected 1 to %d", option, value, most);
}

static bool read_settings(const Settings *own, Request *request,
                          GError **error) {
  Limits *limits = &request->limits;
  request->counts_cycles = !own->no_cycles;
  request->counts_cells = !own->no_area;
  return read_number("count", own->count, MAX_CUSTOMS, &request->count,
                     error) &&
         read_number("rounds", own->rounds, MOST, &request->rounds, error) &&
         read_number("sources", own->sources, MAX_SOURCES, &limits->sources,
                     error) &&
         read_number("results", own->results, 2, &limits->results, error) &&
         read_number("depth", own->depth, MOST, &limits->depth, error) &&
         options_choose("--memory", own->memory ? own->memory : "simple",
                        STRINGS("none", "simple", "compound"),
                        (int *)&limits->memory, error);
}

static bool check_baselines(const Request *request, GError **error) {
  g_autofree char *first = build_isa(&request->programs->contest.build);
  for (size_t i = 1; i < request->program_count; i++) {
    g_autofree char *other = build_isa(&request->programs[i].contest.build);
    if (!g_str_equal(first, other))
      return FAIL(error,
                  "the programs need one baseline, and have %s and %s: put "
                  "-march and --mode before the first " NEXT_PROGRAM,
                  first, other);
  }
  return true;
}

static char *name_extension(const char *folder, GError **error) {
  if (!folder) {
    (void)FAIL(error, "name a folder for the extension with --out");
    return NULL;
  }
  g_autofree char *name = template_name(folder, error);
  if (name && isa_find_extension(loaded_catalog(), name)) {
    (void)FAIL(error, "--out %s: %s is loaded already, so choose another name",
               folder, name);
    return NULL;
  }
  return name && folder_check(folder, error) ? g_steal_pointer(&name) : NULL;
}

static bool report(const Suggestion *suggestion, const Options *options,
                   const Settings *own, GError **error) {
  bool writes = suggestion->extension.count > 0;
  if (writes && !folder_write(own->out, suggestion, &options->toolchain, error))
    return false;
  if (!options_json_to_stdout(options)) {
    suggestion_print(suggestion, stdout);
    if (writes)
      printf(suggestion->failure
                 ? "The set that failed is in %s, for riscvi bisect --ext.\n"
                 : "The extension is in %s.\n",
             own->out);
  }
  g_autoptr(json_t) json = suggestion_to_json(suggestion);
  return (!options->json || json_write(json, options->json, error)) &&
         (!own->html || suggestion_write_page(suggestion, own->html, error));
}

int suggest_main(char **argv, GError **error) {
  guint shared = 0;
  g_autoptr(GPtrArray) lists = split_programs(argv, &shared);
  g_auto(Settings) own = {.count = DEFAULT_COUNT,
                          .sources = MAX_SOURCES,
                          .results = 1,
                          .depth = DEFAULT_DEPTH,
                          .rounds = DEFAULT_ROUNDS};
  g_autoptr(GArray) all = g_array_new(FALSE, TRUE, sizeof(Options));
  g_array_set_clear_func(all, (GDestroyNotify)options_clear);
  g_array_set_size(all, lists->len);
  g_autofree Workload *programs = g_new0(Workload, lists->len);
  Options *options = NULL;
  for (guint i = 0; i < lists->len; i++) {
    options = &g_array_index(all, Options, i);
    if (!read_options(options, &own, strings_vector(lists->pdata[i]), error))
      return STATUS_ERROR;
    programs[i] = (Workload){name_program(options, lists->pdata[i], shared),
                             {options->build, options->machine,
                              .ignored_output = options->ignored_output}};
  }
  g_autofree char *name = name_extension(own.out, error);
  Request request = {programs, lists->len, name, .progress = stderr};
  g_auto(Suggestion) suggestion = {0};
  if (!name || !read_settings(&own, &request, error) ||
      !check_baselines(&request, error) ||
      !suggest(&request, &suggestion, error) ||
      !report(&suggestion, options, &own, error))
    return STATUS_ERROR;
  return suggestion.failure ? STATUS_FAILED : STATUS_PASSED;
}
