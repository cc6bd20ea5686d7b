// Sorts the letters of its input, so that it reads and writes the UART, and
// uses each width of load and store.

#include <stdio.h>
#include <stdlib.h>

static int by_value(const void *a, const void *b) {
  return *(const short *)a - *(const short *)b;
}

int main(void) {
  short letters[64];
  size_t count = 0;
  for (int letter; count < 64 && (letter = getchar()) >= ' ';)
    letters[count++] = (short)letter;
  qsort(letters, count, sizeof letters[0], by_value);
  for (size_t i = 0; i < count; i++)
    putchar(letters[i]);
  printf(" (%zu)\n", count);
  return 0;
}
