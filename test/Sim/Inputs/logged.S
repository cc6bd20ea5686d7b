// One of each kind of line in a commit log. It runs on Spike as it is.

  .option norvc
  .globl _start
_start:
  la t0, handler
  csrw mtvec, t0
  la s10, data
  lw a1, 0(s10)
  lb zero, 1(s10)
  sb a1, 4(s10)
  sh a1, 4(s10)
  sw a1, 4(s10)
  amoadd.w a2, a1, (s10)
  lr.w a2, (s10)
  sc.w a3, a1, (s10)
  sc.w a3, a1, (s10)
  csrrw a4, mscratch, a1
  csrr a4, mscratch
  csrsi mstatus, 8
  csrw mhpmcounter3, a1
  .option rvc
  c.li a5, -3
  c.nop
  .option norvc
  ecall
  li t0, 1
  sw t0, 8(s10)
1:
  j 1b

handler:
  csrr t0, mepc
  addi t0, t0, 4
  csrw mepc, t0
  mret

  .balign 8
data:
  .word 0x89abcdef, 0
  .globl tohost, fromhost
tohost:
  .quad 0
fromhost:
  .quad 0
  .size tohost, 8
  .size fromhost, 8
__riscvi_args:
  .zero 32
  .size __riscvi_args, 32
