//===-- RISCVXVIInstrs.cpp - The RISC-VI instruction table ----------------===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Holds the table that TableGen makes of the XVIInstr records, the options that
// switch instructions and uses off, and the remarks. Nothing here names an
// instruction, so all of it serves a new one too.
//
//===----------------------------------------------------------------------===//

#include "RISCVXVIInstrs.h"
#include "MCTargetDesc/RISCVMCTargetDesc.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace llvm::RISCVXVI;

namespace llvm::RISCVXVI {
using namespace RISCV;
#define GET_XVIInstrTable_IMPL
#include "RISCVGenSearchableTables.inc"
} // namespace llvm::RISCVXVI

static constexpr char RemarkPass[] = "xvi";

static bool names(StringRef Name, const InstrInfo &Instr) {
  Name.consume_front_insensitive("xvi.");
  return Name.equals_insensitive(Instr.Mnemonic);
}

namespace {

/// FUNCTION[:INSN[:N[-M]]]
struct UseSpec {
  std::string FunctionName;
  std::string Mnemonic;
  unsigned First = 1;
  unsigned Last = UINT_MAX;

  bool covers(const InstrUse &U) const {
    return U.F->getName() == FunctionName &&
           (Mnemonic.empty() || names(Mnemonic, *U.Instr)) &&
           First <= U.Number && U.Number <= Last;
  }
};

struct UseSpecParser : cl::basic_parser<UseSpec> {
  using basic_parser::basic_parser;

  bool parse(cl::Option &O, StringRef, StringRef Text, UseSpec &Spec) {
    auto [FunctionName, Rest] = Text.split(':');
    auto [Mnemonic, Range] = Rest.split(':');
    Spec.FunctionName = FunctionName;
    Spec.Mnemonic = Mnemonic;
    if (Text.count(':') < 2)
      return false;
    auto [First, Last] = Range.split('-');
    if (First.getAsInteger(10, Spec.First) ||
        (Range.contains('-') ? Last : First).getAsInteger(10, Spec.Last) ||
        Spec.First > Spec.Last)
      return O.error("'" + Text + "' is not FUNCTION[:INSN[:N[-M]]]");
    return false;
  }
};

} // namespace

// Not an error: a new instruction may have reached the simulator before LLVM.
static void warnIfUnknown(const std::string &Name) {
  if (Name != "none" && none_of(XVIInstrTable, [&](const InstrInfo &Instr) {
        return names(Name, Instr);
      }))
    WithColor::warning() << "-riscv-xvi-insns: this LLVM has no instruction '"
                         << Name << "'\n";
}

static cl::list<std::string> OnlyInstrs(
    "riscv-xvi-insns", cl::CommaSeparated, cl::value_desc("insn"),
    cl::desc("Select only these RISC-VI instructions, or 'none'"),
    cl::callback([](const std::string &Name) { warnIfUnknown(Name); }));

static cl::list<UseSpec, bool, UseSpecParser>
    OnlyUses("riscv-xvi-uses", cl::CommaSeparated,
             cl::value_desc("function[:insn[:n[-m]]]"),
             cl::desc("Select RISC-VI instructions only for these uses"));

static cl::list<UseSpec, bool, UseSpecParser>
    SkippedUses("riscv-xvi-skip-uses", cl::CommaSeparated,
                cl::value_desc("function[:insn[:n[-m]]]"),
                cl::desc("Select no RISC-VI instruction for these uses"));

bool InstrInfo::isEnabled(const MCSubtargetInfo &STI) const {
  if (!STI.hasFeature(Feature) || STI.hasFeature(RISCV::Feature64Bit) ||
      (YieldsTo && STI.hasFeature(*YieldsTo)))
    return false;
  return OnlyInstrs.empty() ||
         any_of(OnlyInstrs, [&](StringRef Name) { return names(Name, *this); });
}

ArrayRef<InstrInfo> RISCVXVI::getInstrs() { return XVIInstrTable; }

const InstrInfo &RISCVXVI::getInstr(unsigned Opcode) {
  return *find_if(XVIInstrTable,
                  [&](const InstrInfo &I) { return I.Opcode == Opcode; });
}

bool RISCVXVI::isActive(const MCSubtargetInfo &STI) {
  return any_of(XVIInstrTable,
                [&](const InstrInfo &I) { return I.isEnabled(STI); });
}

bool InstrUse::isOn() const {
  auto Covers = [&](const UseSpec &Spec) { return Spec.covers(*this); };
  return (OnlyUses.empty() || any_of(OnlyUses, Covers)) &&
         none_of(SkippedUses, Covers);
}

bool RISCVXVI::wantsRemarks(const Function &F) {
  LLVMContext &Ctx = F.getContext();
  return Ctx.getLLVMRemarkStreamer() ||
         Ctx.getDiagHandlerPtr()->isAnyRemarkEnabled(RemarkPass);
}

using RemarkField = DiagnosticInfoOptimizationBase::Argument;

void InstrUse::report(const DebugLoc &DL) const {
  if (!wantsRemarks(*F))
    return;
  std::string Name =
      (F->getName() + ":" + Instr->Mnemonic + ":" + Twine(Number)).str();
  if (!isOn())
    return reportMissed(*F, DL, *Instr, "use " + Name + " is switched off");
  OptimizationRemark R(RemarkPass, "Selected", DL, &F->getEntryBlock());
  F->getContext().diagnose(R << "selected "
                             << RemarkField("Instruction", Instr->Mnemonic)
                             << " [use " << RemarkField("Use", Name) << "]");
}

void RISCVXVI::reportMissed(const Function &F, const DebugLoc &DL,
                            const InstrInfo &Instr, StringRef Reason) {
  if (!wantsRemarks(F))
    return;
  OptimizationRemarkMissed R(RemarkPass, "NotSelected", DL, &F.getEntryBlock());
  F.getContext().diagnose(R << RemarkField("Instruction", Instr.Mnemonic)
                            << " not selected: "
                            << RemarkField("Reason", Reason));
}
