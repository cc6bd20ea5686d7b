// Every producer of a register, followed at distances 1 to 3 by every consumer
// of it, in each of the consumer's operand places. Lockstep does the checking;
// a0 folds the results, so that a run without it can be compared too.
//
// With -DBASE there is no RISC-VI. With -DTIMER, interrupts fall in between.

#include "start.inc"

// t0 (x5) goes from the stale value in s2 to the fresh one in s1. s3 points to
// a copy of s1, s4 to a table, and s5 is 1.

.macro produce_add;  add t0, s1, zero;     .endm
.macro produce_lw;   lw t0, 0(s3);         .endm
.macro produce_mul;  mul t0, s1, s5;       .endm
.macro produce_div;  div t0, s1, s5;       .endm
.macro produce_csr;  csrr t0, mscratch;    .endm
.macro produce_lwxs; LWXS t0, s3, zero, 2; .endm
.macro produce_min;  MIN t0, s1, s1;       .endm
.macro produce_max;  MAX t0, s1, s1;       .endm
.macro produce_minu; MINU t0, s1, s1;      .endm
.macro produce_maxu; MAXU t0, s1, zero;    .endm
.macro produce_csel; CSEL t0, s1, s2, 21;  .endm
// Two in a row: the younger must win.
.macro produce_twice;     mv t0, s2; mv t0, s1;             .endm
.macro produce_past_load; lw t0, 4(s3); mv t0, s1;          .endm
// These have 5 in the rd field, and must produce nothing.
.macro produce_sw;        mv t0, s1; sb s2, 5(s3);          .endm
.macro produce_swxs;      mv t0, s1; SWXS t0, s3, s5, 3;    .endm
.macro produce_bchkltu;   mv t0, s1; BCHKLTU zero, s5, .+0x804; .endm
// Nor may what a jump has flushed, or a write to x0.
.macro produce_flushed;   mv t0, s1; beq t0, s1, .+8; mv t0, s2; .endm
.macro produce_x0;        mv t0, s1; lw zero, 0(s3);        .endm

#ifdef BASE
#define PRODUCERS add, lw, mul, div, csr, twice, past_load, sw, flushed, x0
#else
#define PRODUCERS add, lw, mul, div, csr, twice, past_load, sw, flushed, x0, \
                  lwxs, min, max, minu, maxu, csel, swxs, bchkltu
#endif

// Each kind of operand has its own fresh and stale values.
.macro values_number;  li s1, 4; li s2, 0;             .endm
.macro values_address; addi s1, s4, 8; mv s2, s4;      .endm
.macro values_code;    la s1, 1f; la s2, 2f;           .endm

// A consumer leaves its result in t1. For a branch, that is whether it fell
// through; and a store is read back.
.macro consumer kind, use:vararg
  .irp producer, PRODUCERS
  .irp distance, 1, 2, 3
    values_\kind
    sw s1, 0(s3)
    sw s2, 4(s3)
    csrw mscratch, s1
    mv t0, s2
    li t1, 0
    addi s6, s6, 1
    produce_\producer
    .rept \distance - 1
      nop
    .endr
    \use
2:  addi t1, t1, 1
1:  lw t2, 8(s4)
    add t1, t1, t2
    slli t2, a0, 5
    add a0, a0, t2
    add a0, a0, t1
  .endr
  .endr
.endm

  la s3, copy
  la s4, table
  li s5, 1
  li s7, 2
#ifdef TIMER
  la t0, tick
  csrw mtvec, t0
  li s8, MTIME
  li s9, MTIMECMP
  sw zero, 0(s9)
  sw zero, 4(s9)
  li t0, 1 << 7
  csrw mie, t0
  csrsi mstatus, 8
#endif

  // The second lap runs with a trained predictor.
  li s0, 2
lap:
  consumer number,  add t1, t0, zero
  consumer number,  sub t1, zero, t0
  consumer number,  mul t1, t0, t0
  consumer number,  div t1, t0, s5
  consumer number,  divu t1, s4, t0
  consumer address, lw t1, 0(t0)
  consumer address, sw s6, 0(t0)
  consumer number,  sw t0, 8(s4)
  consumer number,  beq t0, s1, 1f
  consumer number,  bne s1, t0, 1f
  consumer code,    jr t0
  consumer number,  csrrs t1, mscratch, t0
#ifndef BASE
  consumer address, LWXS t1, t0, s5, 2
  consumer number,  LWXS t1, s4, t0, 1
  consumer address, SWXS s6, t0, zero, 0
  consumer number,  SWXS s6, s4, t0, 1
  consumer number,  SWXS t0, s4, s7, 2
  .irp funct3, 2, 3, 4, 5
    consumer number, MINMAX \funct3, t1, t0, s7
    consumer number, MINMAX \funct3, t1, s7, t0
  .endr
  consumer number,  CSEL t1, t0, s6, 21
  consumer number,  CSEL t1, s6, t0, 0
  consumer number,  CSEL t1, s6, s7, 5
  consumer number,  CSEL t1, t0, t0, 5
  consumer number,  BCHKLTU t0, s7, 1f
  consumer number,  BCHKLTU s7, t0, 1f
#endif
  addi s0, s0, -1
  beqz s0, done
  j lap
done:
  ebreak

#ifdef TIMER
// The next one comes 2 to 9 ticks on, so that they drift through the code.
tick:
  addi s10, s10, 1
  andi t5, s10, 7
  lw t6, 0(s8)
  add t6, t6, t5
  addi t6, t6, 2
  sw t6, 0(s9)
  mret
#endif

  .data
  .balign 4
copy:
  .word 0, 0, 0
table:
  .word 11, 22, 33, 44
