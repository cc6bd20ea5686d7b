// RUN: %{cc} --am %s -o %t.elf
// RUN: %{run} --expect-a0 1 %t.elf | FileCheck %s
// RUN: %if rtl %{ %{run-rtl} --expect-a0 1 %t.elf | FileCheck %s %}
// RUN: %{cc} --am -DNDEBUG %s -o %t.elf
// RUN: %{run} --expect-a0 1 %t.elf | FileCheck %s --check-prefix=NDEBUG

#include <klib.h>

int main(const char *args) {
  panic_on(!args, "not this");
  // CHECK: AM Panic: assertion failed: *args @ {{.*}}panic.c:[[@LINE+1]]
  assert(*args);
  // NDEBUG: AM Panic: the end @ {{.*}}panic.c:[[@LINE+1]]
  panic("the end");
}
