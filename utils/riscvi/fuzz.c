// riscvi fuzz: random programs through every layer.

#include "utils/fuzz/fuzz.h"
#include "utils/lib/arguments.h"
#include "utils/lib/paths.h"
#include "utils/probe/examples.h"
#include "utils/riscvi/commands.h"
#include "utils/riscvi/options.h"

enum { MAX_SIZE = 10000 };

// The command's own options, as given.
typedef struct {
  char *seeds, *shard, *generators, *out, *write;
  int size, builds, jobs, max_failures, reduce_seconds;
} Choices;

static void choices_clear(Choices *choices) {
  g_free(choices->seeds);
  g_free(choices->shard);
  g_free(choices->generators);
  g_free(choices->out);
  g_free(choices->write);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choices, choices_clear)

// Reads two numbers with a separator, or one that stands for both.
static bool read_pair(const char *text, const char *separator, uint32_t *first,
                      uint32_t *second) {
  g_auto(GStrv) parts = g_strsplit(text, separator, 2);
  guint64 a = 0, b = 0;
  bool valid =
      parts[0] &&
      g_ascii_string_to_unsigned(parts[0], 10, 0, UINT32_MAX, &a, NULL) &&
      g_ascii_string_to_unsigned(parts[parts[1] != NULL], 10, 0, UINT32_MAX, &b,
                                 NULL);
  *first = a;
  *second = b;
  return valid && a <= b;
}

static bool read_seeds(Plan *plan, const Choices *choices, GError **error) {
  const char *seeds = choices->seeds ? choices->seeds : "1..20";
  const char *shard = choices->shard ? choices->shard : "1/1";
  if (!read_pair(seeds, "..", &plan->first_seed, &plan->last_seed))
    return FAIL(error, "--seeds %s: expected N or A..B, with A <= B < 2^32",
                seeds);
  if (!read_pair(shard, "/", &plan->shard, &plan->shards) || !plan->shard ||
      !strchr(shard, '/'))
    return FAIL(error, "--shard %s: expected K/N, with K from 1 to N", shard);
  return plan_seed_count(plan) ||
         FAIL(error, "--shard %s has none of the seeds %s", shard, seeds);
}

static bool read_generators(Plan *plan, const char *list, GError **error) {
  g_autofree char *all = g_strjoinv(",", (char **)generator_names);
  g_auto(GStrv) names = g_strsplit(list ? list : all, ",", -1);
  for (char **name = names; *name; name++) {
    Generator generator = 0;
    while (generator < GENERATOR_COUNT &&
           g_ascii_strcasecmp(g_strstrip(*name), generator_names[generator]))
      generator++;
    if (generator == GENERATOR_COUNT)
      return FAIL(error, "--generators %s: expected some of %s", list, all);
    plan->generators[generator] = true;
  }
  return *names || FAIL(error, "--generators needs some of %s", all);
}

static bool read_number(unsigned *field, const char *option, int value, int low,
                        int high, GError **error) {
  *field = value;
  return (value >= low && value <= high) ||
         FAIL(error, "%s %d: expected %d to %d", option, value, low, high);
}

static bool check_flags(const Options *options, GError **error) {
  if (options->inputs->len)
    return FAIL(error, "%s: fuzz makes its own programs, and takes no files",
                strings_at(options->inputs, 0));
  const char *varied = arguments_find(options->arguments, "^-(O|flto)");
  if (varied)
    return FAIL(error, "%s: fuzz varies -O and -flto itself", varied);
  // A misspelt option would otherwise fail every seed.
  g_autofree char *source = scratch_write("empty.c", "int main() {}\n", error);
  Build build = options->build;
  if (!build.toolchain->extended)
    build.mode = MODE_BASE;
  g_autofree char *elf =
      source ? compile_to_scratch(&build, STRINGS(source), "empty.elf", error)
             : NULL;
  return elf != NULL;
}

static bool make_plan(Plan *plan, const Options *options,
                      const Choices *choices, GError **error) {
  *plan = (Plan){.build = options->build,
                 .machine = options->machine,
                 .out = choices->out ? choices->out : "fuzz-out",
                 .log = options_json_to_stdout(options) ? stderr : stdout};
  return read_seeds(plan, choices, error) &&
         read_generators(plan, choices->generators, error) &&
         read_number(&plan->size, "--size", choices->size, 1, MAX_SIZE,
                     error) &&
         read_number(&plan->builds, "--builds", choices->builds, 1, VARIANTS,
                     error) &&
         read_number(&plan->jobs, "--jobs", choices->jobs, 1, 4096, error) &&
         read_number(&plan->max_failures, "--max-failures",
                     choices->max_failures, 0, INT_MAX, error) &&
         read_number(&plan->reduce_seconds, "--reduce-seconds",
                     choices->reduce_seconds, 0, INT_MAX, error) &&
         check_flags(options, error) && plan_complete(plan, error);
}

static bool write_program(const Plan *plan, Generator generator, uint32_t seed,
                          const char *folder, json_t *written, GError **error) {
  g_auto(Program) program = {0};
  if (!plan_generate(plan, generator, seed, &program, error))
    return false;
  if (!program.text)
    return true;
  g_autofree char *path = own_file_path(folder, program.name, program.text);
  json_array_append_new(written, json_text(path));
  fprintf(plan->log, "%s\n", path);
  return write_own_file(path, program.text, -1, error);
}

static int write_programs(const Plan *plan, const char *folder,
                          const char *json, GError **error) {
  g_autoptr(json_t) report = json_report_new();
  json_t *written = json_array();
  json_object_set_new(report, "written", written);
  if (!make_folder(folder, error))
    return STATUS_ERROR;
  for (uint64_t i = 0; i < plan_seed_count(plan) && !process_interrupted(); i++)
    for (Generator generator = 0; generator < GENERATOR_COUNT; generator++)
      if (plan->generators[generator] &&
          !write_program(plan, generator, plan_seed(plan, i), folder, written,
                         error))
        return STATUS_ERROR;
  if (json && !json_write(report, json, error))
    return STATUS_ERROR;
  return process_interrupted() ? STATUS_INTERRUPTED : STATUS_PASSED;
}

int fuzz_main(char **argv, GError **error) {
  g_auto(Choices) choices = {.size = 100,
                             .builds = 4,
                             .jobs = (int)g_get_num_processors(),
                             .max_failures = 10,
                             .reduce_seconds = 20};
  const GOptionEntry own[] = {
      {"seeds", 0, 0, G_OPTION_ARG_STRING, &choices.seeds,
       "Each makes a program from each generator (default 1..20)", "A..B"},
      {"shard", 0, 0, G_OPTION_ARG_STRING, &choices.shard,
       "Take the Kth of every N seeds", "K/N"},
      {"generators", 0, 0, G_OPTION_ARG_STRING, &choices.generators,
       "Some of patterns, csmith, streams and ir (default all)", "LIST"},
      {"size", 0, 0, G_OPTION_ARG_INT, &choices.size,
       "Of the programs (default 100)", "PERCENT"},
      {"builds", 0, 0, G_OPTION_ARG_INT, &choices.builds,
       "Of the 16 variants, how many each C program gets (default 4)", "N"},
      {"jobs", 0, 0, G_OPTION_ARG_INT, &choices.jobs,
       "Use at most N processors", "N"},
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &choices.out,
       "Save failures here (default fuzz-out)", "DIR"},
      {"max-failures", 0, 0, G_OPTION_ARG_INT, &choices.max_failures,
       "Stop after this many (default 10; 0 for never)", "N"},
      {"reduce-seconds", 0, 0, G_OPTION_ARG_INT, &choices.reduce_seconds,
       "Time for reducing each codegen fault (default 20)", "N"},
      {"write", 0, 0, G_OPTION_ARG_FILENAME, &choices.write,
       "Write the programs here, and run nothing", "DIR"},
      G_OPTION_ENTRY_NULL};
  const Usage usage = {
      .summary =
          "Tests all layers with random C programs and instruction streams, "
          "and bisects\nthose that fail. Other options go to the compiler.",
      .groups = OPTIONS_PROGRAM & ~OPTIONS_SIMULATOR,
      .entries = own};
  g_auto(Options) options = {0};
  g_auto(Plan) plan = {0};
  if (!options_read(&options, &usage, argv, error) || !examples_load(error) ||
      !make_plan(&plan, &options, &choices, error))
    return STATUS_ERROR;
  if (choices.write)
    return write_programs(&plan, choices.write, options.json, error);

  g_auto(Results) results = {0};
  if (!campaign_run(&plan, &results, error))
    return STATUS_ERROR;
  if (!options_json_to_stdout(&options))
    results_print(&plan, &results, stdout);
  g_autoptr(json_t) report = results_to_json(&plan, &results);
  if (options.json && !json_write(report, options.json, error))
    return STATUS_ERROR;
  return results.interrupted             ? STATUS_INTERRUPTED
         : results_pass(&plan, &results) ? STATUS_PASSED
                                         : STATUS_FAILED;
}
