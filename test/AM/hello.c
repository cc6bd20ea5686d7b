// The main job: ordinary C gives the same UART output and a0 by every route.

// DEFINE: %{check} = %sim --expect-a0 42 %t.elf | FileCheck %s
// RUN: %{cc} %s -o %t.elf && %{check}
// RUN: %if rtl %{ %rtl --expect-a0 42 %t.elf | FileCheck %s %}
// RUN: %{cc} -O0 -g %s -o %t.elf && %{check}
// RUN: %{cc} -flto %s -o %t.elf && %{check}
// RUN: %{cc} -march=rv32i %s -o %t.elf && %{check}
// RUN: %{cc} -march=rv32iac %s -o %t.elf && %{check}
// RUN: %{cc} -march=rv32imac %s -o %t.elf && %{check}
// RUN: %riscvi cc --mode wrapper --compiler gcc %s -o %t.elf && %{check}
// RUN: %riscvi cc --mode base --compiler gcc -flto %s -o %t.elf && %{check}

// CHECK-DAG: "halt_reason": "ebreak"
// CHECK-DAG: "final_a0": 42
// CHECK-DAG: "uart_output": "hello -7 1.414\nto stderr\n"

// An RV32I build holds nothing from M, in the libraries either.
// RUN: %riscvi cc --mode base -march=rv32i %s -o %t.elf
// RUN: %sim --isa rv32i --expect-a0 42 %t.elf | FileCheck %s

// The baseline runs on QEMU, and as a flat binary.
// RUN: %{status 42} %{qemu} %t.elf | FileCheck %s --check-prefix=QEMU
// QEMU: hello -7 1.414
// RUN: llvm-objcopy -O binary %t.elf %t.bin
// RUN: %sim --isa rv32r --bin %t.bin --expect-a0 42 | FileCheck %s

#include <math.h>
#include <stdio.h>

static volatile int seven = 7;

int main(void) {
  printf("hello %d %.3f\n", -seven, sqrt(seven - 5));
  fputs("to stderr\n", stderr);
  return 6 * seven;
}
