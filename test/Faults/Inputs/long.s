# Counts to 4,000 in two ways. It returns 0.

  .globl main
main:
  li   a0, 0
  li   t0, 4000
1:
  addi a0, a0, 1
  addi t0, t0, -1
  bnez t0, 1b
  li   t0, 4000
  sub  a0, a0, t0
  ret
