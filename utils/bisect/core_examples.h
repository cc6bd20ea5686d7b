// An instruction's examples, as a witness against the core.

#ifndef RISCVI_UTILS_BISECT_CORE_EXAMPLES_H
#define RISCVI_UTILS_BISECT_CORE_EXAMPLES_H

#include "utils/bisect/bisection.h"

// NULL if the core can run none of them.
const Experiment *run_examples_on_core(Bisection *bisection, const IsaRow *row);

#endif
