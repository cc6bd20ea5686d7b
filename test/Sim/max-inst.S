// --max-inst stops at exactly that count, wherever it falls in a block.

// RUN: %{asm} %s -o %t.elf
// DEFINE: %{count} =
// DEFINE: %{check} = %{status 1} %{both} %t.elf --max-inst %{count} | FileCheck %s -D#N=%{count}
// REDEFINE: %{count} = 7
// RUN: %{check}
// REDEFINE: %{count} = 65
// RUN: %{check}
// REDEFINE: %{count} = 65536
// RUN: %{check}
// REDEFINE: %{count} = 1048577
// RUN: %{check}
// CHECK: after [[#N]] instructions; --max-inst sets the limit
// CHECK: "halted": false,
// CHECK: "halt_reason": "max-inst",
// CHECK: "final_a0": [[#N - div(N, 100)]],
// CHECK: "retired_count": [[#N]],

// An ebreak that is the last instruction allowed still halts.
// RUN: %{asm} -DHALT %s -o %t.elf && %sim %t.elf --max-inst 100 --expect-a0 99
// RUN: %{status 1} %sim %t.elf --max-inst 99 --expect-a0 99

  .globl _start
_start:
  .rept 99
  addi a0, a0, 1
  .endr
#ifdef HALT
  ebreak
#endif
  j _start
