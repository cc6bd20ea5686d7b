// Without lockstep: takes the core's word for what an instruction did.

#ifndef RISCVI_SIM_RTL_UNCHECKED_H
#define RISCVI_SIM_RTL_UNCHECKED_H

#include "sim/core/decoder.h"
#include "sim/front/session.h"
#include "sim/lockstep/foresight.h"
#include "sim/lockstep/retirement.h"

typedef struct {
  Decoder decoder;
  Setting setting;
  const Platform *platform;
} Unchecked;

void unchecked_init(Unchecked *unchecked, const Session *session);

// Fills all of the commit but its order. `regs` are those before it.
void unchecked_commit(Unchecked *unchecked, const Retirement *core,
                      const RiscviRegs *regs, RiscviCommit *commit);

#endif
