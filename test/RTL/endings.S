// However a run ends, the core's report has all that the simulator's has, with
// or without lockstep, and its commit log is the same.

// REQUIRES: rtl
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{args} =
// DEFINE: %{exit} = %{status 1}
// DEFINE: %{run} = a.elf %{args} --json rtl.json --log-commits rtl.log
// DEFINE: %{check} = -o a.elf && \
// DEFINE:   %{exit} %sim %{run} --json sim.json --log-commits sim.log && \
// DEFINE:   %{exit} %rtl %{run} && %{same} sim.json rtl.json && diff sim.log rtl.log && \
// DEFINE:   %{exit} %rtl a.elf %{args} --no-lockstep --stall-seed 1 --json rtl.json && \
// DEFINE:   %{same} sim.json rtl.json && cat rtl.json | FileCheck %s --check-prefix

#include "start.inc"

  li s0, UART
  li t0, '!'
  sb t0, 0(s0)
  li a0, 5

#if defined FINISHER
// RUN: %{cc} %s -DFINISHER %{check} EXIT
// EXIT: "halt_reason": "exit",
// EXIT: "exit_code": 3,
// EXIT: "uart_output": "!",
  li t1, 0x100000
  li t2, 0x33333
  sw t2, 0(t1)
  sb t0, 0(s0)

#elif defined TOHOST
// RUN: %{cc} %s -DTOHOST %{check} EXIT
  la t1, 1f
  csrw mtvec, t1
  ebreak
1:
  li t1, 7
  sw t1, tohost, t2
  j .
  .globl tohost
tohost:
  .word 0

#elif defined SEMIHOSTING
// RUN: %{cc} %s -DSEMIHOSTING %{check} CALL
// CALL: "final_a0": 10000000,
// CALL: "uart_output": "!text",
.macro host_call operation
  li a0, \operation
  slli zero, zero, 0x1f
  ebreak
  srai zero, zero, 7
.endm
  la a1, text
  host_call 0x04 // WRITE0
  host_call 0x31 // TICKFREQ
  ebreak
text:
  .asciz "text"

#elif defined FAULT
// RUN: %{cc} %s -DFAULT %{check} FAULT
// FAULT: "name": "load access fault",
  lw a0, 16(zero)

#elif defined WILD
// RUN: %{cc} %s -DWILD %{check} WILD
// WILD: "name": "instruction access fault",
  jr s0

#elif defined LOOP
// RUN: %{cc} %s -DLOOP %{check} LOOP
// LOOP: an endless loop that changes nothing
// REDEFINE: %{args} = --max-inst 100
// RUN: %{cc} %s -DLOOP %{check} LIMIT
// LIMIT: "retired_count": 100,
  j .

#elif defined SLEEP
// Ten seconds pass at once. After that, nothing can wake it.
// RUN: %{cc} %s -DSLEEP -o a.elf
// RUN: %{status 1} %rtl a.elf | FileCheck %s --check-prefix SLEEP
// RUN: %{status 1} %rtl a.elf --no-lockstep | FileCheck %s --check-prefix SLEEP
// SLEEP: wfi, and no interrupt that mie enables can come
// SLEEP: "final_a0": 10,
// SLEEP: "cycle_count": {{([0-9]{5})}},
  li t0, MTIMECMP
  li t1, 100000000
  sw t1, 0(t0)
  sw zero, 4(t0)
  li t0, 1 << 7
  csrw mie, t0
  wfi
  rdtime a0
  li t0, 10000000
  divu a0, a0, t0
  csrw mie, zero
  wfi

#else
// What the options forbid ends the run, although the core could do it.
// RUN: %{cc} %s -o a.elf
// RUN: %{status 1} %sim a.elf --isa rv32r --json sim.json
// RUN: %{status 1} %rtl a.elf --isa rv32r --json rtl.json && %{same} sim.json rtl.json
// RUN: %{status 1} %sim a.elf --insns max --json sim.json
// RUN: %{status 1} %rtl a.elf --insns max --json rtl.json && %{same} sim.json rtl.json
  MIN a0, a0, zero
  ebreak
#endif

// None of these is the core's fault, so none leaves a waveform.
// RUN: not ls a.elf.fst
