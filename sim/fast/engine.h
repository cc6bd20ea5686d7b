// The fast loop: an interpreter over predecoded blocks.
//
// It runs only instructions that are sure to retire and touch nothing but
// registers and plain RAM. It stops before any other, so traps, devices, CSRs
// and stores into code are all the single stepper's, and stay exact.
//
// A block is a run of slots, one for each instruction. It goes on past untaken
// branches and through direct jumps. Nothing is counted inside it: each exit
// counts itself, and an instruction ran as often as the exits from it onward
// were taken.

#ifndef RISCVI_SIM_FAST_ENGINE_H
#define RISCVI_SIM_FAST_ENGINE_H

#include "sim/core/hart.h"
#include "sim/core/tally.h"

typedef struct Engine Engine;
typedef struct Slot Slot;

// Runs a slot, and then its successor by a tail call. The arguments are what is
// worth keeping in host registers.
typedef void Handler(Slot *slot, Engine *engine, uint64_t retired,
                     uint8_t *ram);

struct Slot {
  Handler *run;
  Operation op;
  uint32_t pc;
  uint32_t position; // how many instructions have run once this one has
  Slot *link;        // the block that its exit leads to, once that is known
  uint64_t exits;    // how often the block was left just after it
};

enum {
  MAX_BLOCK_LENGTH = 64,
  BLOCK_BUCKETS = 1 << 12,
  TRAIL_LENGTH = 256,
};

struct Engine {
  Hart hart;
  Tally *tally;
  // The engine will not run the instruction here, so that its owner sees it.
  uint32_t stop_pc;

  uint64_t last_entry;   // enter no block once this many have retired
  uint32_t ram_units[3]; // RAM's size in bytes, halves and words
  Slot *stopped_at;      // the slot that did not run, or that was left
  Slot stop, pause;      // stand-ins whose handlers return to engine_run
  bool needs_step;

  Slot *slots, *free_slot;
  Slot *buckets[BLOCK_BUCKETS]; // each block's header links to the next

  // By the retired count, modulo the length: the exit taken at that count, or
  // NULL and the pc of the instruction that reached it.
  Slot *trail[TRAIL_LENGTH];
  uint32_t trail_pcs[TRAIL_LENGTH];
};

// Prepares a zeroed engine whose hart is ready.
bool engine_init(Engine *engine, Tally *tally, Error *error);
void engine_free(Engine *engine);

// Runs until an instruction needs engine_step, or until fewer than
// MAX_BLOCK_LENGTH remain before `deadline` retired. It takes no interrupt.
void engine_run(Engine *engine, uint64_t deadline);
// hart_step, counted.
void engine_step(Engine *engine, RiscviCommit *commit);

// Brings the tally up to date, and drops every block.
void engine_flush(Engine *engine);
// Gives the addresses of the last instructions to retire, oldest first, and how
// many there are. `count` may be at most MAX_BLOCK_LENGTH.
size_t engine_recent_pcs(const Engine *engine, uint32_t *pcs, size_t count);

#endif
