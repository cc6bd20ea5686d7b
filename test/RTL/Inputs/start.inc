// The start of a bare test program, and RISC-VI for any assembler.

.macro LWXS rd, rs1, rs2, scale
  .insn r 0x0b, 0, \scale, \rd, \rs1, \rs2
.endm
.macro SWXS rs3, rs1, rs2, scale
  .insn r 0x0b, 1, \scale, \rs3, \rs1, \rs2
.endm
.macro MINMAX funct3, rd, rs1, rs2
  .insn r 0x0b, \funct3, 0, \rd, \rs1, \rs2
.endm
.macro CSEL rd, rs1, rs2, rs3_number
  .insn r 0x0b, 6, \rs3_number, \rd, \rs1, \rs2
.endm
.macro BCHKLTU rs1, rs2, target
  .insn b 0x0b, 7, \rs1, \rs2, \target
.endm

#define MIN MINMAX 2,
#define MAX MINMAX 3,
#define MINU MINMAX 4,
#define MAXU MINMAX 5,

#define UART 0x10000000
#define MSIP 0x02000000
#define MTIMECMP 0x02004000
#define MTIME 0x0200bff8

  .option norelax
  .section .text.init, "ax"
  .globl _start
_start:
