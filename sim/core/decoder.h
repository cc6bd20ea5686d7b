// The hart's decoder: lib/isa's, behind a cache. The single stepper, the fast
// loop and --decode all get their instructions here.

#ifndef RISCVI_SIM_CORE_DECODER_H
#define RISCVI_SIM_CORE_DECODER_H

#include "lib/isa/isa.h"

// A decoded instruction, as the hart executes it.
typedef struct {
  int32_t imm;
  uint8_t rd, rs1, rs2, rs3;
  uint16_t csr;
  uint8_t row; // ISA_NO_ROW if the word is illegal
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
// The result holds until the next call.
const Operation *decoder_decode(Decoder *decoder, uint32_t word);

#endif
