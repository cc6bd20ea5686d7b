// exit, which every program passes through: picolibc's does the same in twice
// the instructions. And quick_exit, which picolibc declares and lacks.

#include "../platform/riscvi32r-sim/platform.h"

#include <stdlib.h>
#include <unistd.h>

extern void (*const __fini_array_start[])(void);
extern void (*const __fini_array_end[])(void);

/// picolibc's list of atexit handlers, linked only if the program has any.
__attribute__((weak)) void __call_exitprocs(int code, void *library);

REPLACEABLE void exit(int status) {
  if (__call_exitprocs)
    __call_exitprocs(status, NULL);
  for (void (*const *next)(void) = __fini_array_end; next > __fini_array_start;)
    (*--next)();
  _exit(status);
}

static void (*quick_handlers[32])(void);
static size_t quick_count;

REPLACEABLE int at_quick_exit(void (*handler)(void)) {
  if (quick_count == sizeof quick_handlers / sizeof *quick_handlers)
    return -1;
  quick_handlers[quick_count++] = handler;
  return 0;
}

REPLACEABLE void quick_exit(int status) {
  while (quick_count)
    quick_handlers[--quick_count]();
  _exit(status);
}
