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

class RISCVSubtarget;

class RISCVXVISelector {
public:
  void enterFunction(const MachineFunction &MF);

  /// Settles the uses of operations that only RISC-VI makes legal. The base ISA
  /// has no pattern for those, so each that is switched off is expanded here.
  void enterDAG(SelectionDAG &DAG);

  /// Names the node that the matcher is about to select.
  void enterNode(SDNode *N) {
    Root = N;
    Answers.clear();
  }

  /// Whether the current node, which matches a pattern of \p Opcode, is to
  /// become that instruction. Counts and reports the use.
  bool take(unsigned Opcode);

  /// Whether the indexed access \p Opcode is the cheapest way to do \p Access.
  bool foldsAddress(const MemSDNode *Access, unsigned Opcode) const;

  /// Splits an address that foldsAddress has accepted. It cannot fail, since
  /// the matcher calls it after take().
  bool selectAddress(SDValue Addr, SDValue &Base, SDValue &Index,
                     SDValue &Scale) const;

  /// Whether csel beats the branch that a RISCVISD::SELECT_CC would become.
  bool prefersCsel(const SDNode *Select) const;

private:
  void expandForBaseISA(ArrayRef<SDNode *> Nodes);
  bool isEnabled(const RISCVXVI::InstrInfo &Instr) const;
  void reportMissed(const SDNode *N, unsigned Opcode, StringRef Reason) const;

  const RISCVSubtarget *STI = nullptr;
  bool Active = false;
  RISCVXVI::UseCounter Uses;

  SelectionDAG *DAG = nullptr;
  /// The uses that enterDAG has numbered and left on.
  SmallDenseMap<const SDNode *, RISCVXVI::InstrUse> Settled;
  /// What the others were expanded into. A use in there would take a number.
  SmallPtrSet<const SDNode *, 8> BaseOnly;

  SDNode *Root = nullptr;
  /// What take() has said of Root, by opcode. The matcher may ask again.
  SmallDenseMap<unsigned, bool> Answers;
};

} // namespace llvm

#endif
