// An instruction is made simple wherever the port allows that, since a compound
// one is slower, and users count their extension's cycles on this core.

#include "lib/isa/verilog/plan.h"

#include "lib/isa/verilog/state.h"

const char *verilog_refusal(Arena *arena, const VerilogUnit *unit,
                            const IsaRow *row) {
  unsigned reads = 0, writes = 0;
  for (size_t i = 0; i < row->port_count; i++) {
    reads += row->ports[i].read;
    writes += row->ports[i].written;
  }
  if (reads > MAX_SOURCES)
    return arena_print(arena, "it reads %u registers, and a unit can read %d",
                       reads, MAX_SOURCES);
  if (writes > MAX_RESULTS)
    return arena_print(arena, "it writes %u registers, and a unit can write %d",
                       writes, MAX_RESULTS);
  for (size_t i = 0; i < row->behavior.count; i++) {
    const IrNode *node = &row->behavior.nodes[i];
    if (node->op != IR_STATE && node->op != IR_SET_STATE)
      continue;
    const IsaState *state =
        isa_cell(unit->catalog, (uint32_t)node->value).state;
    if (!unit_has_state(unit, state))
      return arena_print(arena, "it uses %s, which is in the unit of %s",
                         state->name, state->extension);
  }
  return NULL;
}

// The two fields that must be equal for a condition to hold, if it says so.
static bool find_aliases(const IsaRow *row, IrRef condition,
                         const IsaOperand *aliases[2]) {
  const IrNode *nodes = row->behavior.nodes, *node = &nodes[condition];
  if (node->op == IR_AND)
    return (nodes[node->a].op == IR_EQ &&
            find_aliases(row, node->a, aliases)) ||
           (nodes[node->b].op == IR_EQ && find_aliases(row, node->b, aliases));
  if (node->op != IR_EQ || nodes[node->a].op != IR_FIELD ||
      nodes[node->b].op != IR_FIELD)
    return false;
  const IsaOperand *a = isa_operand(row, (IsaSlot)nodes[node->a].value);
  const IsaOperand *b = isa_operand(row, (IsaSlot)nodes[node->b].value);
  if (a->kind != ISA_REGISTER || b->kind != ISA_REGISTER ||
      (aliases[0] && (aliases[0] != a || aliases[1] != b)))
    return false;
  aliases[0] = a;
  aliases[1] = b;
  return true;
}

static bool writes_what_is_loaded(const IrNode *nodes, const IrNode *node) {
  const IrNode *value = &nodes[node->b];
  if (value->op == IR_ZEXT || value->op == IR_SEXT)
    value = &nodes[value->a];
  return node->op == IR_SET_X && value->op == IR_LOAD;
}

// A simple instruction never sees what it loads, which the core puts in rd.
// Gives false if the row needs it for more. A pointer that is stepped after the
// load needs it only when it is rd as well.
static bool plan_load(Arena *arena, PortPlan *plan, const IrNode **taker) {
  const IrBehavior *behavior = &plan->row->behavior;
  const IrNode *nodes = behavior->nodes;
  bool *needs_load = ARENA_NEW(arena, bool, behavior->count);
  for (size_t i = 0; i < behavior->count; i++) {
    const IrNode *node = &nodes[i];
    if (!*taker && writes_what_is_loaded(nodes, node) && !needs_load[node->a]) {
      *taker = node;
      continue;
    }
    for (unsigned k = 0; k < ir_arity(node->op); k++)
      needs_load[i] |= needs_load[ir_operand(node, k)] &&
                       !(node->op == IR_SELECT && k == 1 &&
                         find_aliases(plan->row, node->a, plan->aliases));
    if (needs_load[i] && ir_is_effect(node->op))
      return false;
    needs_load[i] |= node->op == IR_LOAD;
  }
  return true;
}

// Whether something could still trap once the access is made.
static bool traps_after_access(const IsaRow *row) {
  bool accessed = false;
  for (size_t i = 0; i < row->behavior.count; i++) {
    IrOp op = row->behavior.nodes[i].op;
    if (accessed && (op == IR_RAISE || op == IR_JUMP))
      return true;
    accessed |= ir_is_access(op);
  }
  return false;
}

// With an access, rd is for what is loaded, which leaves room for one result.
static bool plan_simple_access(Arena *arena, PortPlan *plan) {
  const IsaRow *row = plan->row;
  const IrNode *taker = NULL;
  if (row->loads + row->stores > 1 || traps_after_access(row) ||
      !plan_load(arena, plan, &taker) || (!taker && plan->writes[1]))
    return false;
  if (plan->writes[0] != taker)
    plan->writes[1] = plan->writes[0];
  plan->writes[0] = taker;
  plan->extends_sign = taker && row->behavior.nodes[taker->b].op == IR_SEXT;
  return true;
}

PortPlan plan_port(Arena *arena, const IsaRow *row) {
  PortPlan plan = {.row = row};
  // Of two writes to one register, the later wins, as rd does.
  for (size_t i = 0; i < row->behavior.count; i++)
    if (row->behavior.nodes[i].op == IR_SET_X) {
      plan.writes[1] = plan.writes[0];
      plan.writes[0] = &row->behavior.nodes[i];
    }
  plan.compound = row->writes_state ||
                  (row->memory_size && !plan_simple_access(arena, &plan));
  return plan;
}
