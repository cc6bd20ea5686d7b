// Builds, links and drops the fast loop's blocks.
//
// Blocks lie end to end in one arena. Each is a header slot, whose link chains
// its hash bucket and whose position is 0; a slot for each instruction; and an
// end slot, which has no row and holds the pc that follows.

#include "sim/fast/handlers.h"

enum { ARENA_SLOTS = 1 << 20, MAX_BLOCK_SLOTS = MAX_BLOCK_LENGTH + 2 };

static void run_stop(Slot *slot, Engine *engine, uint64_t retired,
                     uint8_t *ram) {
  Cursor at = {slot, engine, retired, ram};
  Slot *declined = engine->stopped_at;
  if (declined[-1].position)
    count_exit(&at, declined - 1);
  engine->hart.pc = declined->pc;
  engine->hart.retired = at.retired;
  engine->needs_step = true;
}

static void run_pause(Slot *slot, Engine *engine, uint64_t retired,
                      uint8_t *ram) {
  (void)slot, (void)ram;
  engine->hart.retired = retired;
}

bool engine_init(Engine *engine, Tally *tally, Error *error) {
  engine->tally = tally;
  engine->stop.run = run_stop;
  engine->pause.run = run_pause;
  for (unsigned shift = 0; shift < 3; shift++)
    engine->ram_units[shift] = engine->hart.ram.size >> shift;
  engine->slots = engine->free_slot = reserve_pages(ARENA_SLOTS * sizeof(Slot));
  return engine->slots || error_set(error, "cannot reserve memory: %m");
}

void engine_free(Engine *engine) {
  release_pages(engine->slots, ARENA_SLOTS * sizeof(Slot));
}

size_t engine_recent_pcs(const Engine *engine, uint32_t *pcs, size_t count) {
  uint64_t retired = engine->hart.retired;
  if (count > retired)
    count = retired;
  const Slot *slot = NULL;
  for (size_t i = count; i-- > 0; retired--) {
    bool within_block = slot && slot->position > 1;
    slot = within_block ? slot - 1 : engine->trail[retired % TRAIL_LENGTH];
    pcs[i] = slot ? slot->pc : engine->trail_pcs[retired % TRAIL_LENGTH];
  }
  return count;
}

static void record_pc(Engine *engine, uint64_t retired, uint32_t pc) {
  engine->trail[retired % TRAIL_LENGTH] = NULL;
  engine->trail_pcs[retired % TRAIL_LENGTH] = pc;
}

// Rewrites the recent trail so that it refers to no slot.
static void detach_trail(Engine *engine) {
  uint32_t pcs[MAX_BLOCK_LENGTH];
  size_t count = engine_recent_pcs(engine, pcs, MAX_BLOCK_LENGTH);
  for (size_t i = 0; i < count; i++)
    record_pc(engine, engine->hart.retired - (count - 1 - i), pcs[i]);
}

void engine_flush(Engine *engine) {
  detach_trail(engine);
  uint64_t runs = 0;
  while (engine->free_slot > engine->slots) {
    const Slot *slot = --engine->free_slot;
    if (slot->position == 0) {
      *bucket_of(engine, slot->pc) = NULL;
      runs = 0;
    } else if (slot->op.row != ISA_NO_ROW) {
      runs += slot->exits;
      tally_add(engine->tally, slot->pc, slot->op.row, runs);
      ram_mark(&engine->hart.ram, slot->pc, slot->op.length, MARK_CODE, false);
    }
  }
  engine->hart.ram.code_changed = false;
}

// Decodes the instruction at slot->pc, unless it is one for the stepper.
static bool predecode(Engine *engine, Slot *slot) {
  Hart *hart = &engine->hart;
  uint32_t word, misaligned = hart_pc_alignment_mask(hart);
  if (slot->pc == engine->stop_pc || slot->pc & misaligned ||
      !hart_fetch(hart, slot->pc, &word))
    return false;
  const Operation *op = decoder_decode(&hart->decoder, word);
  if (op->row == ISA_NO_ROW)
    return false;
  const IsaRow *row = isa_row(op->row);
  if ((row->kind > ISA_JUMP && row->kind != ISA_FENCE) ||
      (isa_operand(row, ISA_TARGET) && op->imm & misaligned))
    return false;

  slot->op = *op;
  if (op->rd == 0)
    slot->op.rd = REGISTER_DISCARD;
  slot->run = single_handler(op->row);
  ram_mark(&hart->ram, slot->pc, op->length, MARK_CODE, true);
  return true;
}

static Slot *add_slot(Engine *engine, uint32_t pc, uint32_t position) {
  *engine->free_slot = (Slot){.run = decline_handler(),
                              .op.row = ISA_NO_ROW,
                              .pc = pc,
                              .position = position};
  return engine->free_slot++;
}

static uint32_t successor(const Engine *engine, const Slot *slot) {
  if (slot->op.row == ISA_ROW_jal)
    return execute(evaluate_jal, &slot->op, slot->pc, engine->hart.x, 0).target;
  return slot->pc + slot->op.length;
}

static Slot *build_block(Engine *engine, uint32_t pc) {
  add_slot(engine, pc, 0)->link = *bucket_of(engine, pc);
  Slot *first = add_slot(engine, pc, 1), *slot = first;
  while (slot->position <= MAX_BLOCK_LENGTH && predecode(engine, slot)) {
    slot = add_slot(engine, successor(engine, slot), slot->position + 1);
    if (slot[-1].op.row == ISA_ROW_jalr)
      break;
  }
  if (slot->position > MAX_BLOCK_LENGTH)
    slot->run = continue_handler();
  fuse_slots(first, slot - first);
  *bucket_of(engine, pc) = first;
  return first;
}

void engine_run(Engine *engine, uint64_t deadline) {
  Hart *hart = &engine->hart;
  if (hart->ram.code_changed)
    engine_flush(engine);
  engine->needs_step = false;
  engine->stopped_at = NULL;

  while (!engine->needs_step && hart->retired + MAX_BLOCK_LENGTH <= deadline) {
    if (engine->slots + ARENA_SLOTS - engine->free_slot < MAX_BLOCK_SLOTS) {
      engine_flush(engine);
      engine->stopped_at = NULL;
    }
    Slot *block = find_block(engine, hart->pc);
    if (!block)
      block = build_block(engine, hart->pc);
    if (engine->stopped_at)
      engine->stopped_at->link = block;

    uint64_t room = deadline - MAX_BLOCK_LENGTH - hart->retired;
    engine->last_entry = hart->retired + (room < MAX_CHAIN ? room : MAX_CHAIN);
    block->run(block, engine, hart->retired, hart->ram.bytes);
  }
}

void engine_step(Engine *engine, RiscviCommit *commit) {
  hart_step(&engine->hart, commit);
  if (engine->hart.retired == commit->order)
    return;
  tally_add(engine->tally, commit->pc, commit->row, 1);
  record_pc(engine, engine->hart.retired, commit->pc);
}
