// Host calls: the operations of Arm's and RISC-V's semihosting specifications,
// made through the doorbell. Plain stores work on any core; semihosting's own
// ebreak sequence would need a debugger.

#ifndef RISCVI_AM_HOST_H
#define RISCVI_AM_HOST_H

#include "platform.h"

// Each operation, with the words of its parameter block and its result.
enum host_operation {
  HOST_OPEN = 0x01,   // name, mode, length of name -> handle, or -1
  HOST_CLOSE = 0x02,  // handle -> 0, or -1
  HOST_WRITE = 0x05,  // handle, data, size -> bytes not written
  HOST_READ = 0x06,   // handle, buffer, size -> bytes not read
  HOST_SEEK = 0x0a,   // handle, position -> 0, or negative
  HOST_LENGTH = 0x0c, // handle -> size, or -1
  HOST_REMOVE = 0x0e, // name, its length -> 0, or nonzero
  HOST_RENAME = 0x0f, // name, its length, new name, its length -> likewise
  HOST_ERRNO = 0x13,  // -> the host's errno
};

// HOST_OPEN's modes: fopen's "rb", "wb" and "ab", and its "+".
enum { HOST_MODE_R = 1, HOST_MODE_W = 5, HOST_MODE_A = 9, HOST_MODE_PLUS = 2 };

static inline int32_t ring_doorbell(enum host_operation operation,
                                    const uintptr_t *block) {
  enum { OPERATION, PARAMETER, RESULT };
  volatile uint32_t *doorbell = (volatile uint32_t *)DOORBELL_BASE;
  // The host reads and writes memory behind the compiler's back.
  __asm__ volatile("" : : "r"(block) : "memory");
  doorbell[PARAMETER] = (uintptr_t)block;
  doorbell[OPERATION] = operation;
  int32_t result = (int32_t)doorbell[RESULT];
  __asm__ volatile("" : : "r"(block) : "memory");
  return result;
}

#define HOST_CALL(operation, ...)                                              \
  ring_doorbell(operation, (const uintptr_t[]){__VA_ARGS__})

#endif
