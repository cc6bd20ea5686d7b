// Handlers that run two or three slots, and so save the jumps between them.
//
// There is one for every sequence over the pieces in fused.def, whatever the
// program. write-fused spells them out at build time.

#ifndef RISCVI_SIM_FAST_FUSED_H
#define RISCVI_SIM_FAST_FUSED_H

#include "sim/fast/engine.h"

// A sequence is a number whose digits are its pieces, the first one lowest.
typedef struct {
  size_t length, piece_count;
  const uint8_t (*digits)[SOURCES]; // by row: 1 + the digit, or 0 for none
  Handler *const *handlers;         // by sequence
} Fused;

extern const Fused fused_2, fused_3;

#endif
