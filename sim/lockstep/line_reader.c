#include "sim/lockstep/line_reader.h"

#include <string.h>

bool read_line(LineReader *reader) {
  size_t length = 0;
  int byte;
  while ((byte = getc_unlocked(reader->file)) != EOF) {
    if (byte == '\0')
      continue;
    bool second_half = byte == '\n' && reader->after_return;
    reader->after_return = byte == '\r';
    if (second_half)
      continue;
    if (byte == '\n' || byte == '\r')
      break;
    reader->text[length++] = (char)byte;
    if (length == LINE_CAPACITY) {
      length /= 2;
      memcpy(reader->text, reader->text + length, length);
    }
  }
  reader->text[length] = '\0';
  reader->unfinished = byte == EOF;
  if (reader->unfinished && (length == 0 || ferror(reader->file)))
    return false;
  reader->number++;
  return true;
}
