// The default handler names the cause, the pc and the address, whatever state
// the program is in, and halts with 64 + mcause.

// RUN: %riscvi cc --mode base %s -o %t.elf
// RUN: %{status 1} %sim %t.elf -- load | FileCheck %s --check-prefixes=LOAD,REPORT
// RUN: %if rtl %{ %{status 1} %rtl %t.elf -- load | FileCheck %s --check-prefixes=LOAD,REPORT %}
// LOAD-DAG: unhandled trap: load access fault at pc 0x8000{{....}}, address 0x00000010
// LOAD-DAG: "exit_code": 69
// REPORT-DAG: "halt_reason": "trap"

// RUN: %{status 1} %sim %t.elf -- misaligned | FileCheck %s --check-prefixes=MISALIGNED,REPORT
// MISALIGNED-DAG: unhandled trap: store address misaligned at pc 0x{{.*}}, address 0x80100001
// MISALIGNED-DAG: "exit_code": 70

// RUN: %{status 1} %sim %t.elf -- stack | FileCheck %s --check-prefixes=STACK,REPORT
// STACK-DAG: unhandled trap: store access fault at pc 0x{{.*}}, address 0x00000004

// RUN: %{status 66} %{qemu} %t.elf | FileCheck %s --check-prefix=ILLEGAL
// ILLEGAL: unhandled trap: illegal instruction at pc 0x{{.*}}, word 0x04e5070b

#include <string.h>

int main(int argc, char **argv) {
  const char *fault = argv[argc - 1];
  if (strcmp(fault, "load") == 0)
    __asm__ volatile("lw zero, 16(zero)");
  if (strcmp(fault, "misaligned") == 0)
    __asm__ volatile("sw zero, 1(%0)" : : "r"(0x80100000));
  if (strcmp(fault, "stack") == 0)
    __asm__ volatile("li sp, 0\n sw ra, 4(sp)");
  __asm__ volatile(".word 0x04e5070b");
  return 0;
}
