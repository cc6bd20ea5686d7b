// Handles the trap of a misaligned dsp.lhp. It returns 0.

#include <xvi.h>

static volatile int traps;
static char bytes[8] __attribute__((aligned(4)));
static char *volatile odd = bytes + 1;

__attribute__((interrupt("machine"), aligned(4))) static void skip(void) {
  traps++;
  uint32_t pc;
  __asm__ volatile("csrr %0, mepc; addi %0, %0, 4; csrw mepc, %0" : "=r"(pc));
}

int main(void) {
  __asm__ volatile("csrw mtvec, %0" : : "r"(skip));
  char *next = 0;
  (void)xvi_dsp_lhp(2, odd, &next);
  __asm__ volatile("" : : : "memory");
  return traps != 1;
}
