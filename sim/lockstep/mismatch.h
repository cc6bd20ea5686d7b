// Telling the user where a core and the reference part.

#ifndef RISCVI_SIM_LOCKSTEP_MISMATCH_H
#define RISCVI_SIM_LOCKSTEP_MISMATCH_H

#include "sim/front/session.h"
#include "sim/lockstep/checker.h"

// Ends the session's run as the result of a step demands. The caller goes on to
// observe the reference's commit, whatever the result.
void mismatch_halt(Session *session, const Checker *checker,
                   CheckResult result);

// The members of `mismatch` in a report.
json_t *mismatch_describe(Session *session, const Checker *checker);

// Prints the fields side by side, the commits that led to them, and a likely
// cause if one stands out. `when` is "cycle 12" or "line 12".
void mismatch_print(Session *session, const Checker *checker, const char *when,
                    FILE *out);

// Prints the commits that the checker remembers, but for the last `omitted`.
void print_history(Session *session, const Checker *checker, unsigned omitted,
                   FILE *out);

#endif
