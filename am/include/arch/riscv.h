// The processor state that a trap saves, as AbstractMachine programs see it.

#ifndef RISCVI_AM_ARCH_RISCV_H
#define RISCVI_AM_ARCH_RISCV_H

#include <stdint.h>

#define NR_REGS 32

struct Context {
  uintptr_t gpr[NR_REGS]; ///< x0 to x31
  uintptr_t mcause;
  uintptr_t mstatus;
  uintptr_t mepc;
  void *pdir; ///< Unused: there is no virtual memory.
};

// A system call's number (a7), its arguments (a0 to a2) and its result (a0).
#define GPR1 gpr[17]
#define GPR2 gpr[10]
#define GPR3 gpr[11]
#define GPR4 gpr[12]
#define GPRx gpr[10]

#endif
