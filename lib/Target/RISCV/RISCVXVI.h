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
class FunctionPass;
class Instruction;
class RISCVSubtarget;
class Type;

namespace RISCVXVI {

/// The ISD operations on i32 for which an enabled instruction exists.
SmallVector<unsigned, 4> getOperations(const RISCVSubtarget &STI);

/// Whether one instruction accesses a \p Ty at base + index * \p Scale. \p I is
/// the access, if the caller knows it.
bool hasIndexedAccess(const RISCVSubtarget &STI, const DataLayout &DL, Type *Ty,
                      int64_t Scale, const Instruction *I);

} // namespace RISCVXVI

FunctionPass *createRISCVXVIBoundsChecksPass();

} // namespace llvm

#endif
