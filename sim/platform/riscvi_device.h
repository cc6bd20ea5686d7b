/* Device models for riscvi32r-sim and riscvi32r-rtl: --device LIB.
 *
 * LIB is a shared library that defines riscvi_device_init. It links against
 * nothing of ours: all that it may do is in the RiscviDeviceHost that it gets.
 * The same library may be given twice, so keep state out of globals. Every call
 * comes from one thread, between two instructions or during a load or store. */

#ifndef RISCVI_DEVICE_H
#define RISCVI_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Devices map their registers between these addresses. */
#define RISCVI_DEVICE_FIRST 0x40000000u
#define RISCVI_DEVICE_LAST 0x7fffffffu

/* An access of 1, 2 or 4 bytes, at `offset` from the start of the range.
 * Returning false gives the program an access fault. */
typedef bool RiscviDeviceRead(void *state, uint32_t offset, unsigned size,
                              uint32_t *value);
typedef bool RiscviDeviceWrite(void *state, uint32_t offset, unsigned size,
                               uint32_t value);
typedef void RiscviDeviceCallback(void *state);

/* It stays valid for the whole run. Later releases add members at the end. */
typedef struct RiscviDeviceHost RiscviDeviceHost;
struct RiscviDeviceHost {
  size_t size; /* sizeof(RiscviDeviceHost) in the running simulator */

  /* Claims addresses. Fails, with an error reported, if they are not free. A
   * NULL function makes that kind of access fault. */
  bool (*map)(RiscviDeviceHost *host, uint32_t base, uint32_t size,
              RiscviDeviceRead *read, RiscviDeviceWrite *write, void *state);

  /* These fail, moving nothing, unless the whole range is RAM. */
  bool (*dma_read)(RiscviDeviceHost *host, uint32_t address, void *bytes,
                   size_t size);
  bool (*dma_write)(RiscviDeviceHost *host, uint32_t address, const void *bytes,
                    size_t size);

  /* Drives the device's line. The machine external interrupt is pending while
   * any device's is high. */
  void (*set_interrupt)(RiscviDeviceHost *host, bool level);

  /* The platform's clock: retired instructions or, on RTL, cycles. */
  uint64_t (*now)(RiscviDeviceHost *host);
  /* Calls `callback` once, `delay` clocks from now (at least 1). A hart in wfi
   * sleeps until then. Calls that fall due together come in the order made. */
  void (*schedule)(RiscviDeviceHost *host, uint64_t delay,
                   RiscviDeviceCallback *callback, void *state);

  /* Ends the run with halt_reason "device-error" and this one-line message, or,
   * from riscvi_device_init, refuses to start it. */
  void (*fail)(RiscviDeviceHost *host, const char *format, ...)
      __attribute__((format(printf, 2, 3)));

  /* Sets the one function to call when the run is over, such as `free`. */
  void (*on_close)(RiscviDeviceHost *host, RiscviDeviceCallback *callback,
                   void *state);
};

/* Called once for each --device, after the program is loaded. `argument` is the
 * --device-arg that follows it, or "". Return false to refuse to start. */
__attribute__((visibility("default"))) bool
riscvi_device_init(RiscviDeviceHost *host, const char *argument);

#ifdef __cplusplus
}
#endif

#endif
