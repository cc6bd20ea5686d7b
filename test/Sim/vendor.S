// What RISC-VI's examples cannot show: traps, x0, the rd field, the counters.

// RUN: %{asm} %s -o %t.elf && %{both} %t.elf | FileCheck %s
// CHECK: "riscvi_count": 8,
// CHECK: "three_source_count": 2,
// CHECK: "xvi.lwxs": 2,

#include "check.inc"

#define LWXS(rd, rs1, rs2, scale) .insn r 0x0b, 0, scale, rd, rs1, rs2
#define SWXS(rs3, rs1, rs2, scale) .insn r 0x0b, 1, scale, rs3, rs1, rs2
#define BCHKLTU(rs1, rs2, target) .insn b 0x0b, 7, rs1, rs2, target

  start
  li s0, 0x80100000
  li a1, 3
  li a2, 0x1234
  SWXS(a2, s0, a1, 2); EQUAL(a2, 0x1234)
  lw a3, 12(s0); EQUAL(a3, 0x1234)
  LWXS(a4, s0, a1, 2); EQUAL(a4, 0x1234)
  LWXS(zero, s0, a1, 2); EQUAL(zero, 0)

  TRAPS(4, LWXS(a4, s0, a1, 1)); EQUAL(s10, 0x80100006)
  TRAPS(6, SWXS(a4, s0, a1, 0)); EQUAL(s10, 0x80100003)
  TRAPS(5, LWXS(zero, zero, a1, 3)); EQUAL(s10, 24)
  TRAPS(7, SWXS(a4, zero, a1, 3))

  // csel a4, a1, a2, zero
  .insn r 0x0b, 6, 0, a4, a1, a2; EQUAL(a4, 0x1234)

  // The branch is taken when the check fails.
  li a3, 0
1:
  addi a1, a1, -1
  addi a3, a3, 1
  li t0, 1
  BCHKLTU(a1, t0, 1b)
  EQUAL(a3, 3)
  TRAPS(0, BCHKLTU(zero, zero, . + 6))
  BCHKLTU(zero, t0, . + 6)
  PASS
