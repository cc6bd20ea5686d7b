// A speed workload for simulators: everyday integer code with many branches.
//
// Each round makes a text, splits it into words, counts them in a search tree,
// sorts the counts, compresses the text and expands it again, and finds the
// shortest ways through a maze. The program checks itself and prints a digest,
// which is the same on any machine. It reads no device, so QEMU runs it too.

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifndef ROUNDS
#define ROUNDS 8000
#endif

enum { TEXT_SIZE = 4096, MAX_WORDS = TEXT_SIZE / 2, SIDE = 48 };

static uint32_t seed = 1, digest;

static uint32_t random_below(uint32_t limit) {
  seed = seed * 1664525 + 1013904223;
  return (seed >> 16) * limit >> 16;
}

static void add_to_digest(uint32_t value) {
  digest ^= value;
  for (int bit = 0; bit < 8; bit++)
    digest = digest & 1 ? digest >> 1 ^ 0xedb88320 : digest >> 1;
}

static char text[TEXT_SIZE + 1];

static void make_text(void) {
  static const char *const pieces[] = {
      "load", "store", "branch", "in", "re", "ed", "ing", "s",
      " ",    " ",     " ",      " ",  ", ", "\n", "32",  "7"};
  const char *piece = "";
  for (int i = 0; i < TEXT_SIZE; i++) {
    if (!*piece)
      piece = pieces[random_below(16)];
    text[i] = *piece++;
  }
}

// Counting words

typedef struct Word {
  const char *start;
  int length, count;
  struct Word *child[2];
} Word;

static Word words[MAX_WORDS];
static int word_count;

static int compare(const Word *word, const char *start, int length) {
  for (int i = 0; i < length && i < word->length; i++)
    if (start[i] != word->start[i])
      return start[i] - word->start[i];
  return length - word->length;
}

static void count_word(Word **place, const char *start, int length) {
  int order = 0;
  while (*place && (order = compare(*place, start, length)) != 0)
    place = &(*place)->child[order > 0];
  if (!*place) {
    *place = &words[word_count++];
    **place = (Word){.start = start, .length = length};
  }
  (*place)->count++;
}

static Word *count_words(void) {
  Word *root = NULL;
  word_count = 0;
  for (const char *c = text; *c;) {
    const char *start = c;
    uint32_t number = 0;
    while (*c >= 'a' && *c <= 'z')
      c++;
    if (c > start)
      count_word(&root, start, (int)(c - start));
    while (*c >= '0' && *c <= '9')
      number = number * 10 + (uint32_t)(*c++ - '0');
    if (number)
      add_to_digest(number);
    c += c == start;
  }
  return root;
}

// Sorting

static int *list_counts(const Word *word, int *list) {
  if (!word)
    return list;
  list = list_counts(word->child[0], list);
  *list++ = word->count * 64 + word->length;
  return list_counts(word->child[1], list);
}

static void sort(int *values, int count) {
  if (count < 2)
    return;
  int pivot = values[count / 2], low = 0, high = count - 1;
  while (low <= high) {
    while (values[low] < pivot)
      low++;
    while (values[high] > pivot)
      high--;
    if (low <= high) {
      int swapped = values[low];
      values[low++] = values[high];
      values[high--] = swapped;
    }
  }
  sort(values, high + 1);
  sort(values + low, count - low);
}

static bool sorts_counts(const Word *root) {
  static int counts[MAX_WORDS];
  int size = (int)(list_counts(root, counts) - counts);
  sort(counts, size);
  for (int i = 1; i < size; i++) {
    if (counts[i - 1] > counts[i])
      return false;
    add_to_digest((uint32_t)counts[i]);
  }
  return size == word_count;
}

// Compression. A token is a character, or a length and a distance back.

static int compress(uint32_t *tokens) {
  static int last_seen[256];
  int count = 0;
  for (int i = 0; i < 256; i++)
    last_seen[i] = 0;
  for (int at = 0; at < TEXT_SIZE;) {
    int *seen = &last_seen[(text[at] * 31 + text[at + 1]) & 255], length = 0;
    while (*seen < at && text[*seen + length] == text[at + length])
      length++;
    tokens[count++] = length > 2 ? length << 16 | (at - *seen) : text[at];
    *seen = at;
    at += length > 2 ? length : 1;
  }
  return count;
}

static bool survives_compression(void) {
  static uint32_t tokens[TEXT_SIZE];
  static char copy[TEXT_SIZE];
  int count = compress(tokens), at = 0;
  for (int i = 0; i < count; i++) {
    if (tokens[i] >> 16 == 0)
      copy[at++] = (char)tokens[i];
    for (uint32_t left = tokens[i] >> 16; left > 0; left--, at++)
      copy[at] = copy[at - (tokens[i] & 0xffff)];
  }
  add_to_digest((uint32_t)count);
  for (int i = 0; i < TEXT_SIZE; i++)
    if (copy[i] != text[i])
      return false;
  return at == TEXT_SIZE;
}

// Breadth-first search

static void explore_maze(void) {
  enum { OPEN = -1, WALL = -2 };
  static const int moves[] = {1, -1, SIDE, -SIDE};
  static int16_t distance[SIDE * SIDE], queue[SIDE * SIDE];
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++) {
      bool edge = row % (SIDE - 1) == 0 || column % (SIDE - 1) == 0;
      distance[row * SIDE + column] = edge || !random_below(4) ? WALL : OPEN;
    }
  int head = 0, tail = 0;
  queue[tail++] = SIDE * SIDE / 2 + SIDE / 2;
  distance[queue[0]] = 0;
  while (head < tail) {
    int cell = queue[head++];
    for (int i = 0; i < 4; i++)
      if (distance[cell + moves[i]] == OPEN) {
        distance[cell + moves[i]] = (int16_t)(distance[cell] + 1);
        queue[tail++] = (int16_t)(cell + moves[i]);
      }
  }
  add_to_digest((uint32_t)(tail + distance[queue[tail - 1]]));
}

int main(void) {
  for (int round = 0; round < ROUNDS; round++) {
    make_text();
    if (!sorts_counts(count_words()) || !survives_compression())
      return 1;
    explore_maze();
  }
  printf("digest %08lx\n", (unsigned long)digest);
  return 0;
}
