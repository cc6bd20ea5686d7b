// A bare-metal driver for the accelerator of registers.h. It takes over the
// program's traps. A step that never ends stops the program with a message.

#ifndef YOLO_DRIVER_H
#define YOLO_DRIVER_H

#include "layer.h"

#include <stddef.h>

void accelerator_open(void);

/// Runs one command until its interrupt. `buffer` is what a receive command
/// reads or a send command fills; NULL starts no DMA.
void accelerator_step(uint32_t command, const void *buffer, size_t length);

/// The whole layer, tile by tile.
void run_on_accelerator(const struct parameters *parameters,
                        const struct image *image, struct result *result);

#endif
