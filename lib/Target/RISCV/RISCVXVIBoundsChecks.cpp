//===-- RISCVXVIBoundsChecks.cpp - Select bchkltu -------------------------===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// bchkltu is bgeu under another name: it jumps when a bounds check fails. It
// has no inverse, and block placement inverts branches freely, so a pattern
// would lose some checks and miss others. This pass runs when the layout is
// final, and renames each bgeu of the source that jumps forward. One that jumps
// back closes a loop, and a core may well predict that bchkltu is not taken.
//
//===----------------------------------------------------------------------===//

#include "RISCVSubtarget.h"
#include "RISCVXVI.h"
#include "RISCVXVIInstrs.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;
using namespace llvm::RISCVXVI;

namespace {

class RISCVXVIBoundsChecks : public MachineFunctionPass {
public:
  static char ID;

  RISCVXVIBoundsChecks() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  StringRef getPassName() const override { return "RISC-VI bounds checks"; }
};

} // namespace

char RISCVXVIBoundsChecks::ID = 0;

/// Whether the block ends in the branch that a select was lowered to. Those
/// come and go as other uses are switched, and must not disturb the numbers.
static bool endsInSelect(const MachineBasicBlock &MBB) {
  return all_of(MBB.successors(), [&](const MachineBasicBlock *Succ) {
    return Succ->getBasicBlock() == MBB.getBasicBlock();
  });
}

bool RISCVXVIBoundsChecks::runOnMachineFunction(MachineFunction &MF) {
  const auto &STI = MF.getSubtarget<RISCVSubtarget>();
  const InstrInfo &Check = getInstr(RISCV::XVI_BCHKLTU);
  if (!Check.isEnabled(STI))
    return false;

  const RISCVInstrInfo &TII = *STI.getInstrInfo();
  UseCounter Uses(&MF.getFunction());
  SmallPtrSet<const MachineBasicBlock *, 32> Behind;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    Behind.insert(&MBB);
    auto Branch = MBB.getFirstTerminator();
    if (Branch == MBB.end() || Branch->getOpcode() != RISCV::BGEU ||
        endsInSelect(MBB))
      continue;
    if (Behind.contains(TII.getBranchDestBlock(*Branch))) {
      reportMissed(MF.getFunction(), Branch->getDebugLoc(), Check,
                   "the branch jumps back, as a loop does");
      continue;
    }
    InstrUse Use = Uses.next(Check);
    Use.report(Branch->getDebugLoc());
    if (Use.isOn()) {
      Branch->setDesc(TII.get(Check.Opcode));
      Changed = true;
    }
  }
  return Changed;
}

FunctionPass *llvm::createRISCVXVIBoundsChecksPass() {
  return new RISCVXVIBoundsChecks();
}
