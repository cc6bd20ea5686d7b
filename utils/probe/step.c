#include "utils/probe/step.h"

#include "utils/probe/rows.h"

#include <inttypes.h>

#define UNKNOWN_WORD 0xa55ac33cU
enum { FIRST_READ_ONLY_CSR = 0xc00, MAX_DESCRIBED = 8 };

// The places of a step that is being evaluated.
typedef struct {
  const MachineState *state;
  Place *places;
  unsigned count;
} Touched;

static Place *touch(Touched *touched, PlaceKind kind, uint32_t number) {
  Place *place = touched->places, *end = place + touched->count;
  while (place < end && (place->kind != kind || place->number != number))
    place++;
  if (place == end) {
    const MachineState *state = touched->state;
    uint64_t value = state->read(state->context, kind, number);
    *place = (Place){number, kind, .before = value, .after = value};
    touched->count++;
  }
  return place;
}

static bool touch_word(void *context, IsaAccess *access) {
  Place *word = touch(context, PLACE_WORD, access->address & ~3U);
  if (!access->is_store) {
    word->read = true;
    access->value = (uint32_t)word->before >> 8 * (access->address & 3);
  }
  return access->address % access->size == 0;
}

static uint64_t read_cell(void *context, uint32_t cell) {
  Place *place = touch(context, PLACE_CELL, cell);
  place->read = true;
  return place->before;
}

static void write_bits(Place *place, uint64_t mask, uint64_t value) {
  place->written = true;
  place->after = (place->after & ~mask) | (value & mask);
}

static void note_writes(Touched *touched, const IsaEffects *effects) {
  for (size_t i = 0; i < effects->register_count; i++)
    write_bits(touch(touched, PLACE_REGISTER, effects->registers[i].number),
               UINT32_MAX, effects->registers[i].value);
  for (size_t i = 0; i < effects->cell_count; i++)
    write_bits(touch(touched, PLACE_CELL, effects->cells[i].number), UINT64_MAX,
               effects->cells[i].value);
  for (size_t i = 0; i < effects->access_count; i++) {
    const IsaAccess *access = &effects->accesses[i];
    unsigned shift = 8 * (access->address & 3);
    if (access->is_store)
      write_bits(touch(touched, PLACE_WORD, access->address & ~3U),
                 ir_mask(8 * access->size) << shift,
                 (uint64_t)access->value << shift);
  }
}

Step *step_new(const IsaInsn *insn, uint32_t word, const MachineState *state,
               IsaEffects *effects) {
  const IsaRow *row = insn->row;
  Place places[row->port_count + row->behavior.count + 1];
  Touched touched = {state, places, 0};
  uint32_t x[32];
  x[0] = 0;
  for (size_t i = 0; i < row->port_count; i++) {
    unsigned number = isa_port_register(insn, &row->ports[i]);
    if (!number)
      continue;
    Place *place = touch(&touched, PLACE_REGISTER, number);
    place->read |= row->ports[i].read;
    x[number] = (uint32_t)place->before;
  }

  IsaEffects own;
  effects = effects ? effects : &own;
  IsaMachine machine = {.pc = state->pc,
                        .x = x,
                        .access = touch_word,
                        .context = &touched,
                        .read_cell = read_cell};
  isa_evaluate(insn, &machine, effects);
  // The description is that of the 32-bit form.
  if (row->kind == ISA_JUMP)
    isa_add_register_write(effects, insn->rd, state->pc + insn->length);
  bool completed = effects->ending == ISA_COMPLETED;
  if (completed)
    note_writes(&touched, effects);

  size_t size = touched.count * sizeof *places;
  Step *step = g_atomic_rc_box_alloc(sizeof *step + size);
  *step = (Step){.insn = *insn,
                 .word = word,
                 .pc = state->pc,
                 .ending = effects->ending,
                 .cause = effects->cause,
                 .target = effects->target,
                 .jumps = completed && effects->jumps,
                 .place_count = touched.count};
  memcpy(step->places, places, size);
  return step;
}

Step *step_encode(IsaInsn insn, const MachineState *state,
                  IsaEffects *effects) {
  uint32_t word = 0;
  insn.length = 4;
  return isa_encode(&insn, &word) ? step_new(&insn, word, state, effects)
                                  : NULL;
}

typedef struct {
  const Step *like;
  const uint32_t *x;
  unsigned next_place; // of `like`, where its next word is looked for
} Variation;

static uint64_t read_varied(void *context, PlaceKind kind, uint32_t number) {
  Variation *variation = context;
  const Step *like = variation->like;
  if (kind == PLACE_REGISTER)
    return variation->x[number];
  if (kind == PLACE_CELL) {
    const Place *cell = like ? step_place(like, kind, number) : NULL;
    return cell ? cell->before : loaded_catalog()->reset[number];
  }
  while (like && variation->next_place < like->place_count) {
    const Place *place = &like->places[variation->next_place++];
    if (place->kind == PLACE_WORD)
      return place->before;
  }
  return UNKNOWN_WORD;
}

Step *step_vary(const Step *like, IsaInsn insn, const uint32_t x[32],
                IsaEffects *effects) {
  Variation variation = {like, x, 0};
  MachineState state = {like ? like->pc : 0, read_varied, &variation};
  // A compressed instruction stays so, as long as it is the same.
  if (like && insn.row == like->insn.row &&
      memcmp(insn.slots, like->insn.slots, sizeof insn.slots) == 0)
    return step_new(&like->insn, like->word, &state, effects);
  return step_encode(insn, &state, effects);
}

Step *step_named(const char *name, IsaInsn operands, uint32_t rs1,
                 uint32_t rs2) {
  operands.row = isa_find_row(loaded_catalog(), name);
  uint32_t x[32] = {0};
  x[operands.rs2] = rs2;
  x[operands.rs1] = rs1;
  return step_vary(NULL, operands, x, NULL);
}

static uint64_t read_again(void *step, PlaceKind kind, uint32_t number) {
  return step_place(step, kind, number)->before;
}

uint64_t *step_node_values(const Step *step) {
  const IsaRow *row = step->insn.row;
  Place places[row->behavior.count + 1];
  MachineState state = {step->pc, read_again, (void *)step};
  uint32_t x[32];
  step_register_values(step, x);
  IsaMachine machine = {.pc = step->pc,
                        .x = x,
                        .access = touch_word,
                        .context = &(Touched){&state, places, 0},
                        .read_cell = read_cell,
                        .values = g_new0(uint64_t, row->behavior.count + 1)};
  IsaEffects effects;
  isa_evaluate(&step->insn, &machine, &effects);
  return machine.values;
}

Place *step_touch(Step **step, const MachineState *state, PlaceKind kind,
                  uint32_t number) {
  g_autoptr(Step) old = *step;
  size_t size = sizeof *old + old->place_count * sizeof(Place);
  *step = memcpy(g_atomic_rc_box_alloc(size + sizeof(Place)), old, size);
  Touched touched = {state, (*step)->places, old->place_count};
  Place *place = touch(&touched, kind, number);
  (*step)->place_count = touched.count;
  return place;
}

Step *step_copy(const Step *step) {
  return g_atomic_rc_box_dup(sizeof *step + step->place_count * sizeof(Place),
                             (Step *)step);
}

Step *step_ref(const Step *step) {
  return g_atomic_rc_box_acquire((Step *)step);
}

void step_unref(Step *step) { g_atomic_rc_box_release(step); }

Steps *steps_new(void) {
  return g_ptr_array_new_with_free_func(g_atomic_rc_box_release);
}

Steps *steps_of_one(const Step *step) {
  Steps *steps = steps_new();
  steps_add(steps, step);
  return steps;
}

void steps_add(Steps *steps, const Step *step) {
  g_ptr_array_add(steps, step_ref(step));
}

void steps_take(Steps *steps, Step *step) {
  if (step)
    g_ptr_array_add(steps, step);
}

const Place *step_place(const Step *step, PlaceKind kind, uint32_t number) {
  FOR_PLACES(place, step) {
    if (place->kind == kind && place->number == number)
      return place;
  }
  return NULL;
}

const Place *step_first_word(const Step *step) {
  FOR_PLACES(place, step) {
    if (place->kind == PLACE_WORD)
      return place;
  }
  return NULL;
}

void step_register_values(const Step *step, uint32_t x[32]) {
  memset(x, 0, 32 * sizeof *x);
  FOR_PLACES(place, step) {
    if (place->kind == PLACE_REGISTER)
      x[place->number] = (uint32_t)place->before;
  }
}

bool step_has_state(const Step *step) {
  FOR_PLACES(place, step) {
    if (place->kind == PLACE_CELL)
      return true;
  }
  return false;
}

bool steps_have_same_operands(const Step *a, const Step *b) {
  uint32_t x[32], y[32];
  step_register_values(a, x);
  step_register_values(b, y);
  return a->word == b->word && memcmp(x, y, sizeof x) == 0;
}

uint32_t step_registers(const Step *step) {
  uint32_t mask = 1;
  FOR_PLACES(place, step) {
    if (place->kind == PLACE_REGISTER)
      mask |= 1U << place->number;
  }
  return mask;
}

unsigned take_free_register(uint32_t *used) {
  uint32_t unused = ~*used, in_rv32e = unused & 0xfffe;
  unsigned number = 31 - __builtin_clz(in_rv32e ? in_rv32e : unused | 1);
  *used |= 1U << number;
  return number;
}

const IsaState *place_csr(const Place *place) {
  if (place->kind != PLACE_CELL)
    return NULL;
  const IsaState *state = isa_cell(loaded_catalog(), place->number).state;
  return state->csr >= 0 ? state : NULL;
}

bool place_is_visible(const Place *place) {
  return place->kind != PLACE_CELL || place_csr(place);
}

bool place_is_settable(const Place *place) {
  const IsaState *csr = place_csr(place);
  return csr ? csr->csr < FIRST_READ_ONLY_CSR : place->kind != PLACE_CELL;
}

char *place_name(const Place *place) {
  if (place->kind == PLACE_REGISTER)
    return g_strdup(isa_register_name(place->number));
  if (place->kind == PLACE_WORD)
    return g_strdup_printf("the word at 0x%x", place->number);
  if (place->kind == PLACE_CSR)
    return g_strdup(isa_csr_name(place->number));
  char name[ISA_CELL_NAME_SIZE];
  isa_print_cell(loaded_catalog(), place->number, name);
  return g_strdup(name);
}

char *step_assembly(const Step *step) {
  char text[ISA_TEXT_SIZE];
  isa_print_insn(default_isa(), &step->insn, NULL, text);
  return g_strdup(text);
}

char *step_describe(const Step *step) {
  g_autofree char *assembly = step_assembly(step);
  GString *text = g_string_new(assembly);
  unsigned shown = 0;
  FOR_PLACES(place, step) {
    if (!place->read || shown++ >= MAX_DESCRIBED)
      continue;
    g_autofree char *name = place_name(place);
    g_string_append_printf(text, "%s %s = 0x%" PRIx64,
                           shown == 1 ? " with" : ",", name, place->before);
  }
  g_string_append(text, shown > MAX_DESCRIBED ? ", ..." : "");
  return g_string_free(text, FALSE);
}
