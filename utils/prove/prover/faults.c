#include "utils/prove/prover/faults.h"

typedef struct {
  IrBuilder *ir;
  const Run *run;
  const Ending *ending;
  const Stop *stop;
  Term probe;
  Findings *faults;
} Comparison;

static void add(const Comparison *c, Finding fault) {
  fault.when = term_and(c->ir, c->stop->path->guard->all, fault.when);
  if (fault.when != IR_FALSE)
    VECTOR_PUSH(c->ir->arena, *c->faults, fault);
}

// It is a fault if `got` and `expected` differ in the bits that `care` has.
static void expect(const Comparison *c, Finding fault, Term care) {
  IrBuilder *ir = c->ir;
  Term differs = term_differs(ir, term_and(ir, fault.got, care),
                              term_and(ir, fault.expected, care));
  // Poison is all or nothing, and this form lets equal terms cancel.
  IrNode mask = ir_node(ir, care);
  if (mask.op == IR_SELECT && term_is(ir, mask.b, 0)) {
    fault.when = term_but_not(ir, fault.when, mask.a);
    expect(c, fault, mask.c);
    return;
  }
  fault.when = term_and(ir, fault.when, differs);
  add(c, fault);
}

// Accesses

static Term happens(const Comparison *c, const Access *source) {
  Term is_reached = guard_extends(c->ending->guard, source->guard)
                        ? IR_TRUE
                        : source->guard->all;
  return term_but_not(c->ir, is_reached, source->in_stack);
}

// A load may be wider than the source's, within a word, and any variable may be
// loaded ahead of need.
static Term is_allowed(const Comparison *c, const Access *access,
                       Accesses source) {
  IrBuilder *ir = c->ir;
  Term allowed = IR_FALSE;
  for (const Access *s = source.items; s < source.items + source.count; s++)
    if (s->is_store || !access->is_store)
      allowed = term_or(ir, allowed,
                        term_and(ir, happens(c, s),
                                 spans_overlap(ir, access->span, s->span)));
  Span variables = span_at(ir, EXTERNALS_START, PROGRAM_END - EXTERNALS_START);
  if (!access->is_store)
    allowed = term_or(ir, allowed, span_has(ir, variables, access->span.start));
  return term_or(ir, allowed, access->in_stack);
}

// An instruction that traps may load before it does, where C would not.
static bool is_abandoned(const Comparison *c, const Access *access) {
  return c->ending->kind == ENDS_BY_TRAP && c->stop->kind == STOP_TRAPS &&
         access->pc == c->stop->pc;
}

static void find_strays(const Comparison *c, Accesses source,
                        Accesses machine) {
  for (const Access *m = machine.items; m < machine.items + machine.count; m++)
    if (!is_abandoned(c, m))
      add(c, (Finding){
                 term_but_not(c->ir, m->guard->all, is_allowed(c, m, source)),
                 m->is_store ? "stores where the source does not"
                             : "loads what the source does not",
                 address_term(c->ir, m->span.start), .pc = m->pc});
}

static void compare_volatiles(const Comparison *c, Accesses machine) {
  IrBuilder *ir = c->ir;
  const Volatiles *volatiles = &c->run->volatiles;
  Volatile expected = volatile_at(ir, volatiles->accesses, c->probe);
  Volatile got = volatile_at(ir, machine, c->probe);
  Term differs = term_or(ir, term_differs(ir, got.address, expected.address),
                         term_differs(ir, got.kind, expected.kind));
  add(c, (Finding){term_and(ir, volatiles->are_apart, differs),
                   .text = "does not make the source's volatile accesses, "
                           "in their order and sizes"});
  expect(c,
         (Finding){volatiles->are_apart, "makes a volatile store",
                   expected.address, got.value, .expected = expected.value},
         expected.care);
}

// Memory and registers

static void compare_memory(const Comparison *c, Term when, Memory *source,
                           Memory *machine, Address address, unsigned size) {
  IrBuilder *ir = c->ir;
  Term free = term_or(ir, memory_load(ir, source, address, size, LANE_POISON),
                      memory_load(ir, source, address, size, LANE_UNDEF));
  expect(
      c,
      (Finding){when, size == 4 ? "leaves the word" : "leaves the byte",
                address_term(ir, address),
                memory_load(ir, machine, address, size, LANE_BITS),
                .expected = memory_load(ir, source, address, size, LANE_BITS)},
      ir_not(ir, free));
}

Term stop_word(IrBuilder *ir, const Stop *stop, Slot slot) {
  const Path *path = stop->path;
  if (slot.reg)
    return path->terms[slot.reg];
  Address address =
      address_plus(address_of(ir, path->terms[REGISTER_SP]), slot.offset);
  return memory_load(ir, path->space.stack, address, 4, LANE_BITS);
}

static void compare_words(const Comparison *c, const char *verb, Words words) {
  for (const Word *w = words.items; w < words.items + words.count; w++) {
    Arena *arena = c->ir->arena;
    const char *text =
        w->slot.reg
            ? arena_print(arena, "%s %s", verb, isa_register_name(w->slot.reg))
            : arena_print(arena, "%s %u(sp)", verb, w->slot.offset);
    expect(c,
           (Finding){IR_TRUE, text, .got = stop_word(c->ir, c->stop, w->slot),
                     .expected = w->value},
           w->care);
  }
}

static void compare_preserved(const Comparison *c, unsigned first,
                              unsigned last) {
  for (unsigned reg = first; reg <= last; reg++)
    if (abi_preserves(reg))
      expect(c,
             (Finding){
                 IR_TRUE,
                 arena_print(c->ir->arena, "leaves %s", isa_register_name(reg)),
                 .got = c->stop->path->terms[reg],
                 .expected = c->run->specification->x[reg]},
             term_word(c->ir, UINT32_MAX));
}

static void compare_call(const Comparison *c, const Call *call) {
  IrBuilder *ir = c->ir;
  const char *name = call->name ? call->name : "through a pointer";
  compare_words(c, arena_print(ir->arena, "calls %s with", name),
                call->arguments);
  compare_preserved(c, REGISTER_GP, REGISTER_TP);
  Address probe = address_of(ir, c->probe);
  for (size_t i = 0; i < call->loans.count; i++) {
    Loan loan = call->loans.items[i];
    compare_memory(c, term_and(ir, loan.lives, span_has(ir, loan.span, probe)),
                   c->ending->space.stack, c->stop->path->space.stack, probe,
                   1);
  }
}

// Endings

static const char *describe_call(const Comparison *c, Term callee) {
  IrNode node = ir_node(c->ir, callee);
  const Label *label =
      node.op == IR_CONSTANT
          ? program_entry(c->run->subject->program, (uint32_t)node.value)
          : NULL;
  return arena_print(c->ir->arena, "calls %s",
                     label ? label->name : "through a pointer");
}

static void compare_kinds(const Comparison *c, Term differs) {
  const Stop *stop = c->stop;
  const char *does = stop->kind == STOP_RETURNS ? "returns"
                     : stop->kind == STOP_TRAPS ? "traps"
                     : stop->kind == STOP_STRAYS
                         ? "jumps out of the program"
                         : describe_call(c, stop->target);
  const char *should = stop->is_early ? "makes a call"
                       : c->ending->call
                           ? describe_call(c, c->ending->call->callee)
                       : c->ending->kind == ENDS_BY_TRAP ? "traps"
                                                         : "returns";
  add(c, (Finding){
             differs,
             arena_print(c->ir->arena, "%s where the source %s", does, should),
             .pc = stop->pc});
}

static void compare_endings(const Comparison *c) {
  static const StopKind stops[] = {[ENDS_BY_RETURN] = STOP_RETURNS,
                                   [ENDS_BY_CALL] = STOP_CALLS,
                                   [ENDS_BY_TRAP] = STOP_TRAPS};
  IrBuilder *ir = c->ir;
  const Ending *ending = c->ending;
  if (c->stop->is_early || c->stop->kind != stops[ending->kind]) {
    compare_kinds(c, IR_TRUE);
    return;
  }
  if (ending->call) {
    compare_kinds(c, term_differs(ir, c->stop->target, ending->call->callee));
    compare_call(c, ending->call);
  } else if (ending->kind == ENDS_BY_RETURN) {
    compare_words(c, "returns", ending->results);
    compare_preserved(c, 1, REGISTER_COUNT - 1);
  }
  compare_memory(c, IR_TRUE, ending->space.shared, c->stop->path->space.shared,
                 address_of(ir, ir_with(ir, IR_AND, c->probe, ~UINT32_C(3))),
                 4);
}

void faults_list(const Run *run, const Stop *stop, Term probe,
                 Findings *faults) {
  IrBuilder *ir = run->subject->ir;
  Comparison c = {ir, run, run->ending, stop, probe, faults};
  Findings noted = era_findings(ir, stop->path->era);
  for (size_t i = 0; i < noted.count; i++)
    add(&c, noted.items[i]);
  Accesses source = era_accesses(ir, run->ending->era);
  Accesses machine = era_accesses(ir, stop->path->era);
  if (stop->kind != STOP_UNKNOWN)
    compare_endings(&c);
  find_strays(&c, source, machine);
  if (stop->kind != STOP_UNKNOWN)
    compare_volatiles(&c, machine);
}
