// Holds a counterexample up to lockstep, which alone can call a core wrong.

#ifndef RISCVI_UTILS_PROVE_CORES_REPLAY_H
#define RISCVI_UTILS_PROVE_CORES_REPLAY_H

#include "utils/prove/cores/monitor.h"
#include "utils/prove/cores/search.h"
#include "utils/prove/proofs.h"

// All is borrowed.
typedef struct {
  const Monitor *monitor;
  const Aig *rough; // in which the claim has failed, or NULL
  const Aig *exact;
  unsigned bit;        // the Claim
  const Waves *run;    // that breaks it in the exact circuit, if one is known
  SearchLimits limits; // its depth is that of the failure
  // Another counterexample has resisted, and this one may well have its cause.
  bool is_hurried;
  const char *out; // the folder for tests and waveforms, or NULL
} Replay;

// Concludes the proof as wrong if some program makes the core fail in lockstep,
// and not just on another instruction; and else, if there is a run, as not
// proved. Safe on any thread.
bool replay_counterexample(const Replay *replay, Proof *proof, GError **error);

#endif
