// The experiment that serves for any machine: replay a point of a run from the
// state before it, and cut the replay down for as long as it fails.
//
// A core fails if it parts from its reference. The simulator fails if the
// replay's own checks do, which hold what the interpreter says.

#ifndef RISCVI_UTILS_BISECT_REPLAY_H
#define RISCVI_UTILS_BISECT_REPLAY_H

#include "utils/bisect/bisection.h"
#include "utils/probe/assembly.h"
#include "utils/probe/snippet.h"

enum { STALL_SEEDS = 24 };

typedef enum {
  FAILS_ALONE,    // one instruction is enough
  FAILS_LATER,    // it takes several, however far apart they are
  FAILS_TOGETHER, // it takes instructions that are close, or stalls
  FAILS_ALWAYS,   // a NOP is enough
} Failure;

typedef struct {
  Bisection *bisection;
  const Machine *machine;
  bool may_stall;

  // What was found.
  Failure failure;
  Steps *steps;
  Snippet snippet; // of `steps`
  unsigned stall_seed;
  Outcome outcome;
  // These are among `steps`. The culprit is NULL if it may be either.
  const Step *culprit, *producer, *consumer;
  unsigned distance;
  unsigned runs;
} Replay;

void replay_clear(Replay *replay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)

// These give whether some replay fails while its control passes. The first
// tries the step at `pc` before any other.
bool replay_excerpt(Replay *replay, const Excerpt *excerpt, uint32_t pc);
// The second takes the step at which a batch has failed. `expected` is as in a
// Snippet, and may be NULL.
bool replay_batch(Replay *replay, const Steps *batch, const Step *step,
                  const Step *expected);
// The third runs that batch itself, less the steps that the core lacks.
bool replay_in_batch(Replay *replay, Steps *steps);
// The fourth makes the batch of these rows' edge cases.
bool replay_edges(Replay *replay, const IsaRow *const *rows, size_t count);

// Runs it with a NOP for the culprit.
bool replay_control_passes(Replay *replay);
// The set-up is easier to read without its NOPs, if both runs stay as they are.
void replay_remove_padding(Replay *replay);

// Whether a run in lockstep ended by the core's doing.
bool core_diverges(const Outcome *outcome);

#endif
