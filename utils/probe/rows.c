#include "utils/probe/rows.h"

const Isa *default_isa(void) {
  static Isa isa;
  static gsize ready;
  if (g_once_init_enter(&ready)) {
    isa_default(&isa, loaded_catalog());
    g_once_init_leave(&ready, 1);
  }
  return &isa;
}

const Isa *isa_of_all_rows(void) {
  static Isa isa;
  static gsize ready;
  if (g_once_init_enter(&ready)) {
    isa = *default_isa();
    for (size_t i = 0; i < isa.catalog->extension_count; i++) {
      const IsaExtension *extension = &isa.catalog->extensions[i];
      g_autofree char *name = g_strconcat("rv32i_", extension->name, NULL);
      if (!extension->vendor && !g_str_equal(extension->name, "e"))
        isa_add_known(&isa, name, &(Error){0});
    }
    g_once_init_leave(&ready, 1);
  }
  return &isa;
}

const char *row_label(const IsaRow *row) {
  bool shared =
      row->vendor &&
      !g_str_equal(row->mnemonic + strlen(ISA_VENDOR_PREFIX), row->name);
  return shared ? row->mnemonic : row->name;
}

uint64_t row_retired(const IsaRow *row, const Outcome *outcome) {
  return json_get_integer(json_object_get(outcome->report, "instructions"),
                          row->mnemonic);
}

bool has_retired(const Outcome *outcome, const char *mnemonic) {
  return row_retired(isa_find_row(loaded_catalog(), mnemonic), outcome) > 0;
}

uint64_t *behavior_origins(const IrBehavior *behavior) {
  uint64_t *origins = g_new0(uint64_t, behavior->count + 1);
  for (size_t i = 0; i < behavior->count; i++) {
    const IrNode *node = &behavior->nodes[i];
    if (node->op == IR_X)
      origins[i] = UINT64_C(1) << node->value;
    else if (!ir_is_pure(node->op))
      origins[i] = node->op == IR_FIELD ? 0 : FROM_ELSEWHERE;
    else
      for (unsigned k = 0; k < ir_arity(node->op); k++)
        origins[i] |= origins[ir_operand(node, k)];
  }
  return origins;
}

static uint64_t destination_origins(const IrBehavior *behavior, IrOp op) {
  uint64_t *origins = behavior_origins(behavior);
  uint64_t all = 0;
  for (size_t i = 0; i < behavior->count; i++)
    if (behavior->nodes[i].op == op)
      all |= origins[behavior->nodes[i].b];
  g_free(origins);
  return all;
}

uint64_t address_origins(const IrBehavior *behavior) {
  return destination_origins(behavior, IR_LOAD) |
         destination_origins(behavior, IR_STORE);
}

uint64_t target_origins(const IrBehavior *behavior) {
  return destination_origins(behavior, IR_JUMP);
}
