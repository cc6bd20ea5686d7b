// The program has one loop for each distinct word, over a table of operands and
// expected effects, so a million steps from a real run take little code. At the
// first difference it prints three numbers on the UART: the record's address,
// the field that differs, and the actual value.

#include "utils/probe/batch.h"

#include "utils/lib/paths.h"
#include "utils/lib/qemu.h"
#include "utils/probe/assembly.h"

#include <stdio.h>

// The words of a record.
typedef enum {
  FIELD_SOURCE, // three of them
  FIELD_RD_BEFORE = 3,
  FIELD_ADDRESS,
  FIELD_MEMORY_BEFORE,
  FIELD_RESULT, // or the branch decision
  FIELD_MEMORY_AFTER,
  FIELD_COUNT
} Field;

enum { RECORD_SIZE = 4 * FIELD_COUNT, INSTRUCTIONS_PER_STEP = 40 };

// The registers that one loop uses for itself.
typedef struct {
  const char *record, *actual, *expected;
} Temporaries;

static void append_record(GArray *records, const Step *step) {
  bool memory = step_accesses_memory(step);
  bool branch = step->insn.row->kind == ISA_BRANCH;
  uint32_t record[FIELD_COUNT] = {
      step->in.rs1,
      step->in.rs2,
      step->in.rs3,
      [FIELD_RD_BEFORE] = step->rd_before,
      [FIELD_ADDRESS] = step->effect.address & ~3U,
      [FIELD_MEMORY_BEFORE] = memory ? step_memory_before(step) : 0,
      [FIELD_RESULT] = branch          ? step->effect.taken
                       : step->insn.rd ? step->effect.result
                                       : 0,
      [FIELD_MEMORY_AFTER] = memory ? step_memory_after(step) : 0};
  g_array_append_vals(records, record, FIELD_COUNT);
}

static void emit_load(Assembly *out, const Temporaries *t, const char *reg,
                      Field field) {
  emit(out, "lw %s, %u(%s)", reg, 4 * field, t->record);
}

static void emit_check(Assembly *out, const Temporaries *t, const char *reg,
                       Field field) {
  emit_load(out, t, t->expected, field);
  emit(out, "beq %s, %s, 2f", reg, t->expected);
  emit(out, "sw %s, 0(%s)", reg, t->record);
  emit(out, "mv a0, %s", t->record);
  emit(out, "li a1, %u", field);
  emit(out, "tail report");
  emit_line(out, "2:");
}

static void emit_set_up(Assembly *out, const Temporaries *t, const Step *step) {
  if (step_accesses_memory(step)) {
    emit_load(out, t, t->actual, FIELD_ADDRESS);
    emit_load(out, t, t->expected, FIELD_MEMORY_BEFORE);
    emit(out, "sw %s, 0(%s)", t->expected, t->actual);
  }
  if (step->insn.rd)
    emit_load(out, t, isa_register_name(step->insn.rd), FIELD_RD_BEFORE);
  for (unsigned i = 0; i < 3; i++)
    if (step_source(step, i))
      emit_load(out, t, isa_register_name(step_source(step, i)), i);
}

static void emit_loop(Assembly *out, const Step *step, guint first, guint end) {
  uint32_t used = step_registers(step);
  unsigned record = take_free_register(&used);
  unsigned actual = take_free_register(&used);
  Temporaries t = {isa_register_name(record), isa_register_name(actual),
                   isa_register_name(take_free_register(&used))};
  bool branch = step->insn.row->kind == ISA_BRANCH;

  emit_constant(out, record, PROBE_HOME + first * RECORD_SIZE);
  emit_line(out, "1:");
  emit_set_up(out, &t, step);
  if (branch)
    emit(out, "li %s, 1", t.actual);
  emit_step(out, step);
  if (branch)
    emit_line(out, "  li %s, 0\n  nop", t.actual);
  emit_nops(out, out->padding);

  emit_check(out, &t, branch ? t.actual : isa_register_name(step->insn.rd),
             FIELD_RESULT);
  if (step_accesses_memory(step)) {
    emit_load(out, &t, t.actual, FIELD_ADDRESS);
    emit(out, "lw %s, 0(%s)", t.actual, t.actual);
    emit_check(out, &t, t.actual, FIELD_MEMORY_AFTER);
  }
  for (unsigned i = 0; i < 3; i++)
    if (step_source(step, i) && step_source(step, i) != step->insn.rd)
      emit_check(out, &t, isa_register_name(step_source(step, i)), i);

  emit(out, "addi %s, %s, %u", t.record, t.record, RECORD_SIZE);
  emit_constant(out, actual, PROBE_HOME + end * RECORD_SIZE);
  emit(out, "bne %s, %s, 1b", t.record, t.actual);
}

// Each number is eight letters, a to p, from its lowest four bits up.
static void emit_ending(Assembly *out) {
  emit(out, "li a0, 0x5555");
  emit(out, "j finish");
  emit_line(out, "report:");
  emit(out, "lw a2, 0(a0)");
  emit(out, "lui a3, 0x10000");
  emit_line(out, ".irp number, a0, a1, a2\n.rept 8");
  emit(out, "andi a4, \\number, 15");
  emit(out, "addi a4, a4, 'a'");
  emit(out, "sb a4, 0(a3)");
  emit(out, "srli \\number, \\number, 4");
  emit_line(out, ".endr\n.endr");
  emit(out, "li a0, 0x13333");
  emit_line(out, "finish:");
  emit(out, "lui a1, 0x100");
  emit(out, "sw a0, 0(a1)");
  emit(out, "j finish");
}

static char *build_batch(const Step *steps, guint count, unsigned padding,
                         GError **error) {
  g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  for (guint i = 0; i < count; i++)
    append_record(records, &steps[i]);
  g_autofree char *table = scratch_write_bytes("records.bin", records->data,
                                               4L * records->len, error);
  if (!table)
    return NULL;

  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *quoted = g_strescape(table, "\v");
  Assembly out = {.text = text, .padding = padding};
  emit_line(&out,
            ".globl _start\n_start:\n  tail begin\n"
            ".section .home, \"awx\"\n.incbin \"%s\"\n.balign 4096\nbegin:",
            quoted);
  for (guint first = 0, end = 0; first < count; first = end) {
    while (end < count && steps[end].word == steps[first].word)
      end++;
    emit_loop(&out, &steps[first], first, end);
  }
  emit_ending(&out);
  char *elf = assemble_probe(text->str, error);
  remove(table);
  return elf;
}

static bool read_numbers(const char *output, uint32_t numbers[3]) {
  if (strlen(output) != 24 || strspn(output, "abcdefghijklmnop") != 24)
    return false;
  for (unsigned i = 0; i < 24; i++)
    numbers[i / 8] |= (uint32_t)(output[i] - 'a') << i % 8 * 4;
  return true;
}

static void blame(BatchResult *result, const Step *step, const char *how) {
  g_autofree char *what = step_describe(step);
  g_free(result->how);
  *result = (BatchResult){.failed = true,
                          .step = *step,
                          .actual = *step,
                          .how = g_strdup_printf("%s: %s", what, how)};
}

static void blame_field(BatchResult *result, const Step *step, Field field,
                        uint32_t value) {
  IsaEffect effect = step->effect;
  g_autofree char *how = NULL;
  if (field == FIELD_MEMORY_AFTER) {
    how = g_strdup_printf("the word at 0x%x is 0x%x, not 0x%x",
                          effect.address & ~3U, value, step_memory_after(step));
    effect.data = value >> 8 * (effect.address & 3);
  } else if (field != FIELD_RESULT) {
    how = g_strdup_printf("it changes %s to 0x%x",
                          isa_register_name(step_source(step, field)), value);
  } else if (step->insn.row->kind == ISA_BRANCH) {
    how = g_strdup(value ? "it is taken" : "it is not taken");
    effect.taken = value;
  } else {
    how = g_strdup_printf("the result is 0x%x, not 0x%x", value,
                          step->insn.rd ? effect.result : 0);
    effect.result = value;
  }
  blame(result, step, how);
  result->actual.effect = effect;
}

static char *instruction_limit(guint count) {
  return g_strdup_printf("%llu", (count + 10ULL) * INSTRUCTIONS_PER_STEP *
                                     (PROBE_PADDING + 1));
}

// Runs the program. *ending is NULL if it passed, and else how it ended.
static bool execute(const char *elf, guint count, const Machine *machine,
                    char **output, char **ending, GError **error) {
  if (!machine) {
    g_auto(Process) process = {0};
    if (!qemu_run(elf, &process, error))
      return false;
    *output = g_steal_pointer(&process.out);
    *ending = process.status ? g_strdup("the run does not finish") : NULL;
    return true;
  }
  g_autofree char *limit = instruction_limit(count);
  g_auto(Outcome) outcome = {0};
  if (!machine_run(
          machine, elf,
          STRINGS("--max-inst", limit, machine->rtl ? "--no-lockstep" : NULL),
          NULL, &outcome, error))
    return false;
  *output = g_strdup(outcome.output);
  *ending = outcome.passed ? NULL : outcome_describe(&outcome);
  return true;
}

static bool run_range(const Step *steps, guint count, const Machine *machine,
                      BatchResult *result, GError **error) {
  unsigned padding = machine && machine->rtl ? PROBE_PADDING : 0;
  g_autofree char *elf = build_batch(steps, count, padding, error);
  g_autofree char *output = NULL;
  g_autofree char *ending = NULL;
  if (!elf || !execute(elf, count, machine, &output, &ending, error))
    return false;
  remove(elf);
  if (!ending)
    return true;

  uint32_t numbers[3] = {0};
  if (read_numbers(output, numbers) && numbers[1] < FIELD_COUNT &&
      (numbers[1] < 3 || numbers[1] >= FIELD_RESULT) &&
      (numbers[0] - PROBE_HOME) / RECORD_SIZE < count) {
    blame_field(result, &steps[(numbers[0] - PROBE_HOME) / RECORD_SIZE],
                numbers[1], numbers[2]);
    return true;
  }
  if (count == 1) {
    blame(result, steps, ending);
    return true;
  }
  // It trapped or ran away, and so could not say where.
  guint half = count / 2;
  return run_range(steps, half, machine, result, error) &&
         (result->failed ||
          run_range(steps + half, count - half, machine, result, error));
}

static int by_word(const void *a, const void *b) {
  uint32_t x = ((const Step *)a)->word, y = ((const Step *)b)->word;
  return (x > y) - (x < y);
}

bool batch_run(const Steps *steps, const Machine *machine, BatchResult *result,
               GError **error) {
  *result = (BatchResult){0};
  if (!steps->len)
    return true;
  g_autoptr(Steps) sorted = g_array_copy((Steps *)steps);
  g_array_sort(sorted, by_word);
  return run_range(steps_at(sorted, 0), sorted->len, machine, result, error);
}

bool batch_run_in_lockstep(const Steps *steps, const Machine *core,
                           Outcome *outcome, GError **error) {
  g_autofree char *elf =
      build_batch(steps_at(steps, 0), steps->len, PROBE_PADDING, error);
  g_autofree char *limit = instruction_limit(steps->len);
  return elf &&
         machine_run(core, elf, STRINGS("--max-inst", limit, "--wave", "none"),
                     NULL, outcome, error);
}

void batch_result_clear(BatchResult *result) {
  g_clear_pointer(&result->how, g_free);
}
