# Beyond 4 KiB, bchkltu becomes bltu over jal. Only an object file shows it.
#
# RUN: llvm-mc -triple=riscv32 -mattr=+xvi32r -filetype=obj %s -o %t.o
# RUN: llvm-objdump -d --mattr=+xvi32r %t.o | FileCheck %s
# RUN: llvm-objdump -r %t.o | FileCheck %s --check-prefix=RELOC
# RUN: llvm-mc -triple=riscv32 -mattr=+xvi32r,+relax -filetype=obj %s -o %t.o
# RUN: ld.lld %t.o --defsym=elsewhere=0x80000 -Ttext=0 -e 0 -o %t
# RUN: llvm-objdump -d --mattr=+xvi32r %t | FileCheck %s

# CHECK: bchkltu a0, a1, {{.*}} <last_near>
  bchkltu a0, a1, last_near
  .space 4088
last_near:

# CHECK:      bltu a2, a3, 0x1004
# CHECK-NEXT: j {{.*}} <first_far>
  bchkltu a2, a3, first_far
  .space 4092
first_far:
  .space 4096

# CHECK: bchkltu a4, a5, {{.*}} <first_far>
  bchkltu a4, a5, first_far

# CHECK-NEXT: bltu a6, a7,
# CHECK-NEXT: j {{.*}} <first_far>
  bchkltu a6, a7, first_far

# CHECK-NEXT: bltu t0, t1,
# CHECK-NEXT: j
# RELOC: R_RISCV_JAL elsewhere
  bchkltu t0, t1, elsewhere
