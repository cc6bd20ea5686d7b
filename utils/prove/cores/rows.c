// Each row gets wires for its values, and a case that fills in the lists of
// description.sv. The solver has less to wade through where a row gives only
// what some claim needs: every row's course, but the results of few.

#include "utils/probe/rows.h"
#include "lib/isa/verilog/expression.h"
#include "sim/lockstep/compare.h"
#include "utils/prove/cores/monitor.h"

enum { MAX_STATE_BITS = 4096 };

// State

static bool has_state(const Isa *isa, const IsaState *state) {
  return isa_has_extension(isa, state->extension);
}

unsigned state_offset(const Isa *isa, uint32_t cell) {
  unsigned bits = 0;
  for (uint32_t number = 0; number < cell; number++) {
    IsaCell earlier = isa_cell(isa->catalog, number);
    bits += has_state(isa, earlier.state) ? earlier.width : 0;
  }
  return bits;
}

static bool is_custom_csr(const Isa *isa, const IsaState *state) {
  return state->csr >= 0 && has_state(isa, state);
}

bool row_is_described(const Isa *isa, const IsaRow *row) {
  for (size_t i = 0; row_accesses_csr(row) && i < isa->catalog->state_count;
       i++)
    if (is_custom_csr(isa, &isa->catalog->states[i]))
      return true;
  return row->kind < ISA_STORE_CONDITIONAL;
}

bool monitor_holds_state(const Isa *isa) {
  unsigned bits = state_offset(isa, isa->catalog->cell_count);
  return bits && bits <= MAX_STATE_BITS;
}

const char *monitor_refusal(const Isa *isa, const IsaRow *row) {
  if ((row_has_state(row) || row_accesses_csr(row)) &&
      !monitor_holds_state(isa))
    return "the extensions have more than 4,096 bits of state";
  return row->loads > MAX_LOADS ? "it has more than 16 loads" : NULL;
}

// Products

bool node_is_costly(const IsaRow *row, const IrNode *node) {
  const IrNode *nodes = row->behavior.nodes;
  return node->op >= IR_MUL && node->op <= IR_SREM &&
         nodes[node->a].op != IR_CONSTANT && nodes[node->b].op != IR_CONSTANT;
}

char *monitor_product_name(const IsaRow *row) {
  return g_strdup_printf("product_of_row%u_", row->index);
}

// One row

typedef struct {
  const Monitor *monitor;
  VerilogWriter writer;
  FILE *cases;
  RowLimits limits;
  const IsaRow *row;
} Rows;

static const char *select_cell(const Rows *rows, const char *state,
                               const IrNode *node, const char *index) {
  const Isa *isa = rows->monitor->isa;
  unsigned width = isa_cell(isa->catalog, node->value).width;
  return arena_print(rows->writer.arena, "%s[%u+%u*{%s}+:%u]", state,
                     state_offset(isa, node->value), width, index, width);
}

static const char *read_node(const VerilogWriter *writer, const IrNode *node,
                             const char *index) {
  const Rows *rows = writer->context;
  if (node->op == IR_STATE)
    return select_cell(rows, "old_state", node, index);
  unsigned place = 0;
  for (const IrNode *at = rows->row->behavior.nodes; at < node; at++)
    place += ir_is_access(at->op);
  return arena_print(writer->arena, "load_values[%u+:%u]", 32 * place,
                     node->width);
}

G_GNUC_PRINTF(2, 3)
static void statement(const Rows *rows, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(rows->cases, "  %s\n", text);
}

static void set_flag(const Rows *rows, const char *name, bool holds) {
  if (holds)
    statement(rows, "%s = 1'b1;", name);
}

static const char *number_of(const Rows *rows, const IsaPort *port) {
  return verilog_register(rows->writer.arena, port, "word");
}

// rs1, rs2 and rs3 keep their places, and any further sources follow.
static void write_sources(Rows *rows) {
  const IsaRow *row = rows->row;
  Arena *arena = rows->writer.arena;
  unsigned count = SOURCES;
  for (size_t i = 0; i < row->port_count; i++) {
    const IsaPort *port = &row->ports[i];
    if (!port->read)
      continue;
    unsigned place = 0;
    while (place < SOURCES && row->sources[place] != port)
      place++;
    if (place < SOURCES)
      set_flag(rows, arena_print(arena, "must_name[%u]", place),
               must_name_source(row, place));
    else
      place = count++;
    statement(rows, "source_numbers[%u+:5] = %s;", 5 * place,
              number_of(rows, port));
    rows->writer.ports[i] =
        arena_print(arena, "%sx%zu", rows->writer.prefix, i);
    fprintf(rows->writer.out, "wire [31:0] %s = source_values[%u+:32];\n",
            rows->writer.ports[i], 32 * place);
  }
  rows->limits.sources = MAX(rows->limits.sources, count);
}

static void write_access(const Rows *rows, const IrNode *node, unsigned place,
                         const char *const *texts) {
  bool stores = node->op == IR_STORE;
  unsigned width =
      stores ? rows->row->behavior.nodes[node->c].width : node->width;
  statement(rows, "%s[%u] = %s;", stores ? "stores" : "loads", place,
            texts[node->a]);
  statement(rows, "addresses[%u+:32] = %s;", 32 * place, texts[node->b]);
  statement(rows, "sizes[%u+:4] = 4'd%u;", 4 * place, (1u << width / 8) - 1);
  if (stores)
    statement(rows, "store_values[%u+:%u] = %s;", 32 * place, width,
              texts[node->c]);
}

// `value` is NULL if no claim needs it.
static void write_result(Rows *rows, unsigned place, const char *condition,
                         const IsaPort *port, const char *value) {
  statement(rows, "writes[%u] = %s;", place, condition);
  statement(rows, "write_numbers[%u+:5] = %s;", 5 * place,
            number_of(rows, port));
  if (value)
    statement(rows, "write_values[%u+:32] = %s;", 32 * place, value);
  rows->limits.writes = MAX(rows->limits.writes, place + 1);
}

static void write_raise(const Rows *rows, const IrNode *node,
                        const char *condition) {
  statement(rows, "if (%s) raises = 1'b1;", condition);
  set_flag(rows, "always_raises",
           rows->row->behavior.nodes[node->a].op == IR_CONSTANT);
}

static void name_product(const Rows *rows, IrRef ref, const char *text) {
  g_autofree char *name = monitor_product_name(rows->row);
  fprintf(rows->writer.out, "(* keep *) wire [%u:0] %s%u = %s;\n",
          rows->row->behavior.nodes[ref].width - 1, name, ref, text);
}

static void write_effects(Rows *rows, bool needs_results) {
  const IsaRow *row = rows->row;
  verilog_write_tables(&rows->writer, row);
  const char *const *texts =
      verilog_write_values(&rows->writer, row, VERILOG_ALL_EFFECTS);
  unsigned writes = 0, accesses = 0;
  for (size_t i = 0; i < row->behavior.count; i++) {
    const IrNode *node = &row->behavior.nodes[i];
    const char *condition = texts[node->a];
    if (ir_is_access(node->op))
      write_access(rows, node, accesses++, texts);
    else if (node->op == IR_SET_X)
      write_result(rows, writes++, condition, &row->ports[node->value],
                   !needs_results          ? NULL
                   : row->kind == ISA_JUMP ? "following"
                                           : texts[node->b]);
    else if (node->op == IR_SET_STATE)
      statement(rows, "if (%s) %s = %s;", condition,
                select_cell(rows, "new_state", node, texts[node->b]),
                texts[node->c]);
    else if (node->op == IR_JUMP)
      statement(rows, "if (%s) next_pc = %s;", condition, texts[node->b]);
    else if (node->op == IR_RAISE)
      write_raise(rows, node, condition);
    else if (needs_results && node_is_costly(row, node))
      name_product(rows, i, texts[i]);
  }
  rows->limits.accesses = MAX(rows->limits.accesses, accesses);
}

static void write_custom_csr(Rows *rows, const IsaState *csr) {
  Arena *arena = rows->writer.arena;
  const char *bits = arena_print(
      arena, "[%u+:%u]", state_offset(rows->monitor->isa, csr->first_cell),
      csr->width);
  const char *old = arena_print(arena, "old_state%s", bits);
  const char *operand =
      rows->row->sources[0] ? "source_values[31:0]" : "{27'd0, word[19:15]}";
  statement(rows, "if (word[31:20] == %d) begin", csr->csr);
  statement(rows, "{is_opaque, reads_state, writes_state} = 3'b011;");
  write_result(rows, 0, "1'b1", rows->row->result, old);
  statement(rows,
            "new_state%s = !word[13] ? %s : word[12] ? %s & ~%s : %s | %s;",
            bits, operand, old, operand, old, operand);
  statement(rows, "end");
}

static void write_opaque(Rows *rows) {
  const Isa *isa = rows->monitor->isa;
  IsaClass kind = rows->row->kind;
  set_flag(rows, "is_opaque", true);
  set_flag(rows, "is_csr", row_accesses_csr(rows->row));
  set_flag(rows, "leaves",
           kind == ISA_ECALL || kind == ISA_EBREAK || kind == ISA_MRET);
  if (!row_accesses_csr(rows->row) || !monitor_holds_state(isa))
    return;
  for (size_t i = 0; i < isa->catalog->state_count; i++)
    if (is_custom_csr(isa, &isa->catalog->states[i]))
      write_custom_csr(rows, &isa->catalog->states[i]);
}

static void write_described(Rows *rows, bool is_asked) {
  const IsaRow *row = rows->row;
  unsigned results = 0;
  for (size_t i = 0; i < row->port_count; i++)
    results += row->ports[i].written;
  bool hides_results =
      results > 1 && !monitor_port_bits(rows->monitor, "rvfi_gpr_wmask");
  rows->limits.hides_results |= hides_results;
  set_flag(rows, "hides_results", hides_results);
  set_flag(rows, "is_loaded", row_is_loaded(row));
  set_flag(rows, "is_atomic",
           row->kind == ISA_AMO || row->kind == ISA_LOAD_RESERVED);
  set_flag(rows, "is_final", isa_access_is_final(row));
  set_flag(rows, "reads_state", row->reads_state);
  set_flag(rows, "writes_state", row->writes_state);
  write_effects(rows, is_asked || hides_results);
}

static void write_row(Rows *rows) {
  const Monitor *monitor = rows->monitor;
  const IsaRow *row = rows->row;
  if (row->result)
    statement(rows, "result_number = %s;", number_of(rows, row->result));
  set_flag(rows, "may_store", row->stores);
  write_sources(rows);
  if (row->vendor && !g_ptr_array_find(monitor->running, row, NULL))
    statement(rows, "{is_excluded, is_opaque} = 2'b11;");
  else if (row->kind < ISA_STORE_CONDITIONAL)
    write_described(rows, g_ptr_array_find(monitor->rows, row, NULL));
  else
    write_opaque(rows);

  for (size_t i = 0; monitor->isa->register_count < 32 && i < row->port_count;
       i++)
    statement(rows, "if ({%s} >= %u) is_legal = 1'b0;",
              number_of(rows, &row->ports[i]), monitor->isa->register_count);
}

// All rows

static void write_match(const Isa *isa, const IsaRow *row, FILE *out) {
  fprintf(out, "(word & 32'h%x) == 32'h%x", row->mask, row->match);
  for (const IsaRow *const *other = isa->catalog->rows; *other != row; other++)
    if (isa_has_row(isa, *other) && isa_rows_overlap(row, *other))
      fprintf(out, " && (word & 32'h%x) != 32'h%x", (*other)->mask,
              (*other)->match);
}

void write_asked(const Monitor *monitor, FILE *out) {
  fprintf(out,
          "module riscvi_asked (input logic [31:0] word, "
          "output logic [%u:0] asked);\n  assign asked = {1'b0",
          MAX(monitor->rows->len, 1) - 1);
  for (guint i = monitor->rows->len; i-- > 0;) {
    fputs(",\n    ", out);
    write_match(monitor->isa, monitor->rows->pdata[i], out);
  }
  fputs("};\nendmodule\n", out);
}

RowLimits write_rows(const Monitor *monitor, FILE *values, FILE *cases) {
  Arena arena = {0};
  Rows rows = {.monitor = monitor,
               .writer = {.out = values,
                          .arena = &arena,
                          .insn = "word",
                          .pc = "pc",
                          .read = read_node,
                          .context = &rows},
               .cases = cases,
               .limits = {.sources = SOURCES, .writes = 1, .accesses = 1}};
  const IsaCatalog *catalog = monitor->isa->catalog;
  for (size_t i = 0; i < catalog->row_count; i++) {
    rows.row = catalog->rows[i];
    if (!isa_has_row(monitor->isa, rows.row))
      continue;
    rows.writer.prefix = arena_print(&arena, "row%zu_", i);
    fputs("if (", cases);
    write_match(monitor->isa, rows.row, cases);
    fputs(") begin\n", cases);
    set_flag(&rows, "is_legal", true);
    write_row(&rows);
    fputs("end\n", cases);
  }
  arena_free(&arena);
  return rows.limits;
}
