// AM's MPE on one processor.

#include "platform.h"

#include <am.h>

bool mpe_init(void (*entry)(void)) {
  entry();
  __riscvi_fail("MPE: the entry function of mpe_init returned");
}

int cpu_count(void) { return 1; }
int cpu_current(void) { return 0; }

int atomic_xchg(int *address, int value) {
  // Without the A extension this is a call into atomic.c, as intended.
#pragma clang diagnostic ignored "-Watomic-alignment"
  return __atomic_exchange_n(address, value, __ATOMIC_SEQ_CST);
}
