// A symbolic step: the instruction's behaviour, on the terms of a path. To that
// it adds the hart's own rules for links and for an extension's CSRs.

#include "sim/core/csr.h"
#include "utils/prove/prover/execution.h"

typedef struct {
  Execution *e;
  const IsaInsn *insn;
  // As the instruction found them.
  Term x[REGISTER_COUNT];
  Space space;
  Term raises, jumps, target;
  bool lacks_state;
} Step;

static Term read_state(Step *s, IrNode node) {
  Place place;
  s->lacks_state |=
      !execution_find_cell(s->e, (uint32_t)node.value, node.a, &place);
  return s->lacks_state
             ? ir_constant(s->e->ir, node.width, 0)
             : ir_extract(s->e->ir, execution_read_cell(s->e, &s->space, place),
                          0, node.width);
}

static void write_state(Step *s, IrNode node) {
  Place place;
  if (execution_find_cell(s->e, (uint32_t)node.value, node.b, &place))
    execution_write_cell(s->e, node.a, place, node.c);
  else
    s->lacks_state = true;
}

static void write_register(Step *s, unsigned reg, Term when, Term value) {
  Term *x = s->e->path->terms;
  if (reg)
    x[reg] = ir_select(s->e->ir, when, value, x[reg]);
}

static Term load_or_store(Step *s, IrNode node) {
  IrBuilder *ir = s->e->ir;
  bool is_store = node.op == IR_STORE;
  unsigned width = is_store ? ir_width(ir, node.c) : node.width;
  Term when = term_but_not(ir, node.a, s->raises),
       nothing = ir_constant(ir, width, 0);
  if (when == IR_FALSE)
    return nothing;
  if (!is_store)
    return ir_select(ir, node.a,
                     execution_load(s->e, &s->space, when, node.b, width / 8),
                     nothing);
  Place place = execution_note_store(s->e, when, node.b, node.c);
  space_store(ir, &s->e->path->space, node.a, place, stored_bits(ir, node.c));
  return nothing;
}

static Term handle_node(void *step, IrNode node) {
  Step *s = step;
  IrBuilder *ir = s->e->ir;
  const IsaPort *ports = s->insn->row->ports;
  switch (node.op) {
  case IR_FIELD:
    return ir_constant(ir, node.width, (uint32_t)s->insn->slots[node.value]);
  case IR_PC:
    return term_word(ir, s->e->pc);
  case IR_X:
    return s->x[isa_port_register(s->insn, &ports[node.value])];
  case IR_STATE:
    return read_state(s, node);
  case IR_LOAD:
  case IR_STORE:
    return load_or_store(s, node);
  case IR_SET_X:
    write_register(s, isa_port_register(s->insn, &ports[node.value]), node.a,
                   node.b);
    break;
  case IR_SET_STATE:
    write_state(s, node);
    break;
  case IR_JUMP:
    s->target = s->jumps == IR_FALSE ? node.b
                                     : ir_select(ir, node.a, node.b, s->target);
    s->jumps = term_or(ir, s->jumps, node.a);
    break;
  default:
    s->raises = term_or(ir, s->raises, node.a);
  }
  return IR_FALSE;
}

// Fails unless it is an extension's, or the instruction traps.
static bool access_csr(Step *s) {
  IrBuilder *ir = s->e->ir;
  const IsaInsn *insn = s->insn;
  char operation = insn->row->name[strlen("csrr")];
  bool writes = operation == 'w' || insn->rs1 || insn->imm;
  if (writes && csr_is_read_only(insn->csr)) { // as `unimp` does
    s->raises = IR_TRUE;
    return true;
  }
  const IsaState *csr = csr_find_custom(&s->e->program->isa, insn->csr);
  if (!csr)
    return false;
  IrNode cell = {.width = csr->width, .value = csr->first_cell};
  Term old = ir_resize(ir, read_state(s, cell), 32, false);
  Term source = insn->row->sources[0] ? s->x[insn->rs1]
                                      : term_word(ir, (uint32_t)insn->imm);
  Term value = operation == 'w'   ? source
               : operation == 's' ? term_or(ir, old, source)
                                  : term_but_not(ir, old, source);
  cell.a = writes;
  cell.c = ir_extract(ir, value, 0, csr->width);
  write_state(s, cell);
  write_register(s, insn->rd, IR_TRUE, old);
  return true;
}

// Fails if it is not modelled.
static bool perform(Step *s) {
  IrBuilder *ir = s->e->ir;
  const IsaRow *row = s->insn->row;
  switch (row->kind) {
  case ISA_CSR_SWAP:
  case ISA_CSR_UPDATE:
    return access_csr(s) && !s->lacks_state;
  case ISA_EBREAK:
    s->raises = IR_TRUE;
    return true;
  case ISA_LOAD_RESERVED:
  case ISA_STORE_CONDITIONAL:
  case ISA_ECALL:
  case ISA_MRET:
  case ISA_WFI:
    return false;
  default:
    term_run_behavior(ir, &row->behavior, handle_node, s);
    if (row->kind == ISA_JUMP)
      write_register(s, s->insn->rd, IR_TRUE,
                     term_word(ir, s->e->pc + s->insn->length));
    return !s->lacks_state;
  }
}

// Gives the path on which the condition holds, and leaves the current one as
// that on which it does not. Either may be NULL.
static Path *split(Execution *e, Term condition) {
  Path *path = e->path;
  if (!execution_may(e, condition))
    return NULL;
  Term otherwise = ir_not(e->ir, condition);
  if (!execution_may(e, otherwise)) {
    e->path = NULL;
    return path;
  }
  e->path = path_fork(e->ir, path, otherwise);
  return path_fork(e->ir, path, condition);
}

static void step(Execution *e, const IsaInsn *insn) {
  Step s = {.e = e, .insn = insn, .space = e->path->space};
  memcpy(s.x, e->path->terms, sizeof s.x);
  if (!perform(&s)) {
    execution_stop(
        e, (Stop){STOP_UNKNOWN,
                  .why = arena_print(e->ir->arena,
                                     "the machine code's %s is not modelled",
                                     insn->row->name)});
    return;
  }
  Path *raising = split(e, s.raises);
  Path *jumping = e->path ? split(e, s.jumps) : NULL;
  if (e->path)
    execution_go(e, insn, term_word(e->ir, e->pc + insn->length));
  e->path = jumping;
  if (jumping)
    execution_go(e, insn, s.target);
  e->path = raising;
  if (raising) {
    raising->space = s.space;
    execution_stop(e, (Stop){.kind = STOP_TRAPS});
  }
}

Stops machine_explore(const Run *run) {
  Execution e;
  execution_start(&e, run, NULL);
  for (IsaInsn insn; execution_next(&e, &insn);)
    step(&e, &insn);
  return e.stops;
}
