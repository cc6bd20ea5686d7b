// stdin, stdout and stderr, on the UART and unbuffered: what a program printed
// before it crashed has been seen.

#include "stream.h"

#include <unistd.h>

static int console_put(char byte, FILE *file) {
  uart_send(byte);
  return (unsigned char)byte;
}

int __riscvi_console_get(FILE *file) {
  int byte;
  do
    byte = __riscvi_uart_receive();
  while (byte == UART_IDLE);
  return byte == UART_ENDED ? _FDEV_EOF : byte;
}

// Each is a whole struct stream, so that freopen can turn it into a file.
#define CONSOLE(descriptor, put, get, access)                                  \
  {                                                                            \
    .bufio = {                                                                 \
      .xfile.cfile.file =                                                      \
          FDEV_SETUP_STREAM(put, get, NULL, (access) | __SBUF),                \
      .fd = (descriptor)                                                       \
    }                                                                          \
  }

static struct stream input =
    CONSOLE(STDIN_FILENO, NULL, __riscvi_console_get, __SRD);
static struct stream output = CONSOLE(STDOUT_FILENO, console_put, NULL, __SWR);
static struct stream errors = CONSOLE(STDERR_FILENO, console_put, NULL, __SWR);

REPLACEABLE FILE *const stdin = (FILE *)&input;
REPLACEABLE FILE *const stdout = (FILE *)&output;
REPLACEABLE FILE *const stderr = (FILE *)&errors;
