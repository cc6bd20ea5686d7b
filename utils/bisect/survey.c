// The first look at a program: it is built by every route and run, which tells
// what to expect of it, and which instructions it has a use for.

#include "utils/bisect/checks.h"

#include "utils/bisect/logs.h"
#include "utils/bisect/routes.h"
#include "utils/bisect/unstable.h"
#include "utils/lib/arguments.h"

#include <inttypes.h>

// Unless --max-inst says otherwise, the first run may retire this many
// instructions, and the others a generous multiple of what it took.
#define FIRST_RUN_LIMIT "2000000000"
enum { SLOWDOWN = 50, SLACK = 10 * 1000 * 1000 };
// Likewise the CPU seconds after which a compiler is taken to loop.
enum { COMPILER_SLOWDOWN = 10, COMPILER_SLACK = 3 };

static Result read_expectations(Bisection *bisection) {
  const Question *question = bisection->question;
  if (!strings_contain(bisection->sim_options, "--max-inst"))
    bisection->instruction_limit = g_strdup(FIRST_RUN_LIMIT);
  bisection->a0_known = question->expected_a0 != NULL;
  bisection->a0 = question->expected_a0 ? *question->expected_a0 : 0;
  char *text = NULL;
  gsize size = 0;
  if (question->expected_output)
    g_file_get_contents(question->expected_output, &text, &size,
                        &bisection->error);
  bisection->output = (Printed){text, size, .from_editor = true};
  return cleared(bisection);
}

static bool has_compiler_input(Bisection *bisection) {
  const Intent *intent =
      build_intent(&bisection->question->build, &bisection->error);
  return intent &&
         (intent->inputs[INPUT_C]->len || intent->inputs[INPUT_CXX]->len ||
          intent->inputs[INPUT_IR]->len);
}

static Build baseline_build(const Bisection *bisection) {
  Build build = bisection->question->build;
  build.toolchain = &bisection->stock;
  build.mode = MODE_BASE;
  build.compiler = COMPILER_CLANG;
  return build;
}

static void adopt_baseline(Bisection *bisection, const Outcome *outcome) {
  if (!bisection->a0_known && outcome_is_result(bisection, outcome)) {
    bisection->finding->baseline_assumed = !bisection->output.bytes;
    bisection->a0 = outcome->a0;
    bisection->a0_known = true;
  }
  if (!bisection->instruction_limit)
    return;
  // An endless baseline has said all that there is to say about hanging.
  bool endless = g_str_equal(outcome->halt_reason, "max-inst");
  if (!endless && !outcome->finished)
    return;
  g_free(bisection->instruction_limit);
  bisection->instruction_limit = g_strdup_printf(
      "%" PRIu64, (endless ? 0 : outcome->retired * SLOWDOWN) + SLACK);
}

// One that cannot be built is no failure: the source may hold our mnemonics.
static Result take_baseline(Bisection *bisection) {
  if (!has_compiler_input(bisection))
    return cleared(bisection);
  Route *base = &bisection->routes[ROUTE_BASE];
  Route *small = &bisection->routes[ROUTE_BASE_OS];
  Build build = baseline_build(bisection);
  // The other routes get their limits from the baseline. One rival does
  // without, so that no processor idles.
  const RouteOrder orders[] = {{base, "base", build, NULL},
                               {small, "base -Os", build, STRINGS("-Os")}};
  g_autoptr(GTimer) timer = g_timer_new();
  routes_take(bisection, orders, G_N_ELEMENTS(orders));
  if (!base->outcome.finished)
    route_clear(small);
  if (!base->elf) {
    route_clear(base);
    return cleared(bisection);
  }
  bisection->compiler_seconds =
      COMPILER_SLACK +
      (unsigned)(COMPILER_SLOWDOWN * g_timer_elapsed(timer, NULL));
  adopt_baseline(bisection, &base->outcome);
  route_record(bisection, base);
  g_auto(Process) rules = {0};
  if (compile_try(&build, STRINGS("-M", "-w"), &rules, &bisection->error))
    bisection->uses_wrappers = rules.status || strstr(rules.out, "xvi.h");
  return cleared(bisection);
}

// A route that the user did not ask for may meet a limit that theirs does not:
// a .word branch reaches 4 KiB, another compiler lacks a builtin, and code that
// is not optimised needs more stack and time.
static bool meets_limit(const Bisection *bisection, const Route *route) {
  if (route == &bisection->routes[ROUTE_WRAPPER])
    return !route->elf && strstr(route->compiler.err, "out of range");
  return !route->elf ||
         g_str_equal(route->outcome.halt_reason, "stack-overflow") ||
         (g_str_equal(route->outcome.halt_reason, "max-inst") &&
          !bisection->instruction_limit);
}

static Result take_other_routes(Bisection *bisection) {
  Route *routes = bisection->routes, *base = &routes[ROUTE_BASE];
  Build asked = bisection->question->build;
  if (asked.mode == MODE_LLVM && !asked.toolchain->extended)
    asked.mode = MODE_WRAPPER;
  Route *subject = asked.mode == MODE_LLVM ? &routes[ROUTE_LLVM]
                   : asked.mode == MODE_BASE && base->elf
                       ? base
                       : &routes[ROUTE_WRAPPER];
  bisection->subject = subject;
  bool compiled = has_compiler_input(bisection);
  Build words = asked, clang = baseline_build(bisection), gcc = clang;
  words.mode = MODE_WRAPPER;
  words.toolchain = &bisection->stock;
  gcc.compiler = COMPILER_GCC;

  RouteOrder orders[ROUTE_COUNT];
  size_t count = 0;
  const char *const *plain = STRINGS("-O0");
  if (base->outcome.finished)
    orders[count++] = (RouteOrder){&routes[ROUTE_GCC], "base, GCC", gcc, NULL};
  if (subject == &routes[ROUTE_WRAPPER] ||
      (subject != base && bisection->uses_wrappers))
    orders[count++] =
        (RouteOrder){&routes[ROUTE_WRAPPER],
                     compiled ? "wrapper" : "as written", words, NULL};
  if (subject == &routes[ROUTE_LLVM])
    orders[count++] =
        (RouteOrder){subject, compiled ? "llvm" : "as written", asked, NULL};
  if (base->outcome.finished) // the quickest comes last
    orders[count++] =
        (RouteOrder){&routes[ROUTE_BASE_O0], "base -O0", clang, plain};
  routes_take(bisection, orders, count);
  leave_out_unstable_lines(bisection);
  for (size_t kind = ROUTE_COUNT; kind-- > 0 && !bisection->error;) {
    Route *route = &routes[kind];
    if (!route->name || route->experiment)
      continue;
    route->fails = outcome_fails(bisection, &route->outcome);
    if (route != subject && meets_limit(bisection, route))
      route_clear(route);
    else
      route_record(bisection, route);
  }
  return cleared(bisection);
}

// Goes on as if the program could not be built without the extensions.
static void drop_baselines(Bisection *bisection) {
  const Question *question = bisection->question;
  for (RouteKind kind = ROUTE_BASE; kind < ROUTE_COUNT; kind++)
    route_clear(&bisection->routes[kind]);
  bisection->a0_known = question->expected_a0 != NULL;
  bisection->a0 = question->expected_a0 ? *question->expected_a0 : 0;
  bisection->finding->baseline_assumed = false;
  g_ptr_array_set_size(bisection->finding->evidence, 0);
  for (RouteKind kind = 0; kind < ROUTE_BASE; kind++) {
    Route *route = &bisection->routes[kind];
    if (!route->name)
      continue;
    route->fails = outcome_fails(bisection, &route->outcome);
    route_record(bisection, route);
  }
}

// As plain C, a wrapper cannot give a handler the trap of its instruction.
static Result check_baseline_applies(Bisection *bisection) {
  const Route *subject = bisection->subject;
  const Route *base = &bisection->routes[ROUTE_BASE];
  if (!bisection->uses_wrappers || !subject->outcome.finished ||
      outcome_aborted(&subject->outcome) ||
      !outcomes_differ(bisection, &subject->outcome, &base->outcome))
    return RESULT_CLEAR;
  const IsaRow *row = find_trapping_row(bisection);
  if (!row)
    return cleared(bisection);
  drop_baselines(bisection);
  record(bisection, "base", true, "left out: plain C cannot trap as %s does",
         row->name);
  return RESULT_CLEAR;
}

// With a baseline, a build that fails may be the fault that is sought.
Result check_build(Bisection *bisection) {
  const Route *subject = bisection->subject;
  if (subject->elf ||
      (has_baseline(bisection) && !meets_limit(bisection, subject)) ||
      (has_baseline(bisection) && subject->build.mode == MODE_LLVM))
    return RESULT_CLEAR;
  g_autofree char *complaint = process_complaint(&subject->compiler);
  return give_up(bisection, NULL, "cannot build the program: %s", complaint);
}

// Probes run under the ISA of the program's own runs.
static Result learn_isa(Bisection *bisection) {
  const Route *route = bisection->subject->outcome.retired
                           ? bisection->subject
                           : &bisection->routes[ROUTE_BASE];
  const char *name = json_get_text(route->outcome.report, "isa");
  Isa *isa = &bisection->board.isa;
  if (isa_parse(isa, loaded_catalog(), name, &(Error){0}))
    strings_add(bisection->probe_options, "--isa", name);
  else
    isa_default(isa, loaded_catalog());
  if (bisection->sim.insns)
    isa_limit_vendor_rows(isa, bisection->sim.insns, &(Error){0});
  return RESULT_CLEAR;
}

static void mark_named_rows(Bisection *bisection, const char *text) {
  for (size_t i = 0; i < loaded_catalog()->row_count; i++) {
    const IsaRow *row = loaded_catalog()->rows[i];
    if (!row->vendor || bisection->relevant[i])
      continue;
    // A wrapper, or a mnemonic at the start of a statement.
    g_autofree char *pattern = g_strdup_printf(
        "(?im)\\bxvi_%2$s\\b|\\bxvi\\.\\Q%1$s\\E\\s|"
        "(?:^|[:;\"]|\\\\[nt])[ \\t]*\\Q%1$s\\E[ \\t]+[%%\\w()]+,",
        row->name, row->id);
    bisection->relevant[i] = matches(pattern, text);
  }
}

// A wrongly encoded instruction runs as another, and in the baseline a wrapper
// is its description as C. So the sources are read too.
static Result mark_relevant_rows(Bisection *bisection) {
  const Route *subject = bisection->subject;
  for (size_t i = 0; i < loaded_catalog()->row_count; i++) {
    const IsaRow *row = loaded_catalog()->rows[i];
    bisection->relevant[i] =
        row->vendor && (row_retired(row, &subject->outcome) ||
                        remarks_select(subject->remarks, row->name));
  }
  g_autoptr(Strings) inputs = strings_new();
  arguments_split(bisection->question->build.arguments, inputs, NULL);
  for (guint i = 0; i < inputs->len; i++) {
    g_autofree char *text = NULL;
    if (g_file_get_contents(strings_at(inputs, i), &text, NULL, NULL))
      mark_named_rows(bisection, text);
  }
  mark_named_rows(bisection, subject->compiler.err);
  return RESULT_CLEAR;
}

Result take_routes(Bisection *bisection) {
  return run_checks(
      bisection, CHECKS(read_expectations, take_baseline, take_other_routes,
                        learn_isa, mark_relevant_rows, check_baseline_applies));
}
