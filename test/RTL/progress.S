// On a terminal, a long run shows progress after the program's own text, and
// erases it before it reports Ctrl-C.

// REQUIRES: rtl
// RUN: %{cc} %s -o %t.elf
// RUN: %python %S/Inputs/on_terminal.py %rtl --console %t.elf | FileCheck %s
// CHECK: {{^}}!<ESC>7{{.*}} [{{[0-9.]+}}M cycles, {{[0-9.]+}}M commits, {{[0-9.]+}}M cycles/s]
// CHECK-SAME: <ESC>[Kriscvi32r-rtl: interrupted at

#include "start.inc"

  li t0, UART
  li t1, '!'
  sb t1, 0(t0)
1:
  addi t1, t1, 1
  j 1b
