// Each wrapper's word is the assembler's, for whichever registers it is given:
// the code is the same bytes with mnemonics and with .word.

// REQUIRES: xvi-llvm

// GCC writes the mnemonics for LLVM's assembler, having been told that it may.
// DEFINE: %{level} =
// DEFINE: %{link} = ld.lld -e 0 -Ttext=0x80000000 --no-relax --oformat=binary
// DEFINE: %{same} = %{link} %t.word.o -o %t.word && %{link} %t.mnemonic.o -o %t.mnemonic && cmp %t.word %t.mnemonic
// DEFINE: %{assemble} = llvm-mc -triple=riscv32 -mattr=+m,+xvi32r -filetype=obj %t.s -o %t.mnemonic.o
// DEFINE: %{compare} = \
// DEFINE:   %riscvi cc %{level} -U__riscv_xvi32r -c %s -o %t.word.o && \
// DEFINE:   %riscvi cc %{level} -c %s -o %t.mnemonic.o && %{same} && \
// DEFINE:   %{bare-gcc} %{level} -c %s -o %t.word.o && \
// DEFINE:   %{bare-gcc} %{level} -D__riscv_xvi32r -mno-riscv-attribute -S %s -o %t.s && \
// DEFINE:   %{assemble} && %{same}

// REDEFINE: %{level} = -O0
// RUN: %{compare}
// REDEFINE: %{level} = -O2
// RUN: %{compare}

// RUN: llvm-objdump -d --mattr=+xvi32r %t.word.o | FileCheck %s
// CHECK-LABEL: <arithmetic>:
// CHECK-DAG:   {{ }}min{{[[:space:]]}}
// CHECK-DAG:   {{ }}max{{[[:space:]]}}
// CHECK-DAG:   minu
// CHECK-DAG:   maxu {{.*}}, zero
// CHECK-DAG:   csel
// CHECK-LABEL: <pressure>:
// CHECK:       csel {{.*}}s11

#include <xvi.h>

int arithmetic(int a, int b, int c) {
  return xvi_csel(xvi_min(a, b), xvi_max(b, c), (int)xvi_minu(a, c)) +
         (int)xvi_maxu(a, 0);
}

void memory(int *to, const int *from, unsigned i, unsigned j) {
  xvi_swxs(xvi_lwxs(from, i, 0), to, j, 3);
  xvi_swxs(xvi_lwxs(from, j, 1), to, i, 2);
  xvi_swxs(xvi_lwxs(from, i, 2), to, 0, 1);
  xvi_swxs(xvi_lwxs(from, j, 3), to, j, 0);
}

int branches(volatile unsigned *at, unsigned size) {
again:
  XVI_BCHKLTU(at[0], size, failed);
  XVI_BCHKLTU(at[1], at[2], again);
  return 0;
failed:
  at[3] = size;
  return 1;
}

// So many values are live at once that every register takes a turn.
void pressure(volatile int *at) {
  enum { LIVE = 27 };
  int values[LIVE];
#pragma GCC unroll 27
  for (int i = 0; i < LIVE; i++)
    values[i] = at[i];
#pragma GCC unroll 27
  for (int i = 0; i < LIVE; i++)
    at[i] = xvi_csel(values[i], values[(i + 1) % LIVE], values[(i + 2) % LIVE]);
}
