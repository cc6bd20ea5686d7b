# Interrupts, the timer and the UART, as QEMU's virt machine has them. It ends
# through the finisher, with 0 or with the number of the check that fails.
#
# s0 is the CLINT, s1 the number of the check, gp the causes of the interrupts
# so far, a digit each, and tp the timer's period or 0. A handler has a3 to a5.

  .option arch, +zicsr
  .set SOFTWARE, 1 << 3
  .set TIMER, 1 << 7
  .set MIE, 1 << 3
  .set MPIE, 1 << 7

  .macro expect reg, value
  li t2, \value
  bne \reg, t2, finish
  .endm

  # Long enough for any interrupt that is due.
  .macro settle
  li t0, 100
0:
  addi t0, t0, -1
  bnez t0, 0b
  .endm

  # Makes the timer due \ticks from now. The clock has not passed 2^32.
  .macro arm ticks, address, time
  li \address, 0x200bff8
  lw \time, 0(\address)
  add \time, \time, \ticks
  li \address, 0x2004000
  sw \time, 0(\address)
  sw zero, 4(\address)
  .endm

  .globl _start
_start:
  li s0, 0x2000000
  li gp, 0
  li tp, 0
  la t0, handler
  csrw mtvec, t0
  csrw mie, zero
  csrci mstatus, MIE
  li t0, 0x2004000
  li t1, -1
  sw t1, 4(t0)

  li s1, 1 # mip shows a line, and mie masks it
  li t0, 1
  sw t0, 0(s0)
  csrsi mstatus, MIE
  settle
  csrr t0, mip
  andi t0, t0, SOFTWARE | TIMER
  expect t0, SOFTWARE
  expect gp, 0

  li s1, 2 # so does mstatus
  csrci mstatus, MIE
  li t0, SOFTWARE | TIMER
  csrw mie, t0
  arm zero, t0, t1
  settle
  expect gp, 0

  li s1, 3 # software comes before the timer, and mret enables both again
  csrsi mstatus, MIE
  settle
  expect gp, 0x37
  csrr t0, mstatus
  andi t0, t0, MIE | MPIE
  expect t0, MIE | MPIE

  li s1, 4 # wfi wakes though mstatus masks, and the timer is not early
  csrci mstatus, MIE
  li t2, 500
  arm t2, t0, a0
1:
  wfi
  csrr t0, mip
  andi t0, t0, TIMER
  beqz t0, 1b
  li t0, 0x200bff8
  lw t0, 0(t0)
  bltu t0, a0, finish

  li s1, 5 # a hart that has vectors uses them, for interrupts alone
  la t0, vectors + 1
  csrw mtvec, t0
  csrr t1, mtvec
  bne t0, t1, 1f
  li gp, 0
  csrsi mstatus, MIE
  settle
  expect gp, 0x17
  ecall
  expect gp, 0
1:
  csrci mstatus, MIE
  la t0, handler
  csrw mtvec, t0

  li s1, 6 # an interrupt at any instruction changes nothing
  la sp, counter
  li a0, 0
  li tp, 200
  arm tp, t0, t1
  csrsi mstatus, MIE
again:
  lw t0, 0(sp)
  addi t0, t0, 1
  sw t0, 0(sp)
  csrrw t1, mscratch, t0
  jal count
  lw t0, 0(sp)
  bne t0, a0, finish
  csrr t0, mscratch
  bne t0, a0, finish
  .if DIVIDES
  .insn r OP, 5, 1, t1, a0, a0 # divu
  expect t1, 1
  .endif
  li t0, 4
  bgeu tp, t0, again

  csrci mstatus, MIE
  li s1, 0
  li t0, ' '
  li t1, 0x10000000
  li t2, '~'
1:
  sb t0, 0(t1)
  addi t0, t0, 1
  bgeu t2, t0, 1b

finish:
  csrci mstatus, MIE
  li t0, 0x5555
  beqz s1, 1f
  slli t0, s1, 16
  li t1, 0x3333
  or t0, t0, t1
1:
  li t1, 0x100000
  sw t0, 0(t1)
  j finish

count:
  addi a0, a0, 1
  ret

skip:
  li gp, 0
  csrr a3, mepc
  addi a3, a3, 4
  csrw mepc, a3
  mret

  .balign 64
vectors:
  j skip
  .rept 6
  j finish
  .endr
  li gp, 1
handler:
  csrr a3, mstatus
  andi a3, a3, MIE | MPIE
  li a4, MPIE
  bne a3, a4, finish
  csrr a3, mcause
  bgez a3, finish
  andi a3, a3, 15
  slli gp, gp, 4
  or gp, gp, a3
  sw zero, 0(s0)
  li a4, 7
  bne a3, a4, 1f
  li a4, 0x2004000
  li a5, -1
  sw a5, 4(a4)
  beqz tp, 1f
  addi tp, tp, -1
  arm tp, a4, a5
1:
  mret

  .balign 64
counter:
  .word 0
