// A two-level segregated fit allocator (TLSF: Masmano, Ripoll, Crespo and Real,
// 2004).
//
// The arena is a row of blocks, then untouched memory from `top` up. A block
// starts with a word that holds its size and two flags. A free block also holds
// its links in a list of blocks of about its size, and ends with its size, so
// that the block after it can find its start. Free neighbours always merge, and
// a free block below `top` returns to the untouched memory.
//
// Each power of two is split into eight size classes. Two levels of bitmap say
// which classes have a block, so finding one that fits never walks a list.

#include "arena.h"

#include "../platform/riscvi32r-sim/platform.h"

struct block {
  size_t header;
  struct block *next, *previous; ///< Where a block in use has its memory.
};

enum { GRAIN = 16, HEADER = sizeof(size_t) };
enum { IN_USE = 1, FOLLOWS_FREE = 2 };
enum { STEP_BITS = 3, STEPS = 1 << STEP_BITS, LEVELS = 26 };

// A bound on sizes and alignments, under which no sum here overflows.
#define TOO_LARGE ((size_t)1 << 31)

// The linker script aligns both to GRAIN. Blocks start a header short of that.
extern char _heap_end[], __stack_limit[];
#define ARENA_START (_heap_end + GRAIN - HEADER)
#define ARENA_END __stack_limit

static char *top = ARENA_START;
static size_t used;
static uint32_t occupied_levels;
static uint8_t occupied_steps[LEVELS];
static struct block *free_lists[LEVELS * STEPS];

//===--- Blocks -----------------------------------------------------------===//

static size_t size_of(const struct block *block) {
  return block->header & -(size_t)GRAIN;
}

static struct block *block_at(void *base, size_t offset) {
  return (struct block *)((char *)base + offset);
}

static struct block *after(struct block *block) {
  return block_at(block, size_of(block));
}

static bool is_last(struct block *block) { return (char *)after(block) == top; }

static size_t block_size_for(size_t bytes) {
  return (bytes + HEADER + GRAIN - 1) & -(size_t)GRAIN;
}

static struct block *block_of(void *memory) {
  struct block *block = (struct block *)((char *)memory - HEADER);
  if ((uintptr_t)memory % GRAIN != 0 || (char *)block < ARENA_START ||
      (char *)block >= top || !(block->header & IN_USE) ||
      size_of(block) > (size_t)(top - (char *)block))
    __riscvi_fail("free or realloc: the pointer is not from malloc, or was "
                  "already freed");
  return block;
}

//===--- Free lists -------------------------------------------------------===//

static unsigned class_of(size_t size) {
  size_t grains = size / GRAIN;
  if (grains < 2 * STEPS)
    return grains;
  unsigned shift = 31 - STEP_BITS - __builtin_clz(grains);
  return shift * STEPS + (grains >> shift);
}

static void list_free(struct block *block) {
  unsigned class = class_of(size_of(block));
  block->previous = NULL;
  block->next = free_lists[class];
  if (block->next)
    block->next->previous = block;
  free_lists[class] = block;
  occupied_steps[class / STEPS] |= 1u << class % STEPS;
  occupied_levels |= 1u << class / STEPS;
}

static void unlist_free(struct block *block) {
  if (block->next)
    block->next->previous = block->previous;
  if (block->previous) {
    block->previous->next = block->next;
    return;
  }
  unsigned class = class_of(size_of(block));
  free_lists[class] = block->next;
  if (!block->next)
    occupied_steps[class / STEPS] &= ~(1u << class % STEPS);
  if (!occupied_steps[class / STEPS])
    occupied_levels &= ~(1u << class / STEPS);
}

/// The first block of the size's own class if it fits, or else the first of the
/// next class that has any, where every block fits.
static struct block *find_free(size_t size) {
  unsigned class = class_of(size);
  if (free_lists[class] && size_of(free_lists[class]) >= size)
    return free_lists[class];
  unsigned level = class / STEPS;
  unsigned steps = occupied_steps[level] & (~1u << class % STEPS);
  if (!steps) {
    uint32_t levels = occupied_levels & (~1u << level);
    if (!levels)
      return NULL;
    level = __builtin_ctz(levels);
    steps = occupied_steps[level];
  }
  return free_lists[level * STEPS + __builtin_ctz(steps)];
}

//===--- Taking and giving back -------------------------------------------===//

/// Takes a free block off its list, whole. Such a block is never the last.
static size_t claim(struct block *block) {
  unlist_free(block);
  after(block)->header &= ~(size_t)FOLLOWS_FREE;
  used += size_of(block);
  return size_of(block);
}

static bool raise_top(size_t size) {
  if (top > ARENA_END || size > (size_t)(ARENA_END - top))
    return false;
  top += size;
  used += size;
  return true;
}

static struct block *take(size_t size) {
  struct block *block = find_free(size);
  if (block)
    size = claim(block);
  else if (raise_top(size))
    block = (struct block *)(top - size);
  else
    return NULL;
  block->header = size | IN_USE;
  return block;
}

static void give_back(struct block *block) {
  size_t size = size_of(block);
  block->header &= ~(size_t)IN_USE; // A second free sees this, merged or not.
  if (!is_last(block) && !(after(block)->header & IN_USE))
    size += claim(after(block));
  if (block->header & FOLLOWS_FREE) {
    block = (struct block *)((char *)block - ((size_t *)block)[-1]);
    size += claim(block);
  }
  used -= size;
  block->header = size;
  if (is_last(block)) {
    top = (char *)block;
    return;
  }
  ((size_t *)after(block))[-1] = size;
  after(block)->header |= FOLLOWS_FREE;
  list_free(block);
}

/// Cuts a block in use in two, and returns the second part.
static struct block *split(struct block *block, size_t size) {
  size_t rest = size_of(block) - size;
  block->header -= rest;
  after(block)->header = rest | IN_USE;
  return after(block);
}

static void trim(struct block *block, size_t size) {
  if (size_of(block) > size)
    give_back(split(block, size));
}

void *__riscvi_arena_allocate(size_t size, size_t alignment) {
  size_t slack = alignment > GRAIN ? alignment - GRAIN : 0;
  if (size >= TOO_LARGE || slack >= TOO_LARGE - size)
    return NULL;
  struct block *block = take(block_size_for(size) + slack);
  if (!block)
    return NULL;
  size_t gap = -((uintptr_t)block + HEADER) & slack;
  if (gap) {
    struct block *aligned = split(block, gap);
    give_back(block);
    block = aligned;
  }
  trim(block, block_size_for(size));
  return (char *)block + HEADER;
}

void __riscvi_arena_release(void *memory) { give_back(block_of(memory)); }

bool __riscvi_arena_resize(void *memory, size_t size) {
  struct block *block = block_of(memory);
  if (size >= TOO_LARGE)
    return false;
  size_t wanted = block_size_for(size);
  if (wanted > size_of(block)) {
    size_t missing = wanted - size_of(block);
    struct block *next = after(block);
    if (is_last(block) && raise_top(missing))
      block->header += missing;
    else if (!is_last(block) && !(next->header & IN_USE) &&
             size_of(next) >= missing)
      block->header += claim(next);
    else
      return false;
  }
  trim(block, wanted);
  return true;
}

size_t __riscvi_arena_capacity(void *memory) {
  return size_of(block_of(memory)) - HEADER;
}

struct arena_usage __riscvi_arena_usage(void) {
  return (struct arena_usage){ARENA_END - _heap_end, used};
}
