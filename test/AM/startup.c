// Start-up clears .bss, and is short: it dilutes every comparison and trace.

// RUN: %{cc} %s -o %t.elf
// RUN: %sim --max-inst 100 %t.elf
// RUN: %if rtl %{ %rtl --max-inst 100 %t.elf %}

// With junk after the flat binary, .bss starts out dirty, as on a board.
// RUN: llvm-objcopy -O binary %t.elf %t.bin
// RUN: cat %t.bin %s > %t.dirty.bin
// RUN: %sim --bin %t.dirty.bin

// A smaller RAM, somewhere else.
// RUN: %{cc} %s -Wl,--defsym=__ram_start=0x20000000,--defsym=__ram_size=16K -o %t.elf
// RUN: %sim --ram-base 0x20000000 --ram-size 16K %t.elf
// RUN: not %{cc} %s -Wl,--defsym=__ram_size=4K -o %t.elf 2>&1 | FileCheck %s
// CHECK: the program and its stack do not fit in RAM

// RUN: not %{cc} %s -Dmain=other -o %t.elf 2>&1 | FileCheck %s --check-prefix=NO-MAIN
// NO-MAIN: undefined symbol: main

static volatile int zeroed[9];

int main(void) { return zeroed[0] | zeroed[8]; }
