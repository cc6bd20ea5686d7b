// A device that gives lockstep no rest. Once started, it rewrites a word of RAM
// on every clock.
//
//   +0  reads differently each time; a write starts the DMA at that address
//   +4  the interrupt line
//   +8  faults

#include <riscvi_device.h>

typedef struct {
  RiscviDeviceHost *host;
  uint32_t address, count;
} Racer;

static void race(void *state) {
  Racer *racer = state;
  racer->count += 0x01010101;
  racer->host->dma_write(racer->host, racer->address, &racer->count, 4);
  racer->host->schedule(racer->host, 1, race, racer);
}

static bool on_read(void *state, uint32_t offset, unsigned size,
                    uint32_t *value) {
  Racer *racer = state;
  *value = racer->count += 0x7f7f7f7f + size;
  return offset < 8;
}

static bool on_write(void *state, uint32_t offset, unsigned size,
                     uint32_t value) {
  Racer *racer = state;
  if (offset == 0) {
    racer->address = value;
    race(racer);
  } else if (offset == 4) {
    racer->host->set_interrupt(racer->host, value);
  }
  return offset < 8 && size == 4;
}

bool riscvi_device_init(RiscviDeviceHost *host, const char *argument) {
  static Racer racer;
  racer.host = host;
  return !*argument &&
         host->map(host, RISCVI_DEVICE_FIRST, 12, on_read, on_write, &racer);
}
