// One row in a scratch copy is all that a new instruction needs, to run through
// its wrapper on the simulator. Wrong rows build too, for the tools to judge.

// RUN: rm -rf %t && mkdir %t && cd %{source} && cp -r CMakeLists.txt am cmake lib sim utils %t && cd %t
// RUN: cmake -B build -G Ninja -DCMAKE_C_COMPILER=%{host-cc} -DCMAKE_C_FLAGS_RELEASE= \
// RUN:   -DRISCVI_LLVM=none -DRISCVI_RTL=OFF -DRISCVI_TESTS=OFF -DRISCVI_FUSE=OFF
// DEFINE: %{rebuild} = cmake --build build --target riscvi32r-sim riscvi_xvi_header
// DEFINE: %{run} = %riscvi run --mode wrapper --sim build/bin/riscvi32r-sim -include build/include/xvi.h %s

// RUN: echo 'INSN(xmac, mac, R4, BITS(0, 3, CUSTOM_1), ALU(uint32_t, rs1 * rs2 + rs3))' >> lib/isa/vendor.def
// RUN: %{rebuild}
// RUN: %{run} --expect-a0 47 --json - --trace trace | FileCheck %s
// RUN: FileCheck %s --check-prefix=TRACE < trace
// RUN: %{run} --expect-a0 47 --compiler gcc
// RUN: %{run} --expect-a0 47 -DXVI_PORTABLE --isa rv32r
// RUN: %{status 1} %{run} --isa riscvi32r 2>&1 | FileCheck %s --check-prefix=ABSENT
// CHECK:  "riscvi_count": 1,
// CHECK:  "three_source_count": 1,
// CHECK:  "xvi.mac": 1
// TRACE:  {{ab|2b}} mac {{[a-z0-9]+, [a-z0-9]+, [a-z0-9]+, [a-z0-9]+}}
// ABSENT: (mac) at {{.*}}: --isa riscvi32r has no xmac

// This one draws a warning, and names an operand that its format lacks. The
// other sets a bit that belongs to an operand.
// RUN: sed -i 's/rs1 \* rs2 + rs3/(rs1 < rs1) + imm + rs3/' lib/isa/vendor.def
// RUN: echo 'INSN(xmac, clash, R_SCALE, BITS(1, 2, CUSTOM_0), LOAD(int8_t, rs1 + rs3))' >> lib/isa/vendor.def
// RUN: %{rebuild}
// RUN: %{run} --expect-a0 5 && %{run} --expect-a0 5 -DXVI_PORTABLE

#include <stdint.h>

uint32_t xvi_mac(uint32_t rs1, uint32_t rs2, uint32_t rs3);

int main(void) { return (int)xvi_mac(6, 7, 5); }
