// What the probes and the generators read off the rows of the loaded catalog.

#ifndef RISCVI_UTILS_PROBE_ROWS_H
#define RISCVI_UTILS_PROBE_ROWS_H

#include "lib/isa/wrapper/wrapper.h"
#include "utils/lib/extensions.h"
#include "utils/lib/outcome.h"

// The simulator's ISA unless one is named, and that with every standard row.
const Isa *default_isa(void);
const Isa *isa_of_all_rows(void);

// Its name in reports and in --insns: "dsp.mac", or "xvi.lw_post.lw" where
// several share a mnemonic.
const char *row_label(const IsaRow *row);

// How often a run's report says that it was retired.
uint64_t row_retired(const IsaRow *row, const Outcome *outcome);
bool has_retired(const Outcome *outcome, const char *mnemonic);

static inline bool row_has_state(const IsaRow *row) {
  return row->reads_state || row->writes_state;
}

// What a node's value follows from: a bit for each port, and these.
#define FROM_PORTS UINT64_C(0xffffffff)
#define FROM_ELSEWHERE (UINT64_C(1) << 32) // the pc, state or memory
// Gives that for each node. The caller frees it.
uint64_t *behavior_origins(const IrBehavior *behavior);

// What the addresses of a behaviour's accesses follow from, and its jumps'.
uint64_t address_origins(const IrBehavior *behavior);
uint64_t target_origins(const IrBehavior *behavior);

static inline void wrapper_clear(Wrapper *wrapper) {
  arena_free(&wrapper->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wrapper, wrapper_clear)

// An immediate of `insn`, as the wrapper takes it.
static inline int64_t parameter_constant(const Parameter *parameter,
                                         const IsaInsn *insn) {
  const IsaSyntax *shown = parameter->shown;
  return (int64_t)insn->slots[shown->operand->slot] * shown->scale +
         shown->bias;
}

#endif
