// Each exception is precise: right cause, mepc and mtval, and no other effect.

// RUN: %{asm} %s -o %t.elf && %{both} %t.elf

#include "check.inc"

#define ILLEGAL(word) TRAPS(2, .4byte word); EQUAL(s10, word)

  start
  la s0, data
  li a1, 77

  TRAPS(4, lw a1, 2(s0)); AT(s10, data + 2)
  TRAPS(4, lhu a1, 1(s0)); AT(s10, data + 1)
  TRAPS(4, lw zero, 1(s0))
  TRAPS(6, sw a1, 3(s0)); AT(s10, data + 3)
  TRAPS(6, sh a1, 1(s0))
  addi s1, s0, 2
  TRAPS(4, lr.w a1, (s1))
  TRAPS(6, sc.w a1, a1, (s1))
  TRAPS(6, amoadd.w a1, a1, (s1))

  TRAPS(5, lw a1, 16(zero)); EQUAL(s10, 16)
  TRAPS(7, sb a1, -1(zero)); EQUAL(s10, 0xffffffff)
  li s1, RAM_END
  sw a1, -4(s1)
  lbu a2, -4(s1); EQUAL(a2, 77)
  TRAPS(5, lb a1, 0(s1)); EQUAL(s10, RAM_END)
  TRAPS(7, sw a1, 0(s1))
  li s1, 0x80000000
  TRAPS(5, lh a1, -2(s1))
  li s1, UART
  TRAPS(7, amoswap.w a1, a1, (s1))

  // Without C, a jump to a halfword traps at the jump, and links nothing.
  la s1, data + 2
  TRAPS(0, jalr a1, s1); AT(s10, data + 2)
  TRAPS(0, jal a1, . + 6)
  TRAPS(0, beq zero, zero, . + 6)
  bne zero, zero, . + 6

  // A fetch fault belongs to the target, so the jump does link.
  la s11, 1f
  jalr a2, 64(zero)
1:
  EQUAL(s8, 1); EQUAL(s9, 64); EQUAL(s10, 64); AT(a2, 1b)

  TRAPS(11, ecall); EQUAL(s10, 0)
  ILLEGAL(0xffffffff)
  ILLEGAL(0x02059593) // slli a1, a1, 32
  ILLEGAL(0x0005b583) // ld
  ILLEGAL(0x10200073) // sret
  ILLEGAL(0x02c5a58b) // RISC-VI's min, with a reserved bit
  TRAPS(2, csrr a1, satp)
  TRAPS(2, csrrw a1, mhartid, zero)
  TRAPS(2, csrrs a1, cycle, s0)

  EQUAL(a1, 77)
  lw a2, 0(s0); EQUAL(a2, 0x11223344)
  lw a2, 4(s0); EQUAL(a2, 0x55667788)

  // A trap saves MIE in MPIE, mret restores it, and the trap does not retire.
  csrsi mstatus, 8
  la s11, 1f
  csrr a2, minstret
  ecall
1:
  csrr a3, minstret
  sub a3, a3, a2; EQUAL(a3, 6)
  CSR_IS(mstatus, 0x1888)
  PASS

  .data
  .balign 4
data:
  .word 0x11223344, 0x55667788
