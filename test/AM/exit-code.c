// a0 is main's whole result. QEMU has only a byte for it, and a failure must
// not become 0 there.

// RUN: %riscvi cc --mode base -DCODE=0 %s -o %t.elf
// RUN: %{qemu} %t.elf
// RUN: %riscvi cc --mode base -DCODE=256 %s -o %t.elf
// RUN: %sim --expect-a0 256 %t.elf
// RUN: %if rtl %{ %rtl --expect-a0 256 %t.elf %}
// RUN: %{status 1} %{qemu} %t.elf
// RUN: %riscvi cc --mode base -DCODE=-2 %s -o %t.elf
// RUN: %sim --expect-a0=-2 %t.elf
// RUN: %{status 254} %{qemu} %t.elf

#ifndef CODE
#define CODE 0
#endif

int main(void) { return CODE; }
