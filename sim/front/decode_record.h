// What --decode-words writes for each little-endian word that it reads.
//
// The record is 12 bytes, little-endian, with no padding. It is all zero for an
// illegal word, and operands that the instruction lacks are zero.

#ifndef RISCVI_SIM_FRONT_DECODE_RECORD_H
#define RISCVI_SIM_FRONT_DECODE_RECORD_H

#include <stdint.h>

typedef struct {
  uint8_t legal;
  uint8_t row; // for isa_row, in a program built from the same table
  uint8_t rd, rs1, rs2, rs3;
  uint16_t csr;
  int32_t imm; // as IsaInsn's: the immediate, scale or target offset
} DecodeRecord;

#endif
