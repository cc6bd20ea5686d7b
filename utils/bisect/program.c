// Decides whether the program itself is at fault. Each check changes something
// that a correct program cannot notice. Undefined behaviour and races are the
// usual false leads: they can pass in every baseline, and fail with RISC-VI.

#include "utils/bisect/checks.h"

#include "utils/bisect/description.h"
#include "utils/bisect/logs.h"
#include "utils/bisect/routes.h"
#include "utils/probe/examples.h"

enum { FIRST_TAKEN_REGISTER = 19 }; // s3; calls need none from there on
enum { ZERO, PATTERN, FILLINGS };   // of uninitialised variables
enum { DELAYS = 64, MAX_DELAYED_INSTRUCTIONS = 2000 * 1000 * 1000 };
#define NEVER "--interrupt-delay=1000000000000"

static Route *baseline(Bisection *bisection) {
  return &bisection->routes[ROUTE_BASE];
}

// Of two runs that should be alike, one fails and the other passes.
static Result blame_either(Bisection *bisection, const Experiment *a,
                           const Experiment *b, const char *why) {
  bool swapped = a && a->passed;
  return blame(bisection,
               (Suspect){.verdict = VERDICT_PROGRAM,
                         .experiment = swapped ? b : a,
                         .control = swapped ? a : b},
               "%s", why);
}

static uint32_t stopping_place(const Route *route) {
  return route->outcome.finished
             ? 0
             : json_get_word(route->outcome.report, "final_pc");
}

// Timing

// Every phase of a short loop, and then delays up to a quarter of the time
// between interrupts: a longer one might keep them from coming at all.
static uint64_t nth_delay(const Route *route, uint64_t interrupts, unsigned n) {
  uint64_t longest = route->outcome.retired / (interrupts + 1) / 4;
  return n <= DELAYS / 2 ? n : n + longest * (n - DELAYS / 2) / (DELAYS / 2);
}

static Result delay_interrupts(Bisection *bisection, const Route *route,
                               uint64_t interrupts) {
  uint64_t spent = 0;
  for (unsigned n = 1;
       route->elf && n <= DELAYS && spent < MAX_DELAYED_INSTRUCTIONS; n++) {
    g_autofree char *delay =
        g_strdup_printf("--interrupt-delay=%" G_GUINT64_FORMAT,
                        nth_delay(route, interrupts, n));
    g_auto(Outcome) outcome = {0};
    if (!run_program(bisection, route->elf, STRINGS(delay), &outcome,
                     &bisection->error))
      return RESULT_ERROR;
    spent += outcome.retired;
    if (outcome_fails(bisection, &outcome) == route->fails)
      continue;
    g_autofree char *name = g_strdup_printf("%s, %s", route->name, delay);
    return blame_either(bisection, route->experiment,
                        record_outcome(bisection, name, &outcome),
                        "it has a race: the result of one ELF file depends on "
                        "when its interrupts come");
  }
  return RESULT_CLEAR;
}

static Result check_races(Bisection *bisection) {
  uint64_t interrupts = 0;
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++)
    interrupts = MAX(interrupts, bisection->routes[kind].trace.interrupts);
  Result result = RESULT_CLEAR;
  for (RouteKind kind = 0;
       interrupts && kind < ROUTE_COUNT && result == RESULT_CLEAR; kind++)
    result = delay_interrupts(bisection, &bisection->routes[kind], interrupts);
  const Route *subject = bisection->subject;
  if (!interrupts || result != RESULT_CLEAR || !subject->fails ||
      baseline(bisection)->fails || !has_baseline(bisection))
    return result;
  g_auto(Outcome) outcome = {0};
  if (!run_program(bisection, subject->elf, STRINGS(NEVER), &outcome,
                   &bisection->error))
    return RESULT_ERROR;
  if (!record_outcome(bisection, "the same, with no interrupts", &outcome)
           ->passed)
    return RESULT_CLEAR;
  return give_up(
      bisection, NULL,
      "one build fails whenever its interrupts come, and passes "
      "without them: a race that only it exposes, or a wrong handler");
}

static bool baselines_differ(Bisection *bisection) {
  for (RouteKind kind = ROUTE_BASE + 1; kind < ROUTE_COUNT; kind++) {
    const Route *rival = &bisection->routes[kind];
    if (rival->elf && outcomes_differ(bisection, &rival->outcome,
                                      &baseline(bisection)->outcome))
      return true;
  }
  return false;
}

// The rivals run at different speeds. If they agree, the clock explains
// nothing.
static Result check_clock(Bisection *bisection) {
  return baseline(bisection)->outcome.read_clock && baselines_differ(bisection)
             ? give_up(
                   bisection, NULL,
                   "the builds differ, but the program reads the clock, which "
                   "differs too; --ignore-output leaves such lines out")
             : RESULT_CLEAR;
}

// Undefined behaviour

// The builds that may show some. They are made side by side.
typedef struct {
  Route sanitized, layout;
  Route filled[FILLINGS], subject_filled;
} Variants;

// One trap for each check keeps their source lines apart.
#define SANITIZE                                                               \
  "-O1", "-fsanitize=undefined,local-bounds", "-fno-sanitize=function,vptr",   \
      "-fsanitize-trap=all", "-mllvm", "-ubsan-unique-traps", "-mllvm",        \
      "-bounds-checking-unique-traps", "-mllvm", "-enable-tail-merge=false"
#define SANITIZED "base, trapping UBSan"
#define FILL "-ftrivial-auto-var-init="

static const Experiment *record_sanitized(Bisection *bisection,
                                          const Route *route) {
  bool fires = outcome_trap_cause(&route->outcome) == CAUSE_ILLEGAL_INSTRUCTION;
  return route->elf ? record(bisection, route->name, !fires,
                             fires ? "a check fails" : "no check fails")
                    : NULL;
}

// Signed overflow is common, and mostly harmless: it is not the cause if the
// subject fails just the same once that is defined.
static bool overflow_is_harmless(Bisection *bisection) {
  const Route *subject = bisection->subject;
  g_auto(Route) wrapping = {0};
  g_autofree char *name = g_strconcat(subject->name, " -fwrapv", NULL);
  if (!subject->fails || baseline(bisection)->fails)
    return false;
  route_take(bisection, &wrapping, name, &subject->build, STRINGS("-fwrapv"));
  return wrapping.elf && !route_record(bisection, &wrapping)->passed;
}

static Check doubt_descriptions;

static Result check_sanitizer(Bisection *bisection, Route *route) {
  Suspect suspect = {.verdict = VERDICT_PROGRAM,
                     .experiment = record_sanitized(bisection, route),
                     .control = bisection->simulated};
  if (suspect.experiment && !suspect.experiment->passed &&
      overflow_is_harmless(bisection)) {
    route_clear(route);
    route_take(
        bisection, route, "the same, less overflow",
        &baseline(bisection)->build,
        STRINGS(SANITIZE, "-fno-sanitize=signed-integer-overflow,shift-base"));
    suspect.experiment = record_sanitized(bisection, route);
  }
  suspect.elf = route->elf;
  suspect.pc = stopping_place(route);
  // A wrong description may have given it the index that is out of range.
  if (suspect.experiment && !suspect.experiment->passed &&
      baseline(bisection)->fails) {
    Result result = doubt_descriptions(bisection);
    if (result != RESULT_CLEAR) {
      locate(bisection, suspect.elf, suspect.pc);
      return result;
    }
  }
  return blame(bisection, suspect, "it has undefined behaviour: UBSan traps");
}

static Result check_rivals(Bisection *bisection) {
  Result result = RESULT_CLEAR;
  for (RouteKind kind = ROUTE_BASE + 1;
       kind < ROUTE_COUNT && result == RESULT_CLEAR; kind++) {
    const Route *rival = &bisection->routes[kind];
    result = blame_either(
        bisection, rival->experiment, baseline(bisection)->experiment,
        fails_only_by_baseline(bisection, &rival->outcome)
            ? "without custom instructions, its output depends on the compiler "
              "and its options; if it may, give --ignore-output"
            : "without custom instructions, its result depends on the compiler "
              "and its options");
  }
  return result;
}

// At -O0 every variable is in memory, and builds take a fraction of the time.
static const Route *plainest_baseline(Bisection *bisection) {
  const Route *plain = &bisection->routes[ROUTE_BASE_O0];
  return plain->elf ? plain : baseline(bisection);
}

// What uninitialised variables hold must not change the baseline.
static Result check_initialisation(Bisection *bisection, Route *filled) {
  Result result = cleared(bisection);
  for (size_t i = 0; i < FILLINGS && result == RESULT_CLEAR; i++)
    if (filled[i].elf)
      result = blame_either(bisection, route_record(bisection, &filled[i]),
                            plainest_baseline(bisection)->experiment,
                            "its result depends on an uninitialised variable");
  return result;
}

// Nor must it be all that it takes to mend the subject.
static Result check_subject_initialisation(Bisection *bisection, Route *zero) {
  const Route *subject = bisection->subject;
  if (!subject->fails || !zero->elf || !route_record(bisection, zero)->passed)
    return cleared(bisection);
  g_auto(Route) pattern = {0};
  route_take(bisection, &pattern, "the same, as pattern", &subject->build,
             STRINGS(FILL "pattern"));
  return blame(bisection,
               (Suspect){.verdict = VERDICT_PROGRAM,
                         .experiment = subject->experiment,
                         .control = pattern.elf
                                        ? route_record(bisection, &pattern)
                                        : NULL},
               "its result depends on an uninitialised variable");
}

// RISC-VI changes which values lie in which register and stack slot. So does
// taking registers away, and a program must not notice.
static Result check_layout(Bisection *bisection, Route *route) {
  return blame_either(
      bisection, route->elf ? route_record(bisection, route) : NULL,
      baseline(bisection)->experiment,
      "without custom instructions, its result depends on how registers "
      "and the stack are laid out");
}

static void take_variants(Bisection *bisection, Variants *variants,
                          const char *subject_name) {
  const Route *subject = bisection->subject;
  Build base = baseline(bisection)->build;
  const char *level = bisection->routes[ROUTE_BASE_O0].elf ? "-O0" : NULL;
  g_autoptr(Strings) fewer = strings_new();
  strings_add(fewer, "-fno-omit-frame-pointer");
  for (int reg = FIRST_TAKEN_REGISTER; reg < 32; reg++)
    strings_add_format(fewer, "-ffixed-x%d", reg);
  // The slowest start first.
  const RouteOrder orders[] = {
      {&variants->sanitized, SANITIZED, base, STRINGS(SANITIZE)},
      {&variants->layout, "base, with fewer registers", base,
       (const char *const *)fewer->pdata},
      {&variants->subject_filled, subject_name, subject->build,
       STRINGS(FILL "zero")},
      {&variants->filled[ZERO], "base, variables start as zero", base,
       STRINGS(FILL "zero", level)},
      {&variants->filled[PATTERN], "base, variables start as pattern", base,
       STRINGS(FILL "pattern", level)}};
  routes_take(bisection, orders, G_N_ELEMENTS(orders));
}

static void variants_clear(Variants *variants) {
  route_clear(&variants->sanitized);
  route_clear(&variants->layout);
  route_clear(&variants->filled[ZERO]);
  route_clear(&variants->filled[PATTERN]);
  route_clear(&variants->subject_filled);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Variants, variants_clear)

// Failing everywhere

// A description may drop a carry that no example has.
static Result doubt_operands(Bisection *bisection) {
  g_autoptr(Strings) names = strings_new();
  const IsaRow *row = NULL;
  for (size_t i = 0; (row = next_relevant_row(bisection, &i));)
    if (row_is_loaded(row) && row_retired(row, &bisection->subject->outcome) &&
        !core_vouches_for(bisection, row))
      strings_add(names, row_label(row));
  g_autofree char *list = g_strjoinv(", ", strings_vector(names));
  return names->len
             ? give_up(bisection, NULL,
                       "the fault is in the program, unless the description of "
                       "%s is wrong for other operands than its examples have",
                       list)
             : RESULT_CLEAR;
}

// In the baseline a wrapper is its description as C, so it is no witness for
// it.
static Result doubt_descriptions(Bisection *bisection) {
  g_autoptr(Strings) names = strings_new();
  const IsaRow *row = NULL, *last = NULL;
  if (has_baseline(bisection) && !bisection->uses_wrappers)
    return RESULT_CLEAR;
  for (size_t i = 0; (row = next_relevant_row(bisection, &i));)
    if (!row_example(row, 0) && !core_vouches_for(bisection, row))
      strings_add(names, row_label(last = row));
  g_autofree char *list = g_strjoinv(", ", strings_vector(names));
  if (last)
    return give_up(bisection, names->len == 1 ? last : NULL,
                   "the fault is in the program, or in a description with no "
                   "examples: %s",
                   list);
  const Step *step = find_unvouched_step(bisection, NULL);
  g_autofree char *text = step ? step_describe(step) : NULL;
  if (step)
    return give_up(bisection, step->insn.row,
                   "the fault is in the program, or in a part of a "
                   "description that no example reaches: %s",
                   text);
  if (is_from_fuzz(bisection))
    return give_up(bisection, NULL,
                   "fuzz wrote it to pass, so it has been edited, or a "
                   "description has changed where no example sees it");
  return doubt_operands(bisection);
}

static Result doubt_simulator(Bisection *bisection) {
  const Route *route =
      has_baseline(bisection) ? baseline(bisection) : bisection->subject;
  bool endless = g_str_equal(route->outcome.halt_reason, "max-inst");
  if (endless && bisection->qemu.disagrees)
    return give_up(bisection, NULL,
                   "it finishes on QEMU, and not within the simulator's limit: "
                   "raise --max-inst");
  // The limit is ours, and a correct program may need more.
  if (endless && bisection->instruction_limit)
    return give_up(bisection, NULL,
                   "it is still running after %" G_GUINT64_FORMAT
                   " instructions: say with --max-inst how many it may take",
                   route->outcome.retired);
  // QEMU completes misaligned accesses, and has more devices than we do.
  if (bisection->qemu.disagrees && outcome_trap_cause(&route->outcome) < 0)
    return give_up(
        bisection, NULL,
        "the simulator and QEMU disagree on the baseline, and on none "
        "of its instructions alone");
  return RESULT_CLEAR;
}

static Result blame_remainder(Bisection *bisection) {
  bool assembly = !has_baseline(bisection);
  const Route *route = assembly ? bisection->subject : baseline(bisection);
  const Witness *qemu = &bisection->qemu;
  return blame(bisection,
               (Suspect){.verdict = VERDICT_PROGRAM,
                         .experiment = route->experiment,
                         .control = bisection->simulated,
                         .elf = route->elf,
                         .pc = stopping_place(route)},
               assembly
                   ? "every instruction does what it should, and the result "
                     "is still wrong"
               : qemu->experiment && !qemu->disagrees
                   ? "it fails without custom instructions, on QEMU too"
                   : "it fails without custom instructions");
}

static Result check_plain_failure(Bisection *bisection) {
  const Route *route =
      has_baseline(bisection) ? baseline(bisection) : bisection->subject;
  return run_checks(
      bisection, route->fails ? CHECKS(doubt_simulator, check_without_runtime,
                                       doubt_descriptions, blame_remainder)
                              : CHECKS(doubt_simulator));
}

// Source that cannot be built without our mnemonics may still get others. Gives
// a route with no name if it has none.
static Route take_unselected(Bisection *bisection) {
  const Route *subject = bisection->subject;
  Route route = {0};
  if (subject->remarks && subject->remarks->len)
    route_take(bisection, &route, "the same, with none selected",
               &subject->build, STRINGS("-mllvm", "-riscv-xvi-insns=none"));
  return route;
}

static bool passes_unselected(Bisection *bisection) {
  g_auto(Route) route = take_unselected(bisection);
  return route.name && !route.fails;
}

static Result check_variants(Bisection *bisection) {
  g_autofree char *name =
      g_strconcat(bisection->subject->name, ", variables start as zero", NULL);
  g_auto(Variants) variants = {0};
  take_variants(bisection, &variants, name);
  Result result = check_sanitizer(bisection, &variants.sanitized);
  if (result == RESULT_CLEAR)
    result = check_clock(bisection);
  if (result == RESULT_CLEAR)
    result = check_initialisation(bisection, variants.filled);
  if (result == RESULT_CLEAR && baselines_differ(bisection))
    result = check_runtime_is_stable(bisection);
  if (result == RESULT_CLEAR)
    result = check_rivals(bisection);
  if (result == RESULT_CLEAR)
    result = check_layout(bisection, &variants.layout);
  if (result == RESULT_CLEAR && !baseline(bisection)->fails)
    result = check_subject_initialisation(bisection, &variants.subject_filled);
  return result;
}

Result check_program(Bisection *bisection) {
  // A compiler must not crash, whatever the program does when it runs.
  if ((!any_route_fails(bisection) && !bisection->qemu.disagrees) ||
      !bisection->subject->elf)
    return RESULT_CLEAR;
  if (!has_baseline(bisection))
    return run_checks(bisection,
                      passes_unselected(bisection)
                          ? CHECKS(check_races)
                          : CHECKS(check_races, check_plain_failure));
  if (!baseline(bisection)->outcome.finished)
    return run_checks(bisection, CHECKS(check_races, check_plain_failure));
  return run_checks(bisection,
                    CHECKS(check_races, check_variants, check_plain_failure));
}

// Its reference follows a core in any legal choice, such as a fixed mtvec. And
// interrupts come at other places there.
static Result check_result_on_core(Bisection *bisection) {
  const Outcome *core = &bisection->core_outcome;
  const Outcome *simulated = &bisection->subject->outcome;
  bool differs = core->finished
                     ? core->a0 != simulated->a0 && !simulated->read_clock
                     : outcome_trap_cause(core) >= 0;
  if (!bisection->lockstep.experiment || !differs)
    return RESULT_CLEAR;
  record_outcome(bisection, "the result on the core", core);
  route_trace(bisection, bisection->subject, &bisection->error);
  Result result = run_checks(bisection, CHECKS(check_races));
  if (result != RESULT_CLEAR)
    return result;
  return give_up(bisection, NULL,
                 "it ends in another way on the core, which breaks no rule: it "
                 "depends on timing, or on one of that core's legal choices");
}

// With no baseline, nothing else says what the program should give.
static Result compare_with_unselected(Bisection *bisection) {
  if (has_baseline(bisection) || bisection->output.bytes)
    return RESULT_CLEAR;
  g_auto(Route) route = take_unselected(bisection);
  if (!route.elf)
    return cleared(bisection);
  bool differs =
      outcomes_differ(bisection, &route.outcome, &bisection->subject->outcome);
  record(bisection, route.name, !differs,
         differs ? "another result or output" : "the same result and output");
  return differs
             ? give_up(bisection, NULL,
                       "it changes when the compiler selects no instruction, "
                       "and has no baseline to say which is right: give "
                       "--expect-output, or --ignore-output")
             : RESULT_CLEAR;
}

Result conclude_ok(Bisection *bisection) {
  if (any_route_fails(bisection))
    return give_up(bisection, NULL,
                   "a route fails, and no experiment says why");
  Result result = run_checks(
      bisection, CHECKS(compare_with_unselected, check_result_on_core));
  if (result != RESULT_CLEAR)
    return result;
  g_auto(Route) route = {0};
  if (has_baseline(bisection))
    route_take(bisection, &route, SANITIZED, &baseline(bisection)->build,
               STRINGS(SANITIZE));
  const Experiment *sanitizer = record_sanitized(bisection, &route);
  bool undefined = sanitizer && !sanitizer->passed;
  if (undefined)
    locate(bisection, route.elf, stopping_place(&route));
  if (bisection->omits_timings)
    return give_up(bisection, NULL,
                   "the builds differ only in numbers that may depend on their "
                   "speed: give --ignore-output if they should, and "
                   "--expect-output if not");
  bisection->finding->verdict = VERDICT_OK;
  bisection->finding->summary = g_strconcat(
      "no route fails",
      undefined ? ", but by luck: it has undefined behaviour" : "", NULL);
  return bisection->error ? RESULT_ERROR : RESULT_VERDICT;
}
