// What an AbstractMachine application gets: its arguments, heap and devices.
// With NO_CALLS, it only prints.
//
// CHECK: am

#include "promise.h"

#include <am.h>
#include <klib-macros.h>

// With ARGUMENTS, it is run with `a` and `bc`.
#ifndef ARGUMENTS
#define ARGUMENTS 0
#endif

#ifndef NO_CALLS
static void check_devices(void) {
  PROMISE(ioe_init, ioe_init());
  PROMISE(ioe_read, io_read(AM_TIMER_CONFIG).present);
  PROMISE(ioe_read, !io_read(AM_GPU_CONFIG).present);
  PROMISE(ioe_read, io_read(AM_TIMER_RTC).year == 1970);
  uint64_t start = io_read(AM_TIMER_UPTIME).us;
  for (volatile int i = 0; i < 10000; i++)
    continue;
  uint64_t taken = io_read(AM_TIMER_UPTIME).us - start;
  PROMISE(ioe_read, taken > 0 && taken < 1000000);
  io_write(AM_UART_TX, 'a');
  putch('m');
  putch('\n');
}
#endif

int main(const char *args) {
#ifdef NO_CALLS
  (void)args;
  for (const char *text = "am\n"; *text; text++)
    *(volatile char *)0x10000000 = *text;
#else
  const char *expected = ARGUMENTS ? "a bc" : "";
  for (int i = 0; i == 0 || expected[i - 1]; i++)
    PROMISE(__riscvi_run_am_main, args[i] == expected[i]);
  static char own;
  PROMISE(heap, (char *)heap.start > &own && heap.start < heap.end);
  PROMISE(heap, (char *)heap.end < (char *)&args);
  PROMISE(cpu_count, cpu_count() == 1 && cpu_current() == 0);
  check_devices();
#endif
  return 0;
}
