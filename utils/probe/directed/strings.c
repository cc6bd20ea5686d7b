// Copies and comparisons, of every short length and every alignment.

#include "promise.h"

#include <string.h>

enum { LONGEST = 72, SIZE = LONGEST + 16, UNTOUCHED = '#' };

static _Alignas(4) char source[SIZE], target[SIZE];

static void fill(size_t end) {
  for (size_t i = 0; i < SIZE; i++) {
    ((volatile char *)source)[i] = i == end ? 0 : (char)(1 + i * 37 % 255);
    ((volatile char *)target)[i] = UNTOUCHED;
  }
}

static int is_copy(size_t to, size_t from, size_t size) {
  for (size_t i = 0; i < SIZE; i++)
    if (target[i] != (i - to < size ? source[from + i - to] : UNTOUCHED))
      return 0;
  return 1;
}

// NOLINTBEGIN(clang-analyzer-security.*, bugprone-not-null-terminated-result)
static void check(size_t to, size_t from, size_t size) {
  char *copy = target + to, *text = source + from;
  fill(from + size);
  PROMISE(memcpy, memcpy(copy, text, size) == copy && is_copy(to, from, size));
  fill(from + size);
  PROMISE(stpcpy, stpcpy(copy, text) == copy + size);
  PROMISE(stpcpy, is_copy(to, from, size + 1));
  fill(from + size);
  PROMISE(strcpy, strcpy(copy, text) == copy && is_copy(to, from, size + 1));
  PROMISE(strcmp, strcmp(copy, text) == 0);
  if (!size)
    return;
  copy[size - 1] = '\xf0';
  text[size - 1] = 'a';
  PROMISE(strcmp, strcmp(copy, text) > 0 && strcmp(text, copy) < 0);
}
// NOLINTEND(clang-analyzer-security.*, bugprone-not-null-terminated-result)

int main(void) {
  for (size_t size = 0; size <= LONGEST; size++)
    for (size_t offsets = 0; offsets < 16; offsets++)
      check(offsets / 4, offsets % 4, size);
}
