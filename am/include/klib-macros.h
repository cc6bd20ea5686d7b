// The macros that AbstractMachine applications expect. They need only am.h.

#ifndef RISCVI_KLIB_MACROS_H
#define RISCVI_KLIB_MACROS_H

#include "am.h"

#define STRINGIFY(text) #text
#define TOSTRING(macro) STRINGIFY(macro)
#define _CONCAT(left, right) left##right
#define CONCAT(left, right) _CONCAT(left, right)

#define LENGTH(array) (sizeof(array) / sizeof(*(array)))

/// An address or size, rounded to a multiple of `unit`, a power of two.
#define ROUNDDOWN(value, unit) ((uintptr_t)(value) & -(uintptr_t)(unit))
#define ROUNDUP(value, unit) ROUNDDOWN((uintptr_t)(value) + (unit) - 1, unit)

#define RANGE(first, limit) ((Area){(void *)(first), (void *)(limit)})
#define IN_RANGE(pointer, area)                                                \
  ((pointer) >= (area).start && (pointer) < (area).end)

// As in C23, the message may be left out.
#ifndef __cplusplus
#undef static_assert
#define static_assert(condition, ...)                                          \
  _Static_assert(condition, #condition " " __VA_ARGS__)
#endif

/// io_read(AM_TIMER_UPTIME).us
#define io_read(reg)                                                           \
  __extension__({                                                              \
    reg##_T __am_value;                                                        \
    ioe_read(reg, &__am_value);                                                \
    __am_value;                                                                \
  })

/// io_write(AM_UART_TX, 'a')
#define io_write(reg, ...)                                                     \
  __extension__({                                                              \
    reg##_T __am_value = {__VA_ARGS__};                                        \
    ioe_write(reg, &__am_value);                                               \
  })

static inline void __am_putstr(const char *text) {
  while (*text)
    putch(*text++);
}
#define putstr(text) __am_putstr(text)

__attribute__((__noreturn__)) static inline void __am_panic(const char *message,
                                                            const char *place) {
  putstr("AM Panic: ");
  putstr(message);
  putstr(place);
  halt(1);
}

/// Prints `message` with the file and line, and halts with code 1.
#define panic(message)                                                         \
  __am_panic(message, " @ " __FILE__ ":" TOSTRING(__LINE__) "\n")
#define panic_on(condition, message) ((condition) ? panic(message) : (void)0)

#endif
