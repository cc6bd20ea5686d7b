// Stores the first serial number of ../../Units/Inputs/xhand. It returns 0.

#include <xvi.h>

uint32_t word;

int main(void) {
  xvi_hand_stamp((uintptr_t)&word);
  return word != 0;
}
