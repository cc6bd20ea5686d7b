; Beyond 4 KiB, bchkltu becomes bltu over a jump. Only the object shows whether
; an offset was cut short.
; RUN: llc -mtriple=riscv32 -mattr=+xvi32r -verify-machineinstrs -filetype=obj \
; RUN:   < %s | llvm-objdump -d --no-show-raw-insn - | FileCheck %s
; RUN: llc -mtriple=riscv32 -mattr=+xvi32r < %s \
; RUN:   | llvm-mc -triple=riscv32 -mattr=+xvi32r -filetype=obj \
; RUN:   | llvm-objdump -d --no-show-raw-insn - | FileCheck %s

; CHECK-LABEL: <farthest>:
; CHECK-NEXT:    0: bchkltu a0, a1, 0xffc
; CHECK:       ffc: unimp
define void @farthest(i32 %i, i32 %n) section ".text.a" {
  %bad = icmp uge i32 %i, %n
  br i1 %bad, label %fail, label %pass
pass:
  call void asm sideeffect ".space 4084", ""()
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; CHECK-LABEL: <too_far>:
; CHECK-NEXT:    0: bltu a0, a1, 0x8
; CHECK-NEXT:    4: j 0x1004
; CHECK:      1004: unimp
define void @too_far(i32 %i, i32 %n) section ".text.b" {
  %bad = icmp uge i32 %i, %n
  br i1 %bad, label %fail, label %pass
pass:
  call void asm sideeffect ".space 4088", ""()
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; The compiler takes .fill for one instruction, so the assembler must relax.
; CHECK-LABEL: <underestimated>:
; CHECK-NEXT:    0: bltu a0, a1, 0x8
; CHECK-NEXT:    4: j 0x200c
; CHECK:      200c: unimp
define void @underestimated(i32 %i, i32 %n) section ".text.c" {
  %bad = icmp uge i32 %i, %n
  br i1 %bad, label %fail, label %pass
pass:
  call void asm sideeffect ".fill 8192", ""()
  ret void
fail:
  call void @llvm.trap()
  unreachable
}
