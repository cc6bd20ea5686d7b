// Uses the heap, and a function that no directed test has. It returns 0.

#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) int sum_digits(const char *digits) {
  int sum = 0;
  while (*digits)
    sum += *digits++ - '0';
  return sum;
}

int main(void) {
#ifdef HEAP
  char *volatile text = strdup("1234");
  int sum = sum_digits(text);
  free(text);
#else
  int point = 0, sign = 0;
  int sum = sum_digits(ecvt(12.25, 4, &point, &sign));
#endif
  return sum != 10;
}
