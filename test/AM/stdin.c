// stdin is the UART, and ends. A last line needs no newline.

// RUN: %{cc} %s -o %t.elf
// RUN: printf '20 22\nsecond\nlast' > %t.in
// RUN: %{run} %t.elf < %t.in | FileCheck %s
// RUN: cat %t.in | %{run} %t.elf | FileCheck %s
// RUN: %if rtl %{ %{run-rtl} %t.elf < %t.in | FileCheck %s %}
// CHECK:      sum 42
// CHECK-NEXT: <second
// CHECK-NEXT: ><last> eof 1

// RUN: %{run} --expect-a0 1 %t.elf < /dev/null

#include <stdio.h>

int main(void) {
  int a, b;
  if (scanf("%d %d ", &a, &b) != 2)
    return 1;
  printf("sum %d\n", a + b);
  for (char line[16]; fgets(line, sizeof line, stdin);)
    printf("<%s>", line);
  printf(" eof %d\n", feof(stdin) != 0);
  return 0;
}
