# RUN: not llvm-mc -triple=riscv32 -mattr=+xvi32r %s 2>&1 \
# RUN:   | FileCheck %s

lwxs a0, a1, a2, 4 # CHECK: :[[#@LINE]]:18: error: immediate must be an integer in the range [0, 3]
swxs a0, a1, a2, -1 # CHECK: :[[#@LINE]]:18: error: immediate must be an integer in the range [0, 3]
lwxs a0, a1, a2, sym # CHECK: :[[#@LINE]]:18: error: immediate must be an integer in the range [0, 3]
lwxs a0, a1, a2 # CHECK: :[[#@LINE]]:1: error: too few operands for instruction
swxs a0, 0(a1), a2, 2 # CHECK: :[[#@LINE]]:10: error: invalid operand for instruction
min a0, a1, 1 # CHECK: :[[#@LINE]]:13: error: invalid operand for instruction
maxu a0, a1, a2, a3 # CHECK: :[[#@LINE]]:18: error: invalid operand for instruction
xvi.max a0, fa1, a2 # CHECK: :[[#@LINE]]:13: error: invalid operand for instruction
csel a0, a1, a2 # CHECK: :[[#@LINE]]:1: error: too few operands for instruction
csel a0, a1, a2, 1 # CHECK: :[[#@LINE]]:18: error: invalid operand for instruction
bchkltu a0, a1, 4096 # CHECK: :[[#@LINE]]:17: error: immediate must be a multiple of 2 bytes in the range [-4096, 4094]
bchkltu a0, a1, -4098 # CHECK: :[[#@LINE]]:17: error: immediate must be a multiple of 2 bytes in the range [-4096, 4094]
bchkltu a0, a1, 3 # CHECK: :[[#@LINE]]:17: error: immediate must be a multiple of 2 bytes in the range [-4096, 4094]
