// Each line of the log is planned on the interpreter, compared, and then
// believed, so that one fault is one difference. Traps and interrupts have no
// line: they are inferred where a line does not start at the interpreter's pc.

#include "utils/probe/trace.h"

#include "lib/support/image.h"
#include "sim/lockstep/log_line.h"
#include "utils/lib/paths.h"
#include "utils/probe/assembly.h"
#include "utils/probe/listing.h"
#include "utils/probe/prepare.h"
#include "utils/probe/rows.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  WINDOW = 2048,
  SHADOW = 2,    // words that a core may fetch behind a jump
  LOOKAHEAD = 3, // instructions that it may hold behind the last to retire
  READERS = LOOKAHEAD + 2,
  MAX_DIFFERENCES = 3,    // that are excused, and that are not
  MAX_DISTINCT = 1 << 16, // of standard steps, and of vendor steps
  SEEN_BITS = 24,
  WRITER_SLOTS = 1 << 16,
};

typedef struct {
  Step *steps[WINDOW];
  uint64_t count;
} Ring;

typedef struct {
  Trace *trace;
  FILE *log;
  Interpreter hart;
  uint32_t known;     // registers that the log has given a value
  bool cause_unknown; // the last trap may have been another
  Ring recent, stateful;
  uint64_t nops; // in a row; more than fill a pipeline are not remembered
  Step *writers[WRITER_SLOTS];        // by writer_slot
  uint8_t seen[1 << (SEEN_BITS - 3)]; // a bit for each hash of a step
  guint distinct[2], differences[2];
} Follower;

// Remembering steps

static void replace_step(Step **slot, const Step *step) {
  g_clear_pointer(slot, step_unref);
  *slot = step ? step_ref(step) : NULL;
}

static void ring_add(Ring *ring, const Step *step) {
  replace_step(&ring->steps[ring->count++ % WINDOW], step);
}

// Counts from the latest, which is 1.
static const Step *ring_back(const Ring *ring, uint64_t back) {
  return ring->steps[(ring->count - back) % WINDOW];
}

// Memory has a slot for each byte. Places that share one lose the older writer.
static unsigned writer_slot(const Place *place, unsigned byte) {
  return (place->number + byte + place->kind * 0x3333U) % WRITER_SLOTS;
}

static unsigned bytes_of(const Place *place) {
  return place->kind == PLACE_WORD ? 4 : 1;
}

static void remember_writes(Follower *follower, const Step *step) {
  FOR_PLACES(place, step) {
    uint64_t changed = place->before ^ place->after;
    for (unsigned byte = 0; place->written && byte < bytes_of(place); byte++)
      if (place->kind != PLACE_WORD || !changed || changed >> 8 * byte & 0xff)
        replace_step(&follower->writers[writer_slot(place, byte)], step);
  }
}

// Two steps with one hash count as one. With so few of the bits set, that loses
// under 1% of them.
static void remember_operands(Follower *follower, const Step *step) {
  guint *kept = &follower->distinct[step->insn.row->vendor];
  if (*kept == MAX_DISTINCT || step->ending != ISA_COMPLETED)
    return;
  uint64_t hash = step->word;
  FOR_PLACES(place, step) {
    if (place->read)
      hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + place->before;
  }
  hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 >> (64 - SEEN_BITS);
  if (follower->seen[hash / 8] & 1 << hash % 8)
    return;
  follower->seen[hash / 8] |= 1 << hash % 8;
  Step *prepared = step_prepare(step);
  steps_take(follower->trace->distinct, prepared);
  *kept += prepared != NULL;
}

// A step's writes are remembered only once it has left the latest steps, so
// that it cannot hide the writer of what those read.
static void remember(Follower *follower, const Step *step) {
  follower->nops = step->word == NOP_WORD ? follower->nops + 1 : 0;
  if (follower->nops > PROBE_PADDING)
    return;
  ring_add(&follower->recent, step);
  if (follower->recent.count > READERS)
    remember_writes(follower, ring_back(&follower->recent, READERS + 1));
  if (step_has_state(step))
    ring_add(&follower->stateful, step);
  GHashTable *words = follower->trace->words;
  if (!g_hash_table_contains(words, &step->word))
    g_hash_table_insert(words, (void *)&step->word, step_ref(step));
  remember_operands(follower, step);
}

// Excerpts

static void add_shadow(Follower *follower, const Step *jump, Steps *window) {
  Interpreter hart = follower->hart;
  hart.pc = jump->pc + jump->insn.length;
  for (unsigned i = 0; i < SHADOW && hart.pc != jump->target; i++) {
    Step *skipped =
        interpreter_plan(&hart, interpreter_fetch(&hart, hart.pc), NULL);
    skipped->squashed = true;
    hart.pc += skipped->insn.length;
    steps_take(window, skipped);
  }
}

static void add_writers(const Follower *follower, const Step *reader,
                        Steps *writers) {
  FOR_PLACES(place, reader) {
    for (unsigned byte = 0; place->read && byte < bytes_of(place); byte++) {
      const Step *writer = follower->writers[writer_slot(place, byte)];
      if (writer && step_place(writer, place->kind, place->number) &&
          !g_ptr_array_find(writers, writer, NULL))
        steps_add(writers, writer);
    }
  }
}

static Excerpt *take_excerpt(Follower *follower) {
  Excerpt *excerpt = g_new(Excerpt, 1);
  *excerpt = (Excerpt){steps_new(), steps_new(), steps_new(), NULL, false};
  const Ring *recent = &follower->recent, *stateful = &follower->stateful;
  for (uint64_t back = MIN(recent->count, WINDOW); back > 0; back--) {
    const Step *step = ring_back(recent, back);
    steps_add(excerpt->window, step);
    if (step->jumps)
      add_shadow(follower, step, excerpt->window);
  }
  for (uint64_t back = 1; back <= MIN(recent->count, READERS); back++) {
    steps_add(excerpt->writers, ring_back(recent, back));
    add_writers(follower, ring_back(recent, back), excerpt->writers);
  }
  for (uint64_t back = MIN(stateful->count, WINDOW); back > 0; back--)
    steps_add(excerpt->history, ring_back(stateful, back));
  return excerpt;
}

static void excerpt_free(void *data) {
  Excerpt *excerpt = data;
  g_ptr_array_unref(excerpt->window);
  g_ptr_array_unref(excerpt->writers);
  g_ptr_array_unref(excerpt->history);
  g_free(excerpt->difference);
  g_free(excerpt);
}

// Comparing

// Notes a difference at the latest step. Always false.
static bool differ(Follower *follower, bool excused, const char *what,
                   uint64_t logged, uint64_t expected) {
  const Step *step = ring_back(&follower->recent, 1);
  FOR_PLACES(place, step) {
    if (place->read && place->kind == PLACE_REGISTER &&
        !(follower->known >> place->number & 1))
      return false;
  }
  if (follower->differences[excused] == MAX_DIFFERENCES)
    return false;
  follower->differences[excused]++;
  g_autofree char *text = step_describe(step);
  Excerpt *excerpt = take_excerpt(follower);
  excerpt->excused = excused;
  excerpt->difference =
      g_strdup_printf("at 0x%08x, %s: the %s is 0x%" PRIx64 ", not 0x%" PRIx64,
                      step->pc, text, what, logged, expected);
  g_ptr_array_add(follower->trace->differences, excerpt);
  return false;
}

// Each of these gives false at the first difference.

static bool same_accesses(Follower *follower, const IsaEffects *effects,
                          const LogLine *line, bool loads) {
  // The log lists loads before stores.
  size_t next = 0;
  for (int stores = false; stores <= true; stores++)
    for (size_t i = 0; i < effects->access_count; i++) {
      const IsaAccess *ours = &effects->accesses[i];
      if (ours->is_store != stores)
        continue;
      IsaAccess theirs =
          next < line->access_count ? line->accesses[next] : (IsaAccess){0};
      if (theirs.address != ours->address)
        return differ(follower, loads && next > 0, "address", theirs.address,
                      ours->address);
      if (stores && theirs.value != ours->value)
        return differ(follower, loads, "data", theirs.value, ours->value);
      next++;
    }
  return true;
}

static bool same_registers(Follower *follower, const Step *step,
                           const LogLine *line, bool loads) {
  uint32_t written = 0;
  FOR_PLACES(place, step) {
    if (place->kind != PLACE_REGISTER || !place->written)
      continue;
    written |= 1U << place->number;
    if (line->written >> place->number & 1 &&
        line->x[place->number] != place->after)
      return differ(follower, loads, "result", line->x[place->number],
                    place->after);
  }
  return written == line->written ||
         differ(follower, loads && step->insn.row->kind == ISA_COMPOUND,
                "mask of registers written", line->written, written);
}

static bool names_cell(const LogState *state, uint32_t cell) {
  char name[ISA_CELL_NAME_SIZE];
  isa_print_cell(loaded_catalog(), cell, name);
  return strlen(name) == state->length &&
         g_ascii_strncasecmp(name, state->name, state->length) == 0;
}

// What the log says that a cell or a CSR now holds, or else what the
// interpreter does.
static uint64_t logged_state(const Place *place, const LogLine *line) {
  const IsaState *custom = place_csr(place);
  for (size_t i = 0; i < line->csr_count; i++)
    if (custom
            ? line->csrs[i].number == (uint32_t)custom->csr
            : place->kind == PLACE_CSR && line->csrs[i].number == place->number)
      return line->csrs[i].value;
  for (size_t i = 0; place->kind == PLACE_CELL && i < line->state_count; i++)
    if (names_cell(&line->states[i], place->number))
      return line->states[i].value;
  return place->after;
}

static bool is_written_state(const Place *place) {
  return place->written &&
         (place->kind == PLACE_CELL || place->kind == PLACE_CSR);
}

static bool same_state(Follower *follower, const Step *step,
                       const LogLine *line, bool loads) {
  FOR_PLACES(place, step) {
    if (is_written_state(place) && logged_state(place, line) != place->after)
      return differ(follower, loads, "state written", logged_state(place, line),
                    place->after);
  }
  return true;
}

static bool agrees(Follower *follower, const Step *step,
                   const IsaEffects *effects, const LogLine *line) {
  bool loads = step->insn.row->loads;
  if (step->opaque ||
      (follower->cause_unknown && (step_place(step, PLACE_CSR, CSR_mcause) ||
                                   step_place(step, PLACE_CSR, CSR_mtval))))
    return true;
  if (step->ending != ISA_COMPLETED)
    return differ(follower, loads, "number of traps", 0, 1);
  return same_accesses(follower, effects, line, loads) &&
         same_registers(follower, step, line, loads) &&
         same_state(follower, step, line, loads);
}

// Following

static void believe(Follower *follower, const Step *step, const LogLine *line) {
  Interpreter *hart = &follower->hart;
  for (uint32_t left = line->written; left; left &= left - 1)
    hart->x[__builtin_ctz(left)] = line->x[__builtin_ctz(left)];
  follower->known |= line->written;
  for (size_t i = 0; i < line->access_count; i++) {
    const IsaAccess *access = &line->accesses[i];
    if (access->is_store && board_has_ram(hart->board, access->address))
      interpreter_store(hart, access->address, &access->value, access->size);
  }
  FOR_PLACES(place, step) {
    if (is_written_state(place) && step->ending == ISA_COMPLETED)
      interpreter_write(hart, place->kind, place->number,
                        logged_state(place, line));
  }
  hart->pc = step_successor(step);
}

static bool take_interrupt(Follower *follower, uint32_t handler) {
  const unsigned codes[] = {INTERRUPT_EXTERNAL, INTERRUPT_SOFTWARE,
                            INTERRUPT_TIMER};
  Interpreter *hart = &follower->hart;
  for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
    if (interpreter_handler(hart, CAUSE_INTERRUPT | codes[i]) == handler &&
        interpreter_interrupt(hart, codes[i])) {
      follower->cause_unknown = true;
      return true;
    }
  return false;
}

static uint32_t cause_of_refusal(const Step *step) {
  const IsaRow *row = step->insn.row;
  return row->kind == ISA_EBREAK ? CAUSE_BREAKPOINT
         : row->stores           ? CAUSE_STORE_FAULT
         : row->loads            ? CAUSE_LOAD_FAULT
                                 : CAUSE_ILLEGAL_INSTRUCTION;
}

// Brings the interpreter to the start of a line that is not at its pc.
static void catch_up(Follower *follower, uint32_t pc) {
  Interpreter *hart = &follower->hart;
  g_autoptr(Step) step =
      interpreter_plan(hart, interpreter_fetch(hart, hart->pc), NULL);
  bool to_handler = pc == interpreter_handler(hart, 0);
  if (to_handler && step->insn.row->vendor && step->ending == ISA_RAISED)
    follower->trace->trapping_row = step->insn.row;
  // An access outside RAM may have faulted, even where an interrupt could come.
  if (to_handler && step->opaque && step->ending == ISA_COMPLETED) {
    interpreter_raise(hart, &step, cause_of_refusal(step), 0);
    follower->cause_unknown = true;
    remember(follower, step);
    if (take_interrupt(follower, pc))
      follower->trace->interrupts++;
    else
      interpreter_commit(hart, step);
  } else if (to_handler && !board_has_ram(hart->board, hart->pc)) {
    follower->cause_unknown = follower->trace->enables_interrupts;
    interpreter_refuse_fetch(hart);
  } else if (to_handler && step->ending == ISA_RAISED) {
    follower->cause_unknown = follower->trace->enables_interrupts;
    remember(follower, step);
    interpreter_commit(hart, step);
  } else if (take_interrupt(follower, pc)) {
    follower->trace->interrupts++;
  } else if (to_handler) {
    remember(follower, step);
    differ(follower, step->insn.row->kind == ISA_COMPOUND, "number of traps", 1,
           0);
    interpreter_commit(hart, step);
    follower->cause_unknown = true;
  } else {
    const Step *last = ring_back(&follower->recent, 1);
    differ(follower, last->opaque || last->insn.row->loads, "next pc", pc,
           hart->pc);
  }
}

static void follow_line(Follower *follower, const LogLine *line) {
  Interpreter *hart = &follower->hart;
  if (line->pc != hart->pc && follower->recent.count)
    catch_up(follower, line->pc);
  hart->pc = line->pc;
  IsaEffects effects;
  g_autoptr(Step) step = interpreter_plan(hart, line->word, &effects);
  remember(follower, step);
  agrees(follower, step, &effects, line);
  believe(follower, step, line);
  follower->trace->enables_interrupts |=
      interpreter_read(hart, PLACE_CSR, CSR_mie) != 0;
}

static void *read_log(void *data) {
  Follower *follower = data;
  g_autofree char *text = NULL;
  size_t capacity = 0;
  LogLine line;
  while (getline(&text, &capacity, follower->log) > 0)
    if (log_line_parse(text, &line))
      follow_line(follower, &line);
  return NULL;
}

static void look_ahead(Follower *follower) {
  Interpreter *hart = &follower->hart;
  uint32_t trap_pc = 0, word = 0;
  bool traps = outcome_trap(&follower->trace->outcome, &trap_pc, &word);
  if (traps && trap_pc != hart->pc && follower->recent.count &&
      !follower->cause_unknown && !interpreter_read(hart, PLACE_CSR, CSR_mtvec))
    differ(follower, false, "next pc", trap_pc, hart->pc);
  for (unsigned i = 0; i < LOOKAHEAD && board_has_ram(hart->board, hart->pc);
       i++) {
    g_autoptr(Step) step =
        interpreter_plan(hart, interpreter_fetch(hart, hart->pc), NULL);
    if (step->insn.row->kind == ISA_EBREAK)
      return;
    remember(follower, step);
    if (traps && step->pc == trap_pc && step->ending == ISA_COMPLETED &&
        !step->opaque)
      differ(follower, false, "number of traps", 1, 0);
    interpreter_commit(hart, step);
  }
}

// Running

static bool write_ram(void *hart, uint32_t address, const void *bytes,
                      size_t size) {
  interpreter_store(hart, address, bytes, size);
  return true;
}

// What cannot be loaded is for the machine to report.
static void load_image(Interpreter *hart, const char *path) {
  GuestMemory memory = {hart, hart->board->ram_base, hart->board->ram_size,
                        NULL, write_ram};
  Image image;
  if (image_read(&image, path, IMAGE_ELF, &(Error){0}))
    image_load(&image, &memory, &hart->pc, &(Error){0});
  image_free(&image);
}

static void follower_free(Follower *follower) {
  for (unsigned i = 0; i < WINDOW; i++) {
    replace_step(&follower->recent.steps[i], NULL);
    replace_step(&follower->stateful.steps[i], NULL);
  }
  for (unsigned i = 0; i < WRITER_SLOTS; i++)
    replace_step(&follower->writers[i], NULL);
  interpreter_clear(&follower->hart);
  fclose(follower->log);
  g_free(follower);
}

bool trace_run(const Machine *machine, const Board *board, const char *elf,
               const char *const *extra, Trace *trace, GError **error) {
  // While we hold the pipe open for writing, the reader sees no end of file,
  // whether the machine has opened it yet or never does.
  g_autofree char *pipe = scratch_path("commits");
  int keeper = mkfifo(pipe, 0600) == 0 ? open(pipe, O_RDWR | O_CLOEXEC) : -1;
  FILE *log = keeper >= 0 ? fopen(pipe, "re") : NULL;
  if (!log)
    return FAIL(error, "cannot create %s: %s", pipe, g_strerror(errno));

  *trace = (Trace){.differences = g_ptr_array_new_with_free_func(excerpt_free),
                   .distinct = steps_new(),
                   .words = g_hash_table_new_full(g_int_hash, g_int_equal, NULL,
                                                  g_atomic_rc_box_release)};
  Follower *follower = g_new0(Follower, 1);
  follower->trace = trace;
  follower->log = log;
  follower->known = 1;
  interpreter_init(&follower->hart, board);
  load_image(&follower->hart, elf);
  GThread *reader = g_thread_new("log", read_log, follower);

  g_autoptr(Strings) options = strings_new();
  strings_add_vector(options, extra);
  strings_add(options, "--log-commits", pipe);
  bool ran = machine_run(machine, elf, (const char *const *)options->pdata,
                         NULL, &trace->outcome, error);
  close(keeper);
  g_thread_join(reader);
  if (ran && !trace->outcome.finished)
    look_ahead(follower);
  trace->end = take_excerpt(follower);
  follower_free(follower);
  return ran;
}

void trace_clear(Trace *trace) {
  outcome_clear(&trace->outcome);
  g_clear_pointer(&trace->differences, g_ptr_array_unref);
  g_clear_pointer(&trace->end, excerpt_free);
  g_clear_pointer(&trace->distinct, g_ptr_array_unref);
  g_clear_pointer(&trace->words, g_hash_table_unref);
}
