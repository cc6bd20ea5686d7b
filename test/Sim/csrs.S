// The CSRs keep the bits that the privileged specification lets them.

// RUN: %{asm} %s -o %t.elf && %{both} %t.elf | FileCheck %s
// CHECK: "read_clock": true

#include "check.inc"

#define KEEPS(csr, bits) csrrw a2, csr, a1; csrrw a2, csr, a2; EQUAL(a2, bits)

  start
  CSR_IS(misa, 0x40801101) // RV32 with A, I, M and a vendor's extension
  CSR_IS(mhartid, 0)
  li a1, -1
  KEEPS(mstatus, 0x1888)
  KEEPS(mie, 0x888)
  KEEPS(mip, 0)
  KEEPS(mtvec, 0xfffffffd)
  KEEPS(mepc, 0xfffffffc)
  KEEPS(mscratch, 0xffffffff)
  KEEPS(misa, 0x40801101)
  KEEPS(mhpmcounter3, 0)

  csrwi mscratch, 0x15
  csrrsi a2, mscratch, 0x3; EQUAL(a2, 0x15)
  csrrci a2, mscratch, 0x6; EQUAL(a2, 0x17)
  CSR_IS(mscratch, 0x11)

  // A write replaces its own instruction's count, and the halves carry.
  csrw minstreth, zero
  csrw minstret, a1
  csrr a2, instret
  csrr a3, instreth
  EQUAL(a2, 0xffffffff); EQUAL(a3, 1)

  rdcycle a2
  rdtime a3
  li a1, 499
1:
  addi a1, a1, -1
  bnez a1, 1b
  rdtime a5
  rdcycle a4
  sub a4, a4, a2; EQUAL(a4, 1002)
  sub a5, a5, a3; EQUAL(a5, 100)
  PASS
