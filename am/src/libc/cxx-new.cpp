// C++'s new and delete, over malloc. There are no exceptions, so a plain new
// that finds no memory ends the program.

extern "C" {
#include "../platform/riscvi32r-sim/platform.h"
}

#include <new>
#include <stdlib.h>

using std::align_val_t;
using std::nothrow_t;

const nothrow_t std::nothrow{};

static void *required(void *memory) {
  if (!memory)
    __riscvi_fail("new: out of memory");
  return memory;
}

// The forms that a program is most likely to replace, and the rest call.

REPLACEABLE void *operator new(size_t size) { return required(malloc(size)); }
REPLACEABLE void operator delete(void *memory) noexcept { free(memory); }

REPLACEABLE void *operator new(size_t size, align_val_t alignment) {
  return required(aligned_alloc(static_cast<size_t>(alignment), size));
}
REPLACEABLE void operator delete(void *memory, align_val_t) noexcept {
  free(memory);
}

REPLACEABLE void *operator new(size_t size, const nothrow_t &) noexcept {
  return malloc(size);
}

// Arrays, and deletes that are told the size.

REPLACEABLE void *operator new[](size_t size) { return operator new(size); }
REPLACEABLE void *operator new[](size_t size, align_val_t alignment) {
  return operator new(size, alignment);
}
REPLACEABLE void *operator new[](size_t size, const nothrow_t &tag) noexcept {
  return operator new(size, tag);
}

REPLACEABLE void operator delete(void *memory, size_t) noexcept {
  operator delete(memory);
}
REPLACEABLE void operator delete[](void *memory) noexcept {
  operator delete(memory);
}
REPLACEABLE void operator delete[](void *memory, size_t) noexcept {
  operator delete[](memory);
}
REPLACEABLE void operator delete(void *memory, size_t,
                                 align_val_t alignment) noexcept {
  operator delete(memory, alignment);
}
REPLACEABLE void operator delete[](void *memory,
                                   align_val_t alignment) noexcept {
  operator delete(memory, alignment);
}
REPLACEABLE void operator delete[](void *memory, size_t,
                                   align_val_t alignment) noexcept {
  operator delete[](memory, alignment);
}
