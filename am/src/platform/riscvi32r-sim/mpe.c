// AM's MPE on one processor, where only an interrupt can break atomicity.

#include "platform.h"

#include <am.h>

bool mpe_init(void (*entry)(void)) {
  entry();
  __riscvi_fail("MPE: the entry function of mpe_init returned");
}

int cpu_count(void) { return 1; }
int cpu_current(void) { return 0; }

int atomic_xchg(int *address, int value) {
  bool interruptible = ienabled();
  iset(false);
  int previous = *address;
  *address = value;
  iset(interruptible);
  return previous;
}
