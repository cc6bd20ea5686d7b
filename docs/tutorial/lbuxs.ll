; RUN: llc -mtriple=riscv32 -mattr=+xbyte -verify-machineinstrs < %s \
; RUN:   | FileCheck %s

; CHECK-LABEL: unsigned_byte:
; CHECK: lbuxs a0, a0, a1, 0
define i32 @unsigned_byte(ptr %base, i32 %index) {
  %address = getelementptr i8, ptr %base, i32 %index
  %byte = load i8, ptr %address
  %word = zext i8 %byte to i32
  ret i32 %word
}

; CHECK-LABEL: signed_byte:
; CHECK: lb a0, 0(a0)
define i32 @signed_byte(ptr %base, i32 %index) {
  %address = getelementptr i8, ptr %base, i32 %index
  %byte = load i8, ptr %address
  %word = sext i8 %byte to i32
  ret i32 %word
}
