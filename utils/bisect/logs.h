// Follows the commit logs of the routes' runs on the simulator.

#ifndef RISCVI_UTILS_BISECT_LOGS_H
#define RISCVI_UTILS_BISECT_LOGS_H

#include "utils/bisect/bisection.h"

enum { TRACE_LIMIT = 20 * 1000 * 1000 };

bool trace_until(const Bisection *bisection, const Route *route, uint64_t limit,
                 Trace *trace, GError **error);

// Fills route->trace, unless that has been done.
bool route_trace(const Bisection *bisection, Route *route, GError **error);

// A vendor's instruction whose trap the subject handles, or NULL. It need not
// be among those that the run retires.
const IsaRow *find_trapping_row(Bisection *bisection);

#endif
