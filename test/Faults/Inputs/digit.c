// Prints a count of bits, by the unit of ../../Units/Inputs/xhand, as a digit.
// With CHECKED it is asserted first, and the rest of the run takes far longer.

#include <assert.h>
#include <stdio.h>
#include <xvi.h>

volatile uint32_t word = 0x80000f01;

int main(void) {
  char digit = "0123456789"[xvi_hand_ones(word)];
#ifdef CHECKED
  assert(digit == '6');
  for (int i = 0; i < 10 * 1000; i++)
    (void)word;
#endif
  putchar(digit);
}
