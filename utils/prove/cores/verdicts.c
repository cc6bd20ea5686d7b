#include "utils/prove/cores/verdicts.h"

#include "utils/lib/units.h"
#include "utils/probe/rows.h"

static const char *const untried[] = {
    [CLAIM_ILLEGAL] = "no illegal word is reported",
    [CLAIM_REGISTERS] = "no register is written and then read",
    [CLAIM_PC] = "no two instructions retire",
    [CLAIM_FETCH] = "no instruction retires",
    [CLAIM_MEMORY] = "no word is stored and then loaded",
    [CLAIM_STATE] = "no instruction retires",
    [CLAIM_FIRST_ROW] = "it cannot retire with known operands",
};

static void add_limits(const Monitor *monitor, const IsaRow *row,
                       GString *text) {
  if (row_accesses_csr(row))
    g_string_append(text, ", on custom CSRs");
  if (row->raises)
    g_string_append(text, "; not the cause of its trap");
  if (row->stores && !isa_access_is_final(row) && !monitor->is_ours)
    g_string_append(text, "; its stores only where RVFI shows them");
  if (row->writes_state && !monitor_port_bits(monitor, "rvfi_state"))
    g_string_append(text, "; with no rvfi_state, what it writes there counts "
                          "only in the proofs of those that read it");
}

static void conclude_proved(const Monitor *monitor, Unbroken claim) {
  const IsaRow *row = monitor_row(monitor, claim.bit);
  bool is_generated =
      row && monitor->is_ours && row_is_loaded(row) &&
      unit_is_generated(isa_extension_of(loaded_catalog(), row));
  g_autoptr(GString) limits = g_string_new(NULL);
  if (row)
    add_limits(monitor, row, limits);
  if (is_generated)
    g_string_append(limits, "; its unit is generated, so this tries the "
                            "pipeline and not the description");
  Proof *proof = claim.proof;
  proof_conclude(proof, PROOF_PROVED, "to depth %u%s", monitor->depth,
                 limits->str);
  json_set_integer(proof->facts, "depth", monitor->depth);
  json_object_set_new(proof->facts, "generated", json_boolean(is_generated));
}

bool conclude_unless_empty(const Monitor *monitor, const Aig *exact,
                           const Unbroken *claims, size_t count,
                           SearchLimits limits, GError **error) {
  g_autoptr(Bits) outputs = g_array_new(FALSE, FALSE, sizeof(Bit));
  for (size_t i = 0; i < count; i++) {
    Bit pair[] = {aig_bit(exact, "tried", claims[i].bit),
                  aig_bit(exact, "late", claims[i].bit)};
    g_array_append_vals(outputs, pair, 2);
  }
  g_autofree bool *is_met = g_new0(bool, outputs->len);
  unsigned depth;
  if (!search_for_each(exact, outputs, limits, is_met, &depth, error))
    return false;
  for (size_t i = 0; i < count && !*limits.stop; i++) {
    Proof *proof = claims[i].proof;
    if (depth < limits.depth)
      proof_conclude(proof, PROOF_NOT_PROVED,
                     "there is no fault, but %u s did not show that there is "
                     "anything to check; raise --time-limit",
                     limits.seconds);
    else if (!is_met[2 * i])
      proof_conclude(proof, PROOF_NOT_PROVED,
                     "%s within %u cycles; raise --depth",
                     untried[MIN(claims[i].bit, CLAIM_FIRST_ROW)], depth);
    else if (is_met[2 * i + 1])
      proof_conclude(proof, PROOF_NOT_PROVED,
                     "no fault was found, but with some operands it does not "
                     "retire within %u cycles; raise --depth",
                     depth);
    else
      conclude_proved(monitor, claims[i]);
  }
  return true;
}
