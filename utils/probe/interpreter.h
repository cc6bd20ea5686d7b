// A hart made from the descriptions and the privileged specification.
//
// It uses none of the simulator's code, so it can contradict a simulator that
// was built from the same tree. It has no devices, and of the CSRs only those
// that traps use: whatever reaches further is an opaque step.

#ifndef RISCVI_UTILS_PROBE_INTERPRETER_H
#define RISCVI_UTILS_PROBE_INTERPRETER_H

#include "sim/core/privileged.h"
#include "utils/probe/step.h"

// What a machine has, as far as an instruction can tell.
typedef struct {
  Isa isa;
  uint32_t ram_base, ram_size;
  bool allow_misaligned;
} Board;

// Every instruction, and the default RAM.
Board default_board(void);
// The same, with what these options of the simulator say of its memory.
Board board_from_options(const Strings *options);

static inline bool board_has_ram(const Board *board, uint32_t address) {
  return address - board->ram_base < board->ram_size;
}

typedef struct {
  const Board *board;
  uint32_t pc, x[32];
  uint32_t csrs[CSR_mtval - CSR_mstatus + 1];
  uint64_t *cells;
  GHashTable *pages;
} Interpreter;

// At reset, with RAM full of zeros.
void interpreter_init(Interpreter *hart, const Board *board);
void interpreter_clear(Interpreter *hart);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Interpreter, interpreter_clear)

uint64_t interpreter_read(const Interpreter *hart, PlaceKind kind,
                          uint32_t number);
void interpreter_write(Interpreter *hart, PlaceKind kind, uint32_t number,
                       uint64_t value);
void interpreter_store(Interpreter *hart, uint32_t address, const void *bytes,
                       size_t size);
// A compressed instruction comes without the half that follows it.
uint32_t interpreter_fetch(const Interpreter *hart, uint32_t address);

// What the word would do at the interpreter's pc, traps included. An illegal
// one has a row of its own. `effects` may be NULL.
Step *interpreter_plan(const Interpreter *hart, uint32_t word,
                       IsaEffects *effects);
// Has a new step trap instead.
void interpreter_raise(const Interpreter *hart, Step **step, uint32_t cause,
                       uint32_t tval);
void interpreter_commit(Interpreter *hart, const Step *step);

// Where the handler of that mcause starts.
uint32_t interpreter_handler(const Interpreter *hart, uint32_t cause);
// Enters the handler of an interrupt, if that one is enabled.
bool interpreter_interrupt(Interpreter *hart, unsigned code);
// Enters the handler because its pc is outside RAM.
void interpreter_refuse_fetch(Interpreter *hart);

// Where the hart goes on after a step of the interpreter's.
static inline uint32_t step_successor(const Step *step) {
  return step->jumps ? step->target : step->pc + step->insn.length;
}

#endif
