// The grid's two columns of proofs.

#include "utils/check/check.h"
#include "utils/prove/code.h"
#include "utils/prove/cores/cores.h"

// With --quick: one instruction may depend on the next two, with no stall.
enum { QUICK_DEPTH = 8 };

static void count_proof(Cell *cell, const Proof *proof, bool names_it) {
  g_autofree char *why = g_strconcat(names_it ? proof->name : "",
                                     names_it ? ": " : "", proof->reason, NULL);
  if (proof->verdict == PROOF_NOT_PROVED)
    cell_count_unknown(cell, why);
  else
    cell_count(cell,
               proof->verdict == PROOF_WRONG ? g_steal_pointer(&why) : NULL);
}

static bool prove_pattern(const Check *check, const IsaRow *row, Cell *cell,
                          GError **error) {
  g_auto(PatternResult) selection = {0};
  if (!probe_pattern(check->toolchain, row, &selection, error))
    return false;
  g_autoptr(Strings) inputs = strings_new();
  strings_add(inputs, selection.source);
  g_autofree char *march = g_strconcat("rv32im_", row->extension, NULL);
  Build build = {
      .toolchain = check->toolchain, .march = march, .arguments = inputs};
  CodeClaim claim = {.build = &build,
                     .inputs = inputs,
                     .bound = DEFAULT_BOUND,
                     .seconds = DEFAULT_SECONDS};
  g_autoptr(Proofs) proofs = prove_code(&claim, NULL, error);
  for (guint i = 0; proofs && i < proofs->len; i++)
    count_proof(cell, proofs->pdata[i], false);
  return proofs;
}

static bool prove_our_core(const Check *check, const Strings *names, Grid *grid,
                           GError **error) {
  g_autofree char *insns = g_strjoinv(",", strings_vector(names));
  CoreClaim claim = {.insns = insns,
                     .depth = check->quick ? QUICK_DEPTH : DEFAULT_DEPTH,
                     .seconds = DEFAULT_CORE_SECONDS,
                     .jobs = g_get_num_processors()};
  g_autoptr(Proofs) proofs = prove_core(&claim, NULL, error);
  for (guint i = 0; proofs && i < proofs->len; i++) {
    const Proof *proof = proofs->pdata[i];
    const IsaRow *row = isa_find_row(
        loaded_catalog(), json_get_text(proof->facts, "instruction"));
    if (row || g_str_equal(proof->name, "illegal"))
      count_proof(grid_cell(grid, row, LAYER_RTL_PROOF), proof, false);
    else
      count_proof(&grid->sequences, proof, true);
  }
  return proofs;
}

bool check_proofs(const Check *check, Grid *grid, GError **error) {
  grid->has_proofs = true;
  g_autoptr(Strings) names = strings_new();
  for (size_t i = 0; i < loaded_catalog()->row_count; i++) {
    const IsaRow *row = loaded_catalog()->rows[i];
    if (!check_covers(check, row))
      continue;
    if (check_asks_core(check, row))
      strings_add(names, row->mnemonic);
    if (cell_agrees(grid_cell(grid, row, LAYER_PATTERN)) &&
        !prove_pattern(check, row, grid_cell(grid, row, LAYER_PATTERN_PROOF),
                       error))
      return false;
  }
  if (!names->len)
    return true;
  g_autofree char *prebuilt = our_core_prebuilt();
  if (our_core_is(check->core.rtl) || g_str_equal(check->core.rtl, prebuilt))
    return prove_our_core(check, names, grid, error);
  cell_count_unknown(&grid->sequences,
                     "a proof needs its Verilog: see riscvi prove --top");
  return true;
}
