// Random allocations never overlap, keep their contents and their alignment,
// and all come back together. The arena is small, so that it often runs out.

// RUN: %{cc} -fno-builtin -Wl,--defsym=__ram_size=256K %s -o %t.elf
// RUN: %{run} %t.elf -- 30000
// RUN: %if rtl %{ %{run-rtl} %t.elf -- 300 %}

// RUN: %{run} --expect-a0 134 %t.elf -- twice | FileCheck %s
// RUN: %{run} --expect-a0 134 %t.elf -- stack | FileCheck %s
// CHECK: free or realloc: the pointer is not from malloc, or was already freed

// NOLINTBEGIN(clang-analyzer-unix.Malloc): misuse is among the things tested.

#include "Inputs/expect.h"

#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <string.h>

static struct slot {
  unsigned char *bytes;
  size_t size;
  unsigned char mark;
} slots[128];

static unsigned failures;

/// From the last byte down through every 16th, and then past 0: an overlap or a
/// header cannot miss them all.
static size_t next_probe(size_t i) { return i % 16 ? i - i % 16 : i - 16; }

static void adopt(struct slot *slot, unsigned char *bytes, size_t size) {
  if (!bytes) {
    EXPECT(errno == ENOMEM);
    failures++;
    return;
  }
  EXPECT((uintptr_t)bytes % 16 == 0 && malloc_usable_size(bytes) >= size);
  *slot = (struct slot){bytes, size, (unsigned char)rand()};
  for (size_t i = size - 1; i < size; i = next_probe(i))
    bytes[i] = slot->mark;
}

static void verify(const struct slot *slot, const unsigned char *bytes,
                   size_t limit) {
  for (size_t i = slot->size - 1; i < slot->size; i = next_probe(i))
    EXPECT(i >= limit || bytes[i] == slot->mark);
}

static void random_step(void) {
  struct slot *slot = &slots[rand() % 128];
  size_t size = 1 + rand() % (4 << rand() % 14);
  verify(slot, slot->bytes, SIZE_MAX);
  if (rand() % 3 == 0) {
    unsigned char *moved = realloc(slot->bytes, size);
    if (moved)
      verify(slot, moved, size);
    adopt(slot, moved, size);
    return;
  }
  free(slot->bytes);
  *slot = (struct slot){0};
  size_t alignment = rand() % 4 ? 1 : 1 << rand() % 12;
  adopt(slot, alignment == 1 ? malloc(size) : aligned_alloc(alignment, size),
        size);
  EXPECT((uintptr_t)slot->bytes % alignment == 0);
}

static void limits(void) {
  size_t arena = mallinfo().arena;
  EXPECT(mallinfo().uordblks == 0 && arena > 200000);
  void *all = malloc(arena - 32);
  EXPECT(all && !malloc(32));
  free(memset(all, 1, 64));
  EXPECT(memcmp(calloc(16, 4), (char[64]){0}, 64) == 0);

  volatile size_t huge = SIZE_MAX;
  EXPECT(!malloc(huge) && !malloc(huge / 2) && !calloc(huge / 2 + 2, 2));
  EXPECT(!realloc(all, huge - 8) && !aligned_alloc(huge / 2 + 1, huge / 2));
  EXPECT(!aligned_alloc(huge % 100, 8) && errno == EINVAL);
  EXPECT(malloc(0) != malloc(0));
}

int main(int argc, char **argv) {
  void *volatile victim = argv;
  if (strcmp(argv[argc - 1], "twice") == 0) {
    void *before = malloc(40);
    victim = malloc(40);
    EXPECT(malloc(40));
    free(before);
    free(victim);
  }
  int steps = atoi(argv[argc - 1]);
  if (steps == 0)
    free(victim);

  for (int i = 0; i < steps; i++)
    random_step();
  EXPECT(steps < 1000 || failures > 0);
  for (int i = 0; i < 128; i++)
    free(slots[i].bytes);
  limits();
  return 0;
}

// NOLINTEND(clang-analyzer-unix.Malloc)
