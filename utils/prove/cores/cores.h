// Proves that a core does what the descriptions say, in every run of some
// cycles from reset.
//
//   netlist.h   Yosys makes one circuit of the core and the monitor
//   monitor.h   what is claimed, with the SystemVerilog beside it
//   search.h    ABC looks for a run that breaks a claim
//   rounds.h    which claims it tries together, and for how long
//   verdicts.h  a claim that no run breaks must not be empty
//   replay.h    a run that breaks one becomes a test, which must fail in
//   lockstep

#ifndef RISCVI_UTILS_PROVE_CORES_H
#define RISCVI_UTILS_PROVE_CORES_H

#include "utils/lib/verilate.h"
#include "utils/prove/proofs.h"

enum { DEFAULT_DEPTH = 11, DEFAULT_CORE_SECONDS = 300 };

// All is borrowed.
typedef struct {
  const CoreDesign *design; // NULL is ours, with the loaded extensions' units
  // Instructions and extensions, with commas. NULL is all but the standard
  // multiplications and divisions.
  const char *insns;
  unsigned depth;   // in cycles after reset
  unsigned seconds; // of CPU time, for each search
  const char *out;  // the folder for tests and waveforms, or NULL
  unsigned jobs;    // searches at a time
  bool fails_fast;  // all end at the first counterexample
  // That loads see stores, which is by far the slowest proof of any core but
  // ours. Ours always has it.
  bool has_memory;
} CoreClaim;

// Gives a proof for each instruction, whose facts have its `instruction`, and
// for what holds between them. Prints them to `out`, unless that is NULL: in
// order, but one with a counterexample at once.
Proofs *prove_core(const CoreClaim *claim, FILE *out, GError **error);

#endif
