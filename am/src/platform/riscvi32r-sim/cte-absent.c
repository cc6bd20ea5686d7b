// AM's CTE for a core without CSRs, which has no traps to offer.

#include "platform.h"

#include <am.h>

static _Noreturn void refuse(void) {
  __riscvi_fail("CTE: a program linked with --no-csr cannot switch contexts");
}

bool cte_init(Context *(*handler)(Event, Context *)) { return false; }
bool ienabled(void) { return false; }
void iset(bool enable) {}
void yield(void) { refuse(); }
Context *kcontext(Area kstack, void (*entry)(void *), void *arg) { refuse(); }
