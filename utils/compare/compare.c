#include "utils/compare/compare.h"

#include "utils/compare/listing.h"
#include "utils/lib/extensions.h"
#include "utils/lib/march.h"
#include "utils/lib/parallel.h"

#include <inttypes.h>

typedef struct {
  Build builds[SIDES];
  char *elfs[SIDES];
  const Strings *quoted_inputs;
  Comparison *comparison;
} Work;

static Build baseline_build(const Contest *contest) {
  Build build = contest->build;
  if (contest->against)
    build.march = contest->against;
  if (!contest->against || !march_has_extension(contest->against))
    build.mode = MODE_BASE;
  else if (build.mode == MODE_BASE)
    build.mode = build.compiler == COMPILER_GCC ? MODE_WRAPPER : MODE_LLVM;
  return build;
}

// A wrapper is a .word where the compiler lacks its extension. A side that is
// to be measured without that extension needs the wrapper's portable form.
static Strings *portable_wrappers(const char *march) {
  Isa isa;
  march_to_isa(march, &isa);
  Strings *flags = strings_new();
  add_portable_flags(flags, &isa);
  return flags;
}

static bool build_side(size_t index, void *data, GError **error) {
  Work *work = data;
  Build *build = &work->builds[index];
  Side *side = &work->comparison->sides[index];
  build->debug = "-g";
  side->mode = build->mode;
  side->march = build_isa(build);
  g_autoptr(Strings) flags =
      build->mode != MODE_BASE ? portable_wrappers(side->march) : strings_new();
  g_autoptr(SourceText) sources =
      work->quoted_inputs ? source_text_new(work->quoted_inputs) : NULL;
  work->elfs[index] = compile_to_scratch(
      build, (const char *const *)strings_vector(flags), "side.elf", error);
  if (work->elfs[index])
    side->listing =
        listing_read(build->toolchain, work->elfs[index], sources, error);
  g_prefix_error(error, "%s: ", side->march);
  return side->listing != NULL;
}

static char *find_wrong_output(const Side *sides, const GRegex *ignored) {
  Printed lines[SIDES];
  if (printed_alike(outcome_printed(&sides[BASELINE].outcome),
                    outcome_printed(&sides[SUBJECT].outcome), ignored, lines))
    return NULL;
  g_autofree char *first = printed_quote(lines[BASELINE]);
  g_autofree char *second = printed_quote(lines[SUBJECT]);
  return g_strdup_printf(
      "the output differs: %s prints %s, and %s prints %s%s",
      sides[BASELINE].march, first, sides[SUBJECT].march, second,
      sides[BASELINE].outcome.read_clock
          ? " (it reads the clock: --ignore-output leaves such lines out)"
          : "");
}

static char *find_wrong_file(const Side *sides, const GRegex *ignored) {
  const char *file = outcomes_differing_file(&sides[BASELINE].outcome,
                                             &sides[SUBJECT].outcome, ignored);
  if (!file)
    return NULL;
  g_autofree char *name = printable(file);
  return g_strdup_printf(
      "the file %s differs after %s and after %s%s", name,
      sides[BASELINE].march, sides[SUBJECT].march,
      sides[BASELINE].outcome.read_clock
          ? " (it reads the clock: --ignore-output can match the file's name)"
          : "");
}

char *contest_failure(const Contest *contest, const Side *sides) {
  const Strings *options = contest->machine.options;
  // Otherwise a0 may be a checksum, and need only be the same on both sides.
  bool expects = options && strings_contain(options, "--expect-a0");
  const char *ending = NULL;
  for (guint i = 0; options && i + 1 < options->len; i++)
    if (g_str_equal(strings_at(options, i), "--expect-halt"))
      ending = strings_at(options, i + 1);
  for (const Side *side = sides; side < sides + SIDES; side++) {
    const Outcome *outcome = &side->outcome;
    if (!expects && outcome_aborted(outcome))
      return g_strdup_printf("%s fails: it aborts, with a0 = %" PRId32,
                             side->march, (int32_t)outcome->a0);
    if (outcome->finished && (outcome->passed || !expects) &&
        (!ending || g_ascii_strcasecmp(ending, outcome->halt_reason) == 0))
      continue;
    g_autofree char *how = printable(json_get_text(outcome->report, "failure"));
    return g_strdup_printf("%s fails: %s", side->march,
                           *how ? how : outcome->halt_reason);
  }
  const Outcome *a = &sides[BASELINE].outcome, *b = &sides[SUBJECT].outcome;
  if (a->a0 != b->a0)
    return g_strdup_printf("a0 differs: %s gives %" PRId32
                           ", and %s gives %" PRId32,
                           sides[BASELINE].march, (int32_t)a->a0,
                           sides[SUBJECT].march, (int32_t)b->a0);
  // From assembly, say, or from an object that was built beforehand.
  json_int_t strays = json_get_integer(a->report, "riscvi_count");
  if (strays && sides[BASELINE].mode == MODE_BASE)
    return g_strdup_printf("%s is no baseline: it retires %" JSON_INTEGER_FORMAT
                           " %s instructions",
                           sides[BASELINE].march, strays, extensions_label());
  char *failure = find_wrong_output(sides, contest->ignored_output);
  return failure ? failure : find_wrong_file(sides, contest->ignored_output);
}

bool compare(const Contest *contest, Comparison *comparison, GError **error) {
  *comparison = (Comparison){.program = printable(contest->machine.program)};
  Work work = {.builds = {baseline_build(contest), contest->build},
               .quoted_inputs = contest->quoted_inputs,
               .comparison = comparison};
  bool ran = parallel_for(SIDES, build_side, &work, error);
  for (int side = 0; side < SIDES && contest->area; side++)
    ran = ran && side_synthesize(&comparison->sides[side], error);
  // The subject runs last, so that a --trace is of its run.
  for (int side = 0; side < SIDES; side++) {
    ran = ran &&
          machine_run(&contest->machine, work.elfs[side], STRINGS("--profile"),
                      NULL, &comparison->sides[side].outcome, error);
    if (work.elfs[side])
      remove(work.elfs[side]);
    g_free(work.elfs[side]);
  }
  if (ran)
    comparison->failure = contest_failure(contest, comparison->sides);
  return ran && comparison_count(comparison, error);
}

void comparison_clear(Comparison *comparison) {
  for (Side *side = comparison->sides; side < comparison->sides + SIDES;
       side++) {
    g_free(side->march);
    outcome_clear(&side->outcome);
    g_clear_pointer(&side->listing, g_hash_table_unref);
  }
  g_free(comparison->program);
  g_free(comparison->failure);
  g_clear_pointer(&comparison->totals, g_array_unref);
  g_clear_pointer(&comparison->cycles, g_array_unref);
  g_clear_pointer(&comparison->area, g_array_unref);
  g_clear_pointer(&comparison->instructions, g_array_unref);
  g_clear_pointer(&comparison->functions, g_array_unref);
  g_clear_pointer(&comparison->hottest, g_ptr_array_unref);
  *comparison = (Comparison){0};
}
