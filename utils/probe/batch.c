// The program has one loop for each distinct word, over a table of operands and
// expected effects, so a million steps from a real run take little code. At the
// first difference it prints three numbers on the UART: the step, the place
// that differs, and the actual value.

#include "utils/probe/batch.h"

#include "utils/lib/paths.h"
#include "utils/lib/qemu.h"
#include "utils/probe/assembly.h"
#include "utils/probe/prepare.h"
#include "utils/probe/rows.h"

#include <stdio.h>

// A record starts with these. Then each visible place has its value before and
// after, and a word of memory its address too.
enum { FIELD_INDEX, FIELD_ENDING, FIRST_PLACE_FIELD };
enum { BEFORE, AFTER, ADDRESS };

enum { GOES_ON, BRANCHES, TRAPS /* + the cause */ };
enum { MAX_STEPS = 1 << 18, INSTRUCTIONS_PER_PLACE = 12, OVERHEAD = 20 };

// The registers that one loop uses for itself.
typedef struct {
  const char *record, *actual, *expected;
} Temporaries;

static unsigned field_count(const Place *place) {
  return place->kind == PLACE_WORD ? 3 : place_is_visible(place) ? 2 : 0;
}

static uint32_t ending_of(const Step *step) {
  return step->ending == ISA_RAISED ? TRAPS + step->cause : step->jumps;
}

static void append_record(GArray *records, const Step *step, guint index) {
  uint32_t head[] = {index, ending_of(step)};
  g_array_append_vals(records, head, FIRST_PLACE_FIELD);
  FOR_PLACES(place, step) {
    uint32_t fields[] = {place->before, place->after, place->number};
    g_array_append_vals(records, fields, field_count(place));
  }
}

static void emit_load(Assembly *out, const Temporaries *t, const char *reg,
                      unsigned field) {
  emit(out, "lw %s, %u(%s)", reg, 4 * field, t->record);
}

static void emit_check(Assembly *out, const Temporaries *t, const char *reg,
                       unsigned field, size_t place) {
  emit_load(out, t, t->expected, field);
  emit(out, "beq %s, %s, 2f", reg, t->expected);
  emit(out, "sw %s, %u(%s)", reg, 4 * FIELD_ENDING, t->record);
  emit(out, "mv a0, %s", t->record);
  emit(out, "li a1, %zu", place);
  emit(out, "tail report");
  emit_line(out, "2:");
}

static void emit_set_up(Assembly *out, const Temporaries *t, const Step *step) {
  unsigned field = FIRST_PLACE_FIELD;
  FOR_PLACES(place, step) {
    if (place->kind == PLACE_REGISTER) {
      emit_load(out, t, isa_register_name(place->number), field + BEFORE);
    } else if (place->kind == PLACE_WORD) {
      emit_load(out, t, t->actual, field + ADDRESS);
      emit_load(out, t, t->expected, field + BEFORE);
      emit(out, "sw %s, 0(%s)", t->expected, t->actual);
    } else if (place_is_settable(place)) {
      emit_load(out, t, t->expected, field + BEFORE);
      emit_csr_write(out, place_csr(place)->csr, t->expected);
    }
    field += field_count(place);
  }
}

// Runs the step, and checks how it ends. That counts as the place after its
// last.
static void emit_execution(Assembly *out, const Temporaries *t,
                           const Step *step) {
  bool traps = step->ending == ISA_RAISED, branch = step->insn.row->jumps;
  if (traps) {
    emit(out, "la %s, 3f", t->actual);
    emit_csr_write(out, CSR_mtvec, t->actual);
  }
  if (branch || traps)
    emit(out, "li %s, %u", t->actual, branch ? BRANCHES : GOES_ON);
  emit_step(out, step);
  if (branch)
    emit_line(out, "  li %s, %u\n  nop", t->actual, GOES_ON);
  emit_nops(out, out->padding);
  if (traps) {
    emit_line(out, "  j 4f\n  .balign 4\n3:");
    emit_csr_read(out, t->actual, CSR_mcause);
    emit(out, "addi %s, %s, %u", t->actual, t->actual, TRAPS);
    emit_line(out, "4:");
    emit_csr_write(out, CSR_mtvec, "zero");
  }
  if (branch || traps)
    emit_check(out, t, t->actual, FIELD_ENDING, step->place_count);
}

// Gives the number of fields in the step's record.
static unsigned emit_checks(Assembly *out, const Temporaries *t,
                            const Step *step) {
  unsigned field = FIRST_PLACE_FIELD;
  FOR_PLACES(place, step) {
    if (!place_is_visible(place))
      continue;
    if (place->kind == PLACE_WORD) {
      emit_load(out, t, t->actual, field + ADDRESS);
      emit(out, "lw %s, 0(%s)", t->actual, t->actual);
    } else if (place->kind == PLACE_CELL) {
      emit_csr_read(out, t->actual, place_csr(place)->csr);
    }
    emit_check(out, t,
               place->kind == PLACE_REGISTER ? isa_register_name(place->number)
                                             : t->actual,
               field + AFTER, place - step->places);
    field += field_count(place);
  }
  return field;
}

// The loop's records lie from word `first` of the table up to `end`.
static void emit_loop(Assembly *out, const Step *step, guint first, guint end) {
  uint32_t used = step_registers(step);
  unsigned record = take_free_register(&used);
  unsigned actual = take_free_register(&used);
  Temporaries t = {isa_register_name(record), isa_register_name(actual),
                   isa_register_name(take_free_register(&used))};
  emit_constant(out, record, PROBE_HOME + 4 * first);
  emit_line(out, "1:");
  emit_set_up(out, &t, step);
  emit_execution(out, &t, step);
  unsigned fields = emit_checks(out, &t, step);
  emit(out, "addi %s, %s, %u", t.record, t.record, 4 * fields);
  emit_constant(out, actual, PROBE_HOME + 4 * end);
  emit(out, "bne %s, %s, 1b", t.record, t.actual);
}

// Each number is eight letters, a to p, from its lowest four bits up.
static void emit_ending(Assembly *out) {
  emit(out, "li a0, 0x5555");
  emit(out, "j finish");
  emit_line(out, "report:");
  emit(out, "lw a2, %u(a0)", 4 * FIELD_ENDING);
  emit(out, "lw a0, %u(a0)", 4 * FIELD_INDEX);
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

static char *build_batch(const Steps *steps, unsigned padding, GError **error) {
  g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  g_autoptr(GString) code = g_string_new(NULL);
  Assembly out = {.text = code, .padding = padding};
  for (guint i = 0; i < steps->len;) {
    const Step *step = steps_at(steps, i);
    guint first = records->len;
    for (; i < steps->len && steps_are_alike(steps_at(steps, i), step); i++)
      append_record(records, steps_at(steps, i), i);
    emit_loop(&out, step, first, records->len);
  }
  emit_ending(&out);

  g_autofree char *table = scratch_write_bytes("records.bin", records->data,
                                               4L * records->len, error);
  if (!table)
    return NULL;
  g_autofree char *quoted = g_strescape(table, "\v");
  g_autofree char *text = g_strdup_printf(
      ".globl _start\n_start:\n  tail begin\n"
      ".section .home, \"awx\"\n.incbin \"%s\"\n.balign 4096\nbegin:\n%s",
      quoted, code->str);
  char *elf = assemble_probe(text, error);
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
  *result = (BatchResult){.step = step_ref(step),
                          .actual = step_copy(step),
                          .how = g_strdup_printf("%s: %s", what, how)};
}

static void blame_ending(BatchResult *result, const Step *step,
                         uint32_t ending) {
  g_autofree char *trap =
      g_strdup_printf("it traps with cause %u", ending - TRAPS);
  blame(result, step,
        ending >= TRAPS              ? trap
        : step->ending == ISA_RAISED ? "it does not trap"
        : ending == BRANCHES         ? "it is taken"
                                     : "it is not taken");
  result->actual->jumps = ending == BRANCHES;
  result->actual->ending = ending >= TRAPS ? ISA_RAISED : ISA_COMPLETED;
  result->actual->cause = ending >= TRAPS ? ending - TRAPS : 0;
}

static void blame_place(BatchResult *result, const Step *step, unsigned index,
                        uint32_t value) {
  const Place *place = &step->places[index];
  g_autofree char *name = place_name(place);
  g_autofree char *how =
      place->written || place->kind == PLACE_CELL
          ? g_strdup_printf("%s %s 0x%x, not 0x%x", name,
                            place->written ? "is" : "then reads as", value,
                            (uint32_t)place->after)
          : g_strdup_printf("it changes %s to 0x%x", name, value);
  blame(result, step, how);
  result->actual->places[index].after = value;
}

static char *instruction_limit(const Steps *steps) {
  unsigned long long limit = 20ULL * OVERHEAD;
  for (guint i = 0; i < steps->len; i++)
    limit +=
        OVERHEAD + INSTRUCTIONS_PER_PLACE * steps_at(steps, i)->place_count;
  return g_strdup_printf("%llu", limit * (PROBE_PADDING + 1));
}

// Runs the program. *ending is NULL if it passed, and else how it ended.
static bool execute(const char *elf, const Steps *steps, const Machine *machine,
                    char **output, char **ending, GError **error) {
  if (!machine) {
    g_auto(Process) process = {0};
    if (!qemu_run(elf, &process, error))
      return false;
    *output = g_steal_pointer(&process.out);
    *ending = process.status ? g_strdup("the run does not finish") : NULL;
    return true;
  }
  g_autofree char *limit = instruction_limit(steps);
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

// Blames the step that the program's output names, if it names one.
static bool read_report(const char *output, const Steps *steps,
                        BatchResult *result) {
  uint32_t numbers[3] = {0};
  if (!read_numbers(output, numbers) || numbers[0] >= steps->len)
    return false;
  const Step *step = steps_at(steps, numbers[0]);
  if (numbers[1] < step->place_count)
    blame_place(result, step, numbers[1], numbers[2]);
  else if (numbers[1] == step->place_count)
    blame_ending(result, step, numbers[2]);
  return result->step != NULL;
}

// *finished is false if the program trapped or ran away, and so could not say
// where. The last step is then blamed.
static bool run_once(const Steps *steps, const Machine *machine,
                     BatchResult *result, bool *finished, GError **error) {
  unsigned padding = machine && machine->rtl ? PROBE_PADDING : 0;
  *finished = true;
  if (!steps->len)
    return true;
  g_autofree char *elf = build_batch(steps, padding, error);
  g_autofree char *output = NULL;
  g_autofree char *ending = NULL;
  if (!elf || !execute(elf, steps, machine, &output, &ending, error))
    return false;
  remove(elf);
  *finished = !ending || read_report(output, steps, result);
  if (!*finished)
    blame(result, steps_at(steps, steps->len - 1), ending);
  return true;
}

// Looks for the shortest start of the range that does not finish. Later steps
// may need the state that earlier ones leave, so none of those is left out.
static bool run_range(const Steps *all, guint first, guint count,
                      const Machine *machine, BatchResult *result,
                      GError **error) {
  for (guint good = 0, bad = count, tried = count; good < tried;
       tried = (good + bad) / 2) {
    g_autoptr(Steps) steps =
        steps_from_reset(all, first, tried, step_memory_is_usable);
    g_auto(BatchResult) run = {0};
    bool finished = true;
    if (!run_once(steps, machine, &run, &finished, error))
      return false;
    *(run.step ? &bad : &good) = tried;
    if (!run.step)
      continue;
    batch_result_clear(result);
    *result = run;
    run = (BatchResult){0};
    if (finished)
      break;
  }
  return true;
}

// The sort is stable, so steps with state stay in their order.
static uint32_t sort_key(const void *element) {
  const Step *step = *(const Step *const *)element;
  return row_has_state(step->insn.row) ? 0 : step->word;
}

static int by_word(const void *a, const void *b) {
  return (sort_key(a) > sort_key(b)) - (sort_key(a) < sort_key(b));
}

bool batch_run(const Steps *steps, const Machine *machine, BatchResult *result,
               GError **error) {
  *result = (BatchResult){0};
  g_autoptr(GPtrArray) sorted = g_ptr_array_new();
  g_ptr_array_extend(sorted, (Steps *)steps, NULL, NULL);
  g_ptr_array_sort(sorted, by_word);
  for (guint i = 0; i < sorted->len && !result->step; i += MAX_STEPS)
    if (!run_range(sorted, i, MIN(MAX_STEPS, sorted->len - i), machine, result,
                   error))
      return false;
  return true;
}

bool batch_run_in_lockstep(const Steps *steps, const Machine *core,
                           Outcome *outcome, GError **error) {
  g_autoptr(Steps) sequence =
      steps_from_reset(steps, 0, steps->len, step_memory_is_usable);
  g_autofree char *elf = build_batch(sequence, PROBE_PADDING, error);
  g_autofree char *limit = instruction_limit(sequence);
  return elf &&
         machine_run(core, elf, STRINGS("--max-inst", limit, "--wave", "none"),
                     NULL, outcome, error);
}

void batch_result_clear(BatchResult *result) {
  g_clear_pointer(&result->step, step_unref);
  g_clear_pointer(&result->actual, step_unref);
  g_clear_pointer(&result->how, g_free);
}
