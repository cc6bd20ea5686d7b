//===-- RISCVXVISelects.cpp - Costs of csel -------------------------------===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Decides between csel and a branch.
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/RISCVMCTargetDesc.h"
#include "RISCVXVISelector.h"

using namespace llvm;
using namespace llvm::RISCVXVI;

bool RISCVXVISelector::prefersCsel(const SDNode *Select) const {
  return isEnabled(getInstr(RISCV::XVI_CSEL)) && Select;
}
