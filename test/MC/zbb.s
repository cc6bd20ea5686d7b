# With Zbb the bare mnemonics are Zbb's, and what is printed assembles to the
# same words again.
#
# DEFINE: %{mc} = llvm-mc -triple=riscv32 -mattr=+xvi32r,+zbb
# RUN: %{mc} -show-encoding %s | FileCheck %s
# RUN: %{mc} %s | %{mc} -show-encoding | FileCheck %s
# RUN: %{mc} -M no-aliases %s | %{mc} -show-encoding | FileCheck %s
# RUN: %{mc} -filetype=obj %s | llvm-objdump -d --mattr=+xvi32r,+zbb - \
# RUN:   | FileCheck %s --check-prefix=OBJ

min a0, a1, a2      # CHECK: {{^}} min a0, a1, a2 # encoding: [0x33,0xc5,0xc5,0x0a]
maxu a0, a1, a2     # CHECK: {{^}} maxu a0, a1, a2 # encoding: [0x33,0xf5,0xc5,0x0a]
xvi.min a0, a1, a2  # CHECK: xvi.min a0, a1, a2 # encoding: [0x0b,0xa5,0xc5,0x00]
xvi.max a0, a1, a2  # CHECK: xvi.max a0, a1, a2 # encoding: [0x0b,0xb5,0xc5,0x00]
xvi.minu a0, a1, a2 # CHECK: xvi.minu a0, a1, a2 # encoding: [0x0b,0xc5,0xc5,0x00]
xvi.maxu a0, a1, a2 # CHECK: xvi.maxu a0, a1, a2 # encoding: [0x0b,0xd5,0xc5,0x00]

# OBJ: 0ac5c533 min a0, a1, a2
# OBJ: 00c5a50b xvi.min a0, a1, a2
