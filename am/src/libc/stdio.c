// The few stdio functions that picolibc 1.8 lacks, in which it departs from the
// C standard, or in which it is too slow for files of megabytes.

#include "stream.h"

#include <stdlib.h>

// Only programs that open files have streams to flush.
#pragma weak __riscvi_flush_streams

/// picolibc's dereferences NULL, which means every stream.
REPLACEABLE int fflush(FILE *stream) {
  if (!stream)
    return __riscvi_flush_streams ? __riscvi_flush_streams() : 0;
  if (!stream->flush || stream->flush(stream) == 0)
    return 0;
  stream->flags |= __SERR;
  return EOF;
}

/// picolibc's loses a last line that has no newline.
REPLACEABLE char *fgets(char *str, int size, FILE *stream) {
  if (size <= 0)
    return NULL;
  int length = 0;
  for (int byte = 0; byte != '\n' && length < size - 1;) {
    byte = fgetc(stream);
    if (byte == EOF && (length == 0 || ferror(stream)))
      return NULL;
    if (byte == EOF)
      break;
    str[length++] = (char)byte;
  }
  str[length] = '\0';
  return str;
}

// The analyzer's model of getdelim frees the line before the body runs.
// NOLINTBEGIN(clang-analyzer-unix.Malloc)
REPLACEABLE ssize_t getdelim(char **line, size_t *capacity, int delimiter,
                             FILE *stream) {
  size_t length = 0;
  for (int byte = EOF; length == 0 || byte != delimiter;) {
    byte = fgetc(stream);
    if (byte == EOF)
      break;
    if (!*line || length + 2 > *capacity) {
      size_t larger = 2 * length + 64;
      char *moved = realloc(*line, larger);
      if (!moved)
        return -1;
      *line = moved;
      *capacity = larger;
    }
    (*line)[length++] = (char)byte;
    (*line)[length] = '\0';
  }
  return length ? (ssize_t)length : -1;
}
// NOLINTEND(clang-analyzer-unix.Malloc)

REPLACEABLE ssize_t getline(char **line, size_t *capacity, FILE *stream) {
  return getdelim(line, capacity, '\n', stream);
}

REPLACEABLE int fgetpos(FILE *stream, fpos_t *pos) {
  *pos = ftell(stream);
  return *pos < 0 ? -1 : 0;
}

REPLACEABLE int fsetpos(FILE *stream, fpos_t *pos) {
  return fseek(stream, (long)*pos, SEEK_SET);
}

/// picolibc's fread and fwrite spend about 80 instructions on each byte. This
/// returns the file, with its buffer emptied, if `size` bytes had better go to
/// or from it in one call.
static struct __file_bufio *bypass_buffer(FILE *file, size_t size) {
  enum { WORTH_A_CALL = 16 };
  struct stream *stream = file_stream(file);
  if (!stream || size < WORTH_A_CALL || file->unget || fflush(file) != 0)
    return NULL;
  return &stream->bufio;
}

static size_t advance(struct __file_bufio *bufio, ssize_t moved) {
  if (moved < 0)
    return 0;
  bufio->pos += moved;
  return moved;
}

REPLACEABLE size_t fread(void *ptr, size_t size, size_t nmemb, FILE *stream) {
  unsigned char *bytes = ptr;
  size_t total = size * nmemb;
  size_t done = 0;
  if (total > 0 && stream->unget)
    bytes[done++] = (unsigned char)fgetc(stream);
  struct __file_bufio *file = bypass_buffer(stream, total);
  if (file)
    done += advance(file, file->read(file->fd, bytes + done, total - done));
  // After a short read, it is fgetc that records the end of the file.
  for (int byte; done < total && (byte = fgetc(stream)) != EOF;)
    bytes[done++] = (unsigned char)byte;
  return size ? done / size : 0;
}

REPLACEABLE size_t fwrite(const void *ptr, size_t size, size_t nmemb,
                          FILE *stream) {
  const unsigned char *bytes = ptr;
  size_t total = size * nmemb;
  size_t done = 0;
  struct __file_bufio *file = bypass_buffer(stream, total);
  if (file)
    done = advance(file, file->write(file->fd, bytes, total));
  while (done < total && !file && fputc(bytes[done], stream) != EOF)
    done++;
  if (done < total)
    stream->flags |= __SERR;
  return size ? done / size : 0;
}
