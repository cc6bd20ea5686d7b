  .globl _start
_start:
  li a0, 0
  ebreak
