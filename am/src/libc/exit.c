// exit, which every program passes through: picolibc's does the same in twice
// the instructions.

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
