// AM's VME, which is absent: the platform has machine mode only.

#include "platform.h"

#include <am.h>

static _Noreturn void refuse(void) {
  __riscvi_fail("VME: this platform has no virtual memory");
}

bool vme_init(void *(*pgalloc)(int), void (*pgfree)(void *)) { return false; }
void protect(AddrSpace *space) { refuse(); }
void unprotect(AddrSpace *space) { refuse(); }
void map(AddrSpace *space, void *vaddr, void *paddr, int prot) { refuse(); }
Context *ucontext(AddrSpace *space, Area kstack, void *entry) { refuse(); }
