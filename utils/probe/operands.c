#include "utils/probe/operands.h"

static const uint32_t edges[] = {0,          1,          2,          31,
                                 32,         0x80,       0xff,       0x8000,
                                 0x10000,    0x12345678, 0x7fffffff, 0x80000000,
                                 0x80000001, 0xfffffffe, 0xffffffff};
enum { EDGE_COUNT = G_N_ELEMENTS(edges), A0 = 10 };

bool example_step(const IsaRow *row, const IsaExample *example, Step *step) {
  IsaInsn insn;
  if (!isa_decode(isa_of_all_rows(), example->word, &insn) || insn.row != row)
    return false;
  *step = step_make(insn, example->rs1, example->rs2, example->rs3);
  step->in.old = row->kind == ISA_LOAD ? example->memory : 0;
  step_evaluate(step);
  return true;
}

static bool same_text(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, " \t");
    b += strspn(b, " \t");
    if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
      return *a == *b;
  }
}

static char *differ(const Step *step, const char *what, uint32_t table,
                    uint32_t example) {
  if (table == example)
    return NULL;
  g_autofree char *text = step_describe(step);
  return g_strdup_printf("%s: the row's %s is 0x%x, and the example's 0x%x",
                         text, what, table, example);
}

static char *example_contradicts(const IsaRow *row, const IsaExample *example) {
  Step step;
  if (!example_step(row, example, &step)) {
    char decoded[ISA_TEXT_SIZE];
    bool legal =
        isa_disassemble(isa_of_all_rows(), example->word, NULL, decoded);
    return g_strdup_printf("the example `%s` is 0x%08x, which the table takes "
                           "for %s",
                           example->assembly, example->word,
                           legal ? decoded : "an illegal word");
  }
  g_autofree char *assembly = step_assembly(&step);
  const char *stated = example->assembly;
  if (!same_text(assembly, stated + (g_str_has_prefix(stated, "xvi.") ? 4 : 0)))
    return g_strdup_printf("0x%08x is `%s` in the example, and `%s` by the row",
                           example->word, stated, assembly);

  const IsaEffect *effect = &step.effect;
  char *problem = differ(&step, "address", effect->address, example->address);
  if (problem)
    return problem;
  if (row->kind == ISA_BRANCH)
    return differ(&step, "decision", effect->taken, example->taken);
  if (row->kind == ISA_STORE)
    return differ(&step, "data", effect->data, example->memory);
  return differ(&step, "result", effect->result, example->result);
}

char *examples_contradict(const IsaRow *row) {
  char *problem = NULL;
  for (size_t i = 0; !problem && isa_example(row, i); i++)
    problem = example_contradicts(row, isa_example(row, i));
  return problem;
}

const IsaRow *row_that_shadows(const IsaRow *row) {
  const IsaExample *example = NULL;
  for (size_t i = 0; (example = isa_example(row, i)); i++) {
    IsaInsn insn;
    if ((example->word & row->mask) == row->match &&
        isa_decode(isa_of_all_rows(), example->word, &insn) &&
        insn.row != row) {
      g_autofree char *problem = examples_contradict(insn.row);
      if (problem)
        return insn.row;
    }
  }
  return row;
}

static void add_prepared(Steps *steps, Step step) {
  if (step_prepare(&step))
    g_array_append_val(steps, step);
}

void add_example_steps(Steps *steps, const IsaRow *row) {
  Step step;
  for (size_t i = 0; isa_example(row, i); i++)
    if (example_step(row, isa_example(row, i), &step))
      add_prepared(steps, step);
}

// The `n`th of the values worth trying for an operand that is not a register.
static int32_t edge_immediate(const IsaOperand *operand, unsigned n) {
  int32_t values[] = {operand->min, operand->min + operand->step,
                      operand->max - operand->step, operand->max,
                      CLAMP(0, operand->min, operand->max)};
  return values[n % G_N_ELEMENTS(values)];
}

// Gives operand i register first + i * stride.
static IsaInsn spread_operands(const IsaRow *row, unsigned first,
                               unsigned stride, unsigned n) {
  IsaInsn insn = {.row = row};
  for (unsigned i = 0; i < row->format->operand_count; i++) {
    const IsaOperand *operand = row->format->operands[i];
    isa_set_operand(&insn, operand->kind,
                    isa_is_register(operand->kind)
                        ? (int32_t)((first + i * stride) % 32)
                        : edge_immediate(operand, n));
  }
  return insn;
}

static void add_with_values(Steps *steps, IsaInsn insn, unsigned a, unsigned b,
                            unsigned c) {
  Step step = step_make(insn, edges[a % EDGE_COUNT], edges[b % EDGE_COUNT],
                        edges[c % EDGE_COUNT]);
  if (insn.row->kind == ISA_LOAD) {
    step.in.old = edges[c % EDGE_COUNT] &
                  (uint32_t)((1ULL << 8 * insn.row->memory_size) - 1);
    step_evaluate(&step);
  }
  add_prepared(steps, step);
}

// Tries every way for two operands to be the same register.
static void add_shared_registers(Steps *steps, const IsaRow *row) {
  const IsaFormat *format = row->format;
  for (unsigned i = 0; i < format->operand_count; i++)
    for (unsigned j = 0; j < i; j++) {
      IsaOperandKind a = format->operands[i]->kind;
      IsaOperandKind b = format->operands[j]->kind;
      if (!isa_is_register(a) || !isa_is_register(b))
        continue;
      IsaInsn insn = spread_operands(row, A0, 1, i + j);
      isa_set_operand(&insn, a, isa_get_operand(&insn, b));
      add_with_values(steps, insn, 9, 2, 0);
      add_with_values(steps, insn, 2, 14, 9);
    }
}

void add_edge_steps(Steps *steps, const IsaRow *row) {
  for (unsigned a = 0; a < EDGE_COUNT; a++)
    for (unsigned b = 0; b < EDGE_COUNT; b++) {
      add_with_values(steps, spread_operands(row, A0, 1, a), a, b, a + 2 * b);
      if (isa_operand(row, ISA_RS3))
        add_with_values(steps, spread_operands(row, A0, 1, a), a, b, 0);
    }
  for (unsigned first = 0; first < 32; first++) {
    IsaInsn insn = spread_operands(row, first, 7, first);
    add_with_values(steps, insn, 9, 2, 0);
    add_with_values(steps, insn, 2, 14, 9);
  }
  add_shared_registers(steps, row);
}

static void add_encodable(Steps *steps, IsaInsn insn) {
  uint32_t word = 0;
  if (!isa_encode(&insn, &word))
    return;
  Step step = step_make(insn, 0, 0, 0);
  g_array_append_val(steps, step);
}

void add_field_steps(Steps *steps, const IsaRow *row) {
  IsaInsn largest = {.row = row};
  for (unsigned i = 0; i < row->format->operand_count; i++) {
    const IsaOperand *operand = row->format->operands[i];
    isa_set_operand(&largest, operand->kind, operand->max);
    IsaInsn insn = {.row = row};
    for (int64_t bit = operand->step; bit <= operand->max; bit *= 2) {
      isa_set_operand(&insn, operand->kind, (int32_t)bit);
      add_encodable(steps, insn);
    }
    isa_set_operand(&insn, operand->kind, operand->min);
    add_encodable(steps, insn);
  }
  add_encodable(steps, largest);
}
