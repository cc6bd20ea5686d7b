// The accelerator's registers, for its driver and its model.
//
// A step is one command. A receive or send command also needs its DMA channel
// started, before or after. When the step ends the interrupt rises, and writing
// 0 to COMMAND lowers it.
//
// The values come from a published driver. What each bit means is our reading
// of them.

#ifndef YOLO_REGISTERS_H
#define YOLO_REGISTERS_H

enum { ACCELERATOR_BASE = 0x40000000, ACCELERATOR_SIZE = 0x2000 };

/// Offsets from ACCELERATOR_BASE; each register is one 32-bit word.
enum accelerator_register {
  // AXI-Lite.
  COMMAND = 0x0,
  SCALE = 0x4,  ///< Multiplier in 31:16; the group in 15:8, and again in 7:0.
  OUTPUT = 0x8, ///< Shift in 31:24, zero point in 15:8.

  // The two channels of an AXI DMA in simple mode, each with the three below.
  DMA_TO_DEVICE = 0x1000,
  DMA_FROM_DEVICE = 0x1030,
};

enum dma_register {
  DMA_CONTROL = 0x00, ///< DMA_RUN must be set.
  DMA_ADDRESS = 0x18,
  DMA_LENGTH = 0x28, ///< In bytes. Writing it starts the transfer.
};
enum { DMA_RUN = 1 };

enum command {
  // One action.
  RECEIVE = 0x1,
  SEND = 0x2,
  CONVOLVE = 0x4,
  // What RECEIVE brings: with none of these, a tile of the image.
  WEIGHTS = 0x10,
  BIASES = 0x20,
  TABLE = 0x30,
  // A tile, for RECEIVE and CONVOLVE alike: TILE, its place and its rows.
  TILE = 0x1180,
  FIRST_TILE = 0x000,
  MIDDLE_TILE = 0x200,
  LAST_TILE = 0x400,
  TILE_PLACE = MIDDLE_TILE | LAST_TILE,
  TILE_ROWS_SHIFT = 17, ///< The number of rows, less one, from this bit up.
};

/// Tiles share two rows with the next, which the 3 x 3 kernel needs.
enum { TILE_ROWS = 9, TILE_OVERLAP = 2 };

#endif
