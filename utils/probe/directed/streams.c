// Streams in memory, which share their buffers' code with files. With NO_CALLS,
// it does nothing.

#include "promise.h"

#include <stdio.h>
#include <string.h>

#ifndef NO_CALLS
static void check_writing(FILE *stream) {
  PROMISE(fputs, fputs("one\n", stream) >= 0);
  PROMISE(fputc, fputc('t', stream) == 't');
  PROMISE(fwrite, fwrite("wo\n3", 2, 2, stream) == 2);
  PROMISE(fprintf, fprintf(stream, "%d\nend", 4) == 5);
  PROMISE(ftell, ftell(stream) == 14);
  PROMISE(fflush, fflush(stream) == 0);
}

static void check_reading(FILE *stream) {
  char text[8], *line = NULL;
  size_t size = 0;
  int number = 0;
  PROMISE(fseek, fseek(stream, 0, SEEK_SET) == 0);
  PROMISE(fgets, fgets(text, 3, stream) && strcmp(text, "on") == 0);
  PROMISE(fgetc, fgetc(stream) == 'e');
  PROMISE(ungetc, ungetc('E', stream) == 'E' && ftell(stream) == 2);
  PROMISE(fgets, fgets(text, 8, stream) && strcmp(text, "E\n") == 0);
  PROMISE(getline, getline(&line, &size, stream) == 4);
  PROMISE(getline, size > 4 && strcmp(line, "two\n") == 0);
  PROMISE(fscanf, fscanf(stream, "%d ", &number) == 1 && number == 34);
  PROMISE(fread, fread(text, 1, 8, stream) == 3 && text[2] == 'd');
  PROMISE(fgetc, fgetc(stream) == EOF && feof(stream) && !ferror(stream));
  PROMISE(fseek, fseek(stream, -2, SEEK_END) == 0 && fgetc(stream) == 'n');
  PROMISE(fseek, fseek(stream, -9, SEEK_CUR) == 0 && fgetc(stream) == 't');
  free(line);
}
#endif

int main(void) {
#ifndef NO_CALLS
  static char memory[32];
  FILE *stream = NULL;
  PROMISE(fmemopen, stream = fmemopen(memory, sizeof memory, "w+"));
  check_writing(stream);
  PROMISE(fflush, strcmp(memory, "one\ntwo\n34\nend") == 0);
  check_reading(stream);
  PROMISE(fclose, fclose(stream) == 0);
  char *text = NULL;
  PROMISE(asprintf, asprintf(&text, "%200d", 7) == 200 && text[199] == '7');
  free(text);
#endif
}
