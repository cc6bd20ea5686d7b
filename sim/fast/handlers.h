// The fast loop's handlers, as inline pieces.
//
// perform_ID runs one instruction and moves a cursor on. It gives true if the
// cursor moved to the next slot, so pieces chain with &&. A handler is one or
// more pieces and then a jump to the cursor's slot.

#ifndef RISCVI_SIM_FAST_HANDLERS_H
#define RISCVI_SIM_FAST_HANDLERS_H

#include "lib/isa/semantics.h"
#include "sim/core/execute.h"
#include "sim/fast/engine.h"

#include <string.h>

// Without the guarantee a chain of handlers may use stack, so it is kept short.
#if __has_attribute(musttail)
#define TAIL_CALL __attribute__((musttail)) return
#define MAX_CHAIN UINT32_MAX
#else
#define TAIL_CALL
#define MAX_CHAIN 2048
#endif

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef struct {
  Slot *slot;
  Engine *engine;
  uint64_t retired; // on entry to the block
  uint8_t *ram;
} Cursor;

#define DEFINE_HANDLER(name, pieces)                                           \
  static void name(Slot *slot, Engine *engine, uint64_t retired,               \
                   uint8_t *ram) {                                             \
    Cursor cursor = {slot, engine, retired, ram}, *at = &cursor;               \
    (void)(pieces);                                                            \
    TAIL_CALL at->slot->run(at->slot, engine, at->retired, ram);               \
  }

ALWAYS_INLINE Slot **bucket_of(Engine *engine, uint32_t pc) {
  return &engine->buckets[pc / 2 % BLOCK_BUCKETS];
}

// Gives the first slot of the block at `pc`, or NULL.
ALWAYS_INLINE Slot *find_block(Engine *engine, uint32_t pc) {
  Slot *block = *bucket_of(engine, pc);
  while (block && UNLIKELY(block->pc != pc))
    block = block[-1].link;
  return block;
}

ALWAYS_INLINE void count_exit(Cursor *at, Slot *last) {
  last->exits++;
  at->retired += last->position;
  at->engine->trail[at->retired % TRAIL_LENGTH] = last;
}

ALWAYS_INLINE bool advance(Cursor *at) {
  at->slot++;
  return true;
}

// Leaves this instruction, untouched, to the single stepper.
ALWAYS_INLINE bool decline(Cursor *at) {
  at->engine->stopped_at = at->slot;
  at->slot = &at->engine->stop;
  return false;
}

// Goes on at `pc`, whose block is `next` if that is known.
ALWAYS_INLINE bool enter(Cursor *at, Slot *next, uint32_t pc) {
  Engine *engine = at->engine;
  if (UNLIKELY(!next || at->retired >= engine->last_entry)) {
    engine->hart.pc = pc;
    engine->stopped_at = at->slot;
    next = &engine->pause;
  }
  at->slot = next;
  return false;
}

ALWAYS_INLINE IsaEffect evaluate(const Cursor *at, IsaSemantics *semantics,
                                 uint32_t old) {
  return execute(semantics, &at->slot->op, at->slot->pc, at->engine->hart.x,
                 old);
}

ALWAYS_INLINE void write_rd(const Cursor *at, uint32_t value) {
  at->engine->hart.x[at->slot->op.rd] = value;
}

// Finds an access in RAM, counting in units of its size. Rotating moves the low
// bits of a misaligned offset to the top, so one comparison checks both.
ALWAYS_INLINE bool locate(const Cursor *at, uint32_t address, unsigned size,
                          size_t *unit) {
  uint32_t index = rotate_right(address - at->engine->hart.ram.base, size / 2);
  *unit = index;
  return index < at->engine->ram_units[size / 2];
}

ALWAYS_INLINE bool perform_load(Cursor *at, unsigned size,
                                IsaSemantics *semantics) {
  size_t unit;
  if (UNLIKELY(!locate(at, evaluate(at, semantics, 0).address, size, &unit)))
    return decline(at);
  uint32_t old = 0;
  memcpy(&old, at->ram + unit * size, size);
  write_rd(at, evaluate(at, semantics, old).result);
  return advance(at);
}

ALWAYS_INLINE bool perform_store(Cursor *at, unsigned size,
                                 IsaSemantics *semantics) {
  IsaEffect effect = evaluate(at, semantics, 0);
  size_t unit;
  if (UNLIKELY(!locate(at, effect.address, size, &unit)) ||
      UNLIKELY(at->engine->hart.ram.marks[unit / (4 / size)]))
    return decline(at);
  memcpy(at->ram + unit * size, &effect.data, size);
  return advance(at);
}

ALWAYS_INLINE bool perform_branch(Cursor *at, IsaSemantics *semantics) {
  if (!evaluate(at, semantics, 0).taken)
    return advance(at);
  count_exit(at, at->slot);
  return enter(at, at->slot->link, evaluate(at, semantics, 0).target);
}

ALWAYS_INLINE bool perform_jump(Cursor *at, IsaSemantics *semantics) {
  uint32_t target = evaluate(at, semantics, 0).target;
  bool direct = semantics == evaluate_jal; // its target is the next slot
  if (!direct && UNLIKELY(target & hart_pc_alignment_mask(&at->engine->hart)))
    return decline(at);
  write_rd(at, at->slot->pc + at->slot->op.length);
  if (direct)
    return advance(at);
  count_exit(at, at->slot);
  return enter(at, find_block(at->engine, target), target);
}

ALWAYS_INLINE bool perform(Cursor *at, IsaClass kind, unsigned size,
                           IsaSemantics *semantics) {
  switch (kind) {
  case ISA_ALU:
    write_rd(at, evaluate(at, semantics, 0).result);
    return advance(at);
  case ISA_LOAD:
    return perform_load(at, size, semantics);
  case ISA_STORE:
    return perform_store(at, size, semantics);
  case ISA_BRANCH:
    return perform_branch(at, semantics);
  case ISA_JUMP:
    return perform_jump(at, semantics);
  case ISA_FENCE:
    return advance(at);
  default:
    return decline(at);
  }
}

#define DEFINE_PERFORM(id, semantics)                                          \
  ALWAYS_INLINE bool perform_##id(Cursor *at) {                                \
    return perform(at, ISA_CLASS_##semantics, evaluate_##id);                  \
  }

#define ROW(extension, id, name, format, bits, semantics)                      \
  DEFINE_PERFORM(id, semantics)
#include "lib/isa/standard.def"
#undef ROW

// single.c: the handler of one row; of a slot that ends a block before an
// instruction for the stepper; and of one that ends it because it is full.
Handler *single_handler(unsigned row);
Handler *decline_handler(void);
Handler *continue_handler(void);

// fused.c: gives slots handlers that run several instructions, where it can.
void fuse_slots(Slot *slots, size_t count);

#endif
