// What a C program finds when it starts, and what becomes of it at the end.
//
// CHECK:      started
// CHECK-NEXT: ended

#include "promise.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>

// With ARGUMENTS, it is run with `a` and `bc`.
#ifndef ARGUMENTS
#define ARGUMENTS 0
#endif

static volatile int given[5] = {1, 2, 3, 4, 5}, small = 6, zeros[33], zero;
static _Thread_local volatile int local = 7, local_zero;
static volatile int constructed;

__attribute__((constructor(101))) static void first(void) { constructed += 1; }
__attribute__((constructor)) static void second(void) { constructed *= 2; }

static volatile int handled;

static void end(void) { puts(handled == 1 ? "ended" : "out of order"); }
static void handle(void) { handled++; }

static uintptr_t stack_pointer(void) {
  uintptr_t sp;
  __asm__ volatile("mv %0, sp" : "=r"(sp));
  return sp;
}

int main(int argc, char **argv) {
#ifdef __riscv_32e
  PROMISE(_start, stack_pointer() % 4 == 0);
#else
  PROMISE(_start, stack_pointer() % 16 == 0);
#endif
  PROMISE(_start, stack_pointer() > (uintptr_t)&zeros[32] + 4096);
  for (int i = 0; i < 33; i++)
    PROMISE(_start, zeros[i] == 0 && given[i % 5] == i % 5 + 1);
  PROMISE(_start, small == 6 && zero == 0);
  PROMISE(_start, local == 7 && local_zero == 0 && errno == 0);
  local = local_zero = errno = -1;
  PROMISE(_start, given[0] == 1 && small == 6 && zero == 0);
  PROMISE(__riscvi_run_standard_main, constructed == 2);
  PROMISE(__riscvi_run_standard_main, argc > 0 && argv[0] && !argv[argc]);
  if (ARGUMENTS) {
    PROMISE(__riscvi_run_standard_main, argc == 3 && argv[1][0] == 'a');
    PROMISE(__riscvi_run_standard_main, !argv[1][1] && argv[2][1] == 'c');
  }
  PROMISE(atexit, atexit(end) == 0 && atexit(handle) == 0);
  PROMISE(putchar, putchar('s') == 's');
  PROMISE(fputs, fputs("ta", stdout) >= 0);
  PROMISE(fwrite, fwrite("rt", 1, 2, stdout) == 2);
  PROMISE(puts, puts("ed") >= 0);
  announce("exit");
}
