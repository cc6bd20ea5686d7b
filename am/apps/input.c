#include "input.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(2);
}

void *allocate(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total))
    refuse("out of memory: the address space is too small");
  void *memory = malloc(total ? total : 1);
  if (!memory)
    refuse("out of memory: no room for %zu more bytes", total);
  return memory;
}

struct input input_open(const char *path) {
  struct input input = {.path = path, .file = fopen(path, "rb")};
  if (!input.file)
    refuse("cannot open %s: %s (name it relative to --dir, or --embed it)",
           path, strerror(errno));
  input.size = fseek(input.file, 0, SEEK_END) == 0 ? ftell(input.file) : -1;
  if (input.size < 0 || fseek(input.file, 0, SEEK_SET) != 0)
    refuse("cannot find the size of %s: %s", path, strerror(errno));
  return input;
}

void input_read(struct input *input, void *buffer, size_t size) {
  if (fread(buffer, 1, size, input->file) != size)
    refuse("%s is truncated or unreadable: it has %ld bytes", input->path,
           input->size);
}

void input_close(struct input *input) { fclose(input->file); }
