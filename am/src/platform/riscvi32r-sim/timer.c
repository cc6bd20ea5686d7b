// The CLINT's clock. It is read through memory, not the `time` CSR, so that it
// also serves a core that has no CSRs.

#include "platform.h"

uint64_t __riscvi_ticks(void) {
  volatile const uint32_t *mtime = (volatile const uint32_t *)CLINT_MTIME;
  for (;;) {
    uint32_t high = mtime[1];
    uint32_t low = mtime[0];
    if (mtime[1] == high) // Or else `low` wrapped between the reads.
      return (uint64_t)high << 32 | low;
  }
}
