// Writes the parts of the monitor that follow from a core's ports and from the
// descriptions. The rest is the SystemVerilog in this folder.

#ifndef RISCVI_UTILS_PROVE_CORES_MONITOR_H
#define RISCVI_UTILS_PROVE_CORES_MONITOR_H

#include "lib/isa/isa.h"
#include "utils/lib/ports.h"
#include "utils/lib/verilate.h"
#include "utils/probe/step.h"

#include <stdio.h>

// Each is a bit of the monitor's outputs, as rules.sv has them. The rows'
// follow, in order.
typedef enum {
  CLAIM_ILLEGAL,
  CLAIM_REGISTERS,
  CLAIM_PC,
  CLAIM_FETCH,
  CLAIM_MEMORY,
  CLAIM_STATE,
  CLAIM_FIRST_ROW
} Claim;

enum {
  RESET_CYCLES = 16, // as in the harness
  MAX_LOADS = 16,    // of a row, since each needs a watched word
};

// Where a replayed program has its code, starts, and has its data.
#define REPLAY_CODE (PROBE_RAM + 0x1000)
#define REPLAY_START (PROBE_RAM + 0x3000)
#define REPLAY_CODE_END (PROBE_RAM + 0x5000)
#define REPLAY_DATA (PROBE_RAM + 0x10000)
#define REPLAY_DATA_END (PROBE_RAM + PROBE_RAM_SIZE - 0x1000)

// All is borrowed.
typedef struct {
  const CoreDesign *design;
  // Our core has made an instruction's stores when that retires, and none of
  // the next one's. So they can be checked there and then.
  bool is_ours;
  unsigned depth;      // in cycles after reset
  const GArray *ports; // of Port, once checked
  const Isa *isa;      // all that the core implements
  // Of IsaRow: those that get a claim, and those that may run. No other vendor
  // row may.
  GPtrArray *rows, *running;
} Monitor;

static inline uint32_t monitor_reset_pc(const Monitor *monitor) {
  return monitor->design->has_reset_pc ? monitor->design->reset_pc : PROBE_RAM;
}

// The row that a Claim is of, or NULL.
static inline const IsaRow *monitor_row(const Monitor *monitor, unsigned bit) {
  return bit < CLAIM_FIRST_ROW ? NULL
                               : monitor->rows->pdata[bit - CLAIM_FIRST_ROW];
}

// The width of a port that the harness knows and heeds, or else 0.
unsigned monitor_port_bits(const Monitor *monitor, const char *name);

// Whether the descriptions say what the row does. Of a CSR instruction, they
// say what it does to a custom CSR.
bool row_is_described(const Isa *isa, const IsaRow *row);
// Why the monitor cannot follow a described row, or NULL.
const char *monitor_refusal(const Isa *isa, const IsaRow *row);
// Whether there is state, and little enough for the monitor to keep a copy.
bool monitor_holds_state(const Isa *isa);
// Where a cell starts in the ISA's state, as rvfi_state packs it.
unsigned state_offset(const Isa *isa, uint32_t cell);

// Whether the row's node multiplies or divides, and not by a constant.
bool node_is_costly(const IsaRow *row, const IrNode *node);
// What the wire of each such node has in its name.
char *monitor_product_name(const IsaRow *row);

// All of the module riscvi_monitor, but for the core in it: riscvi_design.
char *monitor_text(const Monitor *monitor, GError **error);

// rows.c: what description.sv includes.

// The most of each that any row has.
typedef struct {
  unsigned sources, writes, accesses;
  bool hides_results;
} RowLimits;

RowLimits write_rows(const Monitor *monitor, FILE *values, FILE *cases);
// Writes the module riscvi_asked, which has a bit for each of `rows`: whether a
// word is that one.
void write_asked(const Monitor *monitor, FILE *out);

// expansion.c: writes the module riscvi_expansion, which gives the word that a
// compressed instruction stands for, or 0.
void write_expansion(const Isa *isa, FILE *out);

#endif
