// With --no-csr the whole runtime is there, and no instruction of it touches a
// CSR.

// RUN: %{cc} --no-csr %s -o %t.elf -Wl,--no-gc-sections
// RUN: llvm-objdump -d --mattr=+zicsr -M no-aliases %t.elf | FileCheck %s --check-prefix=CODE --implicit-check-not=csrr --implicit-check-not=mret
// CODE: <main>:

// RUN: %{run} --expect-a0 134 %t.elf | FileCheck %s
// RUN: %if rtl %{ %{run-rtl} --expect-a0 134 %t.elf | FileCheck %s %}
// CHECK:      cte 0, swapped 1, clock 1, file 0
// CHECK-NEXT: CTE: a program linked with --no-csr cannot switch contexts

#include <am.h>
#include <stdio.h>
#include <time.h>

int main(void) {
  int lock = 1;
  printf("cte %d, ", cte_init(NULL));
  printf("swapped %d, clock %d, file %d\n", atomic_xchg(&lock, 0), clock() > 0,
         remove("missing") == 0);
  yield();
  return 0;
}
