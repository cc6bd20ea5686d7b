// Shrinks a module with llvm-reduce. Each trial builds and runs the program, so
// there is time for some hundreds, and the big cuts are made first: the program
// halts as soon as it has a wrong value, and then loses whole functions. After
// each cut the optimiser folds what is left around the guilty function.

#include "utils/bisect/reduce.h"

#include "utils/bisect/lit.h"
#include "utils/lib/paths.h"
#include "utils/lib/toolchain.h"

enum { MAX_EARLY_HALTS = 12 };

typedef struct {
  Symptom symptom;
  Toolchain stock;
  const char *function; // that is compiled wrongly, or else main
  char *module;         // the smallest so far
  gint64 deadline;
} Reduction;

static char *read_text(const char *path) {
  char *text = NULL;
  return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

// Takes the candidate, which is freed, if it still shows the symptom.
static bool adopt(Reduction *reduction, char *candidate) {
  bool shows = candidate && symptom_shows(&reduction->symptom, candidate, NULL);
  g_free(shows ? reduction->module : candidate);
  if (shows)
    reduction->module = candidate;
  return shows;
}

static bool adopt_text(Reduction *reduction, const char *text) {
  return adopt(reduction, scratch_write("edited.ll", text, NULL));
}

static size_t count_lines(const char *path) {
  g_autofree char *text = read_text(path);
  size_t lines = 0;
  for (const char *at = text; (at = strchr(at, '\n')); at++)
    lines++;
  return lines;
}

static bool run_passes(Reduction *reduction, const char *passes) {
  g_autoptr(Strings) argv = toolchain_command(&reduction->stock, "opt", NULL);
  if (!argv)
    return false;
  g_autofree char *candidate = scratch_path("optimised.ll");
  strings_add(argv, "-S", "--strip-debug", "--disable-loop-unrolling", "-o",
              candidate, reduction->module);
  strings_add_format(argv, "-passes=%s,globaldce,strip-dead-prototypes",
                     passes);
  strings_add_format(argv, "-force-attribute=%s:noinline", reduction->function);
  strings_add_format(argv, "-internalize-public-api-list=main,%s",
                     reduction->function);
  g_free(process_output(argv, NULL, NULL));
  return count_lines(candidate) <= count_lines(reduction->module) &&
         adopt(reduction, g_steal_pointer(&candidate));
}

// The stronger the passes, the likelier that they hide the fault.
static void optimise(Reduction *reduction) {
  const char *const *choices =
      STRINGS("internalize,forceattrs,default<Os>",
              "internalize,ipsccp,globalopt,function(simplifycfg,adce)",
              "internalize", "verify");
  while (*choices && !run_passes(reduction, *choices))
    choices++;
}

// Drops comments, metadata and attributes. -march supplies the features.
static void strip_annotations(Reduction *reduction, bool all) {
  g_autofree char *text = read_text(reduction->module);
  g_autoptr(GRegex) annotation = g_regex_new(
      all ? "^(?:[;!]|attributes |source_filename ).*\\n|, ![\\w.]+ !\\d+| "
            "#\\d+(?=[ ,]|$)| +; preds = .*"
          : " \"target-features\"=\"[^\"]*\"",
      G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *bare = g_regex_replace(annotation, text, -1, 0, "", 0, NULL);
  adopt_text(reduction, g_strchomp(bare));
}

// A program that checks its own result hides the wrong value behind a yes or
// no, and once any part is cut, says no in every build. So try halting with
// each value that main compares, or passes to printf, in turn.
static void halt_early(Reduction *reduction) {
  g_autofree char *text = read_text(reduction->module);
  const char *start = strstr(text, " @main(");
  while (start && strncmp(g_strrstr_len(text, start - text, "\n"), "\ndefine",
                          strlen("\ndefine")) != 0)
    start = strstr(start + 1, " @main(");
  const char *end = start ? strstr(start, "\n}\n") : NULL;
  if (!end)
    return;
  g_autoptr(GRegex) check = g_regex_new(
      "^  (?:%\\S+ = )?(?:icmp (?:eq|ne) i32|.*call .*@printf\\(.*? i32 "
      "noundef) (%[\\w.]+)",
      G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match_full(check, text, end - text, (int)(start - text), 0, &match,
                     NULL);
  g_autoptr(Strings) candidates = strings_new();
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    int at = 0;
    g_match_info_fetch_pos(match, 0, &at, NULL);
    g_autofree char *value = g_match_info_fetch(match, 1);
    strings_add_format(
        candidates, "%.*s  call void @halt(i32 %s)\n%s%s", at, text, value,
        text + at,
        strstr(text, " @halt(") ? "" : "declare void @halt(i32) noreturn\n");
  }
  // Results come last, after the comparisons that end loops.
  for (guint i = candidates->len - MIN(candidates->len, MAX_EARLY_HALTS);
       i < candidates->len; i++)
    if (adopt_text(reduction, strings_at(candidates, i)))
      return;
}

static void run_llvm_reduce(Reduction *reduction, const char *passes,
                            unsigned share) {
  gint64 left = reduction->deadline - g_get_monotonic_time();
  Launch launch = {.wall_seconds = MAX(left, 0) / G_USEC_PER_SEC / share};
  g_autoptr(Strings) argv =
      toolchain_command(&reduction->stock, "llvm-reduce", NULL);
  if (!argv || !launch.wall_seconds)
    return;

  const Symptom *symptom = &reduction->symptom;
  g_autoptr(Strings) test = strings_new();
  strings_add(test, "reduce-test");
  strings_add_format(test, "--compiler-seconds=%u", symptom->build.cpu_seconds);
  if (symptom->crash)
    strings_add(test, "--crash");
  if (symptom->runtime)
    strings_add(test, "--runtime");
  if (symptom->compare_output)
    strings_add(test, "--compare-output");
  add_layer_options(test, &symptom->build, &symptom->machine);
  add_program_options(test, &symptom->build, &symptom->machine);

  g_autofree char *self = installed_path("bin/riscvi");
  char *candidate = scratch_path("reduced.ll");
  strings_add(argv, reduction->module, "-o", candidate, "--test", self);
  strings_add_format(argv, "--delta-passes=%s", passes);
  strings_add_format(argv, "-j=%u", g_get_num_processors());
  for (guint i = 0; i < test->len; i++)
    strings_add_format(argv, "--test-arg=%s", strings_at(test, i));
  g_auto(Process) process = {0};
  process_run(argv, &launch, &process, NULL);
  adopt(reduction, candidate);
}

static gboolean define_stub(const GMatchInfo *match, GString *text,
                            void *names) {
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  const char *type = parts[1], *name = parts[2], *parameters = parts[3];
  if (strings_contain(names, name))
    g_string_append_printf(text, "define %s @%s%s {\n  ret %s%s\n}", type, name,
                           parameters, type,
                           g_str_equal(type, "void") ? "" : " zeroinitializer");
  else
    g_string_append(text, parts[0]);
  return FALSE;
}

// Takes a module in which some of `names` have lost their bodies, and makes
// those return 0.
static bool adopt_with_stubs(Reduction *reduction, const char *module,
                             Strings *names) {
  g_autofree char *text = read_text(module);
  g_autoptr(GRegex) declaration = g_regex_new(
      "^declare [^@]*?(\\w+|\\[[^@]*\\]|\\{[^@]*\\}) @([\\w.$]+)(\\(.*\\)).*",
      G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *whole = g_regex_replace_eval(declaration, text, -1, 0, 0,
                                                define_stub, names, NULL);
  return adopt_text(reduction, whole);
}

// One trial, which often does the work of dozens.
static bool keep_only_guilty(Reduction *reduction, Strings *names) {
  g_autoptr(Strings) argv =
      toolchain_command(&reduction->stock, "llvm-extract", NULL);
  if (!argv)
    return false;
  g_autofree char *extract = scratch_path("extract.ll");
  strings_add(argv, "-S", "--func=main", "--func", reduction->function,
              "--rglob=.*", "-o", extract, reduction->module);
  g_autofree char *done = process_output(argv, NULL, NULL);
  return done && adopt_with_stubs(reduction, extract, names);
}

// llvm-reduce leaves a function that has lost its body undefined. So during
// that pass the link has a weak stand-in for each, which returns 0.
static void remove_functions(Reduction *reduction) {
  g_autoptr(Strings) names = defined_functions(reduction->module);
  if (keep_only_guilty(reduction, names))
    return;
  g_autoptr(GString) assembly = g_string_new(NULL);
  for (char **name = strings_vector(names); *name; name++)
    g_string_append_printf(assembly, ".weak %s\n%s: li a0, 0; li a1, 0; ret\n",
                           *name, *name);
  g_autofree char *stubs = scratch_write("stubs.s", assembly->str, NULL);
  g_autoptr(Strings) with_stubs = strings_new();
  strings_add_all(with_stubs, reduction->symptom.build.arguments);
  strings_add(with_stubs, reduction->symptom.crash ? NULL : stubs);

  Reduction linked = *reduction;
  linked.symptom.build.arguments = with_stubs;
  linked.module = g_strdup(reduction->module);
  run_llvm_reduce(&linked, "function-bodies", 2);
  adopt_with_stubs(reduction, linked.module, names);
  g_free(linked.module);
}

static void reduce_bodies(Reduction *reduction) {
  for (size_t before = SIZE_MAX; count_lines(reduction->module) < before;) {
    before = count_lines(reduction->module);
    run_llvm_reduce(
        reduction, "simplify-conditionals-true,simplify-conditionals-false", 3);
    optimise(reduction);
    run_llvm_reduce(reduction, "instructions,operands-zero,basic-blocks", 2);
    optimise(reduction);
  }
}

char *reduce_module(const Symptom *symptom, const char *module,
                    const char *function, unsigned seconds, GError **error) {
  Reduction reduction = {.symptom = *symptom,
                         .function = function ? function : "main",
                         .module = g_strdup(module),
                         .deadline = g_get_monotonic_time() +
                                     seconds * G_TIME_SPAN_SECOND};
  toolchain_open_stock(&reduction.stock);
  run_passes(&reduction, "verify");
  strip_annotations(&reduction, false);
  if (seconds) {
    if (!symptom->crash && !symptom->runtime)
      halt_early(&reduction);
    remove_functions(&reduction);
    optimise(&reduction);
    reduce_bodies(&reduction);
  }
  strip_annotations(&reduction, true);
  char *text = NULL;
  g_file_get_contents(reduction.module, &text, NULL, error);
  g_free(reduction.module);
  toolchain_clear(&reduction.stock);
  return text;
}
