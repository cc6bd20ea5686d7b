// Checks each wrapper against plain C, written from the specification, on edge
// and seeded random operands. It is C and C++, for the host too.

#include <stdio.h>
#include <xvi.h>

#define EXPECT(condition)                                                      \
  if (!(condition)) {                                                          \
    printf("%s fails for %lx %lx %lx\n", #condition, (unsigned long)a,         \
           (unsigned long)b, (unsigned long)c);                                \
    return 0;                                                                  \
  }

enum { EDGES = 8, RANDOM_CASES = 500, WORDS = 32 };

static const volatile uint32_t edges[EDGES] = {
    0, 1, 2, 0x7fffffff, 0x80000000, 0x80000001, 0xfffffffe, 0xffffffff};

static uint32_t next_random(void) {
  static uint32_t state = 1;
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

static int passes_check(uint32_t index, uint32_t length) {
  XVI_BCHKLTU(index, length, out_of_bounds);
  return 1;
out_of_bounds:
  return 0;
}

static int registers_agree(uint32_t a, uint32_t b, uint32_t c) {
  int less = (a ^ 0x80000000) < (b ^ 0x80000000);
  EXPECT((uint32_t)xvi_min(a, b) == (less ? a : b));
  EXPECT((uint32_t)xvi_max(a, b) == (less ? b : a));
  EXPECT(xvi_minu(a, b) == (a < b ? a : b));
  EXPECT(xvi_maxu(a, b) == (a < b ? b : a));
  EXPECT((uint32_t)xvi_csel(a, b, c) == (c ? a : b));
  EXPECT(passes_check(a, b) == (a < b));
  // Constants, and one register in several places.
  EXPECT(xvi_minu(a, 0) == 0 && xvi_maxu(0, a) == a && xvi_maxu(a, a) == a);
  EXPECT(xvi_csel(5, 6, 0) == 6 && xvi_max(-1, 0) == 0);
  return 1;
}

// The plain accesses around each wrapper must be neither dropped nor reordered.
#define EXPECT_SCALE(scale)                                                    \
  middle[word] = a;                                                            \
  EXPECT((uint32_t)xvi_lwxs(middle, word * 4 / (1 << (scale)), scale) == a);   \
  xvi_swxs(b, middle, word * 4 / (1 << (scale)), scale);                       \
  EXPECT(middle[word] == b)

static int memory_agrees(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t words[WORDS], *middle = words + WORDS / 2;
  int word = (int)(c % WORDS & ~1u) - WORDS / 2;
  EXPECT_SCALE(0);
  EXPECT_SCALE(1);
  EXPECT_SCALE(2);
  EXPECT_SCALE(3);
  // The index wraps, and each argument is evaluated once.
  uint32_t index = 0x40000000 + word;
  EXPECT((uint32_t)xvi_lwxs(middle, index++, 2) == b);
  EXPECT(index == 0x40000001u + word);
  return 1;
}

static int agree(uint32_t a, uint32_t b, uint32_t c) {
  return registers_agree(a, b, c) && memory_agrees(a, b, c);
}

int main(void) {
  for (int i = 0; i < EDGES * EDGES * EDGES; i++)
    if (!agree(edges[i % EDGES], edges[i / EDGES % EDGES],
               edges[i / EDGES / EDGES]))
      return 1;
  for (int i = 0; i < RANDOM_CASES; i++)
    if (!agree(next_random(), next_random(), next_random()))
      return 1;
  return 0;
}
