// The allocator behind malloc. Every operation takes a bounded number of
// instructions, however fragmented the arena is, and every address that it
// returns is a multiple of 16.

#ifndef RISCVI_AM_ARENA_H
#define RISCVI_AM_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/// At least `size` bytes at a multiple of `alignment`, a power of two, or NULL.
void *__riscvi_arena_allocate(size_t size, size_t alignment);

// These three stop the program with a message if `memory` is plainly not an
// allocation in use.

void __riscvi_arena_release(void *memory);

/// Makes `memory` hold `size` bytes where it is, or returns false.
bool __riscvi_arena_resize(void *memory, size_t size);

/// How many bytes `memory` holds.
size_t __riscvi_arena_capacity(void *memory);

struct arena_usage {
  size_t total, used; ///< In bytes, headers included.
};
struct arena_usage __riscvi_arena_usage(void);

#endif
