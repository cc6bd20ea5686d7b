// What it means that a core fails a replay.

#ifndef RISCVI_UTILS_BISECT_CORE_VERDICT_H
#define RISCVI_UTILS_BISECT_CORE_VERDICT_H

#include "utils/bisect/replay.h"

// Blames the core, the description or the simulator, or gives up.
Result weigh_core_replay(Bisection *bisection, Replay *replay);

// What the program gives on the core when no reference stops it.
const Experiment *run_unchecked(Bisection *bisection);

#endif
