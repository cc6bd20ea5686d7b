// AM's `heap`. It has a file to itself because the linker script gives it RAM
// only in programs that link this file.

#include <am.h>

extern char _heap_start[], _heap_end[];

Area __riscvi_heap = {_heap_start, _heap_end};
extern Area heap __attribute__((alias("__riscvi_heap")));
