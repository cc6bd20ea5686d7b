// Has the device of copier.c copy a string, and sleeps until its interrupt.

#include "copier.h"

#include <stdint.h>
#include <stdio.h>

enum { MIE_EXTERNAL = 1 << 11 };

int main(void) {
  static const char message[] = "copied by DMA";
  static char copy[sizeof message];
  volatile uint32_t *copier = (volatile uint32_t *)COPIER_BASE;

  copier[COPIER_SOURCE] = (uintptr_t)message;
  copier[COPIER_DESTINATION] = (uintptr_t)copy;
  copier[COPIER_LENGTH] = sizeof message;

  // With mstatus.MIE clear, the interrupt ends the wfi and takes no trap.
  __asm__ volatile("csrs mie, %0" : : "r"(MIE_EXTERNAL));
  while (!copier[COPIER_DONE])
    __asm__ volatile("wfi");
  __asm__ volatile("" : : : "memory"); // the device has written `copy`
  copier[COPIER_DONE] = 0;

  puts(copy);
  return 0;
}
