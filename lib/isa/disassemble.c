// Instructions as text that LLVM's assembler reads back.

#include "lib/isa/isa.h"

#include <ctype.h>
#include <stdio.h>

const char *isa_register_name(unsigned number) {
  static const char *const names[32] = {
      "zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
      "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
      "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
  return names[number % 32];
}

const char *isa_csr_name(unsigned number) {
  switch (number) {
#define CSR(name, value)                                                       \
  case value:                                                                  \
    return #name;
#include "lib/isa/csrs.def"
  default:
    return NULL;
  }
}

const char *isa_assembly_name(const Isa *isa, const IsaRow *row) {
  const IsaRow *namesake = row->vendor ? isa_find_row(row->name) : NULL;
  return namesake && isa_has_row(isa, namesake) ? row->mnemonic : row->name;
}

static void print_operand(const IsaOperand *operand, int32_t value,
                          const uint32_t *pc, char *text, size_t size) {
  if (isa_is_register(operand->kind))
    snprintf(text, size, "%s", isa_register_name(value));
  else if (operand->kind == ISA_CSR_NUMBER && isa_csr_name(value))
    snprintf(text, size, "%s", isa_csr_name(value));
  else if (operand->kind == ISA_TARGET && pc)
    snprintf(text, size, "0x%x", *pc + value);
  else if (operand->min == 0 && operand->max > UINT8_MAX)
    snprintf(text, size, "0x%x", value);
  else
    snprintf(text, size, "%d", value);
}

void isa_print_insn(const Isa *isa, const IsaInsn *insn, const uint32_t *pc,
                    char text[ISA_TEXT_SIZE]) {
  const IsaFormat *format = insn->row->format;
  int length = snprintf(text, ISA_TEXT_SIZE, "%.64s%s",
                        isa_assembly_name(isa, insn->row),
                        format->operand_count ? " " : "");
  for (const char *c = format->syntax; *c; c++) {
    char piece[16] = {*c};
    if (isdigit((unsigned char)*c)) {
      const IsaOperand *operand = format->operands[*c - '0'];
      print_operand(operand, isa_get_operand(insn, operand->kind), pc, piece,
                    sizeof piece);
    }
    length += snprintf(text + length, ISA_TEXT_SIZE - length, "%s", piece);
  }
}

bool isa_disassemble(const Isa *isa, uint32_t word, const uint32_t *pc,
                     char text[ISA_TEXT_SIZE]) {
  IsaInsn insn;
  if (!isa_decode(isa, word, &insn)) {
    snprintf(text, ISA_TEXT_SIZE, ".word 0x%08x", word);
    return false;
  }
  isa_print_insn(isa, &insn, pc, text);
  return true;
}
