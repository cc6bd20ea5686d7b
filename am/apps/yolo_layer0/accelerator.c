// A model of the accelerator in registers.h, as an example of a --device
// library. It runs on the host, and needs only the simulator's public header.
//
// A step starts once its command and its DMA are both there, and takes effect
// when it ends, some clocks later. Hardware that is misprogrammed just hangs;
// the model ends the run instead, and says what was wrong.

#include "layer.h"
#include "registers.h"

#include <riscvi_device.h>
#include <stdlib.h>

enum { BYTES_PER_CLOCK = 8, ACTIONS = RECEIVE | SEND | CONVOLVE };

struct channel {
  uint32_t control, address;
  uint32_t length; ///< Not 0 while a transfer waits or runs.
};

struct accelerator {
  RiscviDeviceHost *host;
  uint32_t command, scale, output;
  struct channel to_device, from_device;
  bool waiting, running; ///< For the command's DMA; for the step's end.

  struct parameters parameters;
  struct row tile[TILE_ROWS];
  uint32_t loaded_tile; ///< The command that brought it, less its action.
  struct row pair[2];   ///< Convolved rows, on their way to being pooled.
  unsigned paired;
  struct pooled_row pooled[TILE_ROWS / 2 + 1];
  unsigned unsent;
};

#define FAIL(device, ...)                                                      \
  (device)->host->fail((device)->host, "YOLO accelerator: " __VA_ARGS__)

static uint32_t operand_of(uint32_t command) { return command & ~ACTIONS; }

/// The rows of the tile that a command names, or 0 if it names none.
static unsigned tile_rows(uint32_t command) {
  uint32_t low_bits = operand_of(command) % (1u << TILE_ROWS_SHIFT);
  unsigned rows = (command >> TILE_ROWS_SHIFT) + 1;
  bool valid = (low_bits & ~TILE_PLACE) == TILE &&
               (command & TILE_PLACE) != TILE_PLACE && rows >= KERNEL_SIDE &&
               rows <= TILE_ROWS;
  return valid ? rows : 0;
}

/// The memory inside the device that a command works on.
struct buffer {
  void *bytes; ///< NULL if there is no such command.
  size_t size;
};

static struct buffer buffer_of(struct accelerator *device) {
  struct parameters *p = &device->parameters;
  uint32_t action = device->command & ACTIONS;
  unsigned rows = tile_rows(device->command);
  if (rows && (action == RECEIVE || action == CONVOLVE))
    return (struct buffer){device->tile, rows * sizeof(struct row)};
  switch (device->command) {
  case RECEIVE | WEIGHTS:
    return (struct buffer){p->weights, sizeof p->weights};
  case RECEIVE | BIASES:
    return (struct buffer){p->biases, sizeof p->biases};
  case RECEIVE | TABLE:
    return (struct buffer){p->table, sizeof p->table};
  case SEND:
    return (struct buffer){device->pooled,
                           device->unsent * sizeof(struct pooled_row)};
  default:
    return (struct buffer){NULL, 0};
  }
}

/// The channel that the command needs, if any.
static struct channel *channel_of(struct accelerator *device) {
  return device->command & RECEIVE ? &device->to_device
         : device->command & SEND  ? &device->from_device
                                   : NULL;
}

//===--- Steps ------------------------------------------------------------===//

static void transfer(struct accelerator *device, struct channel *channel) {
  RiscviDeviceHost *host = device->host;
  struct buffer buffer = buffer_of(device);
  bool moved =
      device->command == SEND
          ? host->dma_write(host, channel->address, buffer.bytes, buffer.size)
          : host->dma_read(host, channel->address, buffer.bytes, buffer.size);
  if (!moved)
    FAIL(device, "the DMA of %zu bytes at %#x is not all in RAM", buffer.size,
         channel->address);
  channel->length = 0;
  if (device->command == SEND)
    device->unsent = 0;
  else if (tile_rows(device->command))
    device->loaded_tile = operand_of(device->command);
}

/// Convolves each row whose neighbours are in the tile, or beyond the image.
static void convolve_tile(struct accelerator *device, unsigned group) {
  unsigned rows = tile_rows(device->command);
  unsigned place = device->command & TILE_PLACE;
  if (place == FIRST_TILE)
    device->paired = 0;
  unsigned end = place == LAST_TILE ? rows : rows - 1;
  for (unsigned y = place == FIRST_TILE ? 0 : 1; y < end; y++) {
    convolve_row(&device->parameters, group, device->tile, rows, y,
                 &device->pair[device->paired++]);
    if (device->paired == 2) {
      pool_rows(device->pair, &device->pooled[device->unsent++]);
      device->paired = 0;
    }
  }
}

static void convolve(struct accelerator *device) {
  struct parameters *p = &device->parameters;
  p->multiplier = (int32_t)(device->scale >> 16);
  p->shift = (int32_t)(device->output >> 24);
  p->zero_point = (uint8_t)(device->output >> 8);
  unsigned group = (uint8_t)device->scale;
  if (group >= GROUPS || group != (uint8_t)(device->scale >> 8))
    FAIL(device, "register 1 is %#x, and must end in 0000 or 0101",
         device->scale);
  else if (p->shift > 31)
    FAIL(device, "register 2 asks for a shift of %d, above 31", p->shift);
  else if (operand_of(device->command) != device->loaded_tile)
    FAIL(device, "command %#x convolves a tile that was not received",
         device->command);
  else if (device->unsent)
    FAIL(device, "command %#x comes before the last tile's rows were sent",
         device->command);
  else
    convolve_tile(device, group);
}

static void end_step(void *state) {
  struct accelerator *device = state;
  struct channel *channel = channel_of(device);
  if (channel)
    transfer(device, channel);
  else
    convolve(device);
  device->running = false;
  device->host->set_interrupt(device->host, true);
}

static void start_step_if_ready(struct accelerator *device) {
  struct channel *channel = channel_of(device);
  if (!device->waiting || (channel && !channel->length))
    return;
  size_t size = buffer_of(device).size;
  if (channel && channel->length != size) {
    FAIL(device, "command %#x moves %zu bytes, but the DMA's length is %u",
         device->command, size, channel->length);
    return;
  }
  device->waiting = false;
  device->running = true;
  device->host->schedule(device->host, size / BYTES_PER_CLOCK, end_step,
                         device);
}

//===--- Registers --------------------------------------------------------===//

static uint32_t *register_at(struct accelerator *device, uint32_t offset) {
  // clang-format off
  switch (offset) {
  case COMMAND:                       return &device->command;
  case SCALE:                         return &device->scale;
  case OUTPUT:                        return &device->output;
  case DMA_TO_DEVICE + DMA_CONTROL:   return &device->to_device.control;
  case DMA_TO_DEVICE + DMA_ADDRESS:   return &device->to_device.address;
  case DMA_TO_DEVICE + DMA_LENGTH:    return &device->to_device.length;
  case DMA_FROM_DEVICE + DMA_CONTROL: return &device->from_device.control;
  case DMA_FROM_DEVICE + DMA_ADDRESS: return &device->from_device.address;
  case DMA_FROM_DEVICE + DMA_LENGTH:  return &device->from_device.length;
  default:                            return NULL;
  }
  // clang-format on
}

static bool read_register(void *state, uint32_t offset, unsigned size,
                          uint32_t *value) {
  const uint32_t *target = register_at(state, offset);
  if (!target || size != sizeof *target)
    return false;
  *value = *target;
  return true;
}

static void take_command(struct accelerator *device) {
  device->host->set_interrupt(device->host, false);
  device->waiting = device->command != 0;
  if (device->waiting && !buffer_of(device).bytes)
    FAIL(device, "%#x is not a command", device->command);
  else
    start_step_if_ready(device);
}

static void start_dma(struct accelerator *device, struct channel *channel) {
  if (!(channel->control & DMA_RUN))
    FAIL(device, "a DMA was started with its channel's run bit clear");
  else if (channel->length == 0)
    FAIL(device, "a DMA was started with length 0");
  else
    start_step_if_ready(device);
}

static bool write_register(void *state, uint32_t offset, unsigned size,
                           uint32_t value) {
  struct accelerator *device = state;
  uint32_t *target = register_at(device, offset);
  if (!target || size != sizeof *target)
    return false;
  if (device->running) {
    FAIL(device, "offset %#x was written before command %#x had ended", offset,
         device->command);
    return true;
  }
  *target = value;
  if (target == &device->command)
    take_command(device);
  else if (target == &device->to_device.length)
    start_dma(device, &device->to_device);
  else if (target == &device->from_device.length)
    start_dma(device, &device->from_device);
  return true;
}

bool riscvi_device_init(RiscviDeviceHost *host, const char *argument) {
  (void)argument;
  struct accelerator *device = calloc(1, sizeof *device);
  if (!device)
    return false;
  device->host = host;
  host->on_close(host, free, device);
  return host->map(host, ACCELERATOR_BASE, ACCELERATOR_SIZE, read_register,
                   write_register, device);
}
