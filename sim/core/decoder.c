#include "sim/core/decoder.h"

#include <string.h>

void decoder_init(Decoder *decoder, const Isa *isa) {
  decoder->isa = *isa;
  memset(decoder->cache, 0, sizeof decoder->cache);
}

static Operation decode(const Isa *isa, uint32_t word) {
  IsaInsn insn;
  if (!isa_decode(isa, word, &insn))
    return (Operation){.row = ISA_NO_ROW, .length = insn.length};
  return (Operation){.imm = insn.imm,
                     .rd = insn.rd,
                     .rs1 = insn.rs1,
                     .rs2 = insn.rs2,
                     .rs3 = insn.rs3,
                     .csr = insn.csr,
                     .row = (uint8_t)isa_row_index(insn.row),
                     .length = insn.length};
}

const Operation *decoder_decode(Decoder *decoder, uint32_t word) {
  uint32_t index = word * 0x9e3779b1u >> (32 - DECODER_CACHE_BITS);
  Operation *operation = &decoder->cache[index].operation;
  if (decoder->cache[index].word != word || operation->length == 0) {
    decoder->cache[index].word = word;
    *operation = decode(&decoder->isa, word);
  }
  return operation;
}
