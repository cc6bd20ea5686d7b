// The registers of a DMA engine that copies memory, for its model and driver.

#ifndef COPIER_H
#define COPIER_H

#define COPIER_BASE 0x40000000u

// They are words, in this order.
enum {
  COPIER_SOURCE,
  COPIER_DESTINATION,
  COPIER_LENGTH, // a write starts the copy, which takes a clock for each byte
  COPIER_DONE,   // it drives the interrupt line; write 0 to clear it
  COPIER_REGISTERS
};

#endif
