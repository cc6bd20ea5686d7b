# Steps along a list with lwxs, while the timer interrupts it at ever other
# places. It returns 0.

  .option arch, +zicsr
  .globl main
main:
  la    t0, handler
  csrw  mtvec, t0
  li    a4, 0x2004000 # mtimecmp
  li    a5, 0x200bff8 # mtime
  li    a6, 20
  sw    zero, 0(a4)
  sw    zero, 4(a4)
  li    t0, 0x80
  csrw  mie, t0
  csrsi mstatus, 8
  la    a1, list
  li    a0, 0
  li    a2, 400
1:
  lwxs  a0, a1, a0, 2
  addi  a2, a2, -1
  bnez  a2, 1b
  csrci mstatus, 8
  ret

  .balign 4
handler:
  lw    t0, 0(a5)
  addi  a6, a6, 1
  add   t0, t0, a6
  sw    t0, 0(a4)
  mret

  .data
list:
  .word 1, 2, 3, 0
