#include "lib/isa/ir_builder.h"
#include "lib/isa/registers.h"
#include "lib/isa/wrapper/wrapper.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Those that a compiler can spare: RV32E's first, and then the cheapest. It
// cannot spare zero, sp, gp, tp, or the frame pointer.
static const uint8_t spare_registers[] = {10, 11, 12, 13, 14, 15, 5,  6,  7,
                                          9,  16, 17, 28, 29, 30, 31, 18, 19,
                                          20, 21, 22, 23, 24, 25, 26, 27, 1};
// GCC's limit, in which an operand that is read and written counts twice.
enum { MAX_ASM_OPERANDS = 30 };
enum { RESERVED = 1 << 0 | 1 << 2 | 1 << 3 | 1 << 4 | 1 << 8 };

// Registers

static const IsaOperand *register_field(const IsaRow *row, const IrNode *node) {
  const IsaOperand *operand =
      node->op == IR_FIELD ? isa_operand(row, (IsaSlot)node->value) : NULL;
  return operand && operand->kind == ISA_REGISTER ? operand : NULL;
}

static bool is_written(const IsaRow *row, const IsaOperand *operand) {
  for (size_t i = 0; i < row->port_count; i++)
    if (row->ports[i].operand == operand && row->ports[i].written)
      return true;
  return false;
}

// Whether it asks only if a register is x0, or is one that gets written.
static bool constraints_answer(const IsaRow *row, const IrNode *node) {
  const IrNode *a = &row->behavior.nodes[node->a],
               *b = &row->behavior.nodes[node->b];
  const IsaOperand *first = register_field(row, a),
                   *second = register_field(row, b);
  if (node->op != IR_EQ || !first)
    return false;
  return second ? is_written(row, first) || is_written(row, second)
                : b->op == IR_CONSTANT && b->value == 0;
}

static void judge_registers(Wrapper *w) {
  const IsaRow *row = w->row;
  for (size_t i = 0; i < row->port_count; i++)
    w->pinned |= !isa_port_is_plain(&row->ports[i]);
  for (size_t i = 0; i < row->behavior.count; i++) {
    const IrNode *node = &row->behavior.nodes[i];
    for (unsigned k = 0; k < ir_arity(node->op); k++) {
      if (register_field(row, &row->behavior.nodes[ir_operand(node, k)])) {
        w->distinct = true;
        w->pinned |= !constraints_answer(row, node);
      }
    }
  }
}

static bool always_raises(const IrBehavior *behavior) {
  for (size_t i = 0; i < behavior->count; i++)
    if (behavior->nodes[i].op == IR_RAISE &&
        behavior->nodes[behavior->nodes[i].a].op == IR_CONSTANT)
      return true;
  return false;
}

// Adds the registers of an operand's ports to `used`, unless one is there.
static bool claim(const Wrapper *w, const IsaOperand *operand, uint32_t *used) {
  uint32_t claimed = *used;
  for (size_t i = 0; i < w->row->port_count; i++) {
    const IsaPort *port = &w->row->ports[i];
    uint32_t bit = 1u << isa_port_register(&w->example, port);
    if (port->operand == operand && claimed & bit)
      return false;
    claimed |= port->operand == operand ? bit : 0;
  }
  *used = claimed;
  return true;
}

// Gives an operand the cheapest registers with which the instruction is legal.
static bool choose(Wrapper *w, const IsaOperand *operand, uint32_t known,
                   uint32_t *used) {
  const IsaPort *first = w->row->ports, *end = first + w->row->port_count;
  while (first < end && first->operand != operand)
    first++;
  bool hopeless = always_raises(&w->behavior);
  for (size_t i = 0; i < sizeof spare_registers; i++) {
    for (int32_t value = 0; value <= operand->max; value += operand->step) {
      if (first < end && first->registers[value] != spare_registers[i])
        continue;
      w->example.slots[operand->slot] = value;
      IrBehavior behavior = w->distinct
                                ? ir_specialize(&w->row->behavior, known,
                                                w->example.slots, &w->arena)
                                : w->behavior;
      if ((hopeless || !always_raises(&behavior)) && claim(w, operand, used)) {
        w->behavior = behavior;
        return true;
      }
    }
  }
  return false;
}

static bool choose_registers(Wrapper *w) {
  uint32_t used = RESERVED, known = 0;
  if (!claim(w, NULL, &used))
    return false;
  for (size_t i = 0; i < w->row->operand_count; i++) {
    const IsaOperand *operand = &w->row->operands[i];
    if (operand->kind != ISA_REGISTER)
      continue;
    known |= 1u << operand->slot;
    if (!choose(w, operand, known, &used))
      return false;
  }
  return true;
}

// Branches

static size_t count_uses(const IrBehavior *behavior, IrRef ref) {
  size_t uses = 0;
  for (size_t i = 0; i < behavior->count; i++)
    for (unsigned k = 0; k < ir_arity(behavior->nodes[i].op); k++)
      uses += ir_operand(&behavior->nodes[i], k) == ref;
  return uses;
}

bool is_relocatable(const IsaRow *row) {
  const IrBehavior *behavior = &row->behavior;
  if (!isa_target(row))
    return !row->reads_pc && !row->jumps;
  for (IrRef i = 0; i < behavior->count; i++) {
    const IrNode *node = &behavior->nodes[i];
    if ((node->op == IR_PC && count_uses(behavior, i) > 1) ||
        (node->op == IR_JUMP && count_uses(behavior, node->b) > 1))
      return false;
  }
  return true;
}

bool can_skip(const IsaRow *row, int32_t *field) {
  const IsaOperand *target = isa_target(row);
  *field = WRAPPER_SKIP / target->unit;
  return is_relocatable(row) && *field && *field % target->step == 0 &&
         *field <= target->max;
}

// Parameters

const IsaPort *base_of(const IsaRow *row, const IrBehavior *behavior,
                       IrRef address) {
  const IrNode *nodes = behavior->nodes, *node = &nodes[address];
  const IsaPort *found = NULL;
  for (; node->op == IR_ADD || node->op == IR_SUB || node->op == IR_AND;
       node = &nodes[node->a]) {
    if (node->op == IR_ADD && nodes[node->b].op == IR_X)
      found = &row->ports[nodes[node->b].value];
    if (found && found == row->sources[0])
      return found;
  }
  return node->op == IR_X ? &row->ports[node->value] : found;
}

static bool is_taken(const Wrapper *w, const char *name) {
  for (size_t i = 0; i < w->row->port_count; i++)
    if (w->port_names[i] && strcmp(w->port_names[i], name) == 0)
      return true;
  for (size_t i = 0; i < w->parameter_count; i++)
    if (strcmp(w->parameters[i].name, name) == 0)
      return true;
  return false;
}

// Its underscore keeps a name apart from keywords and from a program's macros.
static const char *new_name(Wrapper *w, const char *wanted) {
  const char *name = arena_print(&w->arena, "%s_", wanted);
  while (*name == '_' || strncasecmp(name, "xvi", 3) == 0 || is_taken(w, name))
    name = arena_print(&w->arena, "the_%s", name);
  return name;
}

static void type_ports(Wrapper *w) {
  const IsaRow *row = w->row;
  for (size_t i = 0; i < w->behavior.count; i++) {
    const IrNode *node = &w->behavior.nodes[i];
    const IsaPort *base =
        ir_is_access(node->op) ? base_of(row, &w->behavior, node->b) : NULL;
    if (base)
      w->is_base[port_number(w, base)] = true;
  }
  for (size_t i = 0, later = 0; i < row->port_count; i++) {
    const IsaPort *port = &row->ports[i];
    later = i && port->operand == port[-1].operand ? later + 1 : 0;
    w->port_names[i] =
        new_name(w, !port->operand ? isa_register_name(port->registers[0])
                    : later        ? arena_print(&w->arena, "%s_next%zu",
                                                 port->operand->name, later)
                                   : port->operand->name);
    w->port_types[i] = !w->is_base[i]
                           ? (port->is_signed ? "int32_t" : "uint32_t")
                       : row->stores ? "volatile void *"
                                     : "const volatile void *";
  }
}

static void add(Wrapper *w, Parameter parameter) {
  w->parameters[w->parameter_count++] = parameter;
}

static void add_sources(Wrapper *w, const IsaOperand *operand) {
  for (size_t i = 0; i < w->row->port_count; i++)
    if (w->row->ports[i].operand == operand && is_source(&w->row->ports[i]))
      add(w, (Parameter){w->port_names[i], w->port_types[i],
                         .port = &w->row->ports[i]});
}

static void list_parameters(Wrapper *w) {
  const IsaRow *row = w->row;
  for (const IsaOperand *operand = row->operands;
       operand < row->operands + row->operand_count; operand++) {
    add_sources(w, operand);
    const IsaSyntax *shown = row->syntax;
    while (shown->operand != operand)
      shown++;
    if (operand->kind == ISA_IMMEDIATE)
      add(w,
          (Parameter){new_name(w, operand->name), "int32_t", .shown = shown});
  }
  add_sources(w, NULL);
  for (size_t i = 0; i < row->port_count; i++)
    if (row->ports[i].written && &row->ports[i] != w->returned)
      add(w, (Parameter){
                 new_name(w, arena_print(&w->arena, "%sout", w->port_names[i])),
                 w->port_types[i], .port = &row->ports[i], .is_result = true});
}

const char *field_value(Wrapper *w, const Parameter *parameter,
                        const char *value) {
  const IsaSyntax *shown = parameter->shown;
  if (shown->bias)
    value = arena_print(&w->arena, "(%s %c %d)", value,
                        shown->bias < 0 ? '+' : '-', abs(shown->bias));
  if (shown->scale != 1)
    value = arena_print(&w->arena, "(%s / %d)", value, shown->scale);
  return value;
}

const char *upper_case(Arena *arena, const char *text) {
  char *upper = arena_print(arena, "%s", text);
  for (char *c = upper; *c; c++)
    *c = (char)toupper((unsigned char)*c);
  return upper;
}

void plan_wrapper(Wrapper *w, const IsaCatalog *catalog, const IsaRow *row) {
  *w = (Wrapper){.catalog = catalog,
                 .row = row,
                 .example.row = row,
                 .behavior = row->behavior};
  w->upper_id = upper_case(&w->arena, row->id);
  judge_registers(w);
  if (!is_relocatable(row))
    w->refusal = "it depends on its own address, or jumps where it computes";
  else if (row->jumps && !can_skip(row, &w->example.imm))
    w->refusal = "its offset cannot reach just past the next instruction";
  else if (!choose_registers(w))
    w->refusal = "it needs registers that a compiler cannot spare";
  if (w->refusal)
    return;
  type_ports(w);
  w->returned = row->jumps ? NULL : row->result;
  w->return_type = row->jumps    ? "int"
                   : w->returned ? w->port_types[port_number(w, w->returned)]
                                 : "void";
  list_parameters(w);
  if (w->parameter_count + (w->returned || row->jumps) > MAX_ASM_OPERANDS)
    w->refusal = "it has more operands than an asm statement may";
}
