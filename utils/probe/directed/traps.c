// AM's CTE gives the handler its event, and gives back every register. With
// NO_TRAPS, the same checks surround a NOP.

#include "promise.h"

#include <am.h>

#ifdef NO_TRAPS
#define TRAP "nop"
#else
#define TRAP "ecall"
#endif

// All but x0 and sp.
#ifdef __riscv_32e
#define REGISTERS "1,3,4,5,6,7,8,9,10,11,12,13,14,15"
#else
#define REGISTERS                                                              \
  "1,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,"  \
  "29,30,31"
#endif
#define EACH(text) ".irp n," REGISTERS "\n" text "\n.endr\n"

// Traps with 100 + N in each xN but gp and tp, and gives 0 if they stay so.
int trap_with_known_registers(void);
// clang-format off
__asm__(".text\n"
        "trap_with_known_registers:\n"
        "addi sp, sp, -128\n"
        EACH("sw x\\n, 4 * \\n(sp)")
        EACH(".if \\n != 3 && \\n != 4\n li x\\n, 100 + \\n\n .endif")
        TRAP "\n"
        EACH(".if \\n != 3 && \\n != 4\n addi x\\n, x\\n, -100 - \\n\n .endif")
        EACH(".if \\n != 3 && \\n != 4\n or a0, a0, x\\n\n .endif")
        "sw a0, 40(sp)\n"
        EACH("lw x\\n, 4 * \\n(sp)")
        "addi sp, sp, 128\n"
        "ret");
// clang-format on

static volatile int events[EVENT_IRQ_IODEV + 1];
static Context *volatile other;

static Context *handle(Event event, Context *context) {
  events[event.event]++;
  PROMISE(__riscvi_switch_context, !ienabled());
  if (event.event == EVENT_SYSCALL)
    PROMISE(__riscvi_switch_context, context->GPR2 == 110);
  if (event.event != EVENT_YIELD)
    return context;
  Context *next = other;
  other = context;
  return next;
}

#ifndef NO_TRAPS
static uintptr_t trap_vector(void) {
  uintptr_t mtvec;
  __asm__ volatile(".option push\n.option arch, +zicsr\n"
                   "csrr %0, mtvec\n.option pop"
                   : "=r"(mtvec));
  return mtvec;
}

static void run_thread(void *flag) {
  PROMISE(__riscvi_switch_context, ienabled());
  iset(false);
  *(volatile int *)flag = 1;
  yield();
}

static void check_events(void) {
  PROMISE(__riscvi_dispatch_event, events[EVENT_SYSCALL] == 1);
  static char stack[4096];
  volatile int ran = 0;
  other = RETURNS(kcontext, (Area){stack, stack + sizeof stack}, run_thread,
                  (int *)&ran);
  announce("__riscvi_switch_context");
  yield();
  PROMISE(kcontext, ran && events[EVENT_YIELD] == 2);
  PROMISE(__riscvi_switch_context, !ienabled());
  iset(true);
  PROMISE(iset, ienabled());
  for (int i = 0; i < 1000 * 1000 && events[EVENT_IRQ_TIMER] < 3; i++)
    PROMISE(__riscvi_switch_context, ienabled());
  PROMISE(__riscvi_dispatch_event, events[EVENT_IRQ_TIMER] >= 3);
  iset(false);
}
#endif

int main(void) {
#ifndef NO_TRAPS
  uintptr_t before = trap_vector();
  PROMISE(cte_init, cte_init(handle) && trap_vector() != before);
#endif
  PROMISE(__riscvi_switch_context, trap_with_known_registers() == 0);
#ifndef NO_TRAPS
  check_events();
#endif
}
