//===-- RISCVXVIAddressing.cpp - Costs of indexed addresses ---------------===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides when a load or store should compute base + (index << scale) itself.
//
//===----------------------------------------------------------------------===//

#include "RISCVSubtarget.h"
#include "RISCVXVI.h"
#include "RISCVXVISelector.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;
using namespace llvm::RISCVXVI;

static constexpr unsigned MaxScale = 3;

bool RISCVXVI::hasIndexedAccess(const RISCVSubtarget &STI, const DataLayout &DL,
                                Type *Ty, int64_t Scale, const Instruction *I) {
  if (!isPowerOf2_64(Scale) || Log2_64(Scale) > MaxScale || !Ty->isIntOrPtrTy())
    return false;
  return any_of(getInstrs(), [&](const InstrInfo &Instr) {
    return Instr.AccessBits == DL.getTypeStoreSizeInBits(Ty) &&
           Instr.isEnabled(STI) &&
           (!I || isa<StoreInst>(I) == (Instr.Kind == InstrKind::Store));
  });
}

static unsigned getScale(SDValue V) {
  if (V.getOpcode() != ISD::SHL || !isa<ConstantSDNode>(V.getOperand(1)))
    return 0;
  uint64_t Amount = V.getConstantOperandVal(1);
  return Amount <= MaxScale ? Amount : 0;
}

bool RISCVXVISelector::foldsAddress(const MemSDNode *Access,
                                    unsigned Opcode) const {
  if (!isEnabled(getInstr(Opcode)))
    return false;
  SDValue Addr = Access->getBasePtr();
  return Addr.getOpcode() == ISD::ADD &&
         !isa<ConstantSDNode>(Addr.getOperand(1));
}

bool RISCVXVISelector::selectAddress(SDValue Addr, SDValue &Base,
                                     SDValue &Index, SDValue &Scale) const {
  Base = Addr.getOperand(0);
  Index = Addr.getOperand(1);
  if (getScale(Base) && !getScale(Index))
    std::swap(Base, Index);
  unsigned Amount = getScale(Index);
  if (Amount)
    Index = Index.getOperand(0);
  Scale = DAG->getTargetConstant(Amount, SDLoc(Addr), MVT::i32);
  return true;
}
