// Every instruction is put where the interpreter's pc is, and run there at
// once. So the code lies along whatever path the steps take, and the
// interpreter ends with the state to check.
//
// The snippet's own code goes into three rooms of free memory: for the set-up
// and straight steps, for a trap handler, and for the checks.

#include "utils/probe/snippet.h"

#include "sim/core/privileged.h"
#include "utils/probe/assembly.h"
#include "utils/probe/prepare.h"
#include "utils/probe/rows.h"

enum { NOP = NOP_WORD, C_NOP = 1, EBREAK = 0x00100073 };
enum { MAX_IMAGE = 1 << 20, SPARE_ORIGIN = 0x2000, NEARBY = 4 * PROBE_PADDING };
enum { ROOM_SET_UP, ROOM_HANDLER, ROOM_CHECKS, ROOMS };

typedef struct {
  const Snippet *snippet;
  Listing *listing;
  Interpreter hart;
  GTree *slots;     // by address
  GHashTable *data; // the words that are accessed
  GArray *places;   // that the steps touch, as the first to do so found them
  GArray *taken;    // addresses that the steps need, in order
  GArray *shadows;  // of Shadow
  uint32_t home, room, shift; // `shift` is added to the steps' own addresses
  const char *label;          // for the next word
  bool failed;
} Draft;

// A word that is fetched and never run.
typedef struct {
  uint32_t address;
  Slot slot;
} Shadow;

Step *step_nop(void) { return step_named("addi", (IsaInsn){0}, 0, 0); }

bool step_is_nop(const Step *step) {
  return step->word == NOP || step->word == C_NOP;
}

static void *key(uint32_t address) { return GUINT_TO_POINTER(address); }

static uint32_t room_start(const Draft *draft, unsigned room) {
  return draft->home + room * draft->room;
}

// Placing words

static bool is_free(const Draft *draft, uint32_t address, uint32_t word) {
  const Board *board = draft->snippet->board;
  const Slot *before = g_tree_lookup(draft->slots, key(address - 2));
  uint32_t last = address + isa_word_length(word) - 2;
  return address - board->ram_base < MIN(MAX_IMAGE, board->ram_size - 4) &&
         !(before && isa_word_length(before->word) == 4) &&
         !g_tree_lookup(draft->slots, key(address)) &&
         !g_tree_lookup(draft->slots, key(last)) &&
         !g_hash_table_contains(draft->data, key(address & ~3U)) &&
         !g_hash_table_contains(draft->data, key(last & ~3U));
}

static bool place_word(Draft *draft, uint32_t address, Slot slot) {
  const Slot *old = g_tree_lookup(draft->slots, key(address));
  if (!is_free(draft, address, slot.word))
    return old && old->word == slot.word;
  slots_insert(draft->slots, address, slot);
  return true;
}

static void add_shadow(Draft *draft, uint32_t address, Slot slot) {
  Shadow shadow = {address, slot};
  g_array_append_val(draft->shadows, shadow);
}

// The word may do something else than it did in the run.
static void note_effects(Draft *draft, const Step *step) {
  FOR_PLACES(place, step) {
    if (place->kind != PLACE_WORD ||
        g_hash_table_contains(draft->data, key(place->number)))
      continue;
    draft->failed |= g_tree_lookup(draft->slots, key(place->number)) ||
                     g_tree_lookup(draft->slots, key(place->number + 2));
    g_hash_table_add(draft->data, key(place->number));
  }
  draft->listing->predictable &= !step->opaque;
}

// Whether it jumps through a register to where nothing can be fetched.
static bool leaves_ram(const Draft *draft, const Step *step) {
  return step->jumps && step->ending == ISA_COMPLETED &&
         !isa_target(step->insn.row) &&
         !board_has_ram(draft->snippet->board, step->target);
}

// `given` is the step that the word stands for, if it is one of the subject's.
static void run_word(Draft *draft, uint32_t word, const Step *given) {
  Interpreter *hart = &draft->hart;
  Slot slot = {word, g_steal_pointer(&draft->label), given != NULL};
  draft->failed |= !place_word(draft, hart->pc, slot);
  Step *step = interpreter_plan(hart, word, NULL);
  if (given && given->ending == ISA_RAISED && step->opaque)
    interpreter_raise(hart, &step, given->cause, 0);
  note_effects(draft, step);
  interpreter_commit(hart, step);
  if (given && leaves_ram(draft, given) && step->target == given->target)
    interpreter_refuse_fetch(hart);
  steps_take(draft->listing->path, step);
}

static void run_nops(Draft *draft, unsigned count) {
  while (count--)
    run_word(draft, NOP, NULL);
}

static uint32_t encode(Draft *draft, const char *name, IsaInsn insn) {
  uint32_t word = NOP;
  insn.row = isa_find_row(loaded_catalog(), name);
  draft->failed |= !isa_encode(&insn, &word);
  return word;
}

// The snippet's own instructions

static void run_own(Draft *draft, const char *name, IsaInsn insn) {
  run_word(draft, encode(draft, name, insn), NULL);
  run_nops(draft, draft->snippet->padded ? PROBE_PADDING : 0);
}

static void run_jump(Draft *draft, uint32_t target) {
  IsaInsn jal = {.imm = (int32_t)(target - draft->hart.pc)};
  run_word(draft, encode(draft, "jal", jal), NULL);
}

static void load_constant(Draft *draft, unsigned reg, uint32_t value) {
  int32_t low = (int32_t)ir_signed(value, 12);
  int32_t high = (int32_t)((value - low) >> 12);
  if (high)
    run_own(draft, "lui", (IsaInsn){.rd = reg, .imm = high});
  if (low || !high)
    run_own(draft, "addi",
            (IsaInsn){.rd = reg, .rs1 = high ? reg : 0, .imm = low});
}

static uint32_t csr_number(const Place *place) {
  return place->kind == PLACE_CSR ? place->number
                                  : (uint32_t)place_csr(place)->csr;
}

static bool is_in_reach(const Draft *draft, const Place *place) {
  return place->kind != PLACE_WORD ||
         board_has_ram(draft->snippet->board, place->number);
}

// Gives places their values. Registers come last, since the others need two.
static void set_up(Draft *draft, const Place *places, size_t count,
                   bool at_reset) {
  for (const Place *place = places; place < places + count; place++) {
    if (place->kind == PLACE_REGISTER || !place_is_settable(place) ||
        !is_in_reach(draft, place))
      continue;
    // A core's CSRs may hold anything at reset.
    if (interpreter_read(&draft->hart, place->kind, place->number) ==
            place->before &&
        (place->kind != PLACE_CSR || !at_reset))
      continue;
    if (place->kind == PLACE_CSR && place->number == CSR_mtvec && !at_reset)
      continue;
    // Lockstep can tell a read-only mtvec from a wrong one once it is read.
    if (place->kind == PLACE_CSR && place->number == CSR_mtvec)
      run_own(draft, "csrrs", (IsaInsn){.rd = REGISTER_A1, .csr = CSR_mtvec});
    load_constant(draft, REGISTER_A1, (uint32_t)place->before);
    if (place->kind == PLACE_WORD) {
      load_constant(draft, REGISTER_A0, place->number);
      run_own(draft, "sw", (IsaInsn){.rs1 = REGISTER_A0, .rs2 = REGISTER_A1});
    } else {
      run_own(draft, "csrrw",
              (IsaInsn){.rs1 = REGISTER_A1, .csr = csr_number(place)});
    }
  }
  for (const Place *place = places; place < places + count; place++)
    if (place->kind == PLACE_REGISTER &&
        (at_reset || draft->hart.x[place->number] != place->before))
      load_constant(draft, place->number, (uint32_t)place->before);
}

// ORs the difference into a0.
static void check_value(Draft *draft, unsigned reg, uint32_t expected,
                        unsigned spare, bool *first) {
  load_constant(draft, spare, expected);
  run_own(
      draft, "xor",
      (IsaInsn){.rd = *first ? REGISTER_A0 : spare, .rs1 = reg, .rs2 = spare});
  if (!*first)
    run_own(draft, "or",
            (IsaInsn){.rd = REGISTER_A0, .rs1 = REGISTER_A0, .rs2 = spare});
  *first = false;
}

static uint32_t expected_value(const Draft *draft, const Place *place) {
  const Step *expected = draft->snippet->expected;
  const Place *stated =
      expected ? step_place(expected, place->kind, place->number) : NULL;
  return stated ? stated->after
                : interpreter_read(&draft->hart, place->kind, place->number);
}

static void check_registers(Draft *draft, bool *first) {
  uint32_t checked = 0, values[32] = {0};
  for (guint i = 0; i < draft->places->len; i++) {
    const Place *place = &g_array_index(draft->places, Place, i);
    if (place->kind == PLACE_REGISTER) {
      checked |= 1U << place->number;
      values[place->number] = expected_value(draft, place);
    }
  }
  uint32_t used = checked | 1U << REGISTER_A0 | 1;
  unsigned spare = take_free_register(&used);
  if (!spare || spare >= draft->snippet->board->isa.register_count)
    spare = REGISTER_A1;
  for (unsigned i = 0; i < 32; i++) {
    unsigned reg = (REGISTER_A0 + i) % 32;
    if (checked >> reg & 1 && reg != spare)
      check_value(draft, reg, values[reg], spare, first);
  }
}

static void check_places(Draft *draft) {
  bool first = true;
  check_registers(draft, &first);
  for (guint i = 0; i < draft->places->len; i++) {
    const Place *place = &g_array_index(draft->places, Place, i);
    if (place->kind == PLACE_REGISTER || !place_is_visible(place) ||
        !is_in_reach(draft, place))
      continue;
    uint32_t expected = expected_value(draft, place);
    if (place->kind == PLACE_WORD) {
      load_constant(draft, REGISTER_A1, place->number);
      run_own(draft, "lw", (IsaInsn){.rd = REGISTER_A1, .rs1 = REGISTER_A1});
    } else {
      run_own(draft, "csrrs",
              (IsaInsn){.rd = REGISTER_A1, .csr = csr_number(place)});
    }
    if (place->kind == PLACE_CSR && place->number == CSR_mstatus) {
      IsaInsn mask = {.rd = REGISTER_A1,
                      .rs1 = REGISTER_A1,
                      .imm = MSTATUS_MIE | MSTATUS_MPIE};
      run_own(draft, "andi", mask);
      expected &= mask.imm;
    }
    check_value(draft, REGISTER_A1, expected, REGISTER_A1 + 1, &first);
  }
  if (first)
    load_constant(draft, REGISTER_A0, 0);
}

// Stores 0x5555 if a0 is as expected, and otherwise a failure with code 1.
static void report_to_finisher(Draft *draft) {
  enum { FINISHER = 0x100000, PASS = 0x5555, FAILURE = 0x13333 };
  load_constant(draft, REGISTER_A1, *draft->snippet->finishing_a0);
  run_own(draft, "sub",
          (IsaInsn){.rd = REGISTER_A0, .rs1 = REGISTER_A0, .rs2 = REGISTER_A1});
  run_own(draft, "sltu", (IsaInsn){.rd = REGISTER_A0, .rs2 = REGISTER_A0});
  run_own(draft, "sub", (IsaInsn){.rd = REGISTER_A0, .rs2 = REGISTER_A0});
  load_constant(draft, REGISTER_A1, PASS ^ FAILURE);
  run_own(draft, "and",
          (IsaInsn){.rd = REGISTER_A0, .rs1 = REGISTER_A0, .rs2 = REGISTER_A1});
  load_constant(draft, REGISTER_A1, PASS);
  run_own(draft, "xor",
          (IsaInsn){.rd = REGISTER_A0, .rs1 = REGISTER_A0, .rs2 = REGISTER_A1});
  load_constant(draft, REGISTER_A1, FINISHER);
  run_own(draft, "sw", (IsaInsn){.rs1 = REGISTER_A1, .rs2 = REGISTER_A0});
}

// Planning

static int by_value(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

static void take_address(Draft *draft, uint32_t address) {
  g_array_append_val(draft->taken, address);
}

static Place *find_place(const Draft *draft, PlaceKind kind, uint32_t number) {
  for (guint i = 0; i < draft->places->len; i++) {
    Place *place = &g_array_index(draft->places, Place, i);
    if (place->kind == kind && place->number == number)
      return place;
  }
  return NULL;
}

static uint32_t own_address(const Draft *draft, const Step *step) {
  return step->pc + draft->shift;
}

static void survey_step(Draft *draft, const Step *step) {
  FOR_PLACES(place, step) {
    if (place->kind == PLACE_WORD)
      take_address(draft, place->number);
    if (!find_place(draft, place->kind, place->number))
      g_array_append_vals(draft->places, place, 1);
  }
  static const uint32_t trap_csrs[] = {CSR_mtvec, CSR_mepc, CSR_mcause,
                                       CSR_mtval};
  bool traps = step->ending != ISA_COMPLETED || leaves_ram(draft, step);
  for (size_t i = 0; traps && i < G_N_ELEMENTS(trap_csrs); i++) {
    Place csr = {.number = trap_csrs[i], .kind = PLACE_CSR};
    if (!find_place(draft, PLACE_CSR, csr.number))
      g_array_append_val(draft->places, csr);
  }
  bool direct = isa_target(step->insn.row) && step->ending == ISA_COMPLETED;
  if (step->jumps && !direct)
    take_address(draft, step->target);
  if (draft->snippet->layout != LAYOUT_IN_PLACE)
    return;
  take_address(draft, own_address(draft, step));
  if (direct)
    take_address(draft, own_address(draft, step) +
                            step->insn.imm * isa_target(step->insn.row)->unit);
}

// Finds the rooms: the first stretch of RAM that is clear of the steps.
static void survey(Draft *draft) {
  const Snippet *snippet = draft->snippet;
  uint32_t base = snippet->board->ram_base;
  uint32_t origin = steps_at(snippet->steps, 0)->pc;
  if (origin - base < NEARBY || origin - base >= MAX_IMAGE / 2)
    draft->shift = base + SPARE_ORIGIN + origin % 4 - origin;
  size_t words = 0;
  for (guint i = 0; i < snippet->steps->len; i++) {
    const Step *step = steps_at(snippet->steps, i);
    survey_step(draft, step);
    words += snippet->apart ? 5 * step->place_count + PROBE_PADDING : 0;
  }
  words += 8 * draft->places->len + 16;
  words *= snippet->padded ? PROBE_PADDING + 1 : 1;
  draft->room = 4 * (words + 3 * (size_t)snippet->steps->len);
  draft->home = base;
  g_array_sort(draft->taken, by_value);
  for (guint i = 0; i < draft->taken->len; i++) {
    uint32_t address = g_array_index(draft->taken, uint32_t, i);
    if (address + 4 * NEARBY > draft->home &&
        address < room_start(draft, ROOMS) + NEARBY)
      draft->home = (address + 5 * NEARBY) & -NEARBY;
  }
  Place *mtvec = find_place(draft, PLACE_CSR, CSR_mtvec);
  if (mtvec && (snippet->layout == LAYOUT_STRAIGHT ||
                !board_has_ram(snippet->board, mtvec->before)))
    mtvec->before = room_start(draft, ROOM_HANDLER) | (mtvec->before & 3);
}

// The steps

// Comes to the first step through as many NOPs as there is space for.
static void enter_in_place(Draft *draft) {
  uint32_t origin = own_address(draft, steps_at(draft->snippet->steps, 0));
  uint32_t start = origin - (draft->snippet->padded ? NEARBY : 0);
  start = MAX(start, draft->snippet->board->ram_base + 4 + origin % 4);
  for (guint i = 0; i < draft->taken->len; i++) {
    uint32_t address = g_array_index(draft->taken, uint32_t, i);
    while (address < origin && address + 4 > start && start < origin)
      start += 4;
  }
  run_jump(draft, start);
  run_nops(draft, (origin - start) / 4);
}

// A standard jump through a register becomes a jal, if it would come back to
// code that is there already or leave too much to lay out elsewhere.
static uint32_t straighten(Draft *draft, const Step *given, bool near_end) {
  g_autoptr(Step) step = interpreter_plan(&draft->hart, given->word, NULL);
  IsaInsn insn = step->insn;
  uint32_t word = given->word;
  if (!step->jumps || step->ending != ISA_COMPLETED)
    return word;
  if (aim_branch(&insn, PROBE_SKIP))
    return isa_encode(&insn, &word) ? word : given->word;
  bool keeps = near_end && step->target == given->target &&
               (is_free(draft, step->target, NOP) || leaves_ram(draft, step));
  return keeps || insn.row->kind != ISA_JUMP
             ? word
             : encode(draft, "jal",
                      (IsaInsn){.rd = insn.rd, .imm = PROBE_SKIP});
}

static uint32_t word_of(Draft *draft, guint index) {
  const Snippet *snippet = draft->snippet;
  const Step *given = steps_at(snippet->steps, index),
             *omitted = snippet->omitted;
  // In a loop, several steps are one word.
  if (given == omitted ||
      (omitted && snippet->layout == LAYOUT_IN_PLACE &&
       given->pc == omitted->pc && given->word == omitted->word))
    return given->insn.length == 2 ? C_NOP : NOP;
  return snippet->layout == LAYOUT_STRAIGHT && !given->squashed
             ? straighten(draft, given,
                          index + PROBE_PADDING >= snippet->steps->len)
             : given->word;
}

static const Step *last_run(const Draft *draft) {
  return steps_at(draft->listing->path, draft->listing->path->len - 1);
}

static void run_steps(Draft *draft) {
  const Snippet *snippet = draft->snippet;
  uint32_t shadow = 0; // where the next squashed word goes, or 0
  for (guint i = 0; i < snippet->steps->len && !draft->failed; i++) {
    const Step *given = steps_at(snippet->steps, i);
    if (given->squashed) {
      if (shadow && !snippet->apart)
        add_shadow(draft, shadow, (Slot){word_of(draft, i), NULL, true});
      shadow += shadow ? given->insn.length : 0;
      steps_add(draft->listing->steps, given);
      continue;
    }
    if (snippet->apart && i) {
      run_nops(draft, PROBE_PADDING);
      if (snippet->layout != LAYOUT_BARE)
        set_up(draft, given->places, given->place_count, false);
    }
    run_word(draft, word_of(draft, i), given);
    const Step *step = last_run(draft);
    steps_add(draft->listing->steps, step);
    shadow = step->jumps ? step->pc + step->insn.length : 0;
  }
}

// Straight code can go on where it is, unless a branch may land in it.
static void leave_steps(Draft *draft) {
  const Snippet *snippet = draft->snippet;
  Interpreter *hart = &draft->hart;
  const Step *last = last_run(draft);
  if (snippet->expected && snippet->expected->jumps != last->jumps)
    hart->pc = last->pc + (last->jumps ? last->insn.length : PROBE_SKIP);
  for (unsigned i = 0;
       snippet->padded && i < PROBE_PADDING && is_free(draft, hart->pc, NOP) &&
       is_free(draft, hart->pc + 4, NOP);
       i++)
    run_nops(draft, 1);
  draft->listing->halts = is_free(draft, hart->pc, NOP);
  if (!draft->listing->halts || snippet->layout == LAYOUT_BARE)
    return;
  if (snippet->layout == LAYOUT_IN_PLACE || last->insn.row->jumps ||
      hart->pc - draft->home >= ROOM_CHECKS * draft->room) {
    run_jump(draft, room_start(draft, ROOM_CHECKS));
    run_nops(draft, snippet->padded ? PROBE_PADDING : 0);
  }
}

static void lay_shadows(Draft *draft) {
  const Steps *path = draft->listing->path;
  for (guint i = 0; draft->snippet->padded && i < path->len; i++) {
    const Step *step = steps_at(path, i);
    const IsaOperand *target = isa_target(step->insn.row);
    uint32_t other = step->jumps || !target
                         ? step->pc + step->insn.length
                         : step->pc + step->insn.imm * target->unit;
    for (unsigned k = 0; (step->jumps || target) && k < 4; k++)
      add_shadow(draft, other + 4 * k, (Slot){.word = NOP});
  }
  for (guint i = 0; i < draft->shadows->len; i++) {
    const Shadow *shadow = &g_array_index(draft->shadows, Shadow, i);
    place_word(draft, shadow->address, shadow->slot);
  }
}

static void lay_out(Draft *draft) {
  const Snippet *snippet = draft->snippet;
  bool bare = snippet->layout == LAYOUT_BARE;
  if (!bare) {
    survey(draft);
    if (draft->home != draft->hart.pc) {
      run_jump(draft, draft->home);
      run_nops(draft, snippet->padded ? PROBE_PADDING : 0);
    }
    draft->label = "set_up";
    set_up(draft, (const Place *)draft->places->data, draft->places->len, true);
  }
  if (snippet->layout == LAYOUT_IN_PLACE)
    enter_in_place(draft);
  draft->label = "test";
  run_steps(draft);
  draft->failed |= !draft->listing->path->len;
  if (draft->failed)
    return;
  leave_steps(draft);
  if (draft->listing->halts) {
    draft->label = "check";
    if (!bare)
      check_places(draft);
    bool predictable = draft->listing->predictable;
    draft->listing->a0 = bare ? draft->hart.x[REGISTER_A0] : 0;
    if (snippet->finishing_a0)
      report_to_finisher(draft);
    run_word(draft, EBREAK, NULL);
    draft->listing->predictable = predictable;
  }
  lay_shadows(draft);
}

bool snippet_lay_out(const Snippet *snippet, Listing *listing) {
  *listing =
      (Listing){.path = steps_new(), .steps = steps_new(), .predictable = true};
  Draft draft = {.snippet = snippet,
                 .listing = listing,
                 .slots = slots_new(),
                 .data = g_hash_table_new(NULL, NULL),
                 .places = g_array_new(FALSE, FALSE, sizeof(Place)),
                 .taken = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                 .shadows = g_array_new(FALSE, FALSE, sizeof(Shadow))};
  interpreter_init(&draft.hart, snippet->board);
  lay_out(&draft);
  if (!draft.failed)
    listing_write(listing, draft.slots, snippet->board->ram_base);
  interpreter_clear(&draft.hart);
  g_tree_unref(draft.slots);
  g_hash_table_unref(draft.data);
  g_array_unref(draft.places);
  g_array_unref(draft.taken);
  g_array_unref(draft.shadows);
  return !draft.failed;
}
