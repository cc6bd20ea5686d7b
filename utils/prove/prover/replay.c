// A step of the simulator's hart. Its RAM is the whole address space, and gets
// the model's bytes as an instruction is about to load them.

#include "sim/core/hart.h"
#include "utils/prove/prover/execution.h"

typedef struct {
  Execution e;
  Hart hart;
} Replay;

static bool is_device(void *context, uint32_t address, unsigned size,
                      uint32_t value) {
  (void)context, (void)address, (void)size, (void)value;
  return false;
}

static bool load_device(void *context, uint32_t address, unsigned size,
                        uint32_t *value) {
  return is_device(context, address, size, *value = 0);
}

static uint32_t read_csr(void *context, unsigned number, uint32_t value) {
  (void)context, (void)number;
  return value;
}

static int ebreak(void *context, uint32_t pc, uint32_t *a0, uint32_t a1) {
  (void)context, (void)pc, (void)a0, (void)a1;
  return RISCVI_TRAPPED;
}

static bool provide_access(void *replay, IsaAccess *access) {
  Replay *r = replay;
  Execution *e = &r->e;
  Term address = term_word(e->ir, access->address);
  if (access->is_store || access->address % access->size) {
    if (access->is_store)
      execution_note_store(e, IR_TRUE, address,
                           ir_constant(e->ir, 8 * access->size, access->value));
    else
      execution_access(e, IR_TRUE, address, access->size, false);
    return access->address % access->size == 0;
  }
  access->value = (uint32_t)model_value(
      e->model,
      execution_load(e, &e->path->space, IR_TRUE, address, access->size));
  return program_has_code(e->program, access->address) ||
         ram_write(&r->hart.ram, access->address, &access->value, access->size);
}

static uint64_t provide_cell(void *replay, uint32_t cell) {
  Replay *r = replay;
  Execution *e = &r->e;
  Place place;
  if (execution_find_cell(e, cell, IR_FALSE, &place))
    hart_set_cell(
        &r->hart, cell,
        model_value(e->model, execution_read_cell(e, &e->path->space, place)));
  return r->hart.cells[cell];
}

// Gives the hart all that the instruction will read.
static void provide_inputs(Replay *r, const IsaInsn *insn) {
  Execution *e = &r->e;
  r->hart.pc = e->pc;
  for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
    r->hart.x[reg] = (uint32_t)model_value(e->model, e->path->terms[reg]);
  const IsaState *csr = isa_find_csr(e->program->isa.catalog, insn->csr);
  if (csr)
    provide_cell(r, csr->first_cell);
  IsaMachine machine = {.pc = e->pc,
                        .x = r->hart.x,
                        .access = provide_access,
                        .context = r,
                        .read_cell = provide_cell};
  IsaEffects unused;
  isa_evaluate(insn, &machine, &unused);
}

static void take_effects(Replay *r, const Commit *commit) {
  Execution *e = &r->e;
  IrBuilder *ir = e->ir;
  for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
    e->path->terms[reg] = term_word(ir, r->hart.x[reg]);
  FOR_EACH_ACCESS(access, commit) {
    Address address = span_at(ir, access->address, 0).start;
    if (access->is_store)
      space_store(
          ir, &e->path->space, IR_TRUE,
          (Place){address, .in_stack = region_has(ir, STACK_START, address)},
          stored_bits(ir, ir_constant(ir, 8 * access->size, access->value)));
  }
  Place place;
  for (size_t i = 0; i < commit->effects.cell_count; i++)
    if (execution_find_cell(e, commit->effects.cells[i].number, IR_FALSE,
                            &place))
      execution_write_cell(e, IR_TRUE, place,
                           ir_constant(ir, 64, commit->effects.cells[i].value));
}

static bool start_hart(Hart *hart, const Program *program) {
  gsize size = 0;
  const void *code = g_bytes_get_data(program->code, &size);
  HartBus bus = {NULL, load_device, is_device, read_csr, ebreak};
  Error unused;
  return hart_set_isa(hart, &program->isa, &unused) &&
         hart_init(hart, 0, -4u, bus, &unused) &&
         ram_write(&hart->ram, CODE_START, code, size);
}

Stops machine_replay(const Run *run, Model *model) {
  Replay *r = g_new0(Replay, 1);
  Execution *e = &r->e;
  execution_start(e, run, model);
  bool started = start_hart(&r->hart, e->program);
  for (IsaInsn insn; started && execution_next(e, &insn);) {
    Commit commit;
    provide_inputs(r, &insn);
    hart_step(&r->hart, &commit);
    if (commit_is_trap(&commit)) {
      execution_stop(e, (Stop){.kind = STOP_TRAPS});
      break;
    }
    take_effects(r, &commit);
    execution_go(e, &insn, term_word(e->ir, r->hart.pc));
  }
  hart_free(&r->hart);
  Stops stops = e->stops;
  g_free(r);
  return stops;
}
