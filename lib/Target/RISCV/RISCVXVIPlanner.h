//===-- RISCVXVIPlanner.h - The RISC-VI cost model --------------*- C++ -*-===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Whether an indexed access or a csel pays depends on a node's neighbours, and
// those change as the matcher goes. So each block is planned as a whole before
// selection starts, and the patterns only look the answer up. That also keeps
// the plan the same whichever uses are switched off.
//
// Costs are in instructions retired, or in instructions emitted where the
// function is optimised for size.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_RISCV_RISCVXVIPLANNER_H
#define LLVM_LIB_TARGET_RISCV_RISCVXVIPLANNER_H

#include "RISCVXVIInstrs.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/IR/Dominators.h"

namespace llvm {

class FunctionLoweringInfo;
class RISCVSubtarget;

namespace RISCVXVI {

/// A cost, in eighths of an instruction.
using Cost = unsigned;
constexpr Cost OneInstr = 8;

/// The longest shift of an access's index.
constexpr unsigned MaxScale = 3;

/// As how many indexed accesses \p I could be done: none, one, or the two words
/// of a 64-bit value.
unsigned countIndexedParts(const RISCVSubtarget &STI, const Instruction &I);

/// Roughly how many more values could stay in registers throughout \p L.
int countSpareRegisters(const Loop &L);

/// Plans the blocks of one function.
class Planner {
public:
  using NodeSet = SmallPtrSetImpl<const SDNode *>;

  Planner(MachineFunction &MF, SelectionDAG &DAG,
          FunctionLoweringInfo &FuncInfo);

  /// Says why array accesses that have no indexed form are left alone.
  void reportUnindexable() const;

  /// Rewrites the function's loops to index by fewer induction variables.
  void shareInductions();

  /// Moves the last index of an array's address to the accesses that use it.
  void sinkLastIndices();

  /// Adds the loads and stores that should be indexed to \p Chosen, and gives
  /// each an address of the form base + index or base + (index << scale).
  void planAccesses(NodeSet &Chosen);

  /// Adds the RISCVISD::SELECT_CC nodes that should be csel to \p Chosen.
  void planSelects(NodeSet &Chosen);

  /// Shapes the block's branch, if it checks bounds, so that it can be bchkltu.
  void planBoundsCheck();

  SelectionDAG &getDAG() const { return DAG; }
  const RISCVSubtarget &getSubtarget() const { return STI; }
  const DominatorTree &getDominators();
  bool isForSize() const { return MF.getFunction().hasOptSize(); }
  bool hasSpareRegisters(const Loop &L, int Count) {
    return getSpareRegisters(L) >= Count;
  }
  void takeRegisters(const Loop &L, int Count) {
    getSpareRegisters(L) -= Count;
  }

  /// Whether the block is in a loop that does not change \p V.
  bool isLoopInvariant(SDValue V, unsigned Depth = 0);

  /// What it costs to compute a value of one instruction from \p V, which is
  /// little if it can be done once before a loop.
  Cost getCostToDeriveFrom(SDValue V);

  /// Whether \p V comes from another block, and its register is needed for
  /// more than this one run of this block.
  bool isUsedElsewhere(SDValue V);

  void reportMissed(const SDNode *N, const InstrInfo &Instr,
                    StringRef Reason) const;

private:
  const LoopInfo &getLoops();
  const Loop *getLoop();
  int &getSpareRegisters(const Loop &L);
  const Value *getIRValue(SDValue V);

  MachineFunction &MF;
  const RISCVSubtarget &STI;
  SelectionDAG &DAG;
  FunctionLoweringInfo &FuncInfo;
  std::optional<DominatorTree> Dominators;
  std::optional<LoopInfo> Loops;
  SmallDenseMap<const Loop *, int> SpareRegisters;
};

} // namespace RISCVXVI
} // namespace llvm

#endif
