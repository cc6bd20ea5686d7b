// For programs that check themselves. One that fails halts with the number of
// the line in a0. The macros use t5 and t6, and the trap handler s8 to s11.

#define MSIP 0x02000000
#define MTIMECMP 0x02004000
#define MTIME 0x0200bff8
#define UART 0x10000000
#define FINISHER 0x00100000
#define DOORBELL 0x10200000
#define RAM_END 0x88000000

#define PASS li a0, 0; ebreak
#define SAME(left, right) beq left, right, 99f; li a0, __LINE__; ebreak; 99:
#define EQUAL(reg, value) li t6, value; SAME(reg, t6)
#define AT(reg, label) la t6, label; SAME(reg, t6)
#define CSR_IS(csr, value) csrr t5, csr; EQUAL(t5, value)

// The instruction must trap with that cause. Leaves mtval in s10.
#define TRAPS(cause, ...)                                                      \
  li s8, -1; la s11, 98f; 97: __VA_ARGS__; 98: EQUAL(s8, cause); AT(s9, 97b)

// Begins a program whose traps are noted, and go on at s11.
.macro start
  .globl _start
_start:
  la t5, note_trap
  csrw mtvec, t5
  j 1f
  .balign 4
note_trap:
  csrr s8, mcause
  csrr s9, mepc
  csrr s10, mtval
  csrw mepc, s11
  mret
1:
.endm
