// Host files beneath --dir behave as the host's own C library says they should:
// the same program passes there.

// DEFINE: %{fresh} = rm -rf %t.dir && mkdir %t.dir
// DEFINE: %{left} = cat %t.dir/unclosed %t.dir/stdout | FileCheck %s
// RUN: %{cc} %s -o %t.elf
// RUN: %{fresh} && %{run} --dir %t.dir %t.elf && %{left}
// RUN: %if rtl %{ %{fresh} && %{run-rtl} --dir %t.dir %t.elf && %{left} %}
// RUN: %{host-cc} %s -o %t.host
// RUN: %{fresh} && cd %t.dir && %t.host && %{left}

// CHECK:      flushed at exit
// CHECK-NEXT: redirected

// NOLINTBEGIN(clang-analyzer-unix.*): a failed assertion ends the test.

#include "Inputs/expect.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static long size_of(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? (long)status.st_size : -1;
}

static void text(void) {
  FILE *file = fopen("some text", "w");
  EXPECT(fprintf(file, "%d apples\n", 12) == 10);
  EXPECT(size_of("some text") == 0);
  EXPECT(fflush(NULL) == 0 && size_of("some text") == 10);
  EXPECT(fclose(file) == 0);

  EXPECT(!fopen("some text", "wx") && errno == EEXIST);

  file = fopen("some text", "a+");
  EXPECT(fgetc(file) == '1' && fseek(file, 0, SEEK_CUR) == 0);
  fputs("pears", file);
  EXPECT(ftell(file) == 15 && fseek(file, 0, SEEK_SET) == 0);
  int number;
  char line[32];
  EXPECT(fscanf(file, "%d", &number) == 1 && number == 12);
  EXPECT(ftell(file) == 2);
  EXPECT(strcmp(fgets(line, sizeof line, file), " apples\n") == 0);
  EXPECT(strcmp(fgets(line, sizeof line, file), "pears") == 0);
  EXPECT(!fgets(line, sizeof line, file) && feof(file) && !ferror(file));
  fclose(file);
}

/// Large transfers go around the stream's buffer, and small ones through it.
static void blocks(void) {
  static unsigned char written[3000], seen[4000];
  for (size_t i = 0; i < sizeof written; i++)
    written[i] = (unsigned char)(i % 251);
  FILE *file = fopen("blocks", "w+b");
  EXPECT(fwrite(written, 1, 3, file) == 3);
  EXPECT(fwrite(written + 3, 999, 3, file) == 3 && ftell(file) == 3000);

  fpos_t start;
  EXPECT(fseek(file, -3000, SEEK_CUR) == 0 && fgetpos(file, &start) == 0);
  EXPECT(fread(seen, 1, 5, file) == 5 && ungetc(fgetc(file), file) == 5);
  EXPECT(fread(seen + 5, 1000, 3, file) == 2 && feof(file));
  EXPECT(memcmp(seen, written, sizeof written) == 0);

  EXPECT(fsetpos(file, &start) == 0 && fputc('x', file) == 'x');
  EXPECT(fseek(file, -1, SEEK_END) == 0 && fgetc(file) == 2999 % 251);
  EXPECT(fclose(file) == 0 && size_of("blocks") == 3000);
}

static void buffering(void) {
  FILE *file = fopen("buffered", "w");
  EXPECT(setvbuf(file, NULL, _IOLBF, 0) == 0);
  EXPECT(fputs("a", file) >= 0 && size_of("buffered") == 0);
  EXPECT(fputs("\n", file) >= 0 && size_of("buffered") == 2);
  EXPECT(fgetc(file) == EOF && ferror(file) && errno == EBADF);
  EXPECT(freopen("buffered", "w", file));
  EXPECT(setvbuf(file, NULL, _IONBF, 0) == 0);
  EXPECT(fputc('a', file) == 'a' && size_of("buffered") == 1);
  EXPECT(freopen("buffered", "r", file));
  EXPECT(setvbuf(file, NULL, _IOFBF, 10000) == 0 && !ferror(file));
  EXPECT(fputc('b', file) == EOF && ferror(file) && fclose(file) == 0);
}

static void lines(void) {
  FILE *file = fopen("lines", "w+");
  fprintf(file, "%200d\n\na,b", 1);
  EXPECT(fseek(file, 0, SEEK_SET) == 0);
  char *line = NULL;
  size_t capacity = 0;
  EXPECT(getline(&line, &capacity, file) == 201 && capacity > 201);
  EXPECT(getline(&line, &capacity, file) == 1 && strcmp(line, "\n") == 0);
  EXPECT(getdelim(&line, &capacity, ',', file) == 2);
  EXPECT(getline(&line, &capacity, file) == 1 && strcmp(line, "b") == 0);
  EXPECT(getline(&line, &capacity, file) == -1 && feof(file));
  free(line);
  fclose(file);
}

static void mappings(void) {
  int fd = open("blocks", O_RDONLY);
  unsigned char *bytes = mmap(NULL, 3000, PROT_READ, MAP_PRIVATE, fd, 0);
  EXPECT(bytes != MAP_FAILED && bytes[2999] == 2999 % 251 && !bytes[4095]);
  EXPECT(lseek(fd, 0, SEEK_CUR) == 0 && munmap(bytes, 3000) == 0);
  int writable = PROT_READ | PROT_WRITE;
  EXPECT(mmap(NULL, 1, writable, MAP_SHARED, fd, 0) == MAP_FAILED);
  EXPECT(close(fd) == 0);
  EXPECT(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, fd, 0) == MAP_FAILED &&
         errno == EBADF);
  bytes = mmap(NULL, 3000, writable, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(bytes != MAP_FAILED && !bytes[2999]);
}

static void names(void) {
  EXPECT(access("blocks", R_OK | W_OK) == 0 && access("missing", F_OK) < 0);
  EXPECT(!fopen("missing", "r") && errno == ENOENT);
  EXPECT(open("blocks", O_WRONLY | O_CREAT | O_EXCL, 0666) < 0 &&
         errno == EEXIST);
  EXPECT(close(open("blocks", O_WRONLY | O_CREAT, 0666)) == 0);
  EXPECT(rename("blocks", "renamed") == 0 && size_of("renamed") == 3000);
  EXPECT(remove("renamed") == 0 && size_of("renamed") == -1);
  EXPECT(close(17) < 0 && errno == EBADF);
  for (int i = 0; i < 40; i++) // Descriptors are reused.
    EXPECT(fclose(fopen("some text", "r")) == 0);

  FILE *scratch = tmpfile();
  EXPECT(scratch && fputc('t', scratch) == 't');
  EXPECT(fseek(scratch, 0, SEEK_SET) == 0 && fgetc(scratch) == 't');
}

int main(void) {
  text();
  blocks();
  buffering();
  lines();
  mappings();
  names();
  fputs("flushed at exit\n", fopen("unclosed", "w"));
  EXPECT(freopen("some text", "r", stdin) && getchar() == '1');
  EXPECT(freopen("stdout", "w", stdout));
  puts("redirected");
  return 0;
}

// NOLINTEND(clang-analyzer-unix.*)
