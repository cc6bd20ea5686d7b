// The C library's allocation functions, over arena.h. picolibc's own align to 8
// and search a list; its posix_memalign, valloc and reallocarray call these.

#include "../platform/riscvi32r-sim/platform.h"
#include "arena.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static void *fail(int error) {
  errno = error;
  return NULL;
}

static void *allocate(size_t size, size_t alignment) {
  void *memory = __riscvi_arena_allocate(size, alignment);
  return memory ? memory : fail(ENOMEM);
}

REPLACEABLE void *malloc(size_t size) {
  return allocate(size, _Alignof(max_align_t));
}

REPLACEABLE void *aligned_alloc(size_t alignment, size_t size) {
  if (alignment == 0 || alignment & (alignment - 1))
    return fail(EINVAL);
  return allocate(size, alignment);
}

REPLACEABLE void *memalign(size_t alignment, size_t size) {
  return aligned_alloc(alignment, size);
}

REPLACEABLE void *calloc(size_t nmemb, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(nmemb, size, &total))
    return fail(ENOMEM);
  void *memory = malloc(total);
  return memory ? memset(memory, 0, total) : NULL;
}

REPLACEABLE void free(void *memory) {
  if (memory)
    __riscvi_arena_release(memory);
}

REPLACEABLE void *realloc(void *memory, size_t size) {
  if (!memory)
    return malloc(size);
  if (size == 0) {
    free(memory);
    return NULL;
  }
  if (__riscvi_arena_resize(memory, size))
    return memory;
  void *larger = malloc(size);
  if (larger) {
    memcpy(larger, memory, __riscvi_arena_capacity(memory));
    free(memory);
  }
  return larger;
}

REPLACEABLE size_t malloc_usable_size(void *memory) {
  return memory ? __riscvi_arena_capacity(memory) : 0;
}

REPLACEABLE struct mallinfo mallinfo(void) {
  struct arena_usage usage = __riscvi_arena_usage();
  return (struct mallinfo){.arena = usage.total,
                           .uordblks = usage.used,
                           .fordblks = usage.total - usage.used};
}
