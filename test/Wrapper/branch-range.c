// A .word branch lands right after the linker has shortened the calls that it
// jumps over. Out of range, it is a link error and never a wrong jump.

// DEFINE: %{run} = %riscvi run --mode wrapper %s
// RUN: %{run} -DPADDING=3000 && %{run} -DPADDING=3000 --compiler gcc
// RUN: not %{run} -DPADDING=4100 2>&1 | FileCheck %s
// RUN: not %{run} -DPADDING=4100 --compiler gcc 2>&1 | FileCheck %s
// CHECK: relocation R_RISCV_BRANCH out of range

// The mnemonic becomes a longer sequence instead.
// RUN: %if xvi-llvm %{ %riscvi run %s -DPADDING=4100 %}

#include <xvi.h>

#ifndef PADDING
#define PADDING 0
#endif

static volatile int calls;

__attribute__((noinline)) static void count(void) { calls++; }

__attribute__((noinline)) static void visit(unsigned index) {
  XVI_BCHKLTU(index, 2, skip);
  count();
  count();
  __asm__ volatile(".fill %0 / 4, 4, 0x13" : : "n"(PADDING));
skip:
  count();
}

int main(void) {
  for (volatile unsigned i = 0; i < 3; i++)
    visit(i);
  return calls != 7;
}
