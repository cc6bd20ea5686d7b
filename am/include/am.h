// AbstractMachine: a small bare-metal interface in five modules. Names, types
// and numbers follow NJU-ProjectN/abstract-machine, so that its applications
// compile unchanged; the comments say what they do on this platform.

#ifndef RISCVI_AM_H
#define RISCVI_AM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "arch/riscv.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The bytes from `start` up to, but not including, `end`.
typedef struct {
  void *start;
  void *end;
} Area;

//===--- TRM: memory, output and a way to stop ----------------------------===//

/// RAM that belongs to the program alone; malloc never hands out any of it.
extern Area heap;

/// Sends one byte to the UART.
void putch(char ch);

/// Stops at once with `code` in a0. Unlike exit, it runs no handlers.
__attribute__((__noreturn__)) void halt(int code);

//===--- IOE: devices, as the numbered registers of amdev.h ---------------===//

bool ioe_init(void);

/// Fills `buf`, which has the register's type. An absent device reads as zeros.
void ioe_read(int reg, void *buf);

/// Hands `buf` to the register. An absent device ignores it.
void ioe_write(int reg, void *buf);

//===--- CTE: traps and context switches ----------------------------------===//

typedef struct Context Context;

/// Why the handler was called.
typedef struct {
  enum {
    EVENT_NULL,
    EVENT_YIELD,
    EVENT_SYSCALL,   ///< Any ecall but yield's; the context resumes after it.
    EVENT_PAGEFAULT, ///< Never raised: there is no virtual memory.
    EVENT_ERROR,     ///< Any other exception.
    EVENT_IRQ_TIMER, ///< Raised every millisecond.
    EVENT_IRQ_IODEV, ///< Raised until the handler clears it at the device.
  } event;
  uintptr_t cause; ///< mcause
  uintptr_t ref;   ///< mtval
  const char *msg; ///< The name of the cause.
} Event;

/// Sends every trap to `handler`, which runs with interrupts off and returns
/// the context to resume. Fails in a program linked with --no-csr.
bool cte_init(Context *(*handler)(Event event, Context *context));

/// Calls the handler with EVENT_YIELD.
void yield(void);

/// Whether interrupts are on. They are off when the program starts.
bool ienabled(void);
void iset(bool enable);

/// A context that, once resumed, calls `entry(arg)` on `kstack` with interrupts
/// on. `entry` must not return.
Context *kcontext(Area kstack, void (*entry)(void *), void *arg);

//===--- VME: virtual memory, which this platform lacks -------------------===//

#define MMAP_NONE 0
#define MMAP_READ 1
#define MMAP_WRITE 2

typedef struct {
  int pgsize;
  Area area;
  void *ptr;
} AddrSpace;

/// Returns false. The other four functions stop the program with a message.
bool vme_init(void *(*pgalloc)(int), void (*pgfree)(void *));
void protect(AddrSpace *space);
void unprotect(AddrSpace *space);
void map(AddrSpace *space, void *vaddr, void *paddr, int prot);
Context *ucontext(AddrSpace *space, Area kstack, void *entry);

//===--- MPE: processors, of which there is one ---------------------------===//

/// Calls `entry`, which must not return.
bool mpe_init(void (*entry)(void));
int cpu_count(void);
int cpu_current(void);

/// Stores `value` and returns what it replaced, with no interrupt in between.
int atomic_xchg(int *address, int value);

#ifdef __cplusplus
}
#endif

#include "amdev.h"

#endif
