// Input files and fatal errors, for the workloads. Plain C: it also runs on
// the host.

#ifndef RISCVI_APPS_INPUT_H
#define RISCVI_APPS_INPUT_H

#include <stddef.h>
#include <stdio.h>

/// Prints "error: " and the message as one line, and exits with code 2.
__attribute__((format(printf, 1, 2))) _Noreturn void refuse(const char *format,
                                                            ...);

/// Uninitialised memory for `count` elements. Refuses if there is not enough.
void *allocate(size_t count, size_t size);

/// An open file, whose length is known before any of it is read.
struct input {
  const char *path;
  FILE *file;
  long size;
};

// Each refuses, naming the file, if it cannot do all that is asked.
struct input input_open(const char *path);
void input_read(struct input *input, void *buffer, size_t size);
void input_close(struct input *input);

#endif
