// Interrupts come at the exact instruction, by priority, and wake wfi.

// RUN: %{asm} %s -o %t.elf && %{both} %t.elf

#include "check.inc"

#define SOFTWARE 0x80000003
#define TIMER 0x80000007

// Sets the timer's deadline, in ticks.
.macro alarm ticks
  li t0, \ticks
  sw t0, 0(s1)
  sw zero, 4(s1)
.endm

  .globl _start
_start:
  li s0, MSIP
  li s1, MTIMECMP
  la t0, vectors + 1
  csrw mtvec, t0
  li t0, 0x88
  csrw mie, t0

  // Tick 1000 is after 10000 instructions, in the middle of a hot loop.
  alarm 1000
  la s11, 2f
  csrsi mstatus, 8
1:
  .rept 6
  addi a1, a1, 1
  .endr
  j 1b
2:
  EQUAL(s8, TIMER); EQUAL(s7, 10000); EQUAL(s6, 7)

  // Masked, both stay pending. Then software goes first, before any instruction.
  li t0, 1
  sw t0, 0(s0)
  CSR_IS(mip, 0x88)
  la s11, 2f
  csrsi mstatus, 8
1:
  li a0, __LINE__
  ebreak
2:
  EQUAL(s8, SOFTWARE); AT(s9, 1b); EQUAL(s6, 3)
  sw zero, 0(s0)

  // wfi sleeps for 100 simulated seconds, and a masked interrupt ends it.
  alarm 1000000000
  CSR_IS(mip, 0)
  wfi
  rdtime a1
  EQUAL(a1, 1000000000)
  CSR_IS(mip, 0x80)

  // An enabled one is taken after the wfi.
  alarm 2000000000
  la s11, 1f
  csrsi mstatus, 8
  wfi
1:
  EQUAL(s8, TIMER); AT(s9, 1b)

  // An exception goes to the base, even in vectored mode.
  TRAPS(11, ecall); EQUAL(s6, 0)
  PASS

// Leaves the vector in s6, minstret at the trap in s7, and interrupts masked.
  .balign 64
vectors:
  .rept 12
  jal s6, 1f
  .endr
1:
  csrr s7, minstret
  addi s7, s7, -1
  la t0, vectors + 4
  sub s6, s6, t0
  srli s6, s6, 2
  csrr s8, mcause
  csrr s9, mepc
  jr s11
