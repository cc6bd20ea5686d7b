# Stores and then jumps to where there is no memory. It returns 0 if the
# handler is told the right causes.

  .option arch, +zicsr
  .globl main
main:
  la    t0, handler
  csrrw t3, mtvec, t0
  li    a0, -(7 + 1)
  li    t1, 0x60000000
  la    t2, 1f
  sw    zero, 0(t1)
1:
  la    t2, 2f
  jalr  t4, t1
2:
  csrw  mtvec, t3
  ret

  .balign 4
handler:
  csrr  t0, mcause
  add   a0, a0, t0
  csrw  mepc, t2
  mret
