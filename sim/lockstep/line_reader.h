// Reads lines from a file or pipe of any length, in constant memory.

#ifndef RISCVI_SIM_LOCKSTEP_LINE_READER_H
#define RISCVI_SIM_LOCKSTEP_LINE_READER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { LINE_CAPACITY = 4096 };

// Set `file`, and zero the rest.
typedef struct {
  FILE *file;
  uint64_t number; // of the last line read, from 1
  bool after_return;
  bool unfinished; // the file ended inside that line
  char text[LINE_CAPACITY];
} LineReader;

// A line ends with LF, CRLF or CR. NULs are dropped, which also reads UTF-16
// well enough, and of an overlong line only the end is kept. Gives false at the
// end of the file, or on an error.
bool read_line(LineReader *reader);

#endif
