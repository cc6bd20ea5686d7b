// Shrinks a module with llvm-reduce. Each trial builds and runs the program, so
// there is time for some hundreds, and the big cuts are made first: the program
// halts as soon as it has a wrong value, and then loses whole functions.

#include "utils/bisect/culprit.h"

#include "utils/bisect/reproducer.h"
#include "utils/lib/paths.h"
#include "utils/lib/toolchain.h"

enum { MAX_EARLY_HALTS = 12 };

typedef struct {
  Symptom symptom;
  Toolchain stock;
  char *module; // the smallest so far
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

static void tidy(Reduction *reduction) {
  g_autoptr(Strings) argv = toolchain_command(&reduction->stock, "opt", NULL);
  if (!argv)
    return;
  char *candidate = scratch_path("tidied.ll");
  strings_add(argv, "-S", "--strip-debug", "-o", candidate, reduction->module,
              reduction->symptom.crash
                  ? "-passes=globaldce"
                  : "-passes=internalize,globaldce,strip-dead-prototypes",
              "-internalize-public-api-list=main");
  g_free(process_output(argv, NULL, NULL));
  adopt(reduction, candidate);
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
        text + at, strstr(text, " @halt(") ? "" : "declare void @halt(i32)\n");
  }
  // Results come last, after the comparisons that end loops.
  for (guint i = candidates->len - MIN(candidates->len, MAX_EARLY_HALTS);
       i < candidates->len; i++)
    if (adopt(reduction,
              scratch_write("halting.ll", strings_at(candidates, i), NULL)))
      return;
}

static void run_llvm_reduce(Reduction *reduction, const char *passes,
                            unsigned share) {
  gint64 left = reduction->deadline - g_get_monotonic_time();
  Launch launch = {.wall_seconds = MAX(left, 0) / G_USEC_PER_SEC / share};
  g_autoptr(Strings) argv =
      toolchain_command(&reduction->stock, "llvm-reduce", NULL);
  g_autofree char *temporary = scratch_path("reduce");
  if (!argv || !launch.wall_seconds || !make_folder(temporary, NULL))
    return;
  launch.temporary = temporary; // it is killed, and leaves files behind

  const Symptom *symptom = &reduction->symptom;
  g_autoptr(Strings) test = strings_new();
  strings_add(test, "reduce-test");
  if (symptom->crash)
    strings_add(test, "--crash");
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

// Assembly for functions that return 0: one for each function that `original`
// defines, or if `reduced` is given, for each of those that it only declares.
static GString *stubs_for(const char *original, const char *reduced) {
  GString *stubs = g_string_new(NULL);
  g_autoptr(GRegex) definition = g_regex_new(
      "^define [^@]*@([\\w.$]+)\\(", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(definition, original, 0, &match);
       g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *declaration =
        g_strdup_printf("^declare [^@]*@\\Q%s\\E\\(", name);
    if (!reduced || g_regex_match_simple(declaration, reduced,
                                         G_REGEX_MULTILINE | G_REGEX_RAW, 0))
      g_string_append_printf(
          stubs, "%s.weak %s; %s: li a0, 0; li a1, 0; ret%s\n",
          reduced ? "module asm \"" : "", name, name, reduced ? "\"" : "");
  }
  return stubs;
}

// llvm-reduce leaves a function that has lost its body undefined, so for that
// pass the link gets a weak stand-in for every function.
static void remove_functions(Reduction *reduction) {
  g_autofree char *original = read_text(reduction->module);
  g_autofree char *before = g_strdup(reduction->module);
  g_autoptr(GString) all = stubs_for(original, NULL);
  g_autofree char *stubs = scratch_write("stubs.s", all->str, NULL);
  const Strings *arguments = reduction->symptom.build.arguments;
  g_autoptr(Strings) with_stubs = strings_new();
  strings_add_all(with_stubs, arguments);
  strings_add(with_stubs, reduction->symptom.crash ? NULL : stubs);

  reduction->symptom.build.arguments = with_stubs;
  run_llvm_reduce(reduction, "function-bodies", 2);
  reduction->symptom.build.arguments = arguments;
  if (reduction->symptom.crash)
    return;

  g_autofree char *reduced = read_text(reduction->module);
  g_autoptr(GString) whole = stubs_for(original, reduced);
  const char *body = strstr(reduced, "\n\n"); // after the target's lines
  g_string_prepend_len(whole, reduced, body ? body + 1 - reduced : 0);
  g_string_append(whole, body ? body + 1 : "");
  g_free(reduction->module);
  reduction->module = g_steal_pointer(&before);
  adopt(reduction, scratch_write("stubbed.ll", whole->str, NULL));
}

char *reduce_module(const Symptom *symptom, const char *module,
                    unsigned seconds, GError **error) {
  Reduction reduction = {.symptom = *symptom,
                         .module = g_strdup(module),
                         .deadline = g_get_monotonic_time() +
                                     seconds * G_TIME_SPAN_SECOND};
  toolchain_open_stock(&reduction.stock);
  tidy(&reduction);
  if (seconds) {
    if (!symptom->crash)
      halt_early(&reduction);
    remove_functions(&reduction);
    tidy(&reduction);
    run_llvm_reduce(&reduction,
                    "simplify-conditionals-true,simplify-conditionals-false,"
                    "unreachable-basic-blocks,instructions,basic-blocks,"
                    "simplify-cfg,simplify-instructions,metadata",
                    1);
    tidy(&reduction);
  }
  char *text = NULL;
  g_file_get_contents(reduction.module, &text, NULL, error);
  g_free(reduction.module);
  toolchain_clear(&reduction.stock);
  return text;
}
