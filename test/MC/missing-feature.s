# RUN: not llvm-mc -triple=riscv32 %s 2>&1 | FileCheck %s
# RUN: llvm-mc -triple=riscv32 -mattr=+xvi32r %s -o /dev/null

lwxs a0, a1, a2, 2 # CHECK: :[[#@LINE]]:1: error: instruction requires the following: 'XVI32R' (RISC-VI, xvi32r){{$}}
swxs a0, a1, a2, 2 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'XVI32R'
csel a0, a1, a2, a3 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'XVI32R'
bchkltu a0, a1, 8 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'XVI32R'
xvi.lwxs a0, a1, a2, 2 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'XVI32R'
xvi.min a0, a1, a2 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'XVI32R'
min a0, a1, a2 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'Zbb' {{.*}} or 'XVI32R'
max a0, a1, a2 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'Zbb' {{.*}} or 'XVI32R'
minu a0, a1, a2 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'Zbb' {{.*}} or 'XVI32R'
maxu a0, a1, a2 # CHECK: :[[#@LINE]]:1: error: {{.*}}following: 'Zbb' {{.*}} or 'XVI32R'
