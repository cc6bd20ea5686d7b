// Proves from commits alone that a program will never get anywhere.
//
// If two laps in a row wrote the same values to the same places, the second
// left the hart and RAM as the first did. With nothing new from outside, every
// later lap is then the same too.

#ifndef RISCVI_SIM_FRONT_REPETITION_H
#define RISCVI_SIM_FRONT_REPETITION_H

#include "sim/core/riscvi_ref.h"

// A loop is found if it is at most half this long.
enum { REPETITION_WINDOW = 1024 };

// It starts zeroed.
typedef struct {
  size_t count;
  struct {
    uint32_t pc, next_pc, insn, rd_value, address, stored, csr_written, cause;
  } steps[REPETITION_WINDOW];
} Repetition;

// Records a step. Gives true when the window is full.
bool repetition_add(Repetition *repetition, const RiscviCommit *commit);
// Whether a full window ends in two equal laps.
bool repetition_found(const Repetition *repetition);

#endif
