#include "utils/generate/model.h"

#include "sim/core/privileged.h"

enum { PAGE = 4096 };

void model_init(Model *model) {
  const IsaCatalog *catalog = loaded_catalog();
  RiscviRefConfig config = {.size = sizeof config,
                            .isa = ISA_BASELINE_NAME,
                            .ram_base = PROBE_RAM,
                            .ram_size = PAGE};
  char cause[256];
  *model = (Model){.now.pc = PROBE_RAM,
                   .kept.pc = PROBE_RAM,
                   .cells = g_memdup2(catalog->reset,
                                      catalog->cell_count * sizeof(uint64_t)),
                   .undo = g_array_new(FALSE, FALSE, sizeof(Place)),
                   .hart = riscvi_ref_init(&config, cause, sizeof cause)};
  if (!model->hart)
    g_error("%s", cause);
}

void model_clear(Model *model) {
  g_free(model->cells);
  g_array_unref(model->undo);
  riscvi_ref_free(model->hart);
}

// NULL outside the data.
static uint32_t *word_at(Model *model, uint32_t address) {
  uint32_t offset = address - (MODEL_DATA - MODEL_DATA_SIZE / 2);
  return offset < MODEL_DATA_SIZE ? &model->now.data[offset / 4] : NULL;
}

static uint64_t read_place(void *context, PlaceKind kind, uint32_t number) {
  Model *model = context;
  if (kind == PLACE_WORD)
    return word_at(model, number) ? *word_at(model, number) : 0;
  return kind == PLACE_CELL ? model->cells[number] : model->now.x[number];
}

static bool write_place(Model *model, const Place *place) {
  if (place->kind == PLACE_CELL) {
    g_array_append_vals(model->undo, place, 1);
    model->cells[place->number] = place->after;
    return true;
  }
  uint32_t *word = place->kind == PLACE_WORD ? word_at(model, place->number)
                                             : &model->now.x[place->number];
  if (word)
    *word = (uint32_t)place->after;
  return word != NULL;
}

// The hart has only mscratch, which stands in for a custom CSR too.
static bool execute_csr(Model *model, IsaInsn insn) {
  const IsaState *custom = isa_find_csr(loaded_catalog(), insn.csr);
  Place cell = {.kind = PLACE_CELL, .number = custom ? custom->first_cell : 0};
  cell.before = custom ? model->cells[cell.number] : model->now.mscratch;
  insn.csr = MSCRATCH;
  RiscviRegs regs = {.pc = PROBE_RAM};
  memcpy(regs.x, model->now.x, sizeof regs.x);
  riscvi_ref_set_regs(model->hart, &regs);
  uint32_t word = 0, after = 0;
  RiscviCommit commit;
  if (!isa_encode(&insn, &word) ||
      !riscvi_ref_write_memory(model->hart, PROBE_RAM, &word, sizeof word) ||
      !riscvi_ref_set_csr(model->hart, MSCRATCH, (uint32_t)cell.before) ||
      riscvi_ref_step(model->hart, &commit) != RISCVI_RETIRED ||
      !riscvi_ref_get_csr(model->hart, MSCRATCH, &after))
    return false;
  model->now.x[commit.rd] = commit.rd_value;
  model->now.pc += 4;
  if (!custom) {
    model->now.mscratch = after;
    return true;
  }
  cell.after = after & ir_mask(custom->width);
  return (place_is_settable(&cell) || !(commit.csr_access & RISCVI_WRITE)) &&
         write_place(model, &cell);
}

// NULL if it cannot be encoded, or touches a reserved register.
static Step *evaluate(Model *model, const IsaInsn *insn, IsaEffects *effects) {
  MachineState state = {model->now.pc, read_place, model};
  g_autoptr(Step) step = step_encode(*insn, &state, effects);
  return step && !(step_registers(step) & model->reserved)
             ? g_steal_pointer(&step)
             : NULL;
}

bool model_traps(Model *model, const IsaInsn *insn, uint32_t *cause) {
  IsaEffects effects;
  g_autoptr(Step) step = evaluate(model, insn, &effects);
  if (!step)
    return false;
  if (step->ending == ISA_RAISED) {
    // The handler gives other causes a meaning of its own.
    *cause = step->cause;
    return !effects.access_count && *cause > CAUSE_FETCH_FAULT &&
           *cause < CAUSE_INTERRUPT;
  }
  if (step->ending != ISA_COMPLETED || !effects.access_count)
    return false;
  const IsaAccess *first = &effects.accesses[0];
  *cause = first->is_store ? CAUSE_STORE_FAULT : CAUSE_LOAD_FAULT;
  return first->address - (MODEL_NOWHERE - PAGE) < 2 * PAGE;
}

bool model_misaligns(Model *model, const IsaInsn *insn) {
  g_autoptr(Step) step = evaluate(model, insn, NULL);
  return step && step->ending == ISA_FAULTED;
}

bool model_execute(Model *model, const IsaInsn *insn) {
  if (isa_operand(insn->row, ISA_CSR))
    return execute_csr(model, *insn);
  g_autoptr(Step) step = evaluate(model, insn, NULL);
  if (!step || step->ending != ISA_COMPLETED)
    return false;
  FOR_PLACES(place, step) {
    if (!write_place(model, place))
      return false;
  }
  model->now.pc = step->jumps ? step->target : step->pc + 4;
  return true;
}

void model_settle(Model *model, bool keep) {
  for (guint i = model->undo->len; !keep && i-- > 0;) {
    const Place *cell = &g_array_index(model->undo, Place, i);
    model->cells[cell->number] = cell->before;
  }
  g_array_set_size(model->undo, 0);
  if (keep)
    model->kept = model->now;
  else
    model->now = model->kept;
}
