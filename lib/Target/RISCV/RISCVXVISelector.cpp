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
#include "RISCVXVIPlanner.h"
#include "llvm/CodeGen/SelectionDAGISel.h"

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

RISCVXVISelector::RISCVXVISelector() = default;
RISCVXVISelector::~RISCVXVISelector() = default;

void RISCVXVISelector::enterFunction(MachineFunction &MF, SelectionDAG &CurDAG,
                                     FunctionLoweringInfo &FuncInfo) {
  STI = &MF.getSubtarget<RISCVSubtarget>();
  DAG = &CurDAG;
  Plan = isActive(*STI) ? std::make_unique<Planner>(MF, CurDAG, FuncInfo)
                        : nullptr;
  UseCounts.clear();
  if (!Plan)
    return;
  Plan->reportUnindexable();
  if (MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
      !MF.getFunction().hasOptNone()) {
    Plan->shareInductions();
    Plan->sinkLastIndices();
  }
}

void RISCVXVISelector::enterBlock() {
  Chosen.clear();
  BaseOnly.clear();
  if (!Plan)
    return;
  Plan->planAccesses(Chosen);
  Plan->planSelects(Chosen);
  Plan->planBoundsCheck();
}

bool RISCVXVISelector::enterNode(SDNode *N) {
  Root = N;
  Answers.clear();
  if (!is_contained(STI->getTargetLowering()->XVIOperations, N->getOpcode()) ||
      N->getValueType(0) != MVT::i32)
    return true;
  // The base ISA has no pattern for this operation to fall back on.
  if (take(find_if(getInstrs(), [&](const InstrInfo &Instr) {
             return Instr.Operation == N->getOpcode() && Instr.isEnabled(*STI);
           })->Opcode))
    return true;
  expandRoot();
  return false;
}

// The legalizer takes its orders from the subtarget alone, so for as long as it
// runs the operations are given back the action that they had without RISC-VI.
void RISCVXVISelector::expandRoot() {
  auto &TLI = const_cast<RISCVTargetLowering &>(*STI->getTargetLowering());
  HandleSDNode Result(SDValue(Root, 0));
  SmallSetVector<SDNode *, 16> Worklist;
  Worklist.insert(Root);
  SelectionDAG::DAGNodeInsertedListener OnInsert(
      *DAG, [&](SDNode *N) { Worklist.insert(N); });
  SelectionDAG::DAGNodeDeletedListener OnDelete(
      *DAG, [&](SDNode *N, SDNode *) { Worklist.remove(N); });

  TLI.setOperationAction(TLI.XVIOperations, MVT::i32, TargetLowering::Expand);
  while (!Worklist.empty()) {
    SDNode *N = Worklist.pop_back_val();
    SmallSetVector<SDNode *, 16> Updated;
    if (!N->use_empty())
      DAG->LegalizeOp(N, Updated);
  }
  TLI.setOperationAction(TLI.XVIOperations, MVT::i32, TargetLowering::Legal);

  selectInPlaceOfRoot(Result.getValue().getNode());
  DAG->RemoveDeadNodes();
}

// Selection walks the list of nodes backward, and has passed the new ones.
// Moving only those leaves the order of all other uses as it was.
void RISCVXVISelector::selectInPlaceOfRoot(SDNode *N) {
  int Place = SelectionDAGISel::getUninvalidatedNodeId(Root);
  int Id = SelectionDAGISel::getUninvalidatedNodeId(N);
  if (N->isMachineOpcode() || (Id >= 0 && Id <= Place))
    return;
  for (SDValue Operand : N->op_values())
    selectInPlaceOfRoot(Operand.getNode());
  DAG->RepositionNode(Root->getIterator(), N);
  N->setNodeId(Place);
  SelectionDAGISel::InvalidateNodeId(N);
  BaseOnly.insert(N);
}

bool RISCVXVISelector::take(unsigned Opcode) {
  const InstrInfo &Instr = getInstr(Opcode);
  if (!Plan || !Instr.isEnabled(*STI) || BaseOnly.contains(Root))
    return false;
  auto [Answer, IsNew] = Answers.try_emplace(Opcode);
  if (IsNew) {
    InstrUse Use{&DAG->getMachineFunction().getFunction(), &Instr,
                 ++UseCounts[Opcode]};
    Use.report(Root->getDebugLoc());
    Answer->second = Use.isOn();
  }
  return Answer->second;
}
