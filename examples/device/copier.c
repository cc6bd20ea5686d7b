// A device model with registers, DMA and an interrupt. driver.c uses it.
//
//   cc -shared -fPIC -I PREFIX/include copier.c -o copier.so
//   riscvi run driver.c --device copier.so

#include "copier.h"

#include <riscvi_device.h>
#include <stdlib.h>

typedef struct {
  RiscviDeviceHost *host;
  uint32_t registers[COPIER_REGISTERS];
} Copier;

static void finish_copy(void *state) {
  Copier *copier = state;
  RiscviDeviceHost *host = copier->host;
  uint32_t *registers = copier->registers;
  for (uint32_t i = 0; i < registers[COPIER_LENGTH]; i++) {
    uint8_t byte;
    if (!host->dma_read(host, registers[COPIER_SOURCE] + i, &byte, 1) ||
        !host->dma_write(host, registers[COPIER_DESTINATION] + i, &byte, 1)) {
      host->fail(host, "byte %u of the copy is outside RAM", i);
      return;
    }
  }
  registers[COPIER_DONE] = 1;
  host->set_interrupt(host, true);
}

static bool read_register(void *state, uint32_t offset, unsigned size,
                          uint32_t *value) {
  const Copier *copier = state;
  *value = copier->registers[offset / 4];
  return size == 4;
}

static bool write_register(void *state, uint32_t offset, unsigned size,
                           uint32_t value) {
  Copier *copier = state;
  if (size != 4)
    return false;
  copier->registers[offset / 4] = value;
  if (offset / 4 == COPIER_LENGTH)
    copier->host->schedule(copier->host, value, finish_copy, copier);
  copier->host->set_interrupt(copier->host, copier->registers[COPIER_DONE]);
  return true;
}

// --device-arg may give another base address.
bool riscvi_device_init(RiscviDeviceHost *host, const char *argument) {
  Copier *copier = calloc(1, sizeof *copier);
  if (!copier)
    return false;
  copier->host = host;
  host->on_close(host, free, copier);
  uint32_t base = *argument ? strtoul(argument, NULL, 0) : COPIER_BASE;
  return host->map(host, base, sizeof copier->registers, read_register,
                   write_register, copier);
}
