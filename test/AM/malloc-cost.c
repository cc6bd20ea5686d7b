// Ten times the calls cost ten times the instructions, in an arena that is full
// of holes too small for them.

// RUN: %{cc} -fno-builtin %s -o %t.elf && %{run} %t.elf | FileCheck %s
// RUN: %if rtl %{ %{run-rtl} %t.elf | FileCheck %s %}
// CHECK: 10 times the calls: {{9\.[5-9]|10\.[0-4]}} times the instructions

#include <stdio.h>
#include <stdlib.h>

enum { FEW = 500, MANY = 10 * FEW };
static void *holes[MANY], *fences[MANY], *blocks[MANY];

static unsigned retired(void) {
  unsigned count;
  __asm__ volatile(".insn i 0x73, 2, %0, x0, -1022" : "=r"(count)); // instret
  return count;
}

static void free_all(void **pointers, int count) {
  for (int i = 0; i < count; i++)
    free(pointers[i]);
}

static unsigned cost(int calls) {
  unsigned start = retired();
  for (int i = 0; i < calls; i++) {
    holes[i] = malloc(16 + i % 200);
    fences[i] = malloc(8);
  }
  free_all(holes, calls);
  for (int i = 0; i < calls; i++)
    blocks[i] = malloc(300 + i % 200);
  free_all(blocks, calls);
  free_all(fences, calls);
  return retired() - start;
}

int main(void) {
  unsigned few = cost(FEW), many = cost(MANY);
  printf("10 times the calls: %.1f times the instructions (%u a call)\n",
         (double)many / few, many / (6 * MANY));
  return 0;
}
