// Between words and operands. A row's format says where each operand's bits
// are, so neither direction knows any instruction.

#include "lib/isa/compressed.h"
#include "lib/isa/isa.h"

int32_t isa_get_operand(const IsaInsn *insn, IsaOperandKind kind) {
  switch (kind) {
  case ISA_RD:
    return insn->rd;
  case ISA_RS1:
    return insn->rs1;
  case ISA_RS2:
    return insn->rs2;
  case ISA_RS3:
    return insn->rs3;
  case ISA_CSR_NUMBER:
    return insn->csr;
  default:
    return insn->imm;
  }
}

void isa_set_operand(IsaInsn *insn, IsaOperandKind kind, int32_t value) {
  switch (kind) {
  case ISA_RD:
    insn->rd = (uint8_t)value;
    break;
  case ISA_RS1:
    insn->rs1 = (uint8_t)value;
    break;
  case ISA_RS2:
    insn->rs2 = (uint8_t)value;
    break;
  case ISA_RS3:
    insn->rs3 = (uint8_t)value;
    break;
  case ISA_CSR_NUMBER:
    insn->csr = (uint16_t)value;
    break;
  default:
    insn->imm = value;
  }
}

static uint32_t move_bits(uint32_t bits, unsigned from, unsigned width,
                          unsigned to) {
  return (bits >> from & ((1u << width) - 1)) << to;
}

static int32_t extract(const IsaOperand *operand, uint32_t word) {
  uint32_t bits = 0;
  for (size_t i = 0; i < operand->slice_count; i++) {
    IsaSlice slice = operand->slices[i];
    bits |= move_bits(word, slice.at, slice.width, slice.from);
  }
  // Only a signed field has patterns above its maximum: the negative ones.
  int32_t value = (int32_t)bits;
  return value > operand->max ? value + 2 * operand->min : value;
}

static uint32_t place(const IsaOperand *operand, int32_t value) {
  uint32_t bits = 0;
  for (size_t i = 0; i < operand->slice_count; i++) {
    IsaSlice slice = operand->slices[i];
    bits |= move_bits((uint32_t)value, slice.from, slice.width, slice.at);
  }
  return bits;
}

static const IsaRow *match_row(const Isa *isa, uint32_t word) {
  for (size_t i = isa->first[word >> 2 & 31]; i != ISA_NO_ROW;
       i = isa->next[i]) {
    const IsaRow *row = isa_row(i);
    if ((word & row->mask) == row->match)
      return row;
  }
  return NULL;
}

bool isa_decode(const Isa *isa, uint32_t word, IsaInsn *insn) {
  *insn = (IsaInsn){.length = (uint8_t)isa_word_length(word)};
  if (insn->length == 2)
    return isa->compressed && isa_expand_compressed((uint16_t)word, insn);

  insn->row = match_row(isa, word);
  if (!insn->row)
    return false;
  const IsaFormat *format = insn->row->format;
  for (size_t i = 0; i < format->operand_count; i++)
    isa_set_operand(insn, format->operands[i]->kind,
                    extract(format->operands[i], word));
  return true;
}

bool isa_encode(const IsaInsn *insn, uint32_t *word) {
  const IsaFormat *format = insn->row->format;
  uint32_t bits = insn->row->match;
  for (size_t i = 0; i < format->operand_count; i++) {
    const IsaOperand *operand = format->operands[i];
    int32_t value = isa_get_operand(insn, operand->kind);
    if (value < operand->min || value > operand->max || value % operand->step)
      return false;
    bits |= place(operand, value);
  }
  *word = bits;
  return true;
}
