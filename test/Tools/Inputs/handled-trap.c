// Handles the trap of guarded.put. It returns 0.

#include <xvi.h>

static volatile uint32_t cause;
static uint32_t word;

__attribute__((interrupt("machine"), aligned(4))) static void skip(void) {
  uint32_t pc;
  __asm__ volatile("csrr %0, mcause" : "=r"(cause));
  __asm__ volatile("csrr %0, mepc; addi %0, %0, 4; csrw mepc, %0" : "=r"(pc));
}

int main(void) {
  __asm__ volatile("csrw mtvec, %0" : : "r"(skip));
  xvi_guarded_put(&word, 1);
  return cause != 24;
}
