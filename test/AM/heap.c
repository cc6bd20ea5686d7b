// AM's `heap` and malloc never overlap. Either one alone gets all free RAM.

// RUN: %{cc} -fno-builtin -DHEAP %s -o %t.elf && %{run} %t.elf | FileCheck %s --check-prefix=HEAP
// RUN: %{cc} -fno-builtin -DMALLOC %s -o %t.elf && %{run} %t.elf | FileCheck %s --check-prefix=MALLOC
// RUN: %{cc} -fno-builtin -DHEAP -DMALLOC %s -o %t.elf && %{run} %t.elf | FileCheck %s --check-prefix=BOTH
// RUN: %if rtl %{ %{run-rtl} %t.elf | FileCheck %s --check-prefix=BOTH %}
// HEAP: heap 119 MiB, malloc 0 MiB
// MALLOC: heap 0 MiB, malloc 119 MiB
// BOTH: heap 59 MiB, malloc 59 MiB

#include <klib.h>

enum { MIB = 1 << 20 };

int main(void) {
  Area own = {0};
#ifdef HEAP
  own = heap;
#endif
  int blocks = 0;
#ifdef MALLOC
  for (void *block; (block = malloc(MIB)); blocks++) {
    assert(block >= own.end);
    assert((char *)block + MIB < (char *)&own);
  }
#endif
  printf("heap %d MiB, malloc %d MiB\n",
         ((char *)own.end - (char *)own.start) / MIB, blocks);
  return 0;
}
