//===-- RISCVXVILoops.cpp - Costs of indexing in loops --------------------===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Indexed accesses let one counter do the work of several pointers. But where a
// pointer serves many offsets, each offset needs a base in a register, and loop
// strength reduction prunes its search before it notices. So it is offered
// indexed addresses only in the loops that they suit.
//
//===----------------------------------------------------------------------===//

#include "RISCVSubtarget.h"
#include "RISCVXVI.h"
#include "RISCVXVIPlanner.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::RISCVXVI;

/// The registers that a loop can fill, less a few for what the count misses.
static constexpr int UsableRegisters = 26, UsableAcrossCalls = 9;

/// With more offsets than this, one pointer is better than their bases.
static constexpr unsigned MaxOffsets = 3;

/// Whether \p Operand, which a loop does not change, will occupy a register.
static bool needsRegister(const Use &Operand) {
  const auto *Number = dyn_cast<ConstantInt>(Operand);
  const auto *User = cast<Instruction>(Operand.getUser());
  if (isa<CallBase, PHINode, SwitchInst, GetElementPtrInst>(User) &&
      isa<ConstantData, Function>(Operand))
    return false;
  if (!Number)
    return isa<Instruction, Argument, GlobalValue, ConstantExpr>(Operand);
  bool HasImmediate = User->isShift() || User->isBitwiseLogicOp() ||
                      User->getOpcode() == Instruction::Add;
  return !Number->isZero() &&
         !(HasImmediate && Number->getValue().isSignedIntN(12));
}

static int countRegisters(const Value *V) {
  return V->getType()->getScalarSizeInBits() > 32 ? 2 : 1;
}

/// The most registers that the block's own temporaries fill at one time.
static int countTemporaries(const BasicBlock &BB) {
  SmallPtrSet<const Instruction *, 16> Live;
  int Now = 0, Most = 0;
  for (const Instruction &I : reverse(BB)) {
    if (isa<PHINode>(I))
      break;
    if (Live.erase(&I))
      Now -= countRegisters(&I);
    for (const Value *Operand : I.operand_values()) {
      const auto *Def = dyn_cast<Instruction>(Operand);
      if (Def && Def->getParent() == &BB &&
          !isa<PHINode, GetElementPtrInst>(Def) && Live.insert(Def).second)
        Now += countRegisters(Def);
    }
    Most = std::max(Most, Now);
  }
  return Most;
}

int RISCVXVI::countSpareRegisters(const Loop &L) {
  SmallPtrSet<const Value *, 32> Kept;
  int Temporaries = 0;
  bool Calls = false;
  for (const PHINode &Phi : L.getHeader()->phis())
    Kept.insert(&Phi);
  for (const BasicBlock *BB : L.blocks()) {
    Temporaries = std::max(Temporaries, countTemporaries(*BB));
    for (const Instruction &I : *BB) {
      Calls |= isa<CallBase>(I) && !isa<IntrinsicInst>(I);
      if (isa<PHINode>(I))
        continue;
      for (const Use &Operand : I.operands())
        if (L.isLoopInvariant(Operand) && needsRegister(Operand))
          Kept.insert(Operand);
    }
  }
  int Spare = Calls ? UsableAcrossCalls : UsableRegisters - Temporaries;
  for (const Value *V : Kept)
    Spare -= countRegisters(V);
  return Spare;
}

bool RISCVXVI::shouldIndexLoop(const RISCVSubtarget &STI, const Loop &L,
                               ScalarEvolution &SE) {
  if (!isActive(STI))
    return false;
  // The addresses that one pointer would serve, by the first of them.
  SmallVector<SmallSetVector<const SCEV *, 4>, 4> Streams;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      if (!isa<LoadInst, StoreInst>(I))
        continue;
      const auto *Address =
          dyn_cast<SCEVAddRecExpr>(SE.getSCEV(getLoadStorePointerOperand(&I)));
      if (!Address || Address->getLoop() != &L)
        continue;
      // That pointer has to stay, and makes a better index than a counter.
      unsigned Parts = countIndexedParts(STI, I);
      if (!Parts)
        return false;
      if (Parts > 1)
        continue;
      auto *Stream = find_if(Streams, [&](const auto &Other) {
        return isa<SCEVConstant>(SE.getMinusSCEV(Address, Other.front()));
      });
      if (Stream == Streams.end())
        Stream = &Streams.emplace_back();
      Stream->insert(Address);
      if (Stream->size() > MaxOffsets)
        return false;
    }
  return !Streams.empty();
}
