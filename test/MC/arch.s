# The extension is named in directives and in the object's attributes, from
# which the disassembler learns of it.
#
# RUN: llvm-mc -triple=riscv32 -filetype=obj %s -o %t.o
# RUN: llvm-readelf -A %t.o | FileCheck %s --check-prefix=ATTR
# RUN: llvm-objdump -d %t.o | FileCheck %s
# RUN: not llvm-mc -triple=riscv32 --defsym=OFF=1 %s 2>&1 \
# RUN:   | FileCheck %s --check-prefix=OFF

# ATTR: Value: rv32i2p1_xvi32r0p1
.attribute arch, "rv32i_xvi32r"

# CHECK: lwxs a0, a1, a2, 0x2
lwxs a0, a1, a2, 2

.option arch, -xvi32r
.ifdef OFF
# OFF: :[[#@LINE+1]]:1: error: instruction requires
csel a0, a1, a2, a3
.endif

.option arch, +xvi32r
# CHECK: csel a0, a1, a2, a3
csel a0, a1, a2, a3
