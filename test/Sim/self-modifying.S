// A store into code takes effect at once, even in the block that is running,
// and the counters tell the old instruction from the new.

// RUN: %{asm} %s -o %t.elf && %{both} %t.elf | FileCheck %s
// CHECK: "xori": 600,

#include "check.inc"

  start
  // Each lap rewrites the immediate of an instruction just ahead.
  la s0, 2f
  li s1, 200
1:
  slli t0, s1, 4
  ori t0, t0, 5
  sh t0, 2(s0)
2:
  addi a1, a1, 0
  addi s1, s1, -1
  bnez s1, 1b
  EQUAL(a1, 20100)

  // A function that has run hot is replaced by a word, a byte and an AMO.
  la s0, function
  call repeat; EQUAL(a1, 300)
  lw t0, replacement
  sw t0, 0(s0)
  fence.i
  call repeat; EQUAL(a1, 0)
  li t0, 0x85
  sb t0, 1(s0)
  call repeat; EQUAL(a1, 600)
  li t0, 0x4000
  amoor.w zero, t0, (s0)
  call repeat; EQUAL(a1, 0)
  PASS

repeat:
  li a1, 0
  li s1, 300
1:
  jal t1, function
  addi s1, s1, -1
  bnez s1, 1b
  ret

function:
  addi a1, a1, 1
  jr t1
replacement:
  xori a1, a1, 2
