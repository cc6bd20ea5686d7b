// Ends with a copy that the device refuses, if all before it went well.

#include "check.inc"

#define NOP 0x13

.macro copy device, from, to, length
  la t0, \from
  sw t0, 0(\device)
  la t0, \to
  sw t0, 4(\device)
  li t0, \length
  sw t0, 8(\device)
.endm

  .globl _start
_start:
  li s0, 0x40000000
  li s1, 0x50000000
  la t0, 2f
  csrw mtvec, t0
  li t0, 0x800
  csrw mie, t0
  csrsi mstatus, 8

  copy s0, _start, 0x80100000, 1000
  csrr a1, minstret
1:
  addi a3, a3, 1
  j 1b
2:
  csrr a2, minstret
  sub a2, a2, a1; EQUAL(a2, 999)
  CSR_IS(mcause, 0x8000000b)

  // The loop ends only once the device has written over its jump.
  li a3, 0
  copy s1, 3f, 1f, 404
1:
  j 1b
  .fill 100, 4, NOP
  EQUAL(a3, 5)

  sw zero, 12(s0)
  CSR_IS(mip, 0x800)
  sw zero, 12(s1)
  CSR_IS(mip, 0)
  copy s0, 0, 0x80100000, 1
  wfi
  PASS
3:
  li a3, 5
  .fill 100, 4, NOP
