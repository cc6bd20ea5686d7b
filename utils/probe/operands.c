#include "utils/probe/operands.h"

#include "sim/core/privileged.h"
#include "utils/probe/examples.h"
#include "utils/probe/rows.h"

static const uint32_t edges[] = {0,          1,          2,          31,
                                 32,         0x80,       0xff,       0x8000,
                                 0x10000,    0x12345678, 0x7fffffff, 0x80000000,
                                 0x80000001, 0xfffffffe, 0xffffffff};
enum { EDGE_COUNT = G_N_ELEMENTS(edges), RANDOM_STEPS = 16 };
#define OLD_RESULT 0x0badc0deU
#define OLD_WORD 0xa55ac33cU

void add_example_steps(Steps *steps, const IsaRow *row) {
  const IsaExample *example = NULL;
  for (size_t i = 0; (example = row_example(row, i)); i++)
    steps_take(steps, example_step(example));
}

// The values of a step: those of rs1, of rs2, and of whatever else it reads.
typedef struct {
  const IsaInsn *insn;
  uint32_t rs1, rs2, other;
} Values;

static uint64_t read_value(void *context, PlaceKind kind, uint32_t number) {
  Values *values = context;
  const IsaInsn *insn = values->insn;
  const IsaRow *row = insn->row;
  if (kind == PLACE_WORD && !row->loads)
    return OLD_WORD;
  if (kind == PLACE_REGISTER) {
    if (number == isa_port_register(insn, row->sources[0]))
      return values->rs1;
    if (number == isa_port_register(insn, row->sources[1]))
      return values->rs2;
    bool read = false;
    for (size_t i = 0; i < row->port_count; i++)
      read |= row->ports[i].read &&
              number == isa_port_register(insn, &row->ports[i]);
    if (!read)
      return OLD_RESULT;
  }
  uint32_t value = values->other;
  values->other = value * 0x9e3779b1 + 1; // so that no two are the same
  return kind == PLACE_CELL
             ? value & ir_mask(isa_cell(loaded_catalog(), number).width)
             : value;
}

static void add_with_values(Steps *steps, IsaInsn insn, uint32_t rs1,
                            uint32_t rs2, uint32_t other) {
  MachineState state = {0, read_value, &(Values){&insn, rs1, rs2, other}};
  steps_take(steps, step_encode(insn, &state, NULL));
}

// Two that tell most results apart.
static void add_telling_values(Steps *steps, IsaInsn insn) {
  add_with_values(steps, insn, 0x12345678, 2, 0);
  add_with_values(steps, insn, 2, 0xffffffff, 0x12345678);
}

static int32_t nth_value(const IsaOperand *operand, uint64_t n) {
  uint64_t count = ((int64_t)operand->max - operand->min) / operand->step + 1;
  return (int32_t)(operand->min + (int64_t)(n % count) * operand->step);
}

// Gives each operand that is not a register an end of its range, or zero. They
// change at different paces with `n`.
static IsaInsn with_edge_immediates(IsaInsn insn, unsigned n) {
  for (size_t i = 0; i < insn.row->operand_count; i++) {
    const IsaOperand *operand = &insn.row->operands[i];
    if (operand->kind == ISA_REGISTER)
      continue;
    int32_t values[] = {operand->min, operand->min + operand->step,
                        operand->max - operand->step, operand->max,
                        CLAMP(0, operand->min, operand->max)};
    insn.slots[operand->slot] = values[n % G_N_ELEMENTS(values)];
    n += n / G_N_ELEMENTS(values);
  }
  return insn;
}

// Gives operand i its value number first + i * stride.
static IsaInsn spread_operands(const IsaRow *row, unsigned first,
                               unsigned stride) {
  IsaInsn insn = {.row = row};
  for (unsigned i = 0; i < row->operand_count; i++)
    insn.slots[row->operands[i].slot] =
        nth_value(&row->operands[i], first + i * stride);
  return insn;
}

// Registers that are all different, and with which the instruction is legal.
static IsaInsn usual_operands(const IsaRow *row) {
  g_auto(Wrapper) wrapper;
  plan_wrapper(&wrapper, loaded_catalog(), row);
  return wrapper.refusal ? spread_operands(row, REGISTER_A0, 2)
                         : wrapper.example;
}

// Tries every way for two operands to be the same register.
static void add_shared_registers(Steps *steps, IsaInsn usual) {
  const IsaOperand *operands = usual.row->operands;
  for (unsigned i = 0; i < usual.row->operand_count; i++)
    for (unsigned j = 0; j < i; j++) {
      if (operands[i].kind != ISA_REGISTER || operands[j].kind != ISA_REGISTER)
        continue;
      IsaInsn insn = with_edge_immediates(usual, i + j);
      insn.slots[operands[i].slot] = insn.slots[operands[j].slot];
      add_telling_values(steps, insn);
    }
}

// Edge values say little about lanes and tables.
static void add_random_values(Steps *steps, IsaInsn insn) {
  g_autoptr(GRand) random = g_rand_new_with_seed(insn.row->match);
  for (unsigned n = 0; n < RANDOM_STEPS; n++) {
    for (size_t i = 0; n % 8 == 0 && i < insn.row->operand_count; i++) {
      const IsaOperand *operand = &insn.row->operands[i];
      if (operand->kind != ISA_REGISTER)
        insn.slots[operand->slot] = nth_value(operand, g_rand_int(random));
    }
    uint32_t rs1 = g_rand_int(random), rs2 = g_rand_int(random);
    add_with_values(steps, insn, rs1, rs2, g_rand_int(random));
  }
}

void add_edge_steps(Steps *steps, const IsaRow *row) {
  IsaInsn usual = usual_operands(row);
  for (unsigned a = 0; a < EDGE_COUNT; a++)
    for (unsigned b = 0; b < EDGE_COUNT; b++) {
      IsaInsn insn = with_edge_immediates(usual, a);
      add_with_values(steps, insn, edges[a], edges[b],
                      edges[(a + 2 * b) % EDGE_COUNT]);
      if (row->sources[2])
        add_with_values(steps, insn, edges[a], edges[b], 0);
    }
  add_random_values(steps, usual);
  for (unsigned first = 0; first < 32; first++)
    add_telling_values(
        steps, with_edge_immediates(spread_operands(row, first, 7), first));
  add_shared_registers(steps, usual);
}

void add_field_steps(Steps *steps, const IsaRow *row) {
  IsaInsn largest = {.row = row};
  for (unsigned i = 0; i < row->operand_count; i++) {
    const IsaOperand *operand = &row->operands[i];
    largest.slots[operand->slot] = operand->max;
    IsaInsn insn = {.row = row};
    for (int64_t bit = operand->step; bit <= operand->max; bit *= 2) {
      insn.slots[operand->slot] = (int32_t)bit;
      add_with_values(steps, insn, 0, 0, 0);
    }
    insn.slots[operand->slot] = operand->min;
    add_with_values(steps, insn, 0, 0, 0);
  }
  add_with_values(steps, largest, 0, 0, 0);
}
