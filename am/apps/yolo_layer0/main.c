// YOLO layer 0 at full size, on the CPU or through the accelerator, checked
// byte for byte against what golden.py computed.

#include "../input.h"
#include "driver.h"
#include "layer.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "usage: yolo_layer0 [cpu|accelerator] [-o OUTPUT]"

struct options {
  bool accelerated;
  const char *output; ///< Where to write the result, instead of checking it.
};

static struct options parse_options(int argc, char **argv) {
  struct options options = {0};
  for (int i = 1; i < argc; i++)
    if (strcmp(argv[i], "accelerator") == 0)
      options.accelerated = true;
    else if (strcmp(argv[i], "-o") == 0 && i + 1 < argc)
      options.output = argv[++i];
    else if (strcmp(argv[i], "cpu") != 0)
      refuse("unexpected '%s'; " USAGE, argv[i]);
  return options;
}

static void *load(const char *path, void *buffer, size_t size) {
  struct input input = input_open(path);
  if ((size_t)input.size != size)
    refuse("%s has %ld bytes, and must have %zu", path, input.size, size);
  input_read(&input, buffer, size);
  input_close(&input);
  return buffer;
}

static void *load_new(const char *path, size_t size) {
  return load(path, allocate(1, size), size);
}

static int save(const char *path, const struct result *result) {
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(result, sizeof *result, 1, file) != 1 ||
      fclose(file) != 0)
    refuse("cannot write %s: %s", path, strerror(errno));
  printf("wrote %zu bytes to %s\n", sizeof *result, path);
  return EXIT_SUCCESS;
}

static int check(const struct result *result, const struct result *golden) {
  const uint8_t *actual = (const uint8_t *)result;
  const uint8_t *expected = (const uint8_t *)golden;
  for (size_t i = 0; i < sizeof *result; i++) {
    if (actual[i] == expected[i])
      continue;
    size_t pixel = i / CHANNELS, row = pixel / POOLED_SIDE;
    printf("mismatch at channel %zu, row %zu, column %zu: computed %d, "
           "golden.bin has %d\n",
           row / POOLED_SIDE * CHANNELS + i % CHANNELS, row % POOLED_SIDE,
           pixel % POOLED_SIDE, actual[i], expected[i]);
    return EXIT_FAILURE;
  }
  printf("all %zu bytes match golden.bin\n", sizeof *result);
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  struct options options = parse_options(argc, argv);
  struct parameters parameters = {
      .multiplier = MULTIPLIER, .shift = SHIFT, .zero_point = ZERO_POINT};
  const struct image *image = load_new("img_data.bin", sizeof *image);
  load("l0_w.bin", parameters.weights, sizeof parameters.weights);
  load("l0_b.bin", parameters.biases, sizeof parameters.biases);
  load("l0_r.bin", parameters.table, sizeof parameters.table);
  const struct result *golden =
      options.output ? NULL : load_new("golden.bin", sizeof *golden);

  struct result *result = allocate(1, sizeof *result);
  if (options.accelerated)
    run_on_accelerator(&parameters, image, result);
  else
    run_on_cpu(&parameters, image, result);
  return options.output ? save(options.output, result) : check(result, golden);
}
