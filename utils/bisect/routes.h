// Builds the program in one more way, runs it on the simulator, and judges it.

#ifndef RISCVI_UTILS_BISECT_ROUTES_H
#define RISCVI_UTILS_BISECT_ROUTES_H

#include "utils/bisect/bisection.h"

typedef struct {
  Route *route; // receives the result
  const char *name;
  Build build;
  const char *const *extra; // more flags, or NULL
} RouteOrder;

// Takes the routes side by side. After an error they have no ELF file.
void routes_take(Bisection *bisection, const RouteOrder *orders, size_t count);
void route_take(Bisection *bisection, Route *route, const char *name,
                const Build *build, const char *const *extra);
// Adds the route to the evidence.
const Experiment *route_record(Bisection *bisection, Route *route);
void route_clear(Route *route);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Route, route_clear)

// Runs an ELF file as a route's is run. `extra` may be NULL.
bool run_program(const Bisection *bisection, const char *elf,
                 const char *const *extra, Outcome *outcome, GError **error);
const Experiment *record_outcome(Bisection *bisection, const char *name,
                                 const Outcome *outcome);

// An abort is a result only where the user expects it.
bool outcome_is_result(const Bisection *bisection, const Outcome *outcome);
bool outcome_fails(const Bisection *bisection, const Outcome *outcome);
// It ends as it should, and only prints or writes other than the baseline does.
bool fails_only_by_baseline(const Bisection *bisection, const Outcome *outcome);
bool outcomes_differ(const Bisection *bisection, const Outcome *a,
                     const Outcome *b);

bool any_route_fails(const Bisection *bisection);
// Whether the program can be built without the extensions.
bool has_baseline(const Bisection *bisection);
// Whether the user has said what is right.
bool has_expectation(const Bisection *bisection);
// Whether a run's result may depend on how fast its machine is.
bool is_timed(const Route *route);

#endif
