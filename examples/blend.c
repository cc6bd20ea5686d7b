// Draws a translucent sprite on a 16-bit screen, and prints the screen's hash.

#include <stdint.h>
#include <stdio.h>

enum { PIXELS = 64 * 48, FRAMES = 8 };

static uint32_t sprite[PIXELS]; // alpha, red, green and blue, of 8 bits each
static uint16_t screen[PIXELS]; // red, green and blue, of 5, 6 and 5 bits

static uint32_t mix(uint32_t over, uint32_t under, uint32_t alpha) {
  return (over * alpha + under * (255 - alpha)) >> 8;
}

uint16_t pack(uint32_t red, uint32_t green, uint32_t blue) {
  return (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3;
}

uint16_t blend(uint32_t over, uint16_t under) {
  uint32_t alpha = over >> 24;
  return pack(mix(over >> 16 & 255, (under >> 11) << 3, alpha),
              mix(over >> 8 & 255, (under >> 5 & 63) << 2, alpha),
              mix(over & 255, (under & 31) << 3, alpha));
}

int main(void) {
  uint32_t noise = 1, hash = 0;
  for (int i = 0; i < PIXELS; i++)
    sprite[i] = noise = noise * 1664525 + 1013904223;
  for (int frame = 0; frame < FRAMES; frame++)
    for (int i = 0; i < PIXELS; i++)
      screen[i] = blend(sprite[i], screen[i]);
  for (int i = 0; i < PIXELS; i++)
    hash = hash * 33 + screen[i];
  printf("hash %08lx\n", (unsigned long)hash);
  return 0;
}
