# Adds 5 down to 1, with bchkltu as the loop's backward branch. It returns 15.

  .globl main
main:
  li   a0, 0
  li   t0, 5
  li   t1, 1
again:
  add  a0, a0, t0
  addi t0, t0, -1
  bchkltu t0, t1, again
  ret
