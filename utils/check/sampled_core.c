// In lockstep, the harness compares each word's trap flag and register
// addresses with the reference's. So a core's decoder is sampled by running it.

#include "utils/check/check.h"

#include "sim/core/privileged.h"
#include "utils/lib/paths.h"
#include "utils/probe/batch.h"
#include "utils/probe/operands.h"
#include "utils/probe/prepare.h"

// An illegal word ends its run, so each costs a process.
enum { QUICK_ILLEGAL_WORDS = 32, ILLEGAL_WORDS = 1024 };

static bool sample_row(const Check *check, const IsaRow *row, Cell *cell,
                       GError **error) {
  g_autoptr(Steps) edges = steps_new();
  add_edge_steps(edges, row);
  keep_steps_within(edges, &check->core_isa);
  g_autoptr(Steps) steps = prepare_steps(edges);
  if (!steps->len)
    return true;
  g_auto(Outcome) outcome = {0};
  if (!batch_run_in_lockstep(steps, &check->core, &outcome, error))
    return false;
  const json_t *mismatch = outcome_mismatch(&outcome);
  const char *field = json_get_text(mismatch, "field");
  g_autofree char *ending = outcome_describe(&outcome);
  if (outcome_trap_cause(&outcome) == CAUSE_ILLEGAL_INSTRUCTION ||
      (g_str_equal(field, "trap") &&
       !json_get_integer(outcome.report, "riscvi_count")))
    cell_count_unknown(cell, ending);
  else if (is_decode_field(field))
    cell_count(cell, g_steal_pointer(&ending));
  else
    cell->agreed += steps->len;
  return true;
}

static bool sample_illegal_word(const Check *check, uint32_t word, Cell *cell,
                                GError **error) {
  g_autofree char *path =
      scratch_write_bytes("word.bin", &word, sizeof word, error);
  g_auto(Outcome) outcome = {0};
  if (!path ||
      !machine_run(&check->core, NULL,
                   STRINGS("--bin", path, "--max-inst", "4", "--wave", "none"),
                   NULL, &outcome, error))
    return false;
  g_autofree char *ending = outcome_describe(&outcome);
  cell_count(cell,
             outcome_trap_cause(&outcome) == CAUSE_ILLEGAL_INSTRUCTION
                 ? NULL
                 : g_strdup_printf("0x%08x does not trap: %s", word, ending));
  return true;
}

bool sample_core_decoder(const Check *check, const GArray *words, Grid *grid,
                         GError **error) {
  for (size_t i = 0; i < loaded_catalog()->row_count; i++) {
    const IsaRow *row = loaded_catalog()->rows[i];
    if (check_covers(check, row) && check_asks_core(check, row) &&
        !sample_row(check, row, grid_cell(grid, row, LAYER_RTL_DECODE), error))
      return false;
  }
  Cell *cell = grid_cell(grid, NULL, LAYER_RTL_DECODE);
  // An odd stride, so that it does not keep step with the fields.
  guint stride =
      words->len / (check->quick ? QUICK_ILLEGAL_WORDS : ILLEGAL_WORDS) | 1;
  for (guint i = 0; i < words->len; i += stride) {
    uint32_t word = g_array_index(words, uint32_t, i);
    IsaInsn insn;
    if (!isa_decode(isa_of_all_rows(), word, &insn) &&
        !isa_decode(&check->core_isa, word, &insn) &&
        !sample_illegal_word(check, word, cell, error))
      return false;
  }
  return true;
}
