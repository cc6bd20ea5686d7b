// The edits of the tutorial, each timed from saving it to its test's result, in
// a scratch copy of the checkout. The yardstick is the plain way to rebuild the
// target: every table, and every file on its own at -O2.

#include "utils/bench/bench.h"

#include "utils/lib/parallel.h"
#include "utils/lib/paths.h"
#include "utils/lib/process.h"

#define IN(folder, ...) STRINGS("env", "-C", folder, __VA_ARGS__)

typedef struct {
  json_t *figures;
  char *root; // of the copy
  double plain_wall;
} Loop;

static void add_cost(Cost *total, Cost part) {
  total->wall += part.wall;
  total->cpu += part.cpu;
}

static bool run(const char *const *argv, int status, Cost *total,
                GError **error) {
  Cost cost = {0};
  bool ran = measure(argv, status, &cost, NULL, error);
  if (total)
    add_cost(total, cost);
  return ran;
}

// What git tracks or would, as it is on disk.
static bool copy_checkout(const Loop *loop, GError **error) {
  g_autofree char *checkout = checkout_file(".");
  g_autofree char *list = scratch_path("files");
  g_autofree char *archive = scratch_path("checkout.tar");
  g_autoptr(Strings) git = strings_new();
  strings_add(git, "git", "-C", checkout, "ls-files", "-z", "--cached",
              "--others", "--exclude-standard");
  g_autofree char *unused =
      process_output(git, &(Launch){.output_path = list}, error);
  return unused && make_folder(loop->root, error) &&
         run(STRINGS("tar", "-C", checkout, "-cf", archive, "--null",
                     "--ignore-failed-read", "-T", list),
             0, NULL, error) &&
         run(STRINGS("tar", "-C", loop->root, "-xf", archive), 0, NULL, error);
}

// The plain rebuild

typedef struct {
  const char *root;
  Strings *sources;
} PlainBuild;

static bool compile_plainly(size_t index, void *data, GError **error) {
  const PlainBuild *build = data;
  g_autofree char *object = scratch_path("plain.o");
  g_autoptr(Strings) argv = strings_new();
  strings_add_format(argv, "%s/bin/clang++", RISCVI_STOCK_LLVM);
  strings_add_format(argv, "-isystem%s/include", RISCVI_STOCK_LLVM);
  strings_add(argv, "-std=c++17", "-O2", "-w", "-fPIC", "-fno-exceptions",
              "-DNDEBUG", "-Ilib/Target/RISCV", "-Ibuild/lib/Target/tables",
              "-Ibuild/llvm-project/source/llvm/lib/Target/RISCV",
              "-Ibuild/llvm-project/source/llvm/lib", "-c",
              strings_at(build->sources, index), "-o", object);
  g_autofree char *output =
      process_output(argv, &(Launch){.folder = build->root}, error);
  remove(object);
  return output != NULL;
}

static Cost clocks(void) {
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (Cost){.wall = (double)g_get_monotonic_time() / G_USEC_PER_SEC,
                .cpu = cpu_seconds(&usage)};
}

static bool compile_all_plainly(const Loop *loop, Cost *total, GError **error) {
  Cost unused;
  g_autofree char *found = NULL;
  if (!measure(IN(loop->root, "find", "lib/Target/RISCV",
                  "build/llvm-project/source/llvm/lib", "-path", "*RISCV*.cpp"),
               0, &unused, &found, error))
    return false;
  g_auto(GStrv) lines = g_strsplit(g_strchomp(found), "\n", -1);
  g_autoptr(Strings) sources = strings_new();
  strings_add_vector(sources, (const char *const *)lines);
  Cost before = clocks();
  bool compiled = parallel_for(sources->len, compile_plainly,
                               &(PlainBuild){loop->root, sources}, error);
  Cost after = clocks();
  add_cost(total, (Cost){after.wall - before.wall, after.cpu - before.cpu, 0});
  return compiled;
}

// The steps

static void report(const Loop *loop, const char *key, const char *label,
                   Cost cost, double target) {
  g_autofree char *wall = g_strconcat(key, "_s", NULL);
  g_autofree char *cpu = g_strconcat(key, "_cpu_s", NULL);
  g_autofree char *ratio = g_strconcat(key, "_over_plain", NULL);
  if (target)
    figure_at_most(loop->figures, wall, label, cost.wall, "s", target);
  else
    figure(loop->figures, wall, label, cost.wall, "s");
  figure(loop->figures, cpu, "  CPU time", cost.cpu, "s");
  if (loop->plain_wall)
    figure(loop->figures, ratio, "  over the plain rebuild",
           cost.wall / loop->plain_wall, "");
}

static bool build_from_nothing(Loop *loop, GError **error) {
  const char *root = loop->root;
  Cost tables = {0};
  if (!run(IN(root, "cmake", "-B", "build", "-G", "Ninja"), 0, NULL, error))
    return false;
  // LLVM's source has come from the user's cache. That may also hold the tables
  // and objects of these very edits, so the builds get an empty one.
  g_autofree char *cache = scratch_path("cache");
  g_setenv("XDG_CACHE_HOME", cache, TRUE);
  g_setenv("CCACHE_DIR", cache, TRUE);
  if (!run(IN(root, "utils/dev", "build", "llvm-tables"), 0, &tables, error))
    return false;
  Cost plain = tables, ours = tables;
  if (!compile_all_plainly(loop, &plain, error))
    return false;
  report(loop, "plain", "the plain rebuild of the target", plain, 0);
  loop->plain_wall = plain.wall;
  if (!run(IN(root, "utils/dev", "build", "llvm"), 0, &ours, error))
    return false;
  report(loop, "cold", "our build of it, with nothing cached", ours, 0);
  return run(IN(root, "utils/dev", "build"), 0, NULL, error);
}

static bool apply(const Loop *loop, const char *patch, GError **error) {
  g_autofree char *path = g_build_filename("docs/tutorial", patch, NULL);
  return run(IN(loop->root, "patch", "-p1", "-i", path), 0, NULL, error);
}

static bool add_row(const Loop *loop, GError **error) {
  const char *root = loop->root;
  Cost cost = {0};
  if (!apply(loop, "row.patch", error) ||
      !run(IN(root, "utils/dev", "build"), 0, &cost, error) ||
      !run(IN(root, "build/bin/riscvi", "run", "--mode", "wrapper",
              "docs/tutorial/wrapper.c"),
           0, &cost, error))
    return false;
  report(loop, "row", "a new row, until its wrapper has run", cost, 10);
  return true;
}

// `riscvi lit` first rebuilds what has changed.
static bool patch_llvm(const Loop *loop, const char *patch, int lit_status,
                       Cost *cost, GError **error) {
  *cost = (Cost){0};
  return apply(loop, patch, error) && run(IN(loop->root, "build/bin/riscvi",
                                             "lit", "docs/tutorial/lbuxs.ll"),
                                          lit_status, cost, error);
}

static bool edit_llvm(const Loop *loop, GError **error) {
  Cost cost;
  if (!patch_llvm(loop, "llvm.patch", 0, &cost, error))
    return false;
  report(loop, "instruction", "a new instruction in LLVM, until lit passes",
         cost, 120);
  if (!patch_llvm(loop, "mistake.patch", 1, &cost, error))
    return false;
  report(loop, "pattern", "a changed pattern, until lit fails", cost, 60);
  return true;
}

bool bench_rebuild(json_t *figures, GError **error) {
  g_autofree char *root = scratch_path("checkout");
  g_unsetenv("RISCVI_BUILD");
  g_unsetenv("RISCVI_LLVM");
  g_unsetenv("RISCVI_NO_REBUILD");
  Loop loop = {.figures = figures, .root = root};
  return copy_checkout(&loop, error) && build_from_nothing(&loop, error) &&
         add_row(&loop, error) && edit_llvm(&loop, error);
}
