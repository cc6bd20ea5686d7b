// The UART, a 16550 of which only the data and line status registers are used.

#include "platform.h"

#include <am.h>
#include <signal.h>
#include <unistd.h>

enum { RECEIVE = 0, LINE_STATUS = 5 };

// The simulator shows the end of its standard input as a break on the line.
enum { DATA_READY = 0x01, LINE_BREAK = 0x10 };

REPLACEABLE void putch(char ch) { uart_send(ch); }

int __riscvi_uart_receive(void) {
  volatile const uint8_t *uart = (volatile const uint8_t *)UART_BASE;
  uint8_t status = uart[LINE_STATUS];
  if (status & DATA_READY)
    return uart[RECEIVE];
  return status & LINE_BREAK ? UART_ENDED : UART_IDLE;
}

void __riscvi_print(const char *text) {
  while (*text)
    uart_send(*text++);
}

void __riscvi_fail(const char *message) {
  __riscvi_print(message);
  uart_send('\n');
  _exit(128 + SIGABRT);
}
