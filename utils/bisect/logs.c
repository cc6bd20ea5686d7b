#include "utils/bisect/logs.h"

#include "utils/bisect/checks.h"
#include "utils/bisect/routes.h"
#include "utils/lib/parallel.h"
#include "utils/probe/prepare.h"

#include <inttypes.h>

enum { SLACK = 1000 * 1000 };

bool trace_until(const Bisection *bisection, const Route *route, uint64_t limit,
                 Trace *trace, GError **error) {
  g_autofree char *option = g_strdup_printf("--max-inst=%" PRIu64, limit);
  return trace_run(&bisection->sim, &bisection->board, route->elf,
                   STRINGS(option), trace, error);
}

bool route_trace(const Bisection *bisection, Route *route, GError **error) {
  if (route->trace.words)
    return true;
  // A run that went astray did so early, and may be far longer than it should.
  const Outcome *base = &bisection->routes[ROUTE_BASE].outcome;
  uint64_t limit = route->outcome.retired + SLACK;
  if (!route->outcome.finished)
    limit = MIN(limit, (base->finished ? 2 * base->retired : 0) + 2UL * SLACK);
  return trace_until(bisection, route, MIN(limit, TRACE_LIMIT), &route->trace,
                     error);
}

static bool may_trap(const Bisection *bisection) {
  const IsaRow *row = NULL;
  for (size_t i = 0; (row = next_relevant_row(bisection, &i));)
    if (row->raises || row->memory_size)
      return true;
  return false;
}

const IsaRow *find_trapping_row(Bisection *bisection) {
  Route *subject = bisection->subject;
  return !bisection->error && may_trap(bisection) &&
                 route_trace(bisection, subject, &bisection->error)
             ? subject->trace.trapping_row
             : NULL;
}

// One run that goes wrong shows a fault as well as several that do so alike.
static bool deserves_trace(const Bisection *bisection, RouteKind kind) {
  const Route *route = &bisection->routes[kind];
  const Route *base = &bisection->routes[ROUTE_BASE];
  if (!route->elf || route == bisection->subject)
    return route->elf != NULL;
  if (kind == ROUTE_BASE)
    return base->fails || bisection->qemu.disagrees ||
           (bisection->finding->baseline_assumed &&
            !bisection->qemu.experiment);
  return outcomes_differ(bisection, &route->outcome, &base->outcome) &&
         (kind == ROUTE_WRAPPER ||
          outcomes_differ(bisection, &route->outcome,
                          &bisection->subject->outcome));
}

static bool trace_route(size_t kind, void *data, GError **error) {
  Bisection *bisection = data;
  return !deserves_trace(bisection, kind) ||
         route_trace(bisection, &bisection->routes[kind], error);
}

Result follow_logs(Bisection *bisection) {
  if (!parallel_for(ROUTE_COUNT, trace_route, bisection, &bisection->error))
    return RESULT_ERROR;
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++) {
    const Steps *distinct = bisection->routes[kind].trace.distinct;
    for (guint i = 0; distinct && i < distinct->len; i++) {
      const Step *step = steps_at(distinct, i);
      steps_add(bisection->observed, step);
      bisection->relevant[step->insn.row->index] |= step->insn.row->vendor;
    }
  }
  keep_steps_within(bisection->observed, &bisection->board.isa);
  return RESULT_CLEAR;
}
