// Reserved halfwords are illegal, hints are not, and code may sit at any one.

// RUN: %{asm} -march=rv32ic_zicsr %s -o %t.elf && %{both} %t.elf

#include "check.inc"

#define ILLEGAL(half) TRAPS(2, .2byte half); EQUAL(s10, half)

  start
  ILLEGAL(0x0000)
  ILLEGAL(0x0008) // c.addi4spn by 0
  ILLEGAL(0x6101) // c.addi16sp by 0
  ILLEGAL(0x6501) // c.lui of 0
  ILLEGAL(0x4002) // c.lwsp into zero
  ILLEGAL(0x8002) // c.jr zero
  ILLEGAL(0x9101) // c.srli by 32
  ILLEGAL(0x1502) // c.slli by 32
  ILLEGAL(0x9d0d) // c.subw
  ILLEGAL(0x6108) // c.flw
  .2byte 0x4015   // c.li zero, 5
  .2byte 0x802a   // c.mv zero, a0
  EQUAL(zero, 0)

  c.jal 1f
1:
  AT(ra, 1b)

  // The last halfword of RAM can hold a short instruction, but not a long one.
  li s0, RAM_END - 2
  li t0, 0x8082 // c.jr ra
  sh t0, 0(s0)
  jalr s0
  li t0, 0x0013
  sh t0, 0(s0)
  la s11, 1f
  jr s0
1:
  EQUAL(s8, 1); SAME(s9, s0); EQUAL(s10, RAM_END)
  PASS
