// Limits a byte, and says where it lies itself. It returns 0.

#include <stdio.h>

volatile unsigned word = 0x123456f8;

__attribute__((noinline)) unsigned limited(unsigned x) {
  return (x & 255) < 200 ? x & 255 : 200;
}

int main(void) {
  printf("main is at %p\n", (void *)main);
  return limited(word) != 200;
}
