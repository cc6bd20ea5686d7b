// Every exception, and every CSR number, behaves as on the simulator. Lockstep
// lets a core choose its optional CSRs and mtval, so the signatures are compared
// too.

// REQUIRES: rtl
// RUN: %{cc} %s -o %t.elf
// DEFINE: %{policy} = trap
// DEFINE: %{run} = --misaligned %{policy} %t.elf --json %t.rtl.json --signature %t.rtl
// DEFINE: %{alike} = diff %t.sim %t.rtl && %{same} %t.sim.json %t.rtl.json
// DEFINE: %{check} = \
// DEFINE:   %sim %{run} --json %t.sim.json --signature %t.sim && \
// DEFINE:   %rtl %{run} && %{alike} && \
// DEFINE:   %rtl %{run} --stall-seed 1 && %{alike} && \
// DEFINE:   %rtl %{run} --no-lockstep && %{alike}
// RUN: %{check}
// RUN: sed -n '1~3p' %t.rtl | head -n 19 | xargs printf '%%.8s ' | sed 's/0000000//g' | FileCheck %s
// CHECK: {{^}}b 2 2 2 2 0 0 0 1 5 7 5 7 4 6 4 6 4 6 {{$}}
// REDEFINE: %{policy} = allow
// RUN: %{check}

#include "start.inc"

// The handler goes on at s1.
.macro try code:vararg
  la s1, 9f
  \code
9:
.endm
.macro record register
  sw \register, 0(s0)
  addi s0, s0, 4
.endm

  la t0, handler
  csrw mtvec, t0
  la s0, begin_signature
  la s2, data
  li s3, 0x30000000 // unmapped
  li s4, 1

  try ecall
  try .word 0xffffffff
  try .word 0x12340000
  try .word 0x0800000b // lwxs with a reserved bit
  try csrw cycle, zero
  try jalr t0, 2(s1)
  try .word 0x00000363 // beq zero, zero, .+6
  try .word 0x0000730b // bchkltu zero, zero, .+6
  try .word 0x00001363 // bne zero, zero, .+6, which is not taken
  try jr s3
  try lw t0, 0(s3)
  try sb t0, 0(s3)
  try LWXS zero, s3, s4, 2
  try SWXS t0, s3, s4, 3
  try lh t0, 1(s2)
  try sh s3, 3(s2)
  try LWXS t0, s2, s4, 1
  try SWXS s2, s2, s4, 0

  .irp offset, 1, 2, 3
    try lw t0, \offset(s2)
    try sw s1, 4 + \offset(s2)
    record t0
    try lh t0, 4 + \offset(s2)
    record t0
    try lhu t0, \offset(s2)
    record t0
  .endr

  // Which bits of each CSR can be set.
  li t1, -1
  .irp csr, mie, mepc, mcause, mtval, mscratch, mstatus, mstatush, misa, mip, mtvec
    csrrw t2, \csr, t1
    csrrw t0, \csr, t2
    record t0
    csrw mie, zero
  .endr

  // Code that changes, as fence.i allows: csrr zero, N for each N.
  li s5, 0x00002073
  li s6, 1 << 20
  la s7, 2f
  la s1, 3f
1:
  sw s5, 0(s7)
  fence.i
2:
  nop
3:
  add s5, s5, s6
  bgeu s5, s6, 1b
  ebreak

handler:
  .irp csr, mcause, mepc, mtval
    csrr t6, \csr
    record t6
  .endr
  csrw mepc, s1
  mret

  .data
  .balign 4
  .globl begin_signature, end_signature
data:
  .word 0x84838281, 0x88878685, 0x8c8b8a89
begin_signature:
  .space 12 * (4096 + 100)
end_signature:
