// AM's IOE: the UART and the timer. Every other device is absent.

#include "platform.h"

#include <am.h>
#include <klib-macros.h>
#include <string.h>
#include <time.h>

#define REGISTER_SIZE(name, number, ...) [number] = sizeof(AM_##name##_T),
static const uint8_t register_sizes[] = {RISCVI_AM_REGISTERS(REGISTER_SIZE)};

static size_t register_size(int reg) {
  if (reg <= 0 || (size_t)reg >= LENGTH(register_sizes))
    __riscvi_fail("IOE: amdev.h has no register of that number");
  return register_sizes[reg];
}

/// There is no real-time clock: the calendar starts in 1970 at every reset.
static AM_TIMER_RTC_T read_calendar(void) {
  time_t seconds = (time_t)(uptime_microseconds() / 1000000);
  struct tm now;
  gmtime_r(&seconds, &now);
  return (AM_TIMER_RTC_T){now.tm_year + 1900, now.tm_mon + 1, now.tm_mday,
                          now.tm_hour,        now.tm_min,     now.tm_sec};
}

static char read_uart(void) {
  int byte = __riscvi_uart_receive();
  return (char)(byte < 0 ? -1 : byte);
}

bool ioe_init(void) { return true; }

void ioe_read(int reg, void *buf) {
  switch (reg) {
  case AM_UART_CONFIG:
    *(AM_UART_CONFIG_T *)buf = (AM_UART_CONFIG_T){.present = true};
    break;
  case AM_UART_RX:
    ((AM_UART_RX_T *)buf)->data = read_uart();
    break;
  case AM_TIMER_CONFIG:
    *(AM_TIMER_CONFIG_T *)buf = (AM_TIMER_CONFIG_T){.present = true};
    break;
  case AM_TIMER_RTC:
    *(AM_TIMER_RTC_T *)buf = read_calendar();
    break;
  case AM_TIMER_UPTIME:
    ((AM_TIMER_UPTIME_T *)buf)->us = uptime_microseconds();
    break;
  default:
    memset(buf, 0, register_size(reg));
  }
}

void ioe_write(int reg, void *buf) {
  if (reg == AM_UART_TX)
    uart_send(((AM_UART_TX_T *)buf)->data);
  else
    register_size(reg);
}
