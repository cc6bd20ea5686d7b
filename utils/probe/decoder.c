#include "utils/probe/decoder.h"

#include <inttypes.h>

static char *compare_operands(const json_t *report, const IsaInsn *insn,
                              uint32_t word) {
  static const char *const keys[] = {
      [ISA_RD] = "rd",         [ISA_RS1] = "rs1",       [ISA_RS2] = "rs2",
      [ISA_RS3] = "rs3",       [ISA_SCALE] = "scale",   [ISA_IMMEDIATE] = "imm",
      [ISA_TARGET] = "offset", [ISA_CSR_NUMBER] = "csr"};
  const IsaFormat *format = insn->row->format;
  for (size_t i = 0; i < format->operand_count; i++) {
    IsaOperandKind kind = format->operands[i]->kind;
    int32_t theirs = (int32_t)json_get_word(report, keys[kind]);
    int32_t ours = isa_get_operand(insn, kind);
    if (json_object_get(report, keys[kind]) && theirs != ours)
      return g_strdup_printf("0x%08x has %s = %" PRId32 ", not %" PRId32, word,
                             keys[kind], theirs, ours);
  }
  return NULL;
}

bool probe_decoder(const Machine *machine, const Isa *isa, uint32_t word,
                   char **problem, GError **error) {
  g_autofree char *hex = g_strdup_printf("0x%08x", word);
  g_auto(Outcome) outcome = {0};
  if (!machine_run(machine, NULL, STRINGS("--decode", hex), NULL, &outcome,
                   error))
    return false;
  IsaInsn insn;
  bool legal = isa_decode(isa, word, &insn);
  const char *ours = legal ? insn.row->name : "illegal";
  const char *theirs = json_get_flag(outcome.report, "legal")
                           ? json_get_text(outcome.report, "name")
                           : "illegal";
  if (!g_str_equal(ours, theirs))
    *problem = g_strdup_printf("%s is %s, not %s", hex, theirs, ours);
  else
    *problem = legal ? compare_operands(outcome.report, &insn, word) : NULL;
  return true;
}
