// A generated unit has the shape that a person would give one: a block that
// decodes, a block that answers, and a clocked block that changes the state
// when an instruction retires. Each has a case for an instruction.

#include "lib/isa/verilog/unit.h"

#include "lib/isa/verilog/plan.h"
#include "lib/isa/verilog/state.h"

// Lockstep compares it all after each instruction, so more would make it crawl.
enum { MOST_REPORTED_BITS = 4096 };

typedef struct {
  const VerilogUnit *unit;
  VerilogWriter writer;
  PortPlan *plans;
  size_t plan_count;
  // Of the case that is being written.
  const PortPlan *plan;
  const char *const *values;
} UnitWriter;

#define PRINT(...) fprintf(u->writer.out, __VA_ARGS__)

// Each access has a step of its own, whether or not it happens.
static unsigned step_of(const IsaRow *row, const IrNode *access) {
  unsigned step = 0;
  for (const IrNode *node = row->behavior.nodes; node < access; node++)
    step += ir_is_access(node->op);
  return step;
}

// The port shows only the latest load, so the unit keeps any earlier one.
static bool is_kept(const IsaRow *row, const IrNode *node) {
  const IrNode *end = row->behavior.nodes + row->behavior.count;
  for (const IrNode *later = node + 1; node->op == IR_LOAD && later < end;
       later++)
    if (later->op == IR_LOAD)
      return true;
  return false;
}

static const char *read_input(const VerilogWriter *writer, const IrNode *node,
                              const char *index) {
  const UnitWriter *u = writer->context;
  if (node->op == IR_STATE)
    return state_reference(writer->arena, u->unit->catalog,
                           (uint32_t)node->value, index);
  const IsaRow *row = u->plan->row;
  const char *name = is_kept(row, node) ? arena_print(writer->arena, "loaded%u",
                                                      step_of(row, node))
                                        : "loaded";
  return node->width == 32
             ? name
             : arena_print(writer->arena, "%s[%u:0]", name, node->width - 1);
}

static void write_kept_loads(const UnitWriter *u) {
  bool kept[ISA_MAX_ACCESSES] = {0};
  for (size_t i = 0; i < u->plan_count; i++) {
    const IsaRow *row = u->plans[i].row;
    for (size_t k = 0; k < row->behavior.count; k++)
      if (is_kept(row, &row->behavior.nodes[k]))
        kept[step_of(row, &row->behavior.nodes[k])] = true;
  }
  for (unsigned step = 0; step < ISA_MAX_ACCESSES; step++)
    if (kept[step])
      PRINT("  // What step %1$u loaded.\n"
            "  logic [31:0] loaded%1$u, kept%1$u;\n"
            "  assign loaded%1$u = request.step == 8'd%2$u ? loaded : "
            "kept%1$u;\n"
            "  always_ff @(posedge clock) kept%1$u <= loaded%1$u;\n\n",
            step, step + 1);
}

static void begin_case(UnitWriter *u, const PortPlan *plan, const char *label,
                       unsigned effects) {
  const IsaRow *row = plan->row;
  const char *const sources[] = {"rs1", "rs2", "rs3"};
  for (unsigned i = 0; i < 3; i++)
    if (row->sources[i])
      u->writer.ports[row->sources[i] - row->ports] = sources[i];
  PRINT("%*s%s: begin : %s_%s\n", u->writer.indent - 2, "",
        verilog_pattern(u->writer.arena, row), label, row->id);
  u->plan = plan;
  u->values = verilog_write_values(&u->writer, row, effects);
}

static bool always_happens(const UnitWriter *u, const IrNode *effect) {
  const IrNode *condition = &u->plan->row->behavior.nodes[effect->a];
  return condition->op == IR_CONSTANT && condition->value;
}

// Answers

static void write_access(const UnitWriter *u, const IrNode *access) {
  const IrNode *nodes = u->plan->row->behavior.nodes;
  bool loads = access->op == IR_LOAD;
  unsigned width = loads ? access->width : nodes[access->c].width;
  PRINT("          response.%s = %s;\n", loads ? "load" : "store",
        u->values[access->a]);
  if (!always_happens(u, access))
    PRINT("          response.next = 1'd1;\n");
  PRINT("          response.width = riscvi_pkg::%s%s;\n",
        width == 32   ? "WORD"
        : width == 16 ? "HALF"
                      : "BYTE",
        loads && width < 32 && !u->plan->extends_sign ? "_U" : "");
  PRINT("          response.address = %s;\n", u->values[access->b]);
  if (!loads && width == 32)
    PRINT("          response.data = %s;\n", u->values[access->c]);
  else if (!loads)
    PRINT("          response.data = {%u'd0, %s};\n", 32 - width,
          u->values[access->c]);
}

// The first of them whose turn it is decides, so each may use earlier loads.
static void write_traps_and_accesses(const UnitWriter *u) {
  const IrBehavior *behavior = &u->plan->row->behavior;
  unsigned step = 0;
  bool any = false;
  for (size_t i = 0; i < behavior->count; i++) {
    const IrNode *node = &behavior->nodes[i];
    if (!ir_is_access(node->op) && node->op != IR_RAISE)
      continue;
    PRINT("        %sif (", any ? "end else " : "");
    any = true;
    if (ir_is_access(node->op)) {
      PRINT("request.step == 8'd%u) begin\n", step++);
      write_access(u, node);
    } else {
      PRINT("%s) begin\n"
            "          response.trap = 1'd1;\n"
            "          response.cause = %s;\n"
            "          response.tval = %s;\n",
            u->values[node->a], u->values[node->b], u->values[node->c]);
    }
  }
  PRINT("%s", any ? "        end\n" : "");
}

static void write_results(const UnitWriter *u) {
  Arena *arena = u->writer.arena;
  const IrNode *const *writes = u->plan->writes;
  for (unsigned i = 0; i < 2; i++) {
    if (!writes[i])
      continue;
    const char *second = i ? "2" : "";
    PRINT("        response.result%s = %s;\n", second, u->values[writes[i]->b]);
    if (!always_happens(u, writes[i]))
      PRINT("        response.keep_rd%s = !%s;\n", second,
            verilog_bracket(arena, u->values[writes[i]->a]));
  }
  // rd would win over a later write to the same register.
  if (writes[0] && writes[1] && writes[0] < writes[1])
    PRINT("        if (%s == %s && !response.keep_rd2) response.keep_rd = "
          "1'd1;\n",
          verilog_bracket(
              arena, verilog_register(arena, written_port(u->plan, 0), "insn")),
          verilog_bracket(arena, verilog_register(
                                     arena, written_port(u->plan, 1), "insn")));
}

static void write_jump(const UnitWriter *u) {
  const IsaRow *row = u->plan->row;
  for (size_t i = 0; i < row->behavior.count; i++) {
    const IrNode *node = &row->behavior.nodes[i];
    if (node->op != IR_JUMP)
      continue;
    PRINT("        response.jump = %s;\n", u->values[node->a]);
    if (!isa_target(row))
      PRINT("        response.target = %s;\n", u->values[node->b]);
  }
}

static void write_answers(UnitWriter *u) {
  PRINT("  always_comb begin\n    response = '0;\n    casez (insn)\n");
  u->writer.indent = 8;
  for (size_t i = 0; i < u->plan_count; i++) {
    begin_case(u, &u->plans[i], "answer", ~VERILOG_EFFECT(IR_SET_STATE));
    write_traps_and_accesses(u);
    write_results(u);
    write_jump(u);
    PRINT("      end\n");
  }
  PRINT("      default: ;\n    endcase\n  end\n\n");
}

// State

static void write_retirement(UnitWriter *u, const PortPlan *plan) {
  begin_case(u, plan, "retire", VERILOG_EFFECT(IR_SET_STATE));
  for (size_t i = 0; i < plan->row->behavior.count; i++) {
    const IrNode *node = &plan->row->behavior.nodes[i];
    if (node->op != IR_SET_STATE)
      continue;
    PRINT("          ");
    if (!always_happens(u, node))
      PRINT("if (%s) ", u->values[node->a]);
    PRINT("%s <= %s;\n",
          state_reference(u->writer.arena, u->unit->catalog,
                          (uint32_t)node->value, u->values[node->b]),
          u->values[node->c]);
  }
  PRINT("        end\n");
}

static void write_retirements(UnitWriter *u) {
  write_state_updates(u->writer.out, u->writer.arena, u->unit);
  PRINT(" if (retire)\n      casez (insn)\n");
  u->writer.indent = 10;
  for (size_t i = 0; i < u->plan_count; i++)
    if (u->plans[i].row->writes_state)
      write_retirement(u, &u->plans[i]);
  PRINT("        default: ;\n      endcase\n\n");
}

// The module

static void write_opening(const UnitWriter *u, size_t reported_bits) {
  PRINT(VERILOG_UNIT_OPENING
        ", and so no witness against "
        "it until you\n"
        "// have made it your own. riscvi's docs/units.md describes the "
        "port.\n\n" VERILOG_UNIT_HEADER ",\n"
        "    input  logic                  retire,\n"
        "    input  logic [11:0]           csr_number,\n"
        "    output logic [31:0]           csr_rdata,\n"
        "    input  logic                  csr_write,\n"
        "    input  logic [31:0]           csr_wdata",
        u->unit->module);
  if (reported_bits)
    PRINT(",\n    output logic %-17srvfi_state",
          verilog_range(u->writer.arena, (unsigned)reported_bits));
  PRINT("\n);\n\n  logic [31:0] insn, pc, rs1, rs2, rs3, loaded;\n");
  const char *const inputs[] = {"insn", "pc", "rs1", "rs2", "rs3", "loaded"};
  for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
    PRINT("  assign %1$-6s = request.%1$s;\n", inputs[i]);
  PRINT("\n");
}

static void plan_rows(UnitWriter *u) {
  const IsaCatalog *catalog = u->unit->catalog;
  Arena *arena = u->writer.arena;
  u->plans = ARENA_NEW(arena, PortPlan, catalog->row_count);
  for (size_t i = 0; i < catalog->row_count; i++) {
    const IsaRow *row = catalog->rows[i];
    if (verilog_unit_has_row(u->unit, row) &&
        !verilog_refusal(arena, u->unit, row))
      u->plans[u->plan_count++] = plan_port(arena, row);
  }
}

void verilog_write_unit(FILE *out, VerilogUnit *unit) {
  Arena arena = {0};
  UnitWriter u = {.unit = unit,
                  .writer = {.out = out,
                             .arena = &arena,
                             .insn = "insn",
                             .pc = "pc",
                             .read = read_input,
                             .context = &u}};
  plan_rows(&u);
  size_t bits = unit_state_bits(unit);
  bool reports = bits && bits <= MOST_REPORTED_BITS;
  // The list starts with rvfi_state.
  unit->ports = verilog_unit_ports + !reports;

  write_opening(&u, reports ? bits : 0);
  if (bits)
    write_state_declarations(out, &arena, unit);
  for (size_t i = 0; i < u.plan_count; i++)
    verilog_write_tables(&u.writer, u.plans[i].row);
  write_decoder(out, &arena, u.plans, u.plan_count);
  write_kept_loads(&u);
  write_answers(&u);
  if (bits)
    write_retirements(&u);
  write_csr_reads(out, &arena, unit);
  if (reports)
    write_state_report(out, &arena, unit);
  fputs("endmodule\n", out);
  arena_free(&arena);
}
