// Writes units for the reference core's extension port, which docs/units.md
// describes, and the module that wires several of them to the core.

#ifndef RISCVI_LIB_ISA_VERILOG_UNIT_H
#define RISCVI_LIB_ISA_VERILOG_UNIT_H

#include "lib/isa/catalog.h"

#include <stdio.h>

// A module that implements some extensions of a catalog.
typedef struct {
  const IsaCatalog *catalog;
  uint64_t extensions;
  const char *module;
  const char *const *ports; // that the module has, and then NULL
} VerilogUnit;

static inline bool verilog_unit_has_row(const VerilogUnit *unit,
                                        const IsaRow *row) {
  const IsaCatalog *catalog = unit->catalog;
  return unit->extensions >>
             (isa_extension_of(catalog, row) - catalog->extensions) &
         1;
}

// How a generated unit's text begins.
#define VERILOG_UNIT_OPENING "// Written by riscvi from a description"

// How the module's header begins, as a format for its name.
#define VERILOG_UNIT_HEADER                                                    \
  "module %s (\n"                                                              \
  "    input  logic                  clock,\n"                                 \
  "    input  logic                  reset,\n"                                 \
  "    input  logic [31:0]           word,\n"                                  \
  "    output riscvi_pkg::decoded_t  decoded,\n"                               \
  "    input  riscvi_pkg::request_t  request,\n"                               \
  "    output riscvi_pkg::response_t response,\n"                              \
  "    input  logic                  running"

// Every port that a unit may have, and then NULL.
extern const char *const verilog_unit_ports[];
bool verilog_has_port(const char *const *ports, const char *name);
// A port that the unit needs and does not have, or NULL; and the same for a
// Cfu.
const char *verilog_unit_lacks(const VerilogUnit *unit);
const char *verilog_cfu_lacks(const char *const *cfu_ports);

// Why the unit cannot carry that row of its own, or NULL. The second is for a
// Cfu, which can carry less.
const char *verilog_refusal(Arena *arena, const VerilogUnit *unit,
                            const IsaRow *row);
const char *verilog_cfu_refusal(const IsaRow *row);

// Each of these writes the unit's module, without the rows that it refuses, and
// sets `ports`. The second's holds a Cfu that has the ports `cfu_ports`.
void verilog_write_unit(FILE *out, VerilogUnit *unit);
void verilog_write_cfu_unit(FILE *out, VerilogUnit *unit,
                            const char *const *cfu_ports);

// Writes the module riscvi_units, and macros that the core must see after it.
void verilog_write_wiring(FILE *out, const IsaCatalog *catalog,
                          const VerilogUnit *units, size_t count);

#endif
