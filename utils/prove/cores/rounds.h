// Shares the processors and the time limit among a core's claims, until each
// has its verdict.

#ifndef RISCVI_UTILS_PROVE_CORES_ROUNDS_H
#define RISCVI_UTILS_PROVE_CORES_ROUNDS_H

#include "utils/prove/cores/aig.h"
#include "utils/prove/cores/cores.h"
#include "utils/prove/cores/monitor.h"

// All is borrowed.
typedef struct {
  const Monitor *monitor;
  const char *path; // of the BTOR2 file
  const Aig *exact, *rough;
} Circuits;

// `bits` has each proof's Claim, as an unsigned. One that has a reason already
// is only printed.
bool run_rounds(const CoreClaim *claim, const Circuits *circuits,
                Proofs *proofs, const GArray *bits, FILE *out, GError **error);

#endif
