// What surrounds a random program, on the simulator and on QEMU alike.

#define EACH_REGISTER .irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31

.macro begin
  .globl _start
_start:
  EACH_REGISTER
  li x\n, \n
  .endr
  la t5, on_trap
  csrw mtvec, t5
  csrw mscratch, zero
  la s0, data
  mv sp, s0
.endm

// Prints the registers and the data, a word to a line. The data follows.
.macro finish
  EACH_REGISTER
  sw x\n, 4 * \n - 128(s0)
  .endr
  csrr t0, mscratch
  sw t0, -128(s0)

  addi a0, s0, -128
  la a1, end
  li a2, 0x10000000
print_word:
  lw a3, 0(a0)
  li a4, 28
print_digit:
  srl t0, a3, a4
  andi t0, t0, 15
  la t1, digits
  add t0, t0, t1
  lbu t0, 0(t0)
  sb t0, 0(a2)
  addi a4, a4, -4
  bgez a4, print_digit
  li t0, 10
  sb t0, 0(a2)
  addi a0, a0, 4
  bne a0, a1, print_word

  li t0, 0x5555
  li t1, 0x00100000
  sw t0, 0(t1)
stay:
  j stay

  .balign 4
on_trap:
  csrr t5, mcause
  add s1, s1, t5
  csrr t5, mepc
  add s1, s1, t5
  addi t5, t5, 4
  csrw mepc, t5
  mret

  .data
digits:
  .ascii "0123456789abcdef"
  .balign 4096
  .zero 128
data:
.endm
