// Liveness and constants, by iteration over single instructions.
//
// Both only feed an estimate, so where the binary does not say, they take what
// is likely rather than what is safe. To assume that every call reads all eight
// argument registers would keep most temporaries alive.

#include "utils/suggest/code.h"

#include "lib/isa/evaluate.h"
#include "sim/core/privileged.h"

#define ARGUMENTS UINT32_C(0x0003fc00)
#define A0_AND_A1 UINT32_C(0x00000c00)
#define PRESERVED UINT32_C(0x0ffc031c) // sp, gp, tp and s0 to s11

static bool returns(const Insn *insn) {
  return !insn->calls && insn->target == NOWHERE &&
         insn->reads == 1 << REGISTER_RA;
}

// A jump through a table, or a tail call through a pointer.
static bool dispatches(const Insn *insn) {
  return !insn->falls_through && insn->target == NOWHERE && !returns(insn);
}

static void link_insn(Code *code, Insn *insn) {
  const IsaRow *row = insn->insn.row;
  insn->target = NOWHERE;
  insn->falls_through = true;
  if (!row)
    return;
  for (const IsaPort *p = row->ports; p < row->ports + row->port_count; p++) {
    Registers bit = UINT32_C(1) << isa_port_register(&insn->insn, p);
    insn->reads |= p->read || p->conditional ? bit : 0;
    insn->writes |= p->written ? bit & ~1u : 0;
  }
  const IsaOperand *offset = isa_target(row);
  if (offset)
    insn->target =
        code_find(code, insn->address + insn->insn.imm * offset->unit);
  insn->calls = row->kind == ISA_JUMP && insn->writes;
  insn->falls_through = row->kind != ISA_JUMP || insn->calls;
  if (insn->calls)
    insn->writes |= ~PRESERVED & ~1u;
  if (insn->target == NOWHERE)
    return;
  Insn *target = &code->insns[insn->target];
  target->entries++;
  if (target->function == insn->function && !insn->calls)
    for (; target <= insn; target++)
      target->in_loop = true;
}

// Nothing is seen to lead there, so a table must.
static bool is_case(const Insn *insn) {
  return !insn->entries && !insn[-1].falls_through;
}

static Registers live_before(const Code *code, const Insn *insn) {
  Registers live = insn->reads | (insn->live_after & ~insn->writes);
  if (!insn->calls)
    return live;
  if (insn->target == NOWHERE)
    return live | A0_AND_A1;
  const Insn *callee = &code->insns[insn->target];
  return live |
         ((callee->reads | (callee->live_after & ~callee->writes)) & ARGUMENTS);
}

// What is live when the function around an instruction returns.
static Registers results_of(const Code *code, const Insn *insn) {
  int entry =
      insn->function ? code_find(code, insn->function->address) : NOWHERE;
  return entry != NOWHERE && code->insns[entry].entries
             ? code->insns[entry].returned
             : 1 << REGISTER_A0;
}

// Tells the function that is called, or jumped to, what it must return.
static bool ask_for_results(Code *code, const Insn *insn) {
  Insn *callee = insn->target == NOWHERE ? NULL : &code->insns[insn->target];
  if (!callee || (!insn->calls && callee->function == insn->function))
    return false;
  Registers before = callee->returned;
  callee->returned |=
      insn->calls ? insn->live_after & A0_AND_A1 : results_of(code, insn);
  return callee->returned != before;
}

static Registers live_after(const Code *code, const Insn *insn,
                            const Insn *end) {
  Registers live = 0;
  if (insn->falls_through && insn + 1 < end)
    live = live_before(code, insn + 1);
  if (insn->target != NOWHERE && !insn->calls)
    return live | live_before(code, &code->insns[insn->target]);
  if (insn->falls_through)
    return live;
  if (dispatches(insn))
    for (const Insn *other = end - 1;
         other > code->insns && other->function == insn->function; other--)
      live |= is_case(other) ? live_before(code, other) : 0;
  return live | PRESERVED | results_of(code, insn);
}

static void find_live(Code *code) {
  for (bool changed = true; changed;) {
    changed = false;
    Insn *end = code->insns + code->count;
    for (Insn *insn = end; insn-- > code->insns;) {
      if (insn->function != end[-1].function)
        end = insn + 1;
      Registers live = insn->live_after | live_after(code, insn, end);
      changed |= live != insn->live_after;
      insn->live_after = live;
      changed |= ask_for_results(code, insn);
    }
  }
}

typedef struct {
  bool is_reached;
  Registers known;
  uint32_t values[32];
} Constants;

static bool meet(Constants *into, const Constants *from) {
  if (!into->is_reached) {
    *into = *from;
    return true;
  }
  Registers before = into->known;
  into->known &= from->known;
  for (unsigned r = 0; r < 32; r++)
    if (into->values[r] != from->values[r])
      into->known &= ~(UINT32_C(1) << r);
  return into->known != before;
}

static Constants step(const Insn *insn, Constants state) {
  const IsaRow *row = insn->insn.row;
  bool computable =
      row && row->kind == ISA_ALU && !(insn->reads & ~state.known);
  state.known &= ~insn->writes;
  if (!computable)
    return state;
  IsaEffects effects;
  isa_evaluate(&insn->insn,
               &(IsaMachine){.pc = insn->address, .x = state.values}, &effects);
  if (effects.register_count)
    state.values[effects.registers[0].number] = effects.registers[0].value;
  state.known |= insn->writes;
  return state;
}

// Passes on what holds after one of a function's instructions.
static bool spread(const Code *code, int first, int count, int at,
                   Constants *states) {
  const Insn *insn = &code->insns[first + at];
  Constants after = step(insn, states[at]);
  bool changed = false;
  if (insn->falls_through && at + 1 < count)
    changed |= meet(&states[at + 1], &after);
  if (!insn->calls && insn->target >= first && insn->target < first + count)
    changed |= meet(&states[insn->target - first], &after);
  for (int i = 1; dispatches(insn) && i < count; i++)
    if (is_case(&code->insns[first + i]))
      changed |= meet(&states[i], &after);
  return changed;
}

static void find_constants(Code *code, int first, int count) {
  g_autofree Constants *states = g_new0(Constants, count);
  states[0] = (Constants){.is_reached = true, .known = 1};
  for (bool changed = true; changed;) {
    changed = false;
    for (int at = 0; at < count; at++)
      changed |=
          states[at].is_reached && spread(code, first, count, at, states);
  }
  for (int at = 0; at < count; at++) {
    Insn *insn = &code->insns[first + at];
    insn->known = (states[at].known | 1) & insn->reads;
    if (insn->known)
      insn->values = g_memdup2(states[at].values, sizeof states[at].values);
  }
}

void code_follow(Code *code) {
  for (int i = 0; i < code->count; i++)
    link_insn(code, &code->insns[i]);
  find_live(code);
  for (int first = 0, end = 0; first < code->count; first = end) {
    const Insn *entry = &code->insns[first];
    while (end < code->count && code->insns[end].function == entry->function)
      end++;
    if (entry->is_compiled && entry->runs)
      find_constants(code, first, end - first);
  }
}
