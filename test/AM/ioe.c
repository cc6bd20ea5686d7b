// IOE has the UART and the timer. Other devices, and VME, say they are absent.

// RUN: %{cc} --am %s -o %t.elf
// RUN: printf 'k' > %t.in
// RUN: %{run} --expect-a0 134 %t.elf < %t.in | FileCheck %s
// RUN: %if rtl %{ %{run-rtl} --expect-a0 134 %t.elf < %t.in | FileCheck %s %}

#include <am.h>
#include <klib-macros.h>
#include <klib.h>

static_assert(AM_KEY_ESCAPE == 1 && AM_KEY_A == 43);
static_assert(ROUNDUP(17, 16) == 32 && ROUNDDOWN(17, 16) == 16);

int main(const char *args) {
  assert(ioe_init() && !*args);
  assert(io_read(AM_UART_CONFIG).present && io_read(AM_TIMER_CONFIG).present);

  // CHECK: k then -1
  io_write(AM_UART_TX, io_read(AM_UART_RX).data);
  printf(" then %d\n", (signed char)io_read(AM_UART_RX).data);

  // CHECK-NEXT: 1970-1-1
  uint64_t start = io_read(AM_TIMER_UPTIME).us;
  AM_TIMER_RTC_T date = io_read(AM_TIMER_RTC);
  printf("%d-%d-%d\n", date.year, date.month, date.day);
  assert(io_read(AM_TIMER_UPTIME).us > start);

  AM_GPU_CONFIG_T gpu = {.present = true, .vmemsz = 1};
  ioe_read(AM_GPU_CONFIG, &gpu);
  assert(!gpu.present && gpu.vmemsz == 0);
  io_write(AM_GPU_FBDRAW, 0, 0, NULL, 0, 0, true);
  assert(io_read(AM_INPUT_KEYBRD).keycode == AM_KEY_NONE);
  assert(!io_read(AM_AUDIO_CONFIG).present && !io_read(AM_NET_CONFIG).present);
  assert(!vme_init(NULL, NULL) && cpu_count() == 1 && cpu_current() == 0);

  // CHECK-NEXT: IOE: amdev.h has no register of that number
  ioe_read(25, &gpu);
  return 0;
}
