// A few steps as a short program: set-up, the steps, and checks of all that
// they touch. It is laid out as machine code, so a run needs no assembler.
//
// Registers, memory and CSRs start with the values that the steps found in
// them, and private state as at reset. From there on the steps are evaluated
// afresh, so any of them can be left out.

#ifndef RISCVI_UTILS_SNIPPET_H
#define RISCVI_UTILS_SNIPPET_H

#include "utils/probe/interpreter.h"
#include "utils/probe/listing.h"

typedef enum {
  LAYOUT_IN_PLACE, // at the first step's own address; jumps keep their offsets
  LAYOUT_STRAIGHT, // after the set-up; jumps pass over two words
  LAYOUT_BARE,     // from reset, with no set-up or checks: a0 is as it is left
} Layout;

typedef struct {
  const Steps *steps; // in execution order; they need not be prepared
  const Board *board;
  Layout layout;
  bool apart; // NOPs between the steps, each of which gets its own operands
  // For a pipeline: NOPs after each instruction of the set-up and the checks,
  // and on the paths that are not taken. Otherwise those paths trap.
  bool padded;
  // For QEMU: it ends through the finisher, and passes if a0 is this.
  const uint32_t *finishing_a0;
  const Step *omitted; // a NOP takes its place, and all else stays: the control
  const Step
      *expected; // what the last step must do, if not what the interpreter says
} Snippet;

// False if the steps cannot be laid out so: they run over each other, or leave
// RAM.
bool snippet_lay_out(const Snippet *snippet, Listing *listing);

Step *step_nop(void);
bool step_is_nop(const Step *step);

#endif
