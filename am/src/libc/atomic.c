// The calls that compilers make for C11's atomics where the core has no atomic
// instruction of that size. On one processor only an interrupt can come between
// a read and a write, and without CSRs nothing can.

#include "../platform/riscvi32r-sim/platform.h"

#include <stdbool.h>
#include <string.h>

/// Turns interrupts off, and returns the bit that turns them on if they were.
static uint32_t enter(void) {
  uint32_t status = 0;
#ifdef __riscv_zicsr
  __asm__ volatile("csrrci %0, mstatus, %1"
                   : "=r"(status)
                   : "i"(MSTATUS_MIE)
                   : "memory");
#endif
  return status & MSTATUS_MIE;
}

static void leave(uint32_t enabled) {
#ifdef __riscv_zicsr
  CSR_UPDATE(csrs, mstatus, enabled);
#endif
}

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type.

// The names are the compiler's built-in ones, so only a label can define them.
// Each call ends with memory orders, which make no difference here.
#define DEFINE(result, name, parameters)                                       \
  REPLACEABLE result __riscvi_##name parameters __asm__("__atomic_" #name);    \
  result __riscvi_##name parameters

#define UPDATE(type, size, name, update)                                       \
  DEFINE(type, name##_##size, (type * object, type operand)) {                 \
    uint32_t enabled = enter();                                                \
    type old = *object;                                                        \
    *object = (update);                                                        \
    leave(enabled);                                                            \
    return old;                                                                \
  }

#define ATOMICS(type, size)                                                    \
  DEFINE(type, load_##size, (const type *object)) {                            \
    uint32_t enabled = enter();                                                \
    type value = *object;                                                      \
    leave(enabled);                                                            \
    return value;                                                              \
  }                                                                            \
  DEFINE(bool, compare_exchange_##size,                                        \
         (type * object, type * expected, type desired)) {                     \
    uint32_t enabled = enter();                                                \
    bool equal = *object == *expected;                                         \
    if (equal)                                                                 \
      *object = desired;                                                       \
    else                                                                       \
      *expected = *object;                                                     \
    leave(enabled);                                                            \
    return equal;                                                              \
  }                                                                            \
  UPDATE(type, size, store, operand)                                           \
  UPDATE(type, size, exchange, operand)                                        \
  UPDATE(type, size, fetch_add, old + operand)                                 \
  UPDATE(type, size, fetch_sub, old - operand)                                 \
  UPDATE(type, size, fetch_and, (old & operand))                               \
  UPDATE(type, size, fetch_or, old | operand)                                  \
  UPDATE(type, size, fetch_xor, old ^ operand)                                 \
  UPDATE(type, size, fetch_nand, ~(old & operand))

// NOLINTEND(bugprone-macro-parentheses)

ATOMICS(uint8_t, 1)
ATOMICS(uint16_t, 2)
ATOMICS(uint32_t, 4)
ATOMICS(uint64_t, 8)

// Objects of any size, which are passed by address.

static void copy(void *to, const void *from, size_t size) {
  uint32_t enabled = enter();
  memcpy(to, from, size);
  leave(enabled);
}

DEFINE(void, load, (size_t size, const void *object, void *value)) {
  copy(value, object, size);
}

DEFINE(void, store, (size_t size, void *object, const void *value)) {
  copy(object, value, size);
}

DEFINE(void, exchange,
       (size_t size, char *object, const char *value, char *old)) {
  uint32_t enabled = enter();
  for (size_t i = 0; i < size; i++) {
    char byte = value[i]; // `value` and `old` may be the same.
    old[i] = object[i];
    object[i] = byte;
  }
  leave(enabled);
}

DEFINE(bool, compare_exchange,
       (size_t size, void *object, void *expected, const void *desired)) {
  uint32_t enabled = enter();
  bool equal = memcmp(object, expected, size) == 0;
  memcpy(equal ? object : expected, equal ? desired : object, size);
  leave(enabled);
  return equal;
}

/// Nothing ever waits, so a handler may use any of them.
DEFINE(bool, is_lock_free, (size_t size, const void *object)) { return true; }
