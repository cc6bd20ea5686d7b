// Experiments on a core that has diverged from the reference.

#ifndef RISCVI_UTILS_CORE_H
#define RISCVI_UTILS_CORE_H

#include "utils/bisect/inquiry.h"
#include "utils/probe/snippet.h"

// Whether the core parts from the reference on a snippet, without stalls or,
// if `stalls`, under any of some seeds. If so, the snippet becomes the
// reproducer, and `outcome`, unless NULL, receives the run.
bool core_fails_on(Inquiry *inquiry, const Snippet *snippet, bool stalls,
                   Outcome *outcome);

// Over if the step fails with NOPs around it and no stalls.
bool check_core_alone(Inquiry *inquiry, const Step *step);

// Over if some of the steps, which end with the failing one, fail together.
bool check_hazard(Inquiry *inquiry, const Steps *steps);

// Over if an instruction that a taken branch skips has an effect.
bool check_flush(Inquiry *inquiry);

// Over if the failing step, the last, closely follows one that it depends on.
bool infer_hazard(Inquiry *inquiry, const Steps *steps);

#endif
