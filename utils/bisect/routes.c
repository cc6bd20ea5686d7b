#include "utils/bisect/routes.h"

#include "utils/lib/parallel.h"
#include "utils/lib/paths.h"

// Judging

bool outcome_is_result(const Bisection *bisection, const Outcome *outcome) {
  return outcome->finished &&
         (!outcome_aborted(outcome) || bisection->question->expected_a0);
}

static bool ends_rightly(const Bisection *bisection, const Outcome *outcome) {
  return outcome_is_result(bisection, outcome) &&
         (!bisection->a0_known || outcome->a0 == bisection->a0);
}

// The baseline's run, unless that is wrong itself.
static const Outcome *model_run(const Bisection *bisection) {
  const Outcome *base = &bisection->routes[ROUTE_BASE].outcome;
  return ends_rightly(bisection, base) ? base : NULL;
}

// `lines` is as for printed_alike.
static bool prints_wrongly(const Bisection *bisection, const Outcome *outcome,
                           Printed lines[2]) {
  const Outcome *base = model_run(bisection);
  const Printed *stated = bisection->output.bytes ? &bisection->output : NULL;
  return (stated || base) &&
         !printed_alike(outcome_printed(outcome),
                        stated ? *stated : outcome_printed(base),
                        bisection->ignored, lines);
}

static const char *wrong_file(const Bisection *bisection,
                              const Outcome *outcome) {
  const Outcome *base = model_run(bisection);
  return outcome->finished && base
             ? outcomes_differing_file(outcome, base, bisection->ignored)
             : NULL;
}

bool outcome_fails(const Bisection *bisection, const Outcome *outcome) {
  return !ends_rightly(bisection, outcome) ||
         prints_wrongly(bisection, outcome, NULL) ||
         wrong_file(bisection, outcome);
}

bool fails_only_by_baseline(const Bisection *bisection,
                            const Outcome *outcome) {
  return outcome_fails(bisection, outcome) &&
         ends_rightly(bisection, outcome) &&
         !(bisection->output.bytes && prints_wrongly(bisection, outcome, NULL));
}

bool outcomes_differ(const Bisection *bisection, const Outcome *a,
                     const Outcome *b) {
  if (!a->finished || !b->finished)
    return a->finished != b->finished;
  const GRegex *ignored = bisection->ignored;
  return a->a0 != b->a0 || !outcomes_print_alike(a, b, ignored) ||
         outcomes_differing_file(a, b, ignored);
}

bool any_route_fails(const Bisection *bisection) {
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++)
    if (bisection->routes[kind].fails)
      return true;
  return false;
}

bool has_baseline(const Bisection *bisection) {
  return bisection->routes[ROUTE_BASE].elf != NULL;
}

bool has_expectation(const Bisection *bisection) {
  return bisection->question->expected_a0 || bisection->output.bytes;
}

bool is_timed(const Route *route) {
  return route->outcome.read_clock || route->trace.interrupts;
}

// Recording

const Experiment *record_outcome(Bisection *bisection, const char *name,
                                 const Outcome *outcome) {
  g_autofree char *ending = outcome_describe(outcome);
  g_autoptr(GString) text = g_string_new(ending);
  Printed lines[2];
  if (outcome->finished && prints_wrongly(bisection, outcome, lines)) {
    g_autofree char *actual = printed_quote(lines[0]);
    g_autofree char *expected = printed_quote(lines[1]);
    g_string_append_printf(text, ", wrong output: %s, not %s", actual,
                           expected);
  }
  const char *file = wrong_file(bisection, outcome);
  if (file)
    g_string_append_printf(text, ", wrong file %s", file);
  return record(bisection, name, !outcome_fails(bisection, outcome), "%s",
                text->str);
}

const Experiment *route_record(Bisection *bisection, Route *route) {
  if (route->elf)
    return route->experiment =
               record_outcome(bisection, route->name, &route->outcome);
  if (bisection->error)
    return NULL;
  g_autofree char *complaint = process_complaint(&route->compiler);
  return route->experiment = record(bisection, route->name, false,
                                    "the build fails: %s", complaint);
}

// Building and running

static bool run_limited(const Bisection *bisection, const char *elf,
                        const char *const *extra, bool profiles,
                        Outcome *outcome, GError **error) {
  g_autoptr(Strings) options = strings_new();
  if (bisection->instruction_limit)
    strings_add(options, "--max-inst", bisection->instruction_limit);
  strings_add_vector(options, extra);
  if (profiles)
    strings_add(options, "--profile");
  return machine_run(&bisection->sim, elf, (const char *const *)options->pdata,
                     NULL, outcome, error);
}

// A profile takes most of a short run's time. But it tells an abort from its
// status, and a simulator that is in doubt must run every build alike.
bool run_program(const Bisection *bisection, const char *elf,
                 const char *const *extra, Outcome *outcome, GError **error) {
  if (bisection->simulator_cleared) {
    if (!run_limited(bisection, elf, extra, false, outcome, error))
      return false;
    if (!outcome_needs_profile(outcome))
      return true;
    outcome_clear(outcome);
  }
  return run_limited(bisection, elf, extra, true, outcome, error);
}

static bool compile_route(Route *route, Strings *arguments, GError **error) {
  bool selects = route->build.mode == MODE_LLVM;
  const Intent *intent = build_intent(&route->build, error);
  if (!intent)
    return false;
  g_autofree char *folder = intent->lto ? scratch_path("records") : NULL;
  if (folder && !make_folder(folder, error))
    return false;
  if (selects)
    remarks_request(arguments, folder);
  if (!compile_try(&route->build, (const char *const *)arguments->pdata,
                   &route->compiler, error))
    return false;
  if (selects)
    route->remarks = remarks_read(route->compiler.out, folder);
  return true;
}

typedef struct {
  const Bisection *bisection;
  const RouteOrder *orders;
} Orders;

static bool fill_order(size_t index, void *data, GError **error) {
  const Bisection *bisection = ((const Orders *)data)->bisection;
  const RouteOrder *order = &((const Orders *)data)->orders[index];
  Route *route = order->route;
  route->build.debug = "-g1"; // lines, at two thirds of the cost
  route->build.cpu_seconds = bisection->compiler_seconds;
  g_autofree char *elf = scratch_path("route.elf");
  g_autoptr(Strings) arguments = strings_new();
  strings_add_vector(arguments, order->extra);
  strings_add(arguments, "-Wno-error", "-o", elf);
  if (!compile_route(route, arguments, error))
    return false;
  if (route->compiler.status != 0)
    return true;
  if (!run_program(bisection, elf, NULL, &route->outcome, error))
    return false;
  route->elf = g_steal_pointer(&elf);
  return true;
}

void routes_take(Bisection *bisection, const RouteOrder *orders, size_t count) {
  for (size_t i = 0; i < count; i++)
    *orders[i].route =
        (Route){.name = orders[i].name, .build = orders[i].build};
  if (!bisection->error)
    parallel_for(count, fill_order, &(Orders){bisection, orders},
                 &bisection->error);
  for (size_t i = 0; i < count; i++)
    orders[i].route->fails =
        outcome_fails(bisection, &orders[i].route->outcome);
}

void route_take(Bisection *bisection, Route *route, const char *name,
                const Build *build, const char *const *extra) {
  routes_take(bisection, &(RouteOrder){route, name, *build, extra}, 1);
}

void route_clear(Route *route) {
  if (route->elf)
    remove(route->elf);
  g_free(route->elf);
  process_clear(&route->compiler);
  g_clear_pointer(&route->remarks, g_array_unref);
  outcome_clear(&route->outcome);
  trace_clear(&route->trace);
  *route = (Route){0};
}
