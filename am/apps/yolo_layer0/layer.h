// The first layer of a quantised YOLO network: its shapes, and its arithmetic
// a row at a time. The CPU and the accelerator's model both compute with this;
// golden.py is the independent witness.
//
//   sum = 3 x 3 convolution of uint8 pixels with int8 weights, zero padded
//   q   = clamp((((sum + bias) * multiplier) >> (15 + shift)) + zero_point)
//   out = the maximum of table[q] over each 2 x 2 block

#ifndef YOLO_LAYER_H
#define YOLO_LAYER_H

#include <stdint.h>

enum {
  SIDE = 416,
  POOLED_SIDE = SIDE / 2,
  CHANNELS = 8, ///< Of an image, and of each group of filters.
  GROUPS = 2,
  KERNEL_SIDE = 3,
};

// The constants that the published driver gives this layer.
enum { MULTIPLIER = 0x4b5a, SHIFT = 9, ZERO_POINT = 65 };

struct row {
  uint8_t pixels[SIDE][CHANNELS];
};

struct pooled_row {
  uint8_t pixels[POOLED_SIDE][CHANNELS];
};

typedef int8_t filter[KERNEL_SIDE][KERNEL_SIDE][CHANNELS];

struct parameters {
  filter weights[GROUPS][CHANNELS];
  int32_t biases[GROUPS][CHANNELS];
  uint8_t table[256]; ///< The activation function, LeakyReLU.
  int32_t multiplier, shift, zero_point;
};

struct image {
  struct row rows[SIDE];
};

struct result {
  struct pooled_row groups[GROUPS][POOLED_SIDE];
};

/// The activations of one group of filters along row `y` of `count` rows, which
/// have zeros all around them.
void convolve_row(const struct parameters *parameters, unsigned group,
                  const struct row *rows, unsigned count, unsigned y,
                  struct row *activations);

void pool_rows(const struct row pair[2], struct pooled_row *pooled);

/// The whole layer, computed on the CPU.
void run_on_cpu(const struct parameters *parameters, const struct image *image,
                struct result *result);

#endif
