// Opening and closing streams. The buffering is picolibc's. This file adds what
// the C standard needs beyond it: the list of open streams, for exit and
// fflush(NULL), ferror after a write, the mode "x", and freopen of the console.

#include "stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// picolibc's reading of a mode: the stream's flags, or 0, and open's.
int __posix_sflags(const char *mode, int *open_flags);

static struct stream *open_streams;

int __riscvi_flush_streams(void) {
  int result = 0;
  for (struct stream *stream = open_streams; stream; stream = stream->next)
    if (__bufio_flush((FILE *)stream) != 0)
      result = EOF;
  return result;
}

// The lowest priority runs last, after the program's own destructors.
__attribute__((destructor(101))) static void flush_at_exit(void) {
  __riscvi_flush_streams();
}

/// Closes the stream's file, and leaves it a stream that refuses everything.
static int detach(struct stream *stream) {
  struct __file_bufio *bufio = &stream->bufio;
  int result = 0;
  if (file_stream((FILE *)stream)) {
    result = __bufio_flush((FILE *)stream) | close(bufio->fd);
    free(bufio->buf);
    struct stream **link = &open_streams;
    while (*link != stream)
      link = &(*link)->next;
    *link = stream->next;
  }
  *bufio = (struct __file_bufio){0};
  return result ? EOF : 0;
}

static int close_stream(FILE *file) {
  struct stream *stream = (struct stream *)file;
  int result = detach(stream);
  if (stream->allocated)
    free(stream);
  return result;
}

static off_t seek_stream(FILE *file, off_t offset, int whence) {
  struct __file_bufio *bufio = (struct __file_bufio *)file;
  if (whence == SEEK_CUR) {
    // A write that appends moves the position further than picolibc knows.
    __bufio_flush(file);
    bufio->pos = lseek(bufio->fd, 0, SEEK_CUR);
    // It is one less while ungetc, and so scanf, holds a byte.
    offset -= file->unget != 0;
    file->unget = 0;
  }
  return __bufio_seek(file, offset, whence);
}

/// The stream keeps its own buffer, as the standard allows. picolibc's function
/// would go on using one that realloc has freed.
static int set_buffering(FILE *file, char *buffer, int mode, size_t size) {
  struct __file_bufio *bufio = (struct __file_bufio *)file;
  if ((mode != _IOFBF && mode != _IOLBF && mode != _IONBF) || fflush(file) != 0)
    return EOF;
  bufio->size = mode == _IONBF ? 1 : BUFSIZ;
  bufio->bflags = mode == _IOLBF ? __BLBF : 0;
  return 0;
}

static int put_byte(char byte, FILE *file) {
  int result = __bufio_put(byte, file);
  if (result < 0)
    file->flags |= __SERR;
  return result;
}

static int refuse_get(FILE *file) {
  file->flags |= __SERR;
  errno = EBADF;
  return _FDEV_ERR;
}

static int refuse_put(char byte, FILE *file) { return refuse_get(file); }

static bool attach(struct stream *stream, int fd, const char *mode) {
  int open_flags;
  int flags = __posix_sflags(mode, &open_flags);
  char *buffer = flags ? malloc(BUFSIZ) : NULL;
  if (!buffer)
    return false;
  // With a direction's flag clear, picolibc would fail and record no error.
  stream->bufio = (struct __file_bufio)FDEV_SETUP_BUFIO(
      fd, buffer, BUFSIZ, read, write, lseek, close, __SRD | __SWR, 0);
  stream->bufio.xfile.cfile.file.put = flags & __SWR ? put_byte : refuse_put;
  stream->bufio.xfile.cfile.file.get = flags & __SRD ? __bufio_get : refuse_get;
  stream->bufio.xfile.setvbuf = set_buffering;
  stream->bufio.xfile.cfile.close = close_stream;
  stream->bufio.xfile.seek = seek_stream;
  // As in glibc, "a+" reads from the start.
  bool at_end = open_flags & O_APPEND && !(flags & __SRD);
  if (fd > STDERR_FILENO)
    stream->bufio.pos = lseek(fd, 0, at_end ? SEEK_END : SEEK_CUR);
  stream->next = open_streams;
  open_streams = stream;
  return true;
}

FILE *fdopen(int fd, const char *mode) {
  struct stream *stream = malloc(sizeof *stream);
  if (!stream || !attach(stream, fd, mode)) {
    free(stream);
    return NULL;
  }
  stream->allocated = true;
  return (FILE *)stream;
}

static int open_in_mode(const char *path, const char *mode) {
  int flags;
  if (!__posix_sflags(mode, &flags))
    return -1;
  bool exclusive = flags & O_CREAT && strchr(mode, 'x');
  return open(path, flags | (exclusive ? O_EXCL : 0), 0666);
}

REPLACEABLE FILE *fopen(const char *path, const char *mode) {
  int fd = open_in_mode(path, mode);
  FILE *stream = fd < 0 ? NULL : fdopen(fd, mode);
  if (fd >= 0 && !stream)
    close(fd);
  return stream;
}

FILE *freopen(const char *path, const char *mode, FILE *stream) {
  if (!(stream->flags & __SBUF)) {
    errno = EINVAL;
    return NULL;
  }
  if (!path) // Only the mode is to change, and text and binary are the same.
    return stream;
  detach((struct stream *)stream);
  int fd = open_in_mode(path, mode);
  if (fd < 0)
    return NULL;
  if (attach((struct stream *)stream, fd, mode))
    return stream;
  close(fd);
  return NULL;
}
