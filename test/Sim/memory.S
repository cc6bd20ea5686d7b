// The simulator's memory follows what the program touches, not the RAM it has.

// UNSUPPORTED: sanitized
// DEFINE: %{mebibytes} = peak-memory %sim %t.elf --console --ram-size 2G
// RUN: %{asm} -DMEBIBYTES=0 %s -o %t.elf && %{mebibytes} | FileCheck %s --check-prefix=LITTLE
// LITTLE: {{^([0-9]|1[0-5])$}}
// RUN: %{asm} -DMEBIBYTES=64 %s -o %t.elf && %{mebibytes} | FileCheck %s --check-prefix=MUCH
// MUCH: {{^(6[4-9]|7[0-9])$}}

  .globl _start
_start:
  li t0, 0x90000000
  li t1, 0x90000000 + (MEBIBYTES << 20)
  li t2, 4096
1:
  sw t0, 0(t0)
  add t0, t0, t2
  bleu t0, t1, 1b
  ebreak
