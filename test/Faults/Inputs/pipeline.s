# Sums the larger of each pair of words, or the smaller where a flag is clear,
# with results that are needed 1, 2 and 3 instructions later. It returns 95.

  .globl main
main:
  la   t0, pairs
  la   t6, flags
  li   t1, 0
  li   t2, 4
  li   a0, 0
next:
  bchkltu t1, t2, done
  lwxs a1, t0, t1, 3
  addi t3, t0, 4
  lwxs a2, t3, t1, 3
  max  a3, a1, a2
  min  a4, a1, a2
  lwxs a5, t6, t1, 2
  csel a6, a3, a4, a5
  swxs a6, t6, t1, 2
  andi t4, t1, 1
  lwxs a7, t6, t1, 2
  csel a6, t2, zero, t4
  add  a0, a0, a7
  andi t5, t1, 2
  add  a0, a0, a6
  xori t3, t4, 1
  csel a6, t2, zero, t5
  add  a0, a0, a6
  beqz t3, odd
  swxs t2, t6, t1, 2
odd:
  lwxs a7, t6, t1, 2
  add  a0, a0, a7
  addi t1, t1, 1
  j    next
done:
  ret

  .data
pairs: .word 3, 9, 20, -5, 7, 70, 1, 2
flags: .word 1, 0, 4, 0
