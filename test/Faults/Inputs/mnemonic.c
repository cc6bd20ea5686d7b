// Prints a field. With a mnemonic in it, it has no baseline.

#include <stdio.h>

volatile unsigned word = 0x12345678;

int main(void) {
  __asm__ volatile("min zero, zero, zero");
  printf("%x\n", word >> 4 & 0x555);
}
