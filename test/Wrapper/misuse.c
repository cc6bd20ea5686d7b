// A scale out of range, or not constant, is refused in every form.

// RUN: %{bare-clang} -fsyntax-only -DSCALE=3 %s && %{bare-gcc} -fsyntax-only -DSCALE=3 %s
// RUN: not %{bare-clang} -fsyntax-only -DSCALE=4 %s 2>&1 | FileCheck %s
// RUN: not %{bare-gcc} -fsyntax-only -DSCALE=-1 %s 2>&1 | FileCheck %s
// RUN: not %{bare-gcc} -fsyntax-only -DSCALE=4 -DXVI_PORTABLE %s 2>&1 | FileCheck %s
// CHECK: is outside the range 0 to 3
// RUN: not %{bare-clang} -fsyntax-only -DSCALE=index %s 2>&1 | FileCheck %s --check-prefix=VARIABLE
// VARIABLE: not an integral constant expression

// What one form takes, so do the others.
// RUN: %{bare-clang} -fsyntax-only -DXVI_PORTABLE %s

#include <xvi.h>

#ifndef SCALE
#define SCALE 0
#endif

int load(const int *base, unsigned index) {
  return xvi_lwxs(base, index, SCALE);
}

void store_pointer(void **table, void *pointer) {
  xvi_swxs(pointer, table, 1, 2);
}
