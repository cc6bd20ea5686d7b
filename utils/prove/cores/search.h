// Bounded model checking: has ABC look for runs of the monitor in which its
// outputs are 1. It tries them all in one cycle before any in the next, and
// most of the work on a cycle serves them all.

#ifndef RISCVI_UTILS_PROVE_CORES_SEARCH_H
#define RISCVI_UTILS_PROVE_CORES_SEARCH_H

#include "utils/prove/cores/aig.h"

typedef struct {
  unsigned depth;           // in cycles after reset
  unsigned seconds;         // of CPU time
  const _Atomic bool *stop; // once it is set, the time is up
} SearchLimits;

typedef struct {
  Waves *run;      // in its last cycle an output is 1; or NULL
  unsigned output; // that one's place
  unsigned depth;  // in no run of this many cycles is any
} Search;

void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

// Looks for the shortest run in which any is 1.
bool search_for_any(const Aig *aig, const Bits *outputs, SearchLimits limits,
                    Search *search, GError **error);
// The same, for one bit of a port.
bool search_for(const Aig *aig, const char *port, unsigned bit,
                SearchLimits limits, Search *search, GError **error);

// Says of each whether it was seen to be 1. No other is, within *depth cycles.
bool search_for_each(const Aig *aig, const Bits *outputs, SearchLimits limits,
                     bool *is_met, unsigned *depth, GError **error);

#endif
