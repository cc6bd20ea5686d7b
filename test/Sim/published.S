// The published call on a flat binary, and every member of the report.

// RUN: %{asm} -march=rv32i %s -o %t.elf && llvm-objcopy -O binary %t.elf %t.bin
// RUN: %sim --isa riscvi32r --bin %t.bin --program 'my "name"' --max-inst 1000000 \
// RUN:   --expect-halt ebreak --expect-a0 -2 | FileCheck %s --match-full-lines

// CHECK:      {
// CHECK-NEXT:   "schema": 1,
// CHECK-NEXT:   "program": "my \"name\"",
// CHECK-NEXT:   "isa": "riscvi32r",
// CHECK-NEXT:   "passed": true,
// CHECK-NEXT:   "halted": true,
// CHECK-NEXT:   "halt_reason": "ebreak",
// CHECK-NEXT:   "exit_code": -2,
// CHECK-NEXT:   "final_a0": -2,
// CHECK-NEXT:   "final_pc": 2147483680,
// CHECK-NEXT:   "uart_output": "cba",
// CHECK-NEXT:   "uart_byte_count": 3,
// CHECK-NEXT:   "uart_truncated": false,
// CHECK-NEXT:   "read_clock": false,
// CHECK-NEXT:   "retired_count": 17,
// CHECK-NEXT:   "riscvi_count": 1,
// CHECK-NEXT:   "load_count": 0,
// CHECK-NEXT:   "store_count": 3,
// CHECK-NEXT:   "branch_count": 3,
// CHECK-NEXT:   "three_source_count": 0,
// CHECK-NEXT:   "instructions": {
// CHECK-NEXT:     "lui": 1,
// CHECK-NEXT:     "bne": 3,
// CHECK-NEXT:     "sb": 3,
// CHECK-NEXT:     "addi": 8,
// CHECK-NEXT:     "ebreak": 1,
// CHECK-NEXT:     "xvi.min": 1
// CHECK-NEXT:   }
// CHECK-NEXT: }

// RUN: %{status 1} %sim %t.elf 2>&1 | FileCheck %s --check-prefix=CODE
// CODE: the program exited with code -2
// RUN: %sim %t.elf --expect-a0 0xfffffffe && %sim %t.elf --expect-a0=4294967294
// RUN: %{status 1} %sim %t.elf --expect-a0 2 2>&1 | FileCheck %s --check-prefix=A0
// A0: a0 is -2 (0xfffffffe), but expected 2 (0x2)
// RUN: %{status 1} %sim %t.elf --expect-halt exit 2>&1 | FileCheck %s --check-prefix=HALT
// HALT: halted by ebreak, but expected exit

// The UART goes to standard output, unless the report has that.
// RUN: %sim %t.elf --expect-a0 -2 --console --json %t.json | FileCheck %s --check-prefix=UART --match-full-lines
// RUN: %python -m json.tool %t.json
// RUN: %sim %t.elf --expect-a0 -2 --console --json - 2> %t.err | diff - %t.json
// RUN: FileCheck %s --check-prefix=UART --match-full-lines < %t.err
// UART: cba

// A flat binary goes wherever RAM is.
// RUN: %sim --bin %t.bin --ram-base 0x20000000 --ram-size 4K --expect-a0 -2 | FileCheck %s --check-prefix=MOVED
// MOVED: "final_pc": 536870944,

  .globl _start
_start:
  lui s0, 0x10000
  li a1, 3
1:
  addi a2, a1, 'a' - 1
  sb a2, 0(s0)
  addi a1, a1, -1
  bnez a1, 1b
  li a2, -2
  .insn r 0x0b, 2, 0, a0, a1, a2
  ebreak
