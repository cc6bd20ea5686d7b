// Each instruction that a pattern could stand for, as functions in LLVM IR.
// xvi-derive's source has what their attributes mean.
//
// LLVM folds constants into many shapes: a field of bits 24 and up needs no
// mask, and one of bits 0 and up no shift. So there is a function for each
// value of the small immediates. A large one is an argument with a range.

#include "lib/isa/ir_builder.h"
#include "lib/isa/tablegen/intrinsics.h"
#include "lib/isa/tablegen/operands.h"
#include "lib/isa/tablegen/tablegen.h"
#include "lib/isa/tablegen/values.h"
#include "lib/isa/wrapper/wrapper.h"

#include <inttypes.h>
#include <string.h>

enum {
  MAX_CASES = 1024,        // of one instruction
  MAX_CASE_NODES = 400,    // of one of them
  MAX_TOTAL_NODES = 24000, // of all of them
  SAMPLES = 13,
  MAX_ARGUMENTS = 8, // as many as arrive in registers
};

typedef struct {
  FILE *out;
  Arena *arena;
  const IsaRow *row;
  const Operand *operands;
  uint32_t known; // the slots whose values are in `values`
  int32_t values[ISA_SLOTS];
  IrBehavior behavior; // for those values
  Intrinsic intrinsic; // that it is, if any
  // What it writes: a result, and a register that is both address and result.
  const Operand *result, *stepped;
} Case;

static bool is_known(const Case *c, const Operand *operand) {
  return c->known >> operand->field->slot & 1;
}

static bool is_argument(const Case *c, const Operand *operand) {
  return operand->is_input && !is_known(c, operand);
}

static const Operand *operand_of(const Case *c, const IsaOperand *field) {
  const Operand *operand = c->operands;
  while (operand->field != field)
    operand++;
  return operand;
}

// Why there is no pattern

// The reasons that hold whatever the immediates are. Finds what it writes.
static const char *judge_row(Case *c, const Wrapper *wrapper) {
  const IsaRow *row = c->row;
  if (row->reads_state || row->writes_state)
    return "it has state of its own";
  if (wrapper->refusal)
    return wrapper->refusal;
  if (wrapper->pinned)
    return "it needs a pair of registers, or particular ones";
  if (traps_on_data(&wrapper->behavior, c->arena))
    return "it can trap";
  if (row->loads + row->stores > 1)
    return "it makes more than one access to memory";

  size_t outputs = 0;
  for (const Operand *o = c->operands; o->field; o++) {
    outputs += o->is_output;
    if (o->is_output)
      *(o->is_input ? &c->stepped : &c->result) = o;
    if (o->min < INT32_MIN || o->max >= INT32_MAX)
      return "an immediate has more than 32 bits";
  }
  if (outputs == 1 && !row->stores) {
    c->result = c->result ? c->result : c->stepped;
    c->stepped = NULL;
  }
  if (row->jumps &&
      strcmp(operand_of(c, isa_target(row))->type, "simm13_lsb0") != 0)
    return "its offset does not lie in the word as a standard branch's does";
  if (row->jumps && (outputs || row->loads || row->stores))
    return "it branches, and does more besides";
  if (row->stores ? c->result || outputs > 1
                  : outputs > 1 && !(outputs == 2 && row->loads && c->result &&
                                     c->stepped))
    return "it has several results, other than a value and its stepped address";
  return outputs || row->stores || row->jumps ? NULL : "it has no result";
}

static bool goes_to_target(const Case *c, const IrNode *jump) {
  const IrNode *nodes = c->behavior.nodes, *sum = &nodes[jump->b];
  const IsaOperand *target = isa_target(c->row);
  return sum->op == IR_ADD && nodes[sum->a].op == IR_PC &&
         nodes[sum->b].op == IR_CONSTANT &&
         nodes[sum->b].value == (uint32_t)(target->step * target->unit);
}

static const char *judge_case(const Case *c) {
  const IrNode *nodes = c->behavior.nodes;
  if (c->behavior.count > MAX_CASE_NODES && !c->intrinsic.name)
    return "it has too many operations";
  for (const IrNode *node = nodes; node < nodes + c->behavior.count; node++) {
    if (node->op == IR_RAISE)
      return "it can trap";
    if (node->op == IR_TABLE)
      return "it reads a table";
    if (ir_is_access(node->op) && nodes[node->a].op != IR_CONSTANT)
      return "its access to memory has a condition";
    if (node->op == IR_JUMP && !goes_to_target(c, node))
      return "it jumps where it computes";
  }
  if (ir_count(&c->behavior, IR_LOAD) != c->row->loads ||
      ir_count(&c->behavior, IR_STORE) != c->row->stores ||
      ir_count(&c->behavior, IR_JUMP) != c->row->jumps)
    return "what it does depends on its immediates";
  size_t arguments = 0;
  for (const Operand *o = c->operands; o->field; o++)
    arguments += is_argument(c, o);
  return arguments > MAX_ARGUMENTS ? "it has too many operands" : NULL;
}

// A function

static const char *return_type(const Case *c) {
  return c->result && c->stepped   ? "{i32, i32}"
         : c->result || c->stepped ? "i32"
                                   : "void";
}

static void write_head(const Case *c, size_t number) {
  const char *record = tablegen_record(c->arena, c->row), *separator = "";
  fprintf(c->out, "\ndefine %s @%s.%zu(", return_type(c), record, number);
  for (const Operand *o = c->operands; o->field; o++) {
    if (!is_argument(c, o))
      continue;
    fprintf(c->out, "%si32 noundef ", separator);
    if (o->field->kind != ISA_REGISTER)
      fprintf(c->out, "range(i32 %" PRId64 ", %" PRId64 ") ", o->min,
              o->max + 1);
    fprintf(c->out, "\"xvi-leaf\"=\"%s:$%s\" %%in.%s", o->type, o->name,
            o->name);
    separator = ", ";
  }
  fprintf(c->out, ") \"xvi-record\"=\"%s\" \"xvi-result\"=\"(%s", record,
          record);
  separator = " ";
  for (const Operand *o = c->operands; o->field; o++) {
    if (!o->is_input)
      continue;
    fputs(separator, c->out);
    separator = ", ";
    if (o->field->kind == ISA_TARGET)
      fputs("bb:$target", c->out);
    else if (is_known(c, o))
      fprintf(c->out, "%" PRId64,
              c->values[o->field->slot] * o->scale + o->bias);
    else
      fprintf(c->out, "%s:$%s", o->type, o->name);
  }
  fputs(")\"", c->out);
  if (c->stepped)
    fprintf(c->out, " \"xvi-address\"=\"%s:$%s\"", c->stepped->type,
            c->stepped->name);
  fputs(" {\n", c->out);
}

static void write_field(const Case *c, IrRef v) {
  const IrNode *node = &c->behavior.nodes[v];
  const Operand *o = operand_of(c, isa_operand(c->row, (IsaSlot)node->value));
  fprintf(c->out, "  %%v%u.scaled = sub i32 %%in.%s, %" PRId64 "\n", v, o->name,
          o->bias);
  fprintf(c->out, "  %%v%u.field = sdiv exact i32 %%v%u.scaled, %" PRId64 "\n",
          v, v, o->scale);
  write_resized(c->out, arena_print(c->arena, "%%v%u", v),
                arena_print(c->arena, "%%v%u.field", v), 32, node->width, true);
}

// LLVM does not see that to cut a signed argument and extend it changes
// nothing.
static bool extends_field(const Case *c, const IrNode *node) {
  const IrNode *field = &c->behavior.nodes[node->a];
  if (node->op != IR_SEXT || field->op != IR_FIELD)
    return false;
  int32_t min = isa_operand(c->row, (IsaSlot)field->value)->min;
  return min < 0 && ir_signed((uint64_t)min, field->width) == min;
}

// Accesses are volatile, so that they keep their width.
static void write_node(const Case *c, IrRef v) {
  const IrNode *nodes = c->behavior.nodes, *node = &nodes[v];
  if (ir_is_access(node->op))
    fprintf(c->out, "  %%v%u.at = inttoptr i32 %%v%u to ptr\n", v, node->b);
  if (node->op == IR_LOAD)
    fprintf(c->out, "  %%v%u = load volatile i%u, ptr %%v%u.at, !noundef !{}\n",
            v, node->width, v);
  else if (node->op == IR_STORE)
    fprintf(c->out, "  store volatile i%u %%v%u, ptr %%v%u.at\n",
            nodes[node->c].width, node->c, v);
  else if (node->op == IR_FIELD)
    write_field(c, v);
  else if (extends_field(c, node))
    write_resized(c->out, arena_print(c->arena, "%%v%u", v),
                  arena_print(c->arena, "%%v%u.field", node->a), 32,
                  node->width, true);
  else if (node->op == IR_X)
    fprintf(c->out, "  %%v%u = or i32 %%in.%s, 0\n", v,
            operand_of(c, c->row->ports[node->value].operand)->name);
  else if (node->op == IR_PC) // Only the jump reads it.
    fprintf(c->out, "  %%v%u = or i32 0, 0\n", v);
  else if (!ir_is_effect(node->op))
    write_pure_node(c->out, nodes, v);
}

// Gives the name of what a register holds in the end.
static const char *write_final_value(const Case *c, const Operand *operand) {
  const char *value = operand->is_input
                          ? arena_print(c->arena, "%%in.%s", operand->name)
                          : "undef";
  for (IrRef v = 0; v < c->behavior.count; v++) {
    const IrNode *node = &c->behavior.nodes[v];
    if (node->op != IR_SET_X ||
        c->row->ports[node->value].operand != operand->field)
      continue;
    fprintf(c->out, "  %%v%u = select i1 %%v%u, i32 %%v%u, i32 %s\n", v,
            node->a, node->b, value);
    value = arena_print(c->arena, "%%v%u", v);
  }
  return value;
}

static void write_end(const Case *c) {
  const char *result = c->result ? write_final_value(c, c->result) : NULL;
  const char *stepped = c->stepped ? write_final_value(c, c->stepped) : NULL;
  for (IrRef v = 0; v < c->behavior.count; v++)
    if (c->behavior.nodes[v].op == IR_JUMP)
      fprintf(c->out,
              "  br i1 %%v%u, label %%taken, label %%past\n"
              "taken:\n  call void @jump()\n  ret void\npast:\n",
              c->behavior.nodes[v].a);
  if (result && stepped)
    fprintf(c->out,
            "  %%first = insertvalue {i32, i32} poison, i32 %s, 0\n"
            "  %%both = insertvalue {i32, i32} %%first, i32 %s, 1\n",
            result, stepped);
  fprintf(c->out, "  ret %s %s\n}\n", return_type(c),
          result && stepped ? "%both"
          : result          ? result
          : stepped         ? stepped
                            : "");
}

static void write_function(const Case *c, size_t number) {
  write_head(c, number);
  if (!c->intrinsic.name) {
    for (IrRef v = 0; v < c->behavior.count; v++)
      write_node(c, v);
    write_end(c);
    return;
  }
  fprintf(c->out, "  %%result = call i32 @llvm.%s.i32(", c->intrinsic.name);
  for (size_t i = 0; i < c->intrinsic.argument_count; i++)
    fprintf(c->out, "%si32 %%in.%s", i ? ", " : "",
            operand_of(c, c->row->ports[c->intrinsic.ports[i]].operand)->name);
  fprintf(c->out, "%s)\n  ret i32 %%result\n}\n",
          c->intrinsic.has_poison_flag ? ", i1 false" : "");
}

// The cases of a row

static size_t count_values(const IsaOperand *field) {
  return (size_t)(((int64_t)field->max - field->min) / field->step) + 1;
}

// Chooses the immediates to try each value of, the smallest first.
static size_t choose_known(Case *c, size_t nodes) {
  size_t cases = 1;
  for (;;) {
    const IsaOperand *least = NULL;
    for (const Operand *o = c->operands; o->field; o++)
      if (o->field->kind == ISA_IMMEDIATE && !is_known(c, o) &&
          (!least || count_values(o->field) < count_values(least)))
        least = o->field;
    size_t more = least ? cases * count_values(least) : 0;
    if (!least || more > MAX_CASES || more * nodes > MAX_TOTAL_NODES)
      return cases;
    cases = more;
    c->known |= 1u << least->slot;
  }
}

static void choose_values(Case *c, size_t number) {
  for (const Operand *o = c->operands; o->field; o++) {
    const IsaOperand *field = o->field;
    if (field->kind == ISA_IMMEDIATE && is_known(c, o)) {
      c->values[field->slot] =
          field->min + (int32_t)(number % count_values(field)) * field->step;
      number /= count_values(field);
    }
  }
}

// Gives the reason if it writes no function.
static const char *write_case(Case c, const IrBehavior *general, size_t number,
                              bool is_only) {
  Arena arena = {0};
  c.arena = &arena;
  choose_values(&c, number);
  c.behavior = ir_specialize(general, c.known, c.values, &arena);
  if (is_only)
    c.intrinsic = find_intrinsic(&c.behavior);
  const char *obstacle = judge_case(&c);
  if (!obstacle)
    write_function(&c, number);
  arena_free(&arena);
  return obstacle;
}

static const char *write_cases(Case *c, const IrBehavior *general) {
  // A case has fewer nodes than the row, and its cost goes by those.
  Case sample = *c;
  size_t cases = choose_known(&sample, 1);
  choose_values(&sample, cases / 3);
  cases = choose_known(
      c, ir_specialize(general, sample.known, sample.values, c->arena).count);

  const char *reason = NULL;
  bool wrote = false;
  for (size_t number = 0; number < cases; number++) {
    reason = write_case(*c, general, number, cases == 1);
    wrote |= !reason;
  }
  return wrote ? NULL : reason;
}

// Its registers are as a wrapper's are: distinct, if that matters.
static Case start_row(FILE *out, Wrapper *wrapper, const IsaCatalog *catalog,
                      const IsaRow *row) {
  plan_wrapper(wrapper, catalog, row);
  Case c = {.out = out,
            .arena = &wrapper->arena,
            .row = row,
            .operands = list_operands(&wrapper->arena, row)};
  if (isa_target(row)) {
    c.known = 1u << ISA_IMM;
    c.values[ISA_IMM] = isa_target(row)->step;
  }
  return c;
}

static const char module_head[] =
    "target datalayout = \"e-m:e-p:32:32-i64:64-n32-S128\"\n"
    "target triple = \"riscv32\"\n\n"
    "declare void @jump() cold\n";

void tablegen_write_behaviors(FILE *out, const IsaCatalog *catalog,
                              const bool *omitted) {
  fputs(module_head, out);
  for (size_t i = 0; i < catalog->row_count; i++) {
    const IsaRow *row = catalog->rows[i];
    if (!is_loaded_row(catalog, row))
      continue;
    Wrapper wrapper;
    Case c = start_row(out, &wrapper, catalog, row);
    const char *reason =
        omitted[i] ? "its record is handwritten" : judge_row(&c, &wrapper);
    if (!reason)
      reason = write_cases(&c, &wrapper.behavior);
    if (reason)
      fprintf(out, "\n; %s has no pattern: %s\n", tablegen_record(c.arena, row),
              reason);
    arena_free(&wrapper.arena);
  }
}

void tablegen_write_samples(FILE *out, const IsaCatalog *catalog,
                            const IsaRow *row) {
  fputs(module_head, out);
  Wrapper wrapper;
  Case c = start_row(out, &wrapper, catalog, row);
  size_t cases = 1;
  for (const Operand *o = c.operands; o->field; o++) {
    if (o->field->kind == ISA_IMMEDIATE) {
      c.known |= 1u << o->field->slot;
      cases *= count_values(o->field);
    }
  }
  size_t stride = cases / SAMPLES | 1;
  if (!judge_row(&c, &wrapper))
    for (size_t number = 0; number < cases; number += stride)
      write_case(c, &wrapper.behavior, number, cases == 1);
  arena_free(&wrapper.arena);
}
