// The fast loop's blocks.
//
// They lie end to end in one arena. Each is a header slot, whose link chains
// its hash bucket and whose position is 0; a slot for each instruction; and an
// end slot, which holds the pc that follows.

#ifndef RISCVI_SIM_FAST_BLOCK_H
#define RISCVI_SIM_FAST_BLOCK_H

#include "sim/fast/engine.h"

enum { MAX_BLOCK_SLOTS = MAX_BLOCK_LENGTH + 2 };

static inline size_t block_bucket(uint32_t pc) {
  return pc / 2 % BLOCK_BUCKETS;
}

// Gives the first slot of the block at `pc`, or &engine->unlinked.
static inline Slot *block_find(Engine *engine, uint32_t pc) {
  for (Slot *block = engine->buckets[block_bucket(pc)]; block;
       block = block[-1].link)
    if (__builtin_expect(block->pc == pc, 1))
      return block;
  return &engine->unlinked;
}

// Makes the block at `pc`. The arena must have room for MAX_BLOCK_SLOTS.
Slot *block_build(Engine *engine, uint32_t pc);

// Evaluates a slot outside a handler, changing nothing.
IsaEffect slot_effect(const Engine *engine, const Slot *slot);

#endif
