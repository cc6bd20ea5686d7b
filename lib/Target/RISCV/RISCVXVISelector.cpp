//===-- RISCVXVISelector.cpp - Selecting RISC-VI instructions -------------===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every RISC-VI pattern asks take() before it is committed. A use that is
// switched off therefore never sees the pattern's result: it is lowered as if
// the pattern did not exist, which is what lets `riscvi bisect` blame one use
// of a wrong pattern.
//
//===----------------------------------------------------------------------===//

#include "RISCVXVISelector.h"
#include "RISCVSubtarget.h"
#include "RISCVXVI.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;
using namespace llvm::RISCVXVI;

SmallVector<unsigned, 4> RISCVXVI::getOperations(const RISCVSubtarget &STI) {
  SmallVector<unsigned, 4> Operations;
  for (const InstrInfo &Instr : getInstrs())
    if (Instr.Operation && *Instr.Operation < ISD::BUILTIN_OP_END &&
        Instr.isEnabled(STI))
      Operations.push_back(*Instr.Operation);
  return Operations;
}

void RISCVXVISelector::enterFunction(const MachineFunction &MF) {
  STI = &MF.getSubtarget<RISCVSubtarget>();
  Active = isActive(*STI);
  Uses = UseCounter(&MF.getFunction());
}

void RISCVXVISelector::enterDAG(SelectionDAG &NewDAG) {
  DAG = &NewDAG;
  Settled.clear();
  BaseOnly.clear();
  ArrayRef<unsigned> Operations = STI->getTargetLowering()->XVIOperations;
  if (Operations.empty())
    return;

  SmallVector<SDNode *> SwitchedOff;
  for (SDNode &N : DAG->allnodes()) {
    if (!is_contained(Operations, N.getOpcode()) ||
        N.getValueType(0) != MVT::i32)
      continue;
    InstrUse Use = Uses.next(*find_if(getInstrs(), [&](const InstrInfo &I) {
      return I.Operation == N.getOpcode() && isEnabled(I);
    }));
    if (Use.isOn()) {
      Settled[&N] = Use;
    } else {
      Use.report(N.getDebugLoc());
      SwitchedOff.push_back(&N);
    }
  }
  if (!SwitchedOff.empty())
    expandForBaseISA(SwitchedOff);
}

// The legalizer takes its orders from the subtarget alone, so for as long as it
// runs the operations are given back the action that they had without RISC-VI.
void RISCVXVISelector::expandForBaseISA(ArrayRef<SDNode *> Nodes) {
  auto &TLI = const_cast<RISCVTargetLowering &>(*STI->getTargetLowering());
  SmallSetVector<SDNode *, 16> Worklist(Nodes.begin(), Nodes.end());
  SelectionDAG::DAGNodeInsertedListener OnInsert(*DAG, [&](SDNode *N) {
    Worklist.insert(N);
    BaseOnly.insert(N);
  });
  SelectionDAG::DAGNodeDeletedListener OnDelete(*DAG, [&](SDNode *N, SDNode *) {
    Worklist.remove(N);
    BaseOnly.erase(N);
    Settled.erase(N);
  });

  TLI.setOperationAction(TLI.XVIOperations, MVT::i32, TargetLowering::Expand);
  while (!Worklist.empty()) {
    SDNode *N = Worklist.pop_back_val();
    SmallSetVector<SDNode *, 16> Updated;
    if (!N->use_empty())
      DAG->LegalizeOp(N, Updated);
  }
  TLI.setOperationAction(TLI.XVIOperations, MVT::i32, TargetLowering::Legal);
  DAG->RemoveDeadNodes();
}

bool RISCVXVISelector::take(unsigned Opcode) {
  const InstrInfo &Instr = getInstr(Opcode);
  if (!isEnabled(Instr) || BaseOnly.contains(Root))
    return false;
  if (auto Answer = Answers.find(Opcode); Answer != Answers.end())
    return Answer->second;

  InstrUse Use = Settled.lookup(Root);
  if (Use.Instr != &Instr)
    Use = Uses.next(Instr);
  Use.report(Root->getDebugLoc());
  return Answers[Opcode] = Use.isOn();
}

bool RISCVXVISelector::isEnabled(const InstrInfo &Instr) const {
  return Active && Instr.isEnabled(*STI);
}

void RISCVXVISelector::reportMissed(const SDNode *N, unsigned Opcode,
                                    StringRef Reason) const {
  RISCVXVI::reportMissed(DAG->getMachineFunction().getFunction(),
                         N->getDebugLoc(), getInstr(Opcode), Reason);
}
