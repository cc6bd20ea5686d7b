#include "layer.h"

/// Adds one pixel, at place (dy, dx) of the kernel, to each filter's sum.
static void accumulate(int32_t sums[CHANNELS], const uint8_t pixel[CHANNELS],
                       const filter filters[CHANNELS], unsigned dy,
                       unsigned dx) {
  for (int input = 0; input < CHANNELS; input++)
    if (pixel[input] != 0) // Five of a colour image's channels are padding.
      for (int output = 0; output < CHANNELS; output++)
        sums[output] += pixel[input] * filters[output][dy][dx][input];
}

static uint8_t activate(const struct parameters *parameters, int32_t sum,
                        int32_t bias) {
  // The accumulator has 32 bits, and wraps.
  int64_t biased = (int32_t)((uint32_t)sum + (uint32_t)bias);
  int64_t scaled = biased * parameters->multiplier >> (15 + parameters->shift);
  int64_t level = scaled + parameters->zero_point;
  return parameters->table[level < 0 ? 0 : level > 255 ? 255 : level];
}

void convolve_row(const struct parameters *parameters, unsigned group,
                  const struct row *rows, unsigned count, unsigned y,
                  struct row *activations) {
  for (unsigned x = 0; x < SIDE; x++) {
    int32_t sums[CHANNELS] = {0};
    for (unsigned dy = 0; dy < KERNEL_SIDE; dy++)
      for (unsigned dx = 0; dx < KERNEL_SIDE; dx++) {
        // Before the first row or column, these wrap to beyond the last.
        unsigned row = y + dy - 1, column = x + dx - 1;
        if (row < count && column < SIDE)
          accumulate(sums, rows[row].pixels[column], parameters->weights[group],
                     dy, dx);
      }
    for (int channel = 0; channel < CHANNELS; channel++)
      activations->pixels[x][channel] = activate(
          parameters, sums[channel], parameters->biases[group][channel]);
  }
}

static uint8_t larger(uint8_t a, uint8_t b) { return a > b ? a : b; }

void pool_rows(const struct row pair[2], struct pooled_row *pooled) {
  for (int x = 0; x < SIDE; x += 2)
    for (int channel = 0; channel < CHANNELS; channel++)
      pooled->pixels[x / 2][channel] = larger(
          larger(pair[0].pixels[x][channel], pair[0].pixels[x + 1][channel]),
          larger(pair[1].pixels[x][channel], pair[1].pixels[x + 1][channel]));
}

void run_on_cpu(const struct parameters *parameters, const struct image *image,
                struct result *result) {
  struct row pair[2];
  for (unsigned group = 0; group < GROUPS; group++)
    for (unsigned y = 0; y < SIDE; y++) {
      convolve_row(parameters, group, image->rows, SIDE, y, &pair[y % 2]);
      if (y % 2)
        pool_rows(pair, &result->groups[group][y / 2]);
    }
}
