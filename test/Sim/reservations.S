// sc.w succeeds once, on the address that lr.w reserved, and not after a trap.

// RUN: %{asm} %s -o %t.elf && %{both} %t.elf

#include "check.inc"

  start
  li s0, 0x80100000
  addi s1, s0, 64
  li a1, 5
  li a2, 6
  sc.w a3, a1, (s0); EQUAL(a3, 1)
  lr.w a3, (s0); EQUAL(a3, 0)
  sc.w a3, a1, (s0); EQUAL(a3, 0)
  sc.w a3, a2, (s0); EQUAL(a3, 1)
  lr.w a3, (s0)
  sc.w a3, a2, (s1); EQUAL(a3, 1)
  lr.w a3, (s0)
  TRAPS(11, ecall)
  sc.w a3, a2, (s0); EQUAL(a3, 1)
  lw a3, 0(s0); EQUAL(a3, 5)
  lw a3, 0(s1); EQUAL(a3, 0)
  PASS
