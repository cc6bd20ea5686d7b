// The run has started with `lui t0; jr t0`, to REPLAY_START. The prologue ends
// with the same two, so the pipeline is much as it was. Wherever the run has
// put no word there is an ebreak, so a core that is right soon comes to one.

#include "utils/prove/cores/program.h"

#include "sim/lockstep/words.h"
#include "utils/probe/assembly.h"
#include "utils/prove/cores/monitor.h"

enum { T0 = 5, T1 = 6 };
enum { NOP = 0x00000013, C_NOP = 0x0001, C_EBREAK = 0x9002 };
enum { HALVES = (REPLAY_CODE_END - REPLAY_CODE) / 2, UNUSED = -1 };

// What retired

static Retired read_channel(const Waves *run, unsigned cycle,
                            unsigned channel) {
#define SIGNAL(name, bits) waves_bits(run, cycle, name, channel *(bits), bits)
  Retired retired = {
      .rvfi = {.order = waves_bits(run, cycle, "rvfi_order", 64 * channel, 32),
               .insn = SIGNAL("rvfi_insn", 32),
               .pc_rdata = SIGNAL("rvfi_pc_rdata", 32),
               .trap = SIGNAL("rvfi_trap", 1),
               .rd_addr = SIGNAL("rvfi_rd_addr", 5),
               .rd_wdata = SIGNAL("rvfi_rd_wdata", 32)},
      .cycle = cycle - RESET_CYCLES,
      .is_misaligned = SIGNAL("is_misaligned", 1)};
  for (unsigned i = 0; i < SOURCES; i++) {
    g_autofree char *number = g_strdup_printf("rvfi_rs%u_addr", i + 1);
    g_autofree char *value = g_strdup_printf("rvfi_rs%u_rdata", i + 1);
    if (SIGNAL("shows", SOURCES) >> i & 1) {
      retired.rvfi.rs_addr[i] = SIGNAL(number, 5);
      retired.rvfi.rs_rdata[i] = SIGNAL(value, 32);
    }
  }
  return retired;
#undef SIGNAL
}

GArray *list_retired(const Waves *run) {
  GArray *all = g_array_new(FALSE, FALSE, sizeof(Retired));
  for (unsigned cycle = RESET_CYCLES; cycle < waves_cycles(run); cycle++)
    for (uint32_t valid = waves_bits(run, cycle, "rvfi_valid", 0, 32); valid;
         valid &= valid - 1) {
      Retired retired = read_channel(run, cycle, __builtin_ctz(valid));
      g_array_append_val(all, retired);
    }
  return all;
}

static uint32_t written_by(const Isa *isa, uint32_t word) {
  IsaInsn insn;
  uint32_t mask = 0;
  for (size_t i = 0; isa_decode(isa, word, &insn) && i < insn.row->port_count;
       i++)
    if (insn.row->ports[i].written)
      mask |= 1u << isa_port_register(&insn, &insn.row->ports[i]);
  return mask;
}

void describe_retired(const Isa *isa, const GArray *retired, guint first,
                      bool has_results, Strings *lines) {
  uint32_t is_left_out = 1;
  for (guint i = 0; i < retired->len; i++) {
    const Retired *one = &g_array_index(retired, Retired, i);
    const Retirement *rvfi = &one->rvfi;
    char text[ISA_TEXT_SIZE];
    isa_disassemble(isa, rvfi->insn, &rvfi->pc_rdata, text);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "cycle %2u  %08x  %-30s", one->cycle, rvfi->pc_rdata,
                    text);
    for (unsigned k = 0; k < SOURCES; k++) {
      if (!(is_left_out >> rvfi->rs_addr[k] & 1))
        g_string_append_printf(line, " %s=0x%x",
                               isa_register_name(rvfi->rs_addr[k]),
                               rvfi->rs_rdata[k]);
      is_left_out |= (uint32_t)!has_results << rvfi->rs_addr[k];
    }
    is_left_out |= has_results ? 0 : written_by(isa, rvfi->insn);
    if (has_results && rvfi->trap)
      g_string_append(line, " traps");
    else if (has_results && rvfi->rd_addr)
      g_string_append_printf(line, " -> %s=0x%x",
                             isa_register_name(rvfi->rd_addr), rvfi->rd_wdata);
    if (i >= first)
      strings_add(lines, g_strchomp(line->str));
  }
}

// The prologue

static bool has_load(const Program *program) {
  for (guint i = 0; i < program->retired->len; i++) {
    const Retired *one = &g_array_index(program->retired, Retired, i);
    IsaInsn insn;
    if (!one->is_dropped && isa_decode(program->isa, one->rvfi.insn, &insn) &&
        insn.row->loads)
      return true;
  }
  return false;
}

static uint32_t last_value(const Program *program, const char *signal) {
  return waves_bits(program->run, waves_cycles(program->run) - 1, signal, 0,
                    32);
}

// Whether the run ends with a word of RAM wrong. Lockstep may see that only
// at the next instruction.
static bool misstores(const Program *program) {
  return last_value(program, "misstores");
}

static void set_word(Assembly *assembly, uint32_t address, uint32_t value) {
  emit_constant(assembly, T0, address);
  emit_constant(assembly, T1, value);
  emit(assembly, "sw t1, 0(t0)");
}

static void set_memory(const Program *program, Assembly *assembly) {
  const Waves *run = program->run;
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (unsigned cycle = RESET_CYCLES; cycle < waves_cycles(run); cycle++) {
    uint32_t address = waves_bits(run, cycle, "data_addr", 0, 32) & ~3u;
    if (!waves_bits(run, cycle, "data_ready", 0, 1) ||
        waves_bits(run, cycle, "data_error", 0, 1) ||
        !g_hash_table_add(seen, GUINT_TO_POINTER(address)))
      continue;
    set_word(assembly, address, waves_bits(run, cycle, "held_word", 0, 32));
  }
}

// A read that misses the last write has probably seen the first value.
static void set_registers(const Program *program, Assembly *assembly) {
  uint32_t first[32] = {0}, latest[32] = {0}, is_set = 0, is_written = 0;
  for (guint i = 0; i < program->retired->len; i++) {
    const Retired *one = &g_array_index(program->retired, Retired, i);
    if (one->is_dropped)
      continue;
    for (unsigned k = 0; k < SOURCES; k++) {
      unsigned number = one->rvfi.rs_addr[k];
      uint32_t value = one->rvfi.rs_rdata[k];
      if (is_set >> number & 1 ||
          (is_written >> number & 1 && value == latest[number]))
        continue;
      first[number] = value;
      is_set |= 1u << number;
    }
    latest[one->rvfi.rd_addr] = one->rvfi.rd_wdata;
    is_written |= 1u << one->rvfi.rd_addr;
  }
  is_set |= 1u << REGISTER_A0; // the program's result
  for (unsigned number = 1; number < program->isa->register_count; number++)
    if (is_set >> number & 1)
      emit_constant(assembly, number, first[number]);
}

// The code

static void put_code(int32_t *halves, uint32_t address, uint32_t word,
                     unsigned length) {
  for (unsigned at = 0; at < length; at += 2)
    if (address + at - REPLAY_CODE < 2 * HALVES)
      halves[(address + at - REPLAY_CODE) / 2] = (uint16_t)(word >> 8 * at);
}

static unsigned length_of(const Isa *isa, uint32_t word) {
  return isa->compressed ? isa_word_length(word) : 4;
}

static int32_t *lay_out(const Program *program) {
  const Waves *run = program->run;
  int32_t *halves = g_new(int32_t, HALVES + 1);
  memset(halves, UNUSED, sizeof *halves * (HALVES + 1));
  for (unsigned cycle = RESET_CYCLES; cycle < waves_cycles(run); cycle++) {
    uint32_t address = waves_bits(run, cycle, "fetch_addr", 0, 32) & ~3u;
    bool is_ready = waves_bits(run, cycle, "fetch_ready", 0, 1);
    for (unsigned i = 0; is_ready && i < program->fetch_words; i++)
      put_code(halves, address + 4 * i,
               waves_bits(run, cycle, "fetch_rdata", 32 * i, 32), 4);
  }
  uint32_t end = REPLAY_START;
  for (guint i = 0; i < program->retired->len; i++) {
    const Retired *one = &g_array_index(program->retired, Retired, i);
    unsigned length = length_of(program->isa, one->rvfi.insn);
    if (one->is_dropped)
      put_code(halves, one->rvfi.pc_rdata, length == 2 ? C_NOP : NOP, length);
    end = CLAMP(one->rvfi.pc_rdata + length, REPLAY_START, REPLAY_CODE_END);
  }
  for (unsigned i = (end - REPLAY_CODE) / 2; !program->runs_on && i < HALVES;
       i++)
    halves[i] = UNUSED;
  return halves;
}

// Each of these gives how many halves it has written.

static unsigned write_ebreaks(const Isa *isa, const int32_t *halves,
                              unsigned room, Assembly *assembly) {
  unsigned count = 0;
  while (count < room && halves[count] == UNUSED)
    count++;
  if (isa->compressed)
    emit_line(assembly, "  .fill %u, 2, 0x%x  # c.ebreak", count, C_EBREAK);
  else
    emit_line(assembly, "  .fill %u, 4, 0x%08x  # ebreak", count / 2,
              WORD_EBREAK);
  return count;
}

static unsigned write_instruction(const Isa *isa, const int32_t *halves,
                                  uint32_t pc, Assembly *assembly) {
  bool is_short = length_of(isa, halves[0]) == 2 || halves[1] == UNUSED;
  uint32_t word = halves[0] | (is_short ? 0 : (uint32_t)halves[1] << 16);
  char text[ISA_TEXT_SIZE];
  bool is_legal = isa_disassemble(isa, word, &pc, text);
  emit_line(assembly,
            is_short ? "  .half 0x%04x      # %s" : "  .word 0x%08x  # %s",
            word, is_legal ? text : "illegal");
  return is_short ? 1 : 2;
}

static void write_code(const Program *program, Assembly *assembly) {
  g_autofree int32_t *halves = lay_out(program);
  unsigned at = 0;
  while (halves[at] == UNUSED && REPLAY_CODE + 2 * at < REPLAY_START)
    at++;
  emit_line(assembly, "\n  .org 0x%x", REPLAY_CODE + 2 * at - PROBE_RAM);
  while (at < HALVES)
    at += halves[at] == UNUSED
              ? write_ebreaks(program->isa, halves + at, HALVES - at, assembly)
              : write_instruction(program->isa, halves + at,
                                  REPLAY_CODE + 2 * at, assembly);
}

char *program_write(const Program *program, Commits *commits) {
  Assembly assembly = {.text = g_string_new("  .globl _start\n_start:\n")};
  if (misstores(program))
    set_word(&assembly, last_value(program, "first_address"),
             last_value(program, "first_word"));
  if (has_load(program))
    set_memory(program, &assembly);
  set_registers(program, &assembly);
  unsigned steps = assembly.size / 4;
  *commits = (Commits){steps + JUMP_STEPS,
                       steps + program->retired->len + misstores(program)};
  emit(&assembly, "lui t0, 0x%x", REPLAY_START >> 12);
  emit(&assembly, "jr t0");
  write_code(program, &assembly);
  return g_string_free(assembly.text, FALSE);
}
