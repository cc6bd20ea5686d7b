// Verilator's preprocessor reads the sources, so that files, macros and include
// paths mean what they do to rtl-build. Yosys gets one text.
//
// A proof must hold whatever an x or an unset flip-flop turns out to be. So
// each becomes an input of the circuit, and no pass runs that would choose a
// value.

#include "utils/prove/cores/netlist.h"

#include "utils/lib/cache.h"
#include "utils/lib/paths.h"
#include "utils/lib/verilator_options.h"
#include "utils/lib/yosys.h"

// A memory of 32 words stays whole, for btor.c. As in the harness, an input
// that is left unconnected is 0. BTOR has one clock, and Yosys would write any
// other as that one.
#define ELABORATION                                                            \
  "read_verilog -sv -defer -noblackbox source\n"                               \
  "hierarchy -check -top %s%s\n"                                               \
  "rename -top riscvi_design\n"                                                \
  "proc -noopt; chformal -remove; delete t:$print\n"                           \
  "opt_expr -keepdc; opt_clean; memory_collect\n"                              \
  "memory_map t:$mem_v2 r:SIZE=32 r:ABITS=5 %%i r:OFFSET=0 %%i %%d\n"          \
  "setundef -undriven -anyseq\n"                                               \
  "flatten; delete t:$scopeinfo; hierarchy -top riscvi_design\n"               \
  "setundef -undriven -zero; opt_expr -keepdc; opt_clean\n"                    \
  "write_rtlil product\n"                                                      \
  "memory_map; select -assert-none t:$*latch*\n"                               \
  "async2sync; dffunmap; opt_clean\n"                                          \
  "select -assert-none t:$dff r:CLK_POLARITY<1 %%i\n"                          \
  "select -assert-none t:$dff %%x:+[CLK] t:$dff %%d w:clock %%a %%d\n"

// BTOR has no loop through a word, so the cells on one are split into bits.
#define LOWERING                                                               \
  "read_rtlil netlist; read_verilog -sv -formal source\n"                      \
  "hierarchy -check -top riscvi_monitor\n"                                     \
  "proc -noopt -norom; flatten; delete t:$scopeinfo; opt_clean\n"              \
  "opt_merge -keepdc; opt_muxtree; opt_clean\n"                                \
  "memory_collect; memory_map t:$mem_v2 c:*core.* %d\n"                        \
  "async2sync; dffunmap\n"                                                     \
  "scc -select; simplemap; select -clear\n"                                    \
  "setundef -undriven -anyseq; write_btor product\n"

// One run of Yosys. Its script knows the files by these names.
typedef struct {
  const char *script, *source;
  const char *netlist; // a path in the cache, or NULL
  unsigned seconds;
} Run;

static bool fill(const char *entry G_GNUC_UNUSED, const char *product,
                 void *data, GError **error) {
  const Run *run = data;
  g_autofree char *folder = scratch_path("yosys");
  g_autofree char *source = scratch_write("source.sv", run->source, error);
  Launch launch = {.folder = folder, .cpu_seconds = run->seconds};
  return source && make_folder(folder, error) &&
         make_link(folder, "source", source, error) &&
         make_link(folder, "product", product, error) &&
         (!run->netlist || make_link(folder, "netlist", run->netlist, error)) &&
         yosys_run(run->script, NULL, &launch, error);
}

// A cached netlist's path stands for its text.
static char *run_cached(const char *name, Run run, GError **error) {
  g_autoptr(GString) key = g_string_new(run.netlist);
  g_string_append_printf(key, "\n%s%s", run.script, run.source);
  if (strstr(run.source, "$readmem")) { // of files that only Yosys knows
    g_autofree char *unique = g_uuid_string_random();
    g_string_append(key, unique);
  }
  g_autofree char *yosys = g_find_program_in_path("yosys");
  if (yosys)
    cache_key_add_stamp(key, yosys);
  return cache_get(name, key->str, fill, &run, error);
}

// The core

static char *choose_parameters(const Strings *arguments, GError **error) {
  g_autoptr(Strings) words = verilator_words(arguments, error);
  if (!words)
    return NULL;
  g_autoptr(GString) options = g_string_new(NULL);
  for (char **word = strings_vector(words); *word; word++) {
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(?:-G|--?pvalue\\+)(\\w+)=(?:0[xX](\\w+)|([\\w']+|\"[\\w./-]*\"))\\z",
        *word, G_REGEX_RAW, 0);
    if (g_strv_length(parts) > 2)
      g_string_append_printf(options, " -chparam %s %s%s", parts[1],
                             *parts[2] ? "32'h" : "",
                             *parts[2] ? parts[2] : parts[3]);
    else if (matches("^(-G|--?pvalue\\+)", *word) &&
             !FAIL(error, "Yosys cannot be given %s", *word))
      return NULL;
  }
  return g_string_free(g_steal_pointer(&options), FALSE);
}

// Yosys takes no space in a `line directive's path.
static gboolean mend_path(const GMatchInfo *match, GString *text,
                          void *unused G_GNUC_UNUSED) {
  g_autofree char *path = g_match_info_fetch(match, 0);
  g_string_append(text, g_strdelimit(path, " \t", '_'));
  return FALSE;
}

// What only a simulator should see is left out, as in synthesis.
static char *preprocess(const CoreDesign *design, const Strings *modules,
                        GError **error) {
  g_autoptr(Strings) arguments = strings_new();
  strings_add(arguments, "-UVERILATOR", "-DSYNTHESIS", "-DYOSYS");
  strings_add_all(arguments, design->arguments);
  strings_add_all(arguments, modules);
  CoreDesign whole = *design;
  whole.arguments = arguments;
  g_autofree char *text = verilate_preprocess(&whole, error);
  g_autoptr(GRegex) paths = g_regex_new(
      "^`line \\d+ \\K\".*\"", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  return text ? g_regex_replace_eval(paths, text, -1, 0, 0, mend_path, NULL,
                                     error)
              : NULL;
}

static void explain_assertion(GError **error) {
  static const struct {
    const char *pattern, *cause;
  } causes[] = {
      {"not empty: .*latch", "it has a latch"},
      {"not empty: .*POLARITY", "it has a flip-flop on the falling edge"},
      {"not empty: .*CLK", "it has a gated clock, or a second one"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(causes); i++)
    if (matches(causes[i].pattern, (*error)->message)) {
      g_clear_error(error);
      (void)FAIL(error, "%s, which a proof cannot model", causes[i].cause);
      return;
    }
}

// The preprocessor does not look for modules, but finds a file by a module's
// name in the folders of -y and -I. So each that Yosys misses is asked for.
static char *elaborate(const CoreDesign *design, const char *script,
                       unsigned seconds, GError **error) {
  g_autoptr(Strings) modules = strings_new();
  for (;;) {
    g_autofree char *source = preprocess(design, modules, error);
    if (!source)
      return NULL;
    g_autoptr(GError) cause = NULL;
    char *path =
        run_cached("netlist", (Run){script, source, NULL, seconds}, &cause);
    if (path)
      return path;
    guint known = modules->len;
    strings_add_matches(modules,
                        "Module `\\\\?(\\w+)' (?:referenced|not found)",
                        cause->message);
    if (modules->len == known) {
      explain_assertion(&cause);
      g_propagate_error(error, g_steal_pointer(&cause));
      return NULL;
    }
  }
}

// Each is declared as in "  wire width 4 output 9 \data_wmask".
static bool read_ports(const char *netlist, GArray *ports, GError **error) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(netlist, &text, NULL, error))
    return false;
  g_autoptr(GRegex) pattern = g_regex_new(
      "^  wire (?:width (\\d+) )?.*?(input|output) \\d+ .*?\\\\(\\S+)$",
      G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    Port port = {.is_input = *parts[2] == 'i',
                 .bits = *parts[1] ? strtoul(parts[1], NULL, 10) : 1};
    g_strlcpy(port.name, parts[3], sizeof port.name);
    g_array_append_val(ports, port);
  }
  return true;
}

char *netlist_elaborate(const CoreDesign *design, unsigned seconds,
                        GArray *ports, GError **error) {
  g_autofree char *parameters = choose_parameters(design->arguments, error);
  if (!parameters)
    return NULL;
  g_autofree char *script =
      g_strdup_printf(ELABORATION, design->top, parameters);
  g_autofree char *path = elaborate(design, script, seconds, error);
  return path && read_ports(path, ports, error) ? g_steal_pointer(&path) : NULL;
}

char *netlist_with_monitor(const char *netlist, const Monitor *monitor,
                           unsigned seconds, GError **error) {
  g_autofree char *source = monitor_text(monitor, error);
  return source ? run_cached("circuit",
                             (Run){LOWERING, source, netlist, seconds}, error)
                : NULL;
}
