// An interpreter that checks each opcode, notes its use, and calls its handler
// through a table: `bchkltu`, `lwxs` and `swxs`.

#include "../compare.h"

#include <stdlib.h>

typedef uint32_t (*handler)(uint32_t);

static uint32_t increment(uint32_t x) { return x + 1; }
static uint32_t triple(uint32_t x) { return x * 3; }
static uint32_t stir(uint32_t x) { return x ^ x >> 7; }
static uint32_t invert(uint32_t x) { return ~x; }

/// `last_use` gets the position at which each opcode last ran.
KERNEL uint32_t dispatch_table(const handler *handlers, uint32_t opcodes,
                               const uint32_t *code, unsigned count,
                               uint32_t *last_use) {
  uint32_t accumulator = 0;
  for (unsigned i = 0; i < count; i++) {
    uint32_t opcode = code[i];
    if (opcode >= opcodes)
      abort();
    last_use[opcode] = i;
    accumulator = handlers[opcode](accumulator);
  }
  return accumulator;
}

int main(void) {
  enum { OPCODES = 4 };
  static const handler handlers[OPCODES] = {increment, triple, stir, invert};
  uint32_t code[LENGTH];
  uint32_t last_use[OPCODES] = {0};
  for (unsigned i = 0; i < LENGTH; i++)
    code[i] = next_random() % OPCODES;
  uint32_t checksum = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    checksum = fold(checksum, dispatch_table(handlers, OPCODES, code,
                                             LENGTH - round, last_use));
    checksum = fold(checksum, last_use[round % OPCODES]);
  }
  return report("dispatch_table", checksum, 0x4e8ad05fu);
}
