// What stands behind a FILE: picolibc's buffered stream, and a link in the
// list of open files, which picolibc does not keep.

#ifndef RISCVI_AM_STREAM_H
#define RISCVI_AM_STREAM_H

#include "../platform/riscvi32r-sim/platform.h"

#include <stdbool.h>
#include <stdio-bufio.h>
#include <stdio.h>

struct stream {
  struct __file_bufio bufio; ///< Begins with the FILE. No buffer on the UART.
  struct stream *next;
  bool allocated; ///< False for the three standard streams.
};

/// The stream behind `file` if that is a file, and NULL if it is the console,
/// a string, or a device of the program's own.
static inline struct stream *file_stream(FILE *file) {
  struct stream *stream = (struct stream *)file;
  return file->flags & __SBUF && stream->bufio.buf ? stream : NULL;
}

/// Waits for a byte from the UART; _FDEV_EOF once input has ended.
int __riscvi_console_get(FILE *file);

/// Flushes every open file, and returns EOF if one failed.
int __riscvi_flush_streams(void);

#endif
