# Ten rounds of a sum over a table, few enough instructions to count by hand.

  .globl _start
  .type _start, @function
_start:
  lui s0, %hi(table)
  addi s0, s0, %lo(table)
  li s1, 10
  li s2, 0
1:
  addi s1, s1, -1
  andi a1, s1, 3
  jal fetch
  add s2, s2, a0
  bnez s1, 1b
  mv a0, s2
  ebreak
  .size _start, . - _start

  .type fetch, @function
fetch:
#ifdef __riscv_xvi32r
  lwxs a0, s0, a1, 2
  csel a0, a0, zero, a0
#else
  slli a0, a1, 2
  add a0, a0, s0
  lw a0, 0(a0)
#endif
  ret
  .size fetch, . - fetch

  .data
table:
  .word 1, 2, 3, 4
