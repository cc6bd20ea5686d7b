// The report of a trap that nothing handles. It is part of every program, so
// it does without printf.

#include "platform.h"

#include <unistd.h>

// The halt code is one of these plus the number of the cause. Codes from 128
// up are left for signals, as in a shell.
enum { EXCEPTION_CODES = 64, INTERRUPT_CODES = 96 };

enum { ILLEGAL_INSTRUCTION = 2 };

const char *__riscvi_cause_name(uint32_t mcause) {
  // clang-format off
  switch (mcause) {
  case 0: return "instruction address misaligned";
  case 1: return "instruction access fault";
  case ILLEGAL_INSTRUCTION: return "illegal instruction";
  case 3: return "breakpoint";
  case 4: return "load address misaligned";
  case 5: return "load access fault";
  case 6: return "store address misaligned";
  case 7: return "store access fault";
  case 11: return "environment call";
  case MCAUSE_INTERRUPT | 3: return "software interrupt";
  case MCAUSE_INTERRUPT | 7: return "timer interrupt";
  case MCAUSE_INTERRUPT | 11: return "external interrupt";
  default: return "unknown cause";
  }
  // clang-format on
}

static void print_field(const char *label, uint32_t value) {
  __riscvi_print(label);
  for (int shift = 28; shift >= 0; shift -= 4)
    uart_send("0123456789abcdef"[value >> shift & 15]);
}

/// Called by __riscvi_unhandled_trap, on the spare stack.
_Noreturn void __riscvi_report_trap(uint32_t mcause, uint32_t mepc,
                                    uint32_t mtval) {
  __riscvi_print("\nunhandled trap: ");
  __riscvi_print(__riscvi_cause_name(mcause));
  print_field(" at pc 0x", mepc);
  print_field(mcause == ILLEGAL_INSTRUCTION ? ", word 0x" : ", address 0x",
              mtval);
  uart_send('\n');
  int codes = mcause & MCAUSE_INTERRUPT ? INTERRUPT_CODES : EXCEPTION_CODES;
  _exit(codes + (int)(mcause & 31));
}
