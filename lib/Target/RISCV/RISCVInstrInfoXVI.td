//===-- RISCVInstrInfoXVI.td - RISC-VI instructions --------*- tablegen -*-===//
//
// Part of riscvi, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This file describes RISC-VI v0.1, the vendor extension xvi32r. Extensions of
// your own go at its end.
//
//===----------------------------------------------------------------------===//

include "RISCVInstrFormatsXVI.td"

defm XVI32R : XVIExtension<0, 1, "RISC-VI, xvi32r", OPC_CUSTOM_0>;

//===----------------------------------------------------------------------===//
// Instruction class templates
//===----------------------------------------------------------------------===//

// Whoever writes `min` with neither extension is told of both.
def HasVendorXVI32RNoZbb
    : Predicate<"Subtarget->hasVendorXVI32R() && !Subtarget->hasStdExtZbb()">,
      AssemblerPredicate<(all_of FeatureVendorXVI32R, (not FeatureStdExtZbb)),
                         !strconcat(FeatureStdExtZbb.Desc, " or ",
                                    FeatureVendorXVI32R.Desc)>;

// These mnemonics are Zbb's too, and Zbb has the first claim on them. So the
// prefixed spelling is the real one, and the bare one an alias.
multiclass XVIMinMax<bits<3> funct3, string mnemonic, SDNode op> {
  defm "" : XVIALUInstr<HasVendorXVI32R, 0b0000000, funct3, mnemonic,
                        "xvi." # mnemonic, op, commutable=1,
                        yields_to=[FeatureStdExtZbb]>;
  let Predicates = [HasVendorXVI32RNoZbb] in
  def : InstAlias<mnemonic # " $rd, $rs1, $rs2",
                  (!cast<Instruction>(NAME) GPR:$rd, GPR:$rs1, GPR:$rs2)>;
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

defm XVI_LWXS : XVILoad<HasVendorXVI32R, 0b00000, 0b000, "lwxs", i32, [load]>;
defm XVI_SWXS : XVIStore<HasVendorXVI32R, 0b00000, 0b001, "swxs", i32, store>;

defm XVI_MIN  : XVIMinMax<0b010, "min", smin>;
defm XVI_MAX  : XVIMinMax<0b011, "max", smax>;
defm XVI_MINU : XVIMinMax<0b100, "minu", umin>;
defm XVI_MAXU : XVIMinMax<0b101, "maxu", umax>;

defm XVI_CSEL : XVITernary<HasVendorXVI32R, 0b00, 0b110, "csel">;

// Selected by RISCVXVIBoundsChecks, once the sense of each branch is final.
defm XVI_BCHKLTU : XVIBranch<HasVendorXVI32R, 0b111, "bchkltu">;

//===----------------------------------------------------------------------===//
// Patterns for csel
//===----------------------------------------------------------------------===//

class CselPat<dag from, dag if_true, dag if_false, dag cond>
    : XVIPat<"XVI_CSEL", (i32 from), (XVI_CSEL if_true, if_false, cond)>;

/// Selects that would become a branch

def xvi_selectcc : PatFrag<(ops node:$lhs, node:$rhs, node:$cc, node:$t,
                                node:$f),
                           (riscv_selectcc node:$lhs, node:$rhs, node:$cc,
                                           node:$t, node:$f), [{
  return XVI.prefersCsel(N);
}]>;

// `test` is nonzero exactly when `$a cc rhs` holds, and zero under `inverse`.
multiclass CselSelectPats<CondCode cc, CondCode inverse, dag rhs, dag test> {
  def : CselPat<(xvi_selectcc (i32 GPR:$a), rhs, cc, GPR:$t, GPR:$f),
                (i32 GPR:$t), (i32 GPR:$f), test>;
  def : CselPat<(xvi_selectcc (i32 GPR:$a), rhs, inverse, GPR:$t, GPR:$f),
                (i32 GPR:$f), (i32 GPR:$t), test>;
}

defm : CselSelectPats<SETNE, SETEQ, (i32 0), (i32 GPR:$a)>;
defm : CselSelectPats<SETNE, SETEQ, (i32 GPR:$b), (i32 (XOR GPR:$a, GPR:$b))>;
defm : CselSelectPats<SETLT, SETGE, (i32 GPR:$b), (i32 (SLT GPR:$a, GPR:$b))>;
defm : CselSelectPats<SETULT, SETUGE, (i32 GPR:$b),
                      (i32 (SLTU GPR:$a, GPR:$b))>;

/// Selects of zero, which the base ISA turns into a mask and an `and`

def xvi_bool : PatLeaf<(i32 GPR:$c), [{
  return CurDAG->MaskedValueIsZero(SDValue(N, 0), APInt::getBitsSetFrom(32, 1));
}]>;

// `test` is nonzero exactly when `bool` is 1.
multiclass CselMaskPats<dag bool, dag test> {
  def : CselPat<(and (ineg bool), GPR:$x), (i32 GPR:$x), (i32 X0), test>;
  def : CselPat<(and (add bool, -1), GPR:$x), (i32 X0), (i32 GPR:$x), test>;
}

defm : CselMaskPats<(i32 xvi_bool:$c), (i32 GPR:$c)>;
