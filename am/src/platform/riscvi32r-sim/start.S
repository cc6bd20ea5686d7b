// The entry point: gives C its registers and its zeroed data. RUN_MAIN is the
// function that goes on to call one kind of main; it is all that differs
// between crt0.o and crt0-am.o.

  .section .text.init, "ax"
  .globl _start
  .type _start, @function
_start:
  .option push
  .option norelax
  la gp, __global_pointer$
  .option pop
  la sp, _stack_top
  la tp, __tls_base
  call __riscvi_catch_traps

  // The linker script aligns both ends to 16.
  la t0, _bss_start
  la t1, _bss_end
  beq t0, t1, 2f
1:
  sw zero, 0(t0)
  sw zero, 4(t0)
  sw zero, 8(t0)
  sw zero, 12(t0)
  addi t0, t0, 16
  bne t0, t1, 1b
2:
  tail RUN_MAIN
  .size _start, . - _start
