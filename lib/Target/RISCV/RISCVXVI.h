//===-- RISCVXVI.h - Hooks of the RISC-VI extensions ------------*- C++ -*-===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What upstream's files call, apart from the instruction selector's hooks in
// RISCVXVISelector.h. Without a RISC-VI extension none of it has any effect.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_RISCV_RISCVXVI_H
#define LLVM_LIB_TARGET_RISCV_RISCVXVI_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {

class DataLayout;
class Instruction;
class Loop;
class MachineFunction;
class RISCVSubtarget;
class ScalarEvolution;
class SDValue;
class SelectionDAG;
class Type;

namespace RISCVXVI {

/// The ISD operations on i32 for which an enabled instruction exists.
SmallVector<unsigned, 4> getOperations(const RISCVSubtarget &STI);

/// Whether one instruction accesses a \p Ty at base + index * \p Scale. \p I is
/// the access, if the caller knows it.
bool hasIndexedAccess(const RISCVSubtarget &STI, const DataLayout &DL, Type *Ty,
                      int64_t Scale, const Instruction *I);

/// Whether loop strength reduction should consider indexed accesses in \p L.
bool shouldIndexLoop(const RISCVSubtarget &STI, const Loop &L,
                     ScalarEvolution &SE);

/// Lowers a 64-bit shift to suit csel, or returns nothing if that is no gain.
SDValue lowerShiftParts(SDValue Op, SelectionDAG &DAG);

/// Selects bchkltu, once the layout of the blocks is final.
bool selectBoundsChecks(MachineFunction &MF);

} // namespace RISCVXVI
} // namespace llvm

#endif
