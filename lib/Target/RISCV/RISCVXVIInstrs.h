//===-- RISCVXVIInstrs.h - The RISC-VI instruction table --------*- C++ -*-===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Says which RISC-VI instructions exist and which may be selected, and numbers,
// switches and reports their single uses.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_RISCV_RISCVXVIINSTRS_H
#define LLVM_LIB_TARGET_RISCV_RISCVXVIINSTRS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm {

class DebugLoc;
class Function;
class MCSubtargetInfo;

namespace RISCVXVI {

enum class InstrKind : uint8_t { ALU, Load, Store, Branch };

/// One XVIInstr record of RISCVInstrFormatsXVI.td.
struct InstrInfo {
  const char *Mnemonic;
  unsigned Opcode;
  unsigned Feature;
  /// A standard extension whose equivalent instruction is preferred.
  std::optional<unsigned> YieldsTo;
  /// The ISD operation that the instruction is.
  std::optional<unsigned> Operation;
  InstrKind Kind;
  uint8_t AccessBits;

  /// Whether the subtarget has it, and -riscv-xvi-insns lets it be selected.
  bool isEnabled(const MCSubtargetInfo &STI) const;
};

ArrayRef<InstrInfo> getInstrs();

/// \p Opcode must be that of an XVIInstr.
const InstrInfo &getInstr(unsigned Opcode);

/// Whether any instruction is enabled.
bool isActive(const MCSubtargetInfo &STI);

/// One place where an instruction would be selected.
struct InstrUse {
  const Function *F;
  const InstrInfo *Instr;
  unsigned Number;

  /// Whether -riscv-xvi-uses and -riscv-xvi-skip-uses allow it.
  bool isOn() const;

  /// Emits the remark that it was selected, or that it is switched off.
  void report(const DebugLoc &DL) const;
};

bool wantsRemarks(const Function &F);

/// Emits the remark that \p Instr was not worth selecting.
void reportMissed(const Function &F, const DebugLoc &DL, const InstrInfo &Instr,
                  StringRef Reason);

} // namespace RISCVXVI
} // namespace llvm

#endif
