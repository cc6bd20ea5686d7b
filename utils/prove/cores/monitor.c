#include "utils/prove/cores/monitor.h"

#include "utils/lib/paths.h"
#include "utils/probe/rows.h"

// Enough for a short program's loads and stores.
enum { FEWEST_WATCHED_WORDS = 3 };

#define FOR_EACH_PORT(port)                                                    \
  for (const HarnessPort *(port) = harness_ports;                              \
       (port) < harness_ports + harness_port_count; (port)++)

static bool runs_loaded_row(const Monitor *monitor) {
  for (guint i = 0; i < monitor->running->len; i++)
    if (row_is_loaded(monitor->running->pdata[i]))
      return true;
  return false;
}

// Only a loaded instruction needs the list of results, which is costly.
static bool heeds(const Monitor *monitor, const char *field) {
  return !waives_field(&monitor->design->waivers, field) &&
         (!g_str_equal(field, "state") || monitor_holds_state(monitor->isa)) &&
         (!g_str_has_prefix(field, "gpr_") || runs_loaded_row(monitor));
}

unsigned monitor_port_bits(const Monitor *monitor, const char *name) {
  const Port *port = ports_find(monitor->ports, name);
  return port && (!g_str_has_prefix(name, "rvfi_") ||
                  heeds(monitor, name + strlen("rvfi_")))
             ? port->bits
             : 0;
}

// The cells that the monitor keeps a copy of are those before this one.
static uint32_t count_cells(const Isa *isa) {
  return monitor_holds_state(isa) ? isa->catalog->cell_count : 0;
}

// With no state, it still has a bit.
static unsigned count_state_bits(const Isa *isa) {
  return MAX(state_offset(isa, count_cells(isa)), 1);
}

static void write_reset_state(const Isa *isa, FILE *out) {
  fprintf(out, "  localparam logic [%u:0] RESET_STATE = {1'b0",
          count_state_bits(isa) - 1);
  for (uint32_t number = count_cells(isa); number-- > 0;) {
    IsaCell cell = isa_cell(isa->catalog, number);
    if (isa_has_extension(isa, cell.state->extension))
      fprintf(out, ", %u'd%" G_GUINT64_FORMAT, cell.width,
              isa->catalog->reset[number]);
  }
  fputs("};\n", out);
}

static void write_shape(const Monitor *monitor, RowLimits limits, FILE *out) {
  const struct {
    const char *name;
    uint32_t value;
  } numbers[] =
      {
          {"CHANNELS", monitor_port_bits(monitor, "rvfi_valid")},
          {"FETCH_WORDS", monitor_port_bits(monitor, "fetch_rdata") / 32},
          {"ROWS", MAX(monitor->rows->len, 1)},
          {"SOURCES", limits.sources},
          {"WRITES", limits.writes},
          {"ACCESSES", limits.accesses},
          {"WORDS",
           MAX(MIN(limits.accesses, MAX_LOADS + 1), FEWEST_WATCHED_WORDS)},
          {"HIDES_RESULTS", limits.hides_results},
          {"STATE_BITS", count_state_bits(monitor->isa)},
          {"COMPRESSED", monitor->isa->compressed},
          {"RESET_CYCLES", RESET_CYCLES},
          {"DEPTH", monitor->depth},
          {"STORES_IN_STEP", monitor->is_ours},
      },
    addresses[] = {
        {"RESET_PC", monitor_reset_pc(monitor)},
        {"RAM_FIRST", PROBE_RAM},
        {"RAM_LAST", PROBE_RAM + PROBE_RAM_SIZE - 1},
        {"CODE_FIRST", REPLAY_CODE},
        {"START", REPLAY_START},
        {"CODE_LAST", REPLAY_CODE_END - 1},
        {"DATA_FIRST", REPLAY_DATA},
        {"DATA_LAST", REPLAY_DATA_END - 1},
    };
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
    fprintf(out, "  localparam int %s = %u;\n", numbers[i].name,
            numbers[i].value);
  for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++)
    fprintf(out, "  localparam logic [31:0] %s = 32'h%x;\n", addresses[i].name,
            addresses[i].value);
  FOR_EACH_PORT(port) {
    fprintf(out, "  localparam bit HAS_%s = 1'b%d;\n", port->name,
            monitor_port_bits(monitor, port->name) != 0);
  }
  write_reset_state(monitor->isa, out);
}

// Whether the monitor passes it on, for the waveform.
static bool is_shown(const HarnessPort *port) {
  return !matches("^(clock|decode_.*|rvfi_gpr_wdata)$", port->name);
}

static unsigned channel_bits(const Monitor *monitor, const HarnessPort *port) {
  return port->bits ? port->bits : count_state_bits(monitor->isa);
}

static void declare_port(const Monitor *monitor, const HarnessPort *port,
                         const char *format, FILE *out) {
  unsigned bits = channel_bits(monitor, port);
  if (port->direction == PORT_WIDE)
    bits = monitor_port_bits(monitor, port->name);
  else if (port->direction == PORT_RVFI)
    bits *= monitor_port_bits(monitor, "rvfi_valid");
  fprintf(out, format, bits - 1, port->name);
}

static void write_ports(const Monitor *monitor, FILE *out) {
  FOR_EACH_PORT(port) {
    if (is_shown(port))
      declare_port(monitor, port, "output logic [%u:0] %s,\n", out);
  }
}

static void sort_channels(const Monitor *monitor, const HarnessPort *port,
                          FILE *out) {
  declare_port(monitor, port, "logic [%u:0] unsorted_%s;\n", out);
  fprintf(out,
          "for (genvar s = 0; s < CHANNELS; s++) always_comb begin\n"
          "  %1$s[%2$u*s+:%2$u] = unsorted_%1$s[%2$u*s+:%2$u];\n"
          "  for (int c = 0; c < CHANNELS; c++)\n"
          "    if (c != s && ranks[3*c+:3] == s) %1$s[%2$u*s+:%2$u] = "
          "unsorted_%1$s[%2$u*c+:%2$u];\nend\n",
          port->name, channel_bits(monitor, port));
}

static void write_core(const Monitor *monitor, FILE *out) {
  FOR_EACH_PORT(port) {
    if (port->direction < PORT_OUT)
      continue;
    if (!is_shown(port))
      declare_port(monitor, port, "logic [%u:0] %s;\n", out);
    if (!monitor_port_bits(monitor, port->name))
      fprintf(out, "assign %s = '0;\n", port->name);
    else if (port->direction == PORT_RVFI)
      sort_channels(monitor, port, out);
  }
  if (!monitor_port_bits(monitor, "rvfi_order"))
    fputs("wire [64*CHANNELS-1:0] unsorted_rvfi_order = '0;\n", out);
  fputs("riscvi_design core (.clock", out);
  for (guint i = 0; i < monitor->ports->len; i++) {
    const Port *port = &g_array_index(monitor->ports, Port, i);
    if (port->is_known && monitor_port_bits(monitor, port->name) &&
        !g_str_equal(port->name, "clock"))
      fprintf(out, ", .%1$s(%2$s%1$s)", port->name,
              g_str_has_prefix(port->name, "rvfi_") ? "unsorted_" : "");
    else if (port->is_input && !port->is_known)
      fprintf(out, ", .\\%s (%u'd0)", port->name, port->bits);
  }
  fputs(");\n\nfunction automatic logic is_internal(input logic [31:0] at);\n"
        "  is_internal = 1'b0",
        out);
  const Waivers *waivers = &monitor->design->waivers;
  for (unsigned i = 0; i < waivers->internal_count; i++)
    fprintf(out, " || is_within(at, 32'h%x, 32'h%x)",
            waivers->internal[i].base & ~3u,
            (waivers->internal[i].base + waivers->internal[i].size - 1) | 3);
  fputs(";\nendfunction\n", out);
}

// The whole text

static bool append_modules(GString *text, GError **error) {
  for (const char *const *name =
           STRINGS("rules", "access", "description", "retirement", "monitor");
       *name; name++) {
    g_autofree char *relative =
        g_strdup_printf("share/riscvi/monitor/%s.sv", *name);
    g_autofree char *path = installed_path(relative);
    g_autofree char *module = NULL;
    if (!g_file_get_contents(path, &module, NULL, error))
      return false;
    g_string_append(text, module);
  }
  return true;
}

enum { SHAPE, DECODERS, VALUES, CASES, PORTS, CORE, PARTS };

char *monitor_text(const Monitor *monitor, GError **error) {
  char *parts[PARTS];
  size_t sizes[PARTS];
  FILE *out[PARTS];
  for (unsigned i = 0; i < PARTS; i++)
    out[i] = open_memstream(&parts[i], &sizes[i]);
  write_shape(monitor, write_rows(monitor, out[VALUES], out[CASES]),
              out[SHAPE]);
  write_expansion(monitor->isa, out[DECODERS]);
  write_asked(monitor, out[DECODERS]);
  write_ports(monitor, out[PORTS]);
  write_core(monitor, out[CORE]);
  for (unsigned i = 0; i < PARTS; i++)
    fclose(out[i]);

  g_autoptr(GString) text = g_string_new(parts[DECODERS]);
  bool is_whole = append_modules(text, error);
  g_string_replace(text, "`include \"shape.svh\"", parts[SHAPE], 1);
  g_string_replace(text, "`include \"values.svh\"", parts[VALUES], 1);
  g_string_replace(text, "`include \"cases.svh\"", parts[CASES], 1);
  g_string_replace(text, "`include \"ports.svh\"", parts[PORTS], 1);
  g_string_replace(text, "`include \"core.svh\"", parts[CORE], 1);
  for (unsigned i = 0; i < PARTS; i++)
    free(parts[i]);
  return is_whole ? g_string_free(g_steal_pointer(&text), FALSE) : NULL;
}
