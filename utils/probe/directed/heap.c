// Blocks of many sizes come and go, and none may touch another.

#include "promise.h"

#include <errno.h>
#include <malloc.h>
#include <stdint.h>

enum { BLOCKS = 48, ROUNDS = 1500 };

static struct {
  unsigned char *bytes;
  size_t size;
} blocks[BLOCKS];

static uint32_t next_random(void) {
  static uint32_t seed = 1;
  seed = seed * 1664525 + 1013904223;
  return seed >> 8;
}

static int holds(const volatile unsigned char *bytes, size_t size, int value) {
  for (size_t i = 0; i < size; i++)
    if (bytes[i] != value)
      return 0;
  return 1;
}

static unsigned char *replace(int index, size_t size) {
  unsigned char *old = blocks[index].bytes, *bytes;
  size_t kept = size < blocks[index].size ? size : blocks[index].size;
  switch (next_random() % 4) {
  case 0:
    bytes = RETURNS(realloc, old, size);
    PROMISE(realloc, bytes && holds(bytes, kept, index + 1));
    return bytes;
  case 1:
    RETURNS(free, old);
    bytes = RETURNS(calloc, 1, size);
    PROMISE(calloc, bytes && holds(bytes, size, 0));
    return bytes;
  case 2:
    RETURNS(free, old);
    bytes = RETURNS(aligned_alloc, 64, (size + 63) & -64);
    PROMISE(aligned_alloc, bytes && (uintptr_t)bytes % 64 == 0);
    return bytes;
  default:
    RETURNS(free, old);
    return RETURNS(malloc, size);
  }
}

// All that was given back has become one piece again.
static void check_merging(uintptr_t first) {
  for (int i = 0; i < BLOCKS; i++)
    RETURNS(free, blocks[i * 7 % BLOCKS].bytes);
  void *volatile whole = RETURNS(malloc, 1 << 15);
  PROMISE(free, (uintptr_t)whole == first);
  RETURNS(free, whole);
  PROMISE(free, mallinfo().uordblks == 0);
}

static void check_refusals(void) {
  volatile size_t all = SIZE_MAX;
  PROMISE(malloc, !malloc(all) && !malloc(all / 2) && !malloc(all / 4));
  errno = 0;
  PROMISE(malloc, !malloc(all / 2) && errno == ENOMEM);
  PROMISE(calloc, !calloc(all / 2 + 2, 2));
}

int main(void) {
  void *volatile first = RETURNS(malloc, 1);
  uintptr_t start = (uintptr_t)first;
  RETURNS(free, first);
  for (int round = 0; round < ROUNDS; round++) {
    int i = (int)(next_random() % BLOCKS);
    PROMISE(malloc, holds(blocks[i].bytes, blocks[i].size, i + 1));
    size_t size = 1 + next_random() % (4U << next_random() % 11);
    volatile unsigned char *bytes = blocks[i].bytes = replace(i, size);
    PROMISE(malloc, bytes && (uintptr_t)bytes % 8 == 0);
    for (blocks[i].size = size; size--;)
      bytes[size] = i + 1;
  }
  check_merging(start);
  check_refusals();
}
