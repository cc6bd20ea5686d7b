// Plain C that is full of indexed byte loads: it maps a text through a table
// of unsigned codes, and each code through a table of signed steps.

#include <stdio.h>

enum { LENGTH = 4096 };

static unsigned char text[LENGTH], codes[256];
static signed char steps[256];

__attribute__((noinline)) int walk(const unsigned char *code_of,
                                   const signed char *step_of) {
  int position = 0;
  for (int i = 0; i < LENGTH; i++)
    position += step_of[code_of[text[i]]];
  return position;
}

int main(void) {
  for (int i = 0; i < 256; i++) {
    codes[i] = (unsigned char)(i * 7);
    steps[i] = (signed char)(i % 16 - 8);
  }
  for (int i = 0; i < LENGTH; i++)
    text[i] = (unsigned char)(i * i >> 3);
  printf("position %d\n", walk(codes, steps));
  return 0;
}
