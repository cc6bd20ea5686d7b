// The machine that a stream runs on while it is being written.

#ifndef RISCVI_UTILS_GENERATE_MODEL_H
#define RISCVI_UTILS_GENERATE_MODEL_H

#include "sim/core/riscvi_ref.h"
#include "utils/probe/step.h"

#define MODEL_DATA                                                             \
  0x80100000U // what one lui gives; the data lies on either side
#define MODEL_NOWHERE 0x60000000U // nothing answers within a page of it
enum { MODEL_DATA_SIZE = 128, MSCRATCH = 0x340 };

// What can be put back by copying.
typedef struct {
  uint32_t pc, x[32], mscratch;
  uint32_t data[MODEL_DATA_SIZE / 4];
} ModelState;

typedef struct {
  ModelState now, kept;
  uint32_t reserved; // the registers whose values it does not know
  uint64_t *cells;
  GArray *undo;    // of Place: the cells written since `kept`
  RiscviRef *hart; // for CSR instructions, whose rules are no description's
} Model;

void model_init(Model *model);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

// False if the instruction cannot be encoded, traps, or touches memory or a
// register that is not the stream's.
bool model_execute(Model *model, const IsaInsn *insn);

// Whether it traps with the same cause on every core: by its description, or
// because its first access goes nowhere.
bool model_traps(Model *model, const IsaInsn *insn, uint32_t *cause);

// Whether an access of it would be misaligned.
bool model_misaligns(Model *model, const IsaInsn *insn);

// Keeps what has run since the last call, or else takes it back.
void model_settle(Model *model, bool keep);

#endif
