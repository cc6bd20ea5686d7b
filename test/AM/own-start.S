// A program with its own _start gets no crt0, starts at the first byte of its
// flat binary, and may still call the runtime.

// RUN: %{cc} %s -o %t.elf
// RUN: %{run} --expect-a0 7 %t.elf | FileCheck %s
// RUN: %if rtl %{ %{run-rtl} --expect-a0 7 %t.elf | FileCheck %s %}
// RUN: llvm-objcopy -O binary %t.elf %t.bin
// RUN: %{run} --expect-a0 7 --bin %t.bin | FileCheck %s
// CHECK: {{^}}!

  .text
finish:
  li a0, 7
  tail exit

  .section .text.init, "ax"
  .globl _start
_start:
  la sp, _stack_top
  li a0, '!'
  call putch
  j finish
