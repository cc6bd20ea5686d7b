//===-- RISCVXVISelector.h - Selecting RISC-VI instructions -----*- C++ -*-===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The part of RISCVDAGToDAGISel that the RISC-VI patterns call.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_RISCV_RISCVXVISELECTOR_H
#define LLVM_LIB_TARGET_RISCV_RISCVXVISELECTOR_H

#include "RISCVXVIInstrs.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"

namespace llvm {

class FunctionLoweringInfo;
class RISCVSubtarget;

namespace RISCVXVI {
class Planner;
} // namespace RISCVXVI

class RISCVXVISelector {
public:
  RISCVXVISelector();
  ~RISCVXVISelector();

  void enterFunction(MachineFunction &MF, SelectionDAG &DAG,
                     FunctionLoweringInfo &FuncInfo);

  /// Runs the cost model on the legalized DAG of a block.
  void enterBlock();

  /// Names the node that is about to be selected. Returns false if the node is
  /// gone instead: its use is switched off, and it had to be expanded.
  bool enterNode(SDNode *N);

  /// Whether the current node, which matches a pattern of \p Opcode, is to
  /// become that instruction. Counts and reports the use.
  bool take(unsigned Opcode);

  /// Whether the cost model has chosen this load, store or select.
  bool isWorthwhile(const SDNode *N) const { return Chosen.contains(N); }

  /// Splits the address of a worthwhile access. It cannot fail, since
  /// the matcher calls it after take().
  bool selectAddress(SDValue Addr, SDValue &Base, SDValue &Index,
                     SDValue &Scale) const;

private:
  void expandRoot();
  void selectInPlaceOfRoot(SDNode *N);

  const RISCVSubtarget *STI = nullptr;
  SelectionDAG *DAG = nullptr;
  /// Null if no instruction is enabled in this function.
  std::unique_ptr<RISCVXVI::Planner> Plan;
  /// The function's uses so far, by opcode. Those that are off count too.
  SmallDenseMap<unsigned, unsigned, 8> UseCounts;

  SmallPtrSet<const SDNode *, 16> Chosen;
  /// What expandRoot has made. A use in there would take a number.
  SmallPtrSet<const SDNode *, 8> BaseOnly;

  SDNode *Root = nullptr;
  /// What take() has said of Root, by opcode. The matcher may ask again.
  SmallDenseMap<unsigned, bool> Answers;
};

} // namespace llvm

#endif
