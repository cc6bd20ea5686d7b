// What may be said of a claim that no run breaks. A core that retires nothing
// breaks none.

#ifndef RISCVI_UTILS_PROVE_CORES_VERDICTS_H
#define RISCVI_UTILS_PROVE_CORES_VERDICTS_H

#include "utils/prove/cores/monitor.h"
#include "utils/prove/cores/search.h"
#include "utils/prove/proofs.h"

typedef struct {
  Proof *proof;
  unsigned bit; // its Claim
} Unbroken;

// Concludes each as proved, with the limits of that, if some run gives it
// something to check; and if its instruction has the time to retire, whatever
// the operands. Concludes none if the search is stopped.
bool conclude_unless_empty(const Monitor *monitor, const Aig *exact,
                           const Unbroken *claims, size_t count,
                           SearchLimits limits, GError **error);

#endif
