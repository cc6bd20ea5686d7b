// What LLVM spells out for the base ISA is proposed whole, by its usual name.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{quick} %s --count 8 --rounds 1 --out bits32 > report
// RUN: FileCheck %s < report
// RUN: FileCheck %s --check-prefix=STANDARD < report
// RUN: %riscvi lit bits32 --param scratch=%t/scratch

#include <stdint.h>

#define HOT __attribute__((noinline))

// CHECK-DAG: bits32.cpop rd, rs1
// STANDARD-DAG: Zbb has it: cpop
HOT uint32_t ones(uint32_t x) { return __builtin_popcount(x); }

// CHECK-DAG: bits32.clz rd, rs1
// STANDARD-DAG: Zbb has it: clz
HOT uint32_t zeros(uint32_t x) { return x ? __builtin_clz(x) : 32; }

// CHECK-DAG: bits32.ctz rd, rs1
// STANDARD-DAG: Zbb has it: ctz
HOT uint32_t trailing(uint32_t x) { return __builtin_ctz(x | 1u << 31); }

// CHECK-DAG: rd = rs1 + bswap(rs2)
HOT uint32_t add_swapped(uint32_t x, uint32_t y) {
  return x + __builtin_bswap32(y);
}

// CHECK-DAG: bits32.bswap rd, rs1
// STANDARD-DAG: Zbb has it: rev8
HOT uint32_t swap(uint32_t x) { return __builtin_bswap32(x); }

// CHECK-DAG: bits32.bitrev rd, rs1
HOT uint32_t mirror(uint32_t x) { return __builtin_bitreverse32(x); }

// CHECK-DAG: bits32.sub_abs rd, rs1, rs2
HOT int distance(int a, int b) { return a > b ? a - b : b - a; }

int main(void) {
  uint32_t x = 1;
  for (int i = 0; i < 500; i++)
    x = add_swapped(swap(mirror(x)), x) + trailing(x) + ones(x) + zeros(x) +
        distance((short)x, i);
  return (int)x;
}
