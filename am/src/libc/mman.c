// mmap, for programs that read their input with it. See <sys/mman.h>.

#include "../platform/riscvi32r-sim/platform.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGE_SIZE = 4096 };

static size_t whole_pages(size_t length) {
  return (length + PAGE_SIZE - 1) & -(size_t)PAGE_SIZE;
}

static void *fail(int error) {
  errno = error;
  return MAP_FAILED;
}

/// Reads without moving the file's position.
static ssize_t read_at(int fd, void *buffer, size_t size, off_t offset) {
  off_t position = lseek(fd, 0, SEEK_CUR);
  if (position < 0 || lseek(fd, offset, SEEK_SET) < 0)
    return -1;
  ssize_t moved = read(fd, buffer, size);
  lseek(fd, position, SEEK_SET);
  return moved;
}

REPLACEABLE void *mmap(void *address, size_t length, int protection, int flags,
                       int fd, off_t offset) {
  int from_file = !(flags & MAP_ANONYMOUS);
  size_t size = whole_pages(length);
  if (size == 0)
    return fail(length ? ENOMEM : EINVAL);
  if (flags & MAP_FIXED ||
      (from_file && flags & MAP_SHARED && protection & PROT_WRITE))
    return fail(ENOTSUP);
  char *pages = aligned_alloc(PAGE_SIZE, size);
  if (!pages)
    return MAP_FAILED;
  ssize_t filled = from_file ? read_at(fd, pages, size, offset) : 0;
  if (filled < 0) {
    free(pages);
    return MAP_FAILED;
  }
  memset(pages + filled, 0, size - filled);
  return pages;
}

REPLACEABLE int munmap(void *address, size_t length) {
  if (malloc_usable_size(address) / PAGE_SIZE !=
      whole_pages(length) / PAGE_SIZE) {
    errno = EINVAL;
    return -1;
  }
  free(address);
  return 0;
}
