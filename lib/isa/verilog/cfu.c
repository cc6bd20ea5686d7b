// A Cfu decodes nothing, so its unit is a decoder from the description, the
// core's adapter riscvi_cfu, and the Cfu itself.

#include "lib/isa/verilog/unit.h"

const char *verilog_cfu_refusal(const IsaRow *row) {
  if (row->memory_size)
    return "it accesses memory, which a Cfu cannot";
  if (row->jumps || row->raises || row->reads_pc)
    return "it jumps, traps or reads the pc, which a Cfu cannot";
  for (size_t i = 0; i < row->port_count; i++) {
    const IsaPort *port = &row->ports[i];
    if (port->read && !isa_port_is_at(port, 15) && !isa_port_is_at(port, 20))
      return "it reads a register other than rs1 and rs2, which a Cfu cannot";
    if (port->written && (!isa_port_is_at(port, 7) || port->conditional))
      return "a Cfu can only write rd, and does so every time";
  }
  return NULL;
}

static const struct {
  const char *name, *range;
} cfu_signals[] = {
    {"cmd_valid", ""},
    {"cmd_ready", ""},
    {"cmd_payload_function_id", "[9:0] "},
    {"cmd_payload_inputs_0", "[31:0] "},
    {"cmd_payload_inputs_1", "[31:0] "},
    {"rsp_valid", ""},
    {"rsp_ready", ""},
    {"rsp_payload_outputs_0", "[31:0] "},
};
enum { CFU_SIGNALS = sizeof cfu_signals / sizeof *cfu_signals };

const char *verilog_cfu_lacks(const char *const *cfu_ports) {
  for (size_t i = 0; i < CFU_SIGNALS; i++)
    if (!verilog_has_port(cfu_ports, cfu_signals[i].name))
      return cfu_signals[i].name;
  return NULL;
}

// CFU Playground's core uses all three registers for every function.
static void write_cfu_decoder(FILE *out, const VerilogUnit *unit) {
  fputs("  always_comb begin\n"
        "    decoded = '0;\n"
        "    decoded.compound = 1'b1;\n"
        "    decoded.rd = word[11:7];\n"
        "    decoded.rs1 = word[19:15];\n"
        "    decoded.rs2 = word[24:20];\n",
        out);
  for (size_t i = 0; i < unit->catalog->row_count; i++) {
    const IsaRow *row = unit->catalog->rows[i];
    if (verilog_unit_has_row(unit, row) && !verilog_cfu_refusal(row))
      fprintf(out,
              "    if ((word & 32'h%08x) == 32'h%08x) decoded.legal = 1'b1;\n",
              row->mask, row->match);
  }
  fputs("  end\n\n", out);
}

static void write_connections(FILE *out) {
  for (size_t i = 0; i < CFU_SIGNALS; i++)
    fprintf(out, "%s\n      .%s", i ? "," : "", cfu_signals[i].name);
  fputs("\n  );\n\n", out);
}

void verilog_write_cfu_unit(FILE *out, VerilogUnit *unit,
                            const char *const *cfu_ports) {
  static const char *const ports[] = {"word",  "decoded", "request", "response",
                                      "clock", "reset",   "running", NULL};
  unit->ports = ports;
  fprintf(out,
          "// Written by riscvi around a Cfu.\n\n" VERILOG_UNIT_HEADER
          "\n);\n\n",
          unit->module);
  write_cfu_decoder(out, unit);
  for (size_t i = 0; i < CFU_SIGNALS; i++)
    fprintf(out, "  logic %s%s;\n", cfu_signals[i].range, cfu_signals[i].name);
  fputs("\n  riscvi_cfu adapter (\n"
        "      .clock, .request, .response, .running,",
        out);
  write_connections(out);
  // A combinational one may have neither.
  fprintf(out, "  Cfu cfu (%s%s",
          verilog_has_port(cfu_ports, "clk") ? "\n      .clk(clock)," : "",
          verilog_has_port(cfu_ports, "reset") ? "\n      .reset," : "");
  write_connections(out);
  fputs("endmodule\n", out);
}
