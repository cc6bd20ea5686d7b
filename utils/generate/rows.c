#include "utils/generate/rows.h"

#include "lib/isa/ir_builder.h"
#include "utils/lib/strings.h"

// The bytes around a $pointer, and the values of an index: -8 to 7 strides.
enum {
  BYTES_BEFORE = 64,
  BYTES_AFTER = 256,
  INDICES = 16,
  MAX_INDEX_PORTS = 2
};
enum { ATTEMPTS = 200 };

// One call of a wrapper.
typedef struct {
  Wrapper wrapper;
  uint64_t bases, indices; // masks of the ports that addresses come from
  IsaInsn insn;            // with the immediates
  unsigned stride;
} Call;

static void call_clear(Call *call) { wrapper_clear(&call->wrapper); }
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

// The base port that a pointer is an offset from, as a mask.
static uint64_t base_mask(const Wrapper *wrapper, IrRef pointer) {
  const IsaPort *base = base_of(wrapper->row, &wrapper->behavior, pointer);
  return base ? UINT64_C(1) << port_number(wrapper, base) : 0;
}

// Whether each address comes from one pointer, and a pointer reaches nothing
// else but its own register.
static bool confines_pointers(const Call *call) {
  const IrBehavior *behavior = &call->wrapper.behavior;
  g_autofree uint64_t *origins = behavior_origins(behavior);
  for (size_t i = 0; i < behavior->count; i++) {
    const IrNode *node = &behavior->nodes[i];
    if (!ir_is_effect(node->op))
      continue;
    bool steps = node->op == IR_SET_X && call->bases >> node->value & 1;
    uint64_t allowed = ir_is_access(node->op) || steps
                           ? base_mask(&call->wrapper, node->b)
                           : 0;
    uint64_t others =
        origins[node->a] | (ir_arity(node->op) > 2 ? origins[node->c] : 0);
    if (others & call->bases || (origins[node->b] & call->bases) != allowed ||
        (ir_is_access(node->op) &&
         (!allowed || origins[node->b] & FROM_ELSEWHERE)) ||
        (steps && allowed != UINT64_C(1) << node->value))
      return false;
  }
  return true;
}

// False if no immediates can make it safe.
static bool plan_call(Call *call, const IsaRow *row) {
  *call = (Call){0};
  Wrapper *wrapper = &call->wrapper;
  plan_wrapper(wrapper, loaded_catalog(), row);
  call->insn = wrapper->example;
  for (size_t i = 0; i < row->port_count; i++)
    call->bases |= (uint64_t)wrapper->is_base[i] << i;
  call->indices =
      address_origins(&wrapper->behavior) & FROM_PORTS & ~call->bases;
  return !wrapper->refusal && confines_pointers(call) &&
         __builtin_popcountll(call->indices) <= MAX_INDEX_PORTS;
}

// The values of the nodes that follow from the ports alone, which include every
// address. The digits of `choice` give the indices.
static void compute_addresses(const Call *call, const IrBehavior *behavior,
                              uint32_t base, unsigned choice,
                              uint64_t *values) {
  uint32_t ports[ISA_MAX_PORTS];
  for (size_t i = 0; i < ISA_MAX_PORTS; i++) {
    ports[i] = call->bases >> i & 1 ? base : 0;
    if (call->indices >> i & 1) {
      ports[i] = (choice % INDICES - INDICES / 2) * call->stride;
      choice /= INDICES;
    }
  }
  for (size_t i = 0; i < behavior->count; i++) {
    const IrNode *node = &behavior->nodes[i];
    values[i] = node->op == IR_X ? ports[node->value]
                : ir_is_pure(node->op)
                    ? ir_compute(behavior->nodes, node, values[node->a],
                                 values[node->b], values[node->c])
                    : 0;
  }
}

// Tries every index, on two bases.
static bool stays_in_bounds(const Call *call, const IrBehavior *behavior) {
  const uint32_t base = 0x80001000, other = 0x87654fe4;
  g_autofree uint64_t *here = g_new0(uint64_t, behavior->count);
  g_autofree uint64_t *there = g_new0(uint64_t, behavior->count);
  unsigned choices = 1;
  for (int i = __builtin_popcountll(call->indices); i > 0; i--)
    choices *= INDICES;
  for (unsigned choice = 0; choice < choices; choice++) {
    compute_addresses(call, behavior, base, choice, here);
    compute_addresses(call, behavior, other, choice, there);
    for (size_t i = 0; i < behavior->count; i++) {
      const IrNode *node = &behavior->nodes[i];
      bool steps = node->op == IR_SET_X && call->bases >> node->value & 1;
      uint32_t offset = (uint32_t)here[node->b] - base;
      if ((ir_is_access(node->op) || steps) &&
          offset != (uint32_t)there[node->b] - other)
        return false;
      unsigned bits =
          node->op == IR_STORE ? behavior->nodes[node->c].width : node->width;
      if (ir_is_access(node->op) &&
          (offset % (bits / 8) ||
           offset + BYTES_BEFORE >= BYTES_BEFORE + BYTES_AFTER))
        return false;
    }
  }
  return true;
}

static int32_t choose_constant(const IsaRow *row, const IsaOperand *operand,
                               GRand *random) {
  int32_t value =
      row->memory_size
          ? random_between(random,
                           CLAMP(-BYTES_BEFORE, operand->min, operand->max),
                           CLAMP(BYTES_AFTER, operand->min, operand->max))
          : (int32_t)random_word(random);
  value = CLAMP(value, operand->min, operand->max);
  return value - (int32_t)(((int64_t)value - operand->min) % operand->step);
}

static bool try_immediates(Call *call, GRand *random) {
  const IsaRow *row = call->wrapper.row;
  for (size_t i = 0; i < row->operand_count; i++)
    if (row->operands[i].kind == ISA_IMMEDIATE)
      call->insn.slots[row->operands[i].slot] =
          choose_constant(row, &row->operands[i], random);
  IrBehavior behavior =
      ir_specialize(&call->wrapper.behavior, (1U << ISA_SLOTS) - 1,
                    call->insn.slots, &call->wrapper.arena);
  if (ir_count(&behavior, IR_RAISE))
    return false;
  for (call->stride = 1; call->stride <= 4; call->stride *= 2)
    if (!row->memory_size || stays_in_bounds(call, &behavior))
      return true;
  return false;
}

// Falls back on immediates that no seed has a part in, so that a row has a use
// in every program or in none.
static bool choose_immediates(Call *call, GRand *random) {
  for (unsigned attempt = 0; random && attempt < ATTEMPTS; attempt++)
    if (try_immediates(call, random))
      return true;
  g_autoptr(GRand) fixed = g_rand_new_with_seed(0);
  for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++)
    if (try_immediates(call, fixed))
      return true;
  return false;
}

static Role role_of(const Call *call) {
  const Wrapper *wrapper = &call->wrapper;
  const IsaRow *row = wrapper->row;
  bool pure = !row->stores && !row_has_state(row);
  for (size_t i = 0; i < row->port_count; i++)
    pure &= !row->ports[i].written ||
            (&row->ports[i] == wrapper->returned && !wrapper->is_base[i]);
  if (pure && row->jumps && !row->loads)
    return ROLE_CONDITION;
  return pure && wrapper->returned ? ROLE_VALUE : ROLE_STATEMENT;
}

Role row_role(const IsaRow *row) {
  static gsize known[ISA_MAX_ROWS]; // one more than the role
  if (g_once_init_enter(&known[row->index])) {
    g_auto(Call) call;
    bool usable = plan_call(&call, row) && choose_immediates(&call, NULL);
    g_once_init_leave(&known[row->index],
                      1 + (usable ? role_of(&call) : ROLE_NONE));
  }
  return known[row->index] - 1;
}

static char *join(const Strings *list) {
  return g_strjoinv(", ", strings_vector(list));
}

// Whether a pointer is written back, so that it needs a name.
static bool is_stepped(const Call *call, size_t port) {
  return call->bases >> port & 1 && call->wrapper.row->ports[port].written;
}

static char *call_text(const Call *call, const char *prefix, bool immediates) {
  const Wrapper *wrapper = &call->wrapper;
  g_autoptr(Strings) arguments = strings_new();
  for (size_t i = 0; i < wrapper->parameter_count; i++) {
    const Parameter *p = &wrapper->parameters[i];
    size_t port = p->port ? port_number(wrapper, p->port) : 0;
    if (p->shown && immediates)
      strings_add_format(arguments, "%" G_GINT64_FORMAT,
                         parameter_constant(p, &call->insn));
    else if (p->shown)
      continue;
    else if (p->is_result)
      strings_add_format(arguments, "&out%zu", port);
    else if (is_stepped(call, port))
      strings_add_format(arguments, "in%zu", port);
    else if (call->bases >> port & 1)
      strings_add(arguments, "$pointer");
    else if (call->indices >> port & 1)
      strings_add_format(arguments, "(($u & 7) - ${0|0|8}) * %u", call->stride);
    else
      strings_add(arguments, "$u");
  }
  g_autofree char *list = join(arguments);
  return g_strdup_printf("%s%s(%s)", prefix, wrapper->row->id, list);
}

// A pointer counts by how far it has moved.
static char *statement_text(const Call *call, const char *expression) {
  const Wrapper *wrapper = &call->wrapper;
  g_autoptr(GString) before = g_string_new(NULL);
  g_autoptr(GString) after = g_string_new(NULL);
  for (size_t i = 0; i < wrapper->row->port_count; i++) {
    if (!wrapper->row->ports[i].written)
      continue;
    g_string_append_printf(before, "%s out%zu; ", wrapper->port_types[i], i);
    if (is_stepped(call, i))
      g_string_append_printf(before, "u32 *in%zu = $pointer; ", i);
    g_string_append_printf(
        after,
        is_stepped(call, i)
            ? " h = h * 33 + (u32)((uintptr_t)out%1$zu - (uintptr_t)in%1$zu);"
            : " h = h * 33 + (u32)out%zu;",
        i);
  }
  if (wrapper->returned)
    g_string_append_printf(
        before, "out%zu = ", port_number(wrapper, wrapper->returned));
  else if (wrapper->row->jumps)
    g_string_append(before, "h = h * 33 + (u32)");
  return after->len ? g_strdup_printf("{ %s%s;%s }", before->str, expression,
                                      after->str)
                    : g_strdup_printf("%s%s;", before->str, expression);
}

char *row_use(const IsaRow *row, bool wrapper, GRand *random) {
  Role role = row_role(row);
  g_auto(Call) call;
  if (!plan_call(&call, row) || role == ROLE_NONE)
    return NULL;
  if (wrapper && role == ROLE_CONDITION)
    return call_text(&call, "branches_", false);
  choose_immediates(&call, random);
  g_autofree char *text =
      call_text(&call, wrapper ? "xvi_" : "xvi_portable_", true);
  return role == ROLE_STATEMENT ? statement_text(&call, text)
                                : g_steal_pointer(&text);
}

// As a .word the branch cannot be relaxed, so it gets a small function.
char *row_branch_function(const IsaRow *row, GRand *random) {
  g_auto(Call) call;
  plan_call(&call, row);
  choose_immediates(&call, random);
  g_autoptr(Strings) parameters = strings_new();
  g_autoptr(Strings) arguments = strings_new();
  for (size_t i = 0; i < call.wrapper.parameter_count; i++) {
    const Parameter *p = &call.wrapper.parameters[i];
    if (p->shown) {
      strings_add_format(arguments, "%" G_GINT64_FORMAT,
                         parameter_constant(p, &call.insn));
      continue;
    }
    strings_add_format(parameters, "u32 x%zu", i);
    strings_add_format(arguments, "x%zu", i);
  }
  strings_add(arguments, "taken");
  g_autofree char *takes = join(parameters), *gives = join(arguments);
  return g_strdup_printf("\nstatic APART int branches_%s(%s) {\n"
                         "XVI_%s(%s);\nreturn 0;\ntaken:\nreturn 1;\n}\n",
                         row->id, *takes ? takes : "void",
                         call.wrapper.upper_id, gives);
}
