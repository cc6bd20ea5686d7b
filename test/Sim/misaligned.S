// --misaligned allow completes plain accesses, but never an atomic one.

// RUN: %{asm} %s -o %t.elf && %{both} --misaligned allow %t.elf
// RUN: %{status 1} %sim --misaligned trap %t.elf

#include "check.inc"

  start
  la s11, trapped
  li s0, 0x80100001
  li a1, 0x8899aabb
  sw a1, 1(s0)
  lw a2, -1(s0); EQUAL(a2, 0xaabb0000)
  lh a2, 2(s0); EQUAL(a2, 0xffff99aa)
  lw a2, 2(s0); EQUAL(a2, 0x008899aa)
  TRAPS(6, amoor.w a2, a1, (s0))

  // One that runs off the end of RAM changes nothing.
  li s0, RAM_END
  TRAPS(7, sw a1, -2(s0))
  lhu a2, -2(s0); EQUAL(a2, 0)
  PASS

trapped:
  li a0, 1
  ebreak
