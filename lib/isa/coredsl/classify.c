// Sums up a behaviour, for those who need not read it.

#include "lib/isa/coredsl/instruction.h"

static void count_effects(IsaRow *row) {
  const IrBehavior *behavior = &row->behavior;
  row->loads = (uint8_t)ir_count(behavior, IR_LOAD);
  row->stores = (uint8_t)ir_count(behavior, IR_STORE);
  row->jumps = ir_count(behavior, IR_JUMP);
  row->raises = ir_count(behavior, IR_RAISE);
  row->reads_pc = ir_count(behavior, IR_PC);
  row->reads_state = ir_count(behavior, IR_STATE);
  row->writes_state = ir_count(behavior, IR_SET_STATE);
  for (size_t i = 0; i < behavior->count; i++) {
    const IrNode *node = &behavior->nodes[i];
    unsigned width = node->op == IR_LOAD    ? node->width
                     : node->op == IR_STORE ? behavior->nodes[node->c].width
                                            : 0;
    if (width / 8 > row->memory_size)
      row->memory_size = (uint8_t)(width / 8);
  }
}

// Each register has a slot of its own, and is a source or the result.
static bool has_plain_operands(const IsaRow *row) {
  for (size_t i = 0; i < row->operand_count; i++) {
    const IsaOperand *operand = &row->operands[i];
    if (operand->slot >= ISA_FIRST_SPARE_SLOT ||
        (operand->kind == ISA_REGISTER && operand->is_value) ||
        (operand->kind == ISA_TARGET && operand->unit != 1))
      return false;
  }
  for (const IsaPort *port = row->ports; port < row->ports + row->port_count;
       port++)
    if (!isa_port_is_plain(port) || port->conditional ||
        port->written != (port == row->result) || port->read == port->written)
      return false;
  return true;
}

static bool always_accesses(const IrBehavior *behavior) {
  for (size_t i = 0; i < behavior->count; i++) {
    const IrNode *node = &behavior->nodes[i];
    if (ir_is_access(node->op) && behavior->nodes[node->a].op != IR_CONSTANT)
      return false;
  }
  return true;
}

static IsaClass simple_class(const IsaRow *row) {
  if (!has_plain_operands(row) || !always_accesses(&row->behavior) ||
      row->raises || row->reads_state || row->writes_state ||
      row->loads + row->stores + row->jumps > 1)
    return ISA_COMPOUND;
  if (row->result)
    return row->stores || row->jumps ? ISA_COMPOUND
           : row->loads              ? ISA_LOAD
                                     : ISA_ALU;
  return row->stores ? ISA_STORE : isa_target(row) ? ISA_BRANCH : ISA_COMPOUND;
}

void classify_row(IsaRow *row) {
  count_effects(row);
  if (row->kind == ISA_COMPOUND)
    row->kind = simple_class(row);
}
