// The hart's decoder: lib/isa's, behind a cache. The single stepper, the fast
// loop and --decode all get their instructions here.

#ifndef RISCVI_SIM_CORE_DECODER_H
#define RISCVI_SIM_CORE_DECODER_H

#include "lib/isa/isa.h"

enum { NO_ROW = ISA_NO_ROW };

// A decoded instruction, as the hart executes it.
typedef struct {
  uint8_t rs1, rd, rs2, rs3;
  int32_t imm;
  uint16_t row; // NO_ROW if the word is illegal
  uint8_t length;
} Operation;

enum { DECODER_CACHE_BITS = 11 };

// The cache is keyed by the word, so changing the code cannot make it stale.
typedef struct {
  Isa isa;
  struct {
    uint32_t word;
    Operation operation;
  } cache[1 << DECODER_CACHE_BITS];
} Decoder;

void decoder_init(Decoder *decoder, const Isa *isa);
// What the cache is filled from.
Operation decode_operation(const Isa *isa, uint32_t word);

// The result holds until the next call.
static inline const Operation *decoder_decode(Decoder *decoder, uint32_t word) {
  uint32_t index = word * 0x9e3779b1u >> (32 - DECODER_CACHE_BITS);
  Operation *operation = &decoder->cache[index].operation;
  if (decoder->cache[index].word != word || operation->length == 0) {
    decoder->cache[index].word = word;
    *operation = decode_operation(&decoder->isa, word);
  }
  return operation;
}

#endif
