// Random instructions over a handful of registers, so that nearly every one
// depends on one of the few before it.
//
// The stream is run as it is written, by the descriptions. An instruction
// that would trap or loop for ever is taken back, so an address may come from
// any computation; and the program can check its own result at the end.
//
// Traps come only in its second half, so that a fault which needs none shows
// without them.

#include "utils/generate/stream.h"

#include "sim/core/privileged.h"
#include "utils/probe/prepare.h"
#include "utils/probe/rows.h"

#include <inttypes.h>

enum {
  USUAL_LENGTH = 1500,
  MAX_SKIP = 3,    // words that a forward branch or jump passes over
  MAX_STEPS = 400, // that one new instruction may lead to
};

uint32_t stream_end(const Stream *stream) {
  return PROBE_RAM + 4 * stream->code->len;
}

static uint32_t written_registers(const IsaInsn *insn) {
  uint32_t mask = 0;
  for (const IsaPort *port = insn->row->ports;
       port < insn->row->ports + insn->row->port_count; port++)
    if (port->written)
      mask |= 1U << isa_port_register(insn, port);
  return mask & ~1U;
}

static bool execute(Stream *stream, const Line *line) {
  Model *model = stream->model;
  if (line->kind == LINE_EXACT)
    return model_execute(model, &line->insn);
  uint32_t cause = 0;
  if (line->kind == LINE_FAULT &&
      (!model_traps(model, &line->insn, &cause) || cause != line->cause))
    return false;
  model->now.x[stream->signature] += line->toll;
  model->now.pc += 4;
  return true;
}

static bool runs_to_end(Stream *stream) {
  const uint32_t *pc = &stream->model->now.pc;
  uint32_t end = stream_end(stream);
  bool sound = true;
  for (unsigned steps = 0; sound && *pc < end; steps++)
    sound = steps < MAX_STEPS &&
            execute(stream, &g_array_index(stream->code, Line,
                                           (*pc - PROBE_RAM) / 4)) &&
            *pc % 4 == 0 && *pc >= stream->floor && *pc <= end + 4 * MAX_SKIP;
  model_settle(stream->model, sound);
  return sound;
}

bool stream_append(Stream *stream, Line line) {
  const IsaInsn *insn = &line.insn;
  line.insn.length = 4;
  if (insn->row &&
      (!isa_encode(insn, &line.word) || !isa_has_registers(stream->isa, insn)))
    return false;
  g_array_append_val(stream->code, line);
  if (!runs_to_end(stream)) {
    g_array_set_size(stream->code, stream->code->len - 1);
    return false;
  }
  uint32_t written =
      insn->row && line.kind == LINE_EXACT ? written_registers(insn) : 0;
  for (uint32_t left = written & ~stream->model->reserved; left;
       left &= left - 1) {
    memmove(stream->recent + 1, stream->recent, sizeof stream->recent - 1);
    uint8_t reg = stream->recent[0] = __builtin_ctz(left);
    if (insn->row->vendor && !memchr(stream->pool, reg, POOL))
      stream->others |= 1U << reg;
  }
  return true;
}

static bool append(Stream *stream, IsaInsn insn) {
  return stream_append(stream, (Line){.insn = insn});
}

// Operands

static uint8_t any_register(Stream *stream) {
  return random_one_in(stream->random, 16)
             ? 0
             : RANDOM_ELEMENT(stream->random, stream->pool);
}

uint8_t stream_any_source(Stream *stream) {
  return random_one_in(stream->random, 4)
             ? any_register(stream)
             : RANDOM_ELEMENT(stream->random, stream->recent);
}

// Addresses and small indices are common, so that loads can feed loads.
static uint32_t any_value(Stream *stream) {
  int near = 4 * random_between(stream->random, -6, 6);
  switch (random_below(stream->random, 4)) {
  case 0:
    return MODEL_DATA + near;
  case 1:
    return near / 4;
  default:
    return random_word(stream->random);
  }
}

static int32_t any_immediate(Stream *stream, const IsaRow *row,
                             const IsaOperand *operand) {
  GRand *random = stream->random;
  int32_t value = row->memory_size
                      ? row->memory_size * random_between(random, -6, 6)
                      : (int32_t)random_word(random);
  if (value < operand->min || value > operand->max)
    value = random_between(random, operand->min, operand->max);
  return value - (int32_t)(((int64_t)value - operand->min) % operand->step);
}

// The field that names one of our registers, or else any that it can.
static int32_t any_register_field(Stream *stream, const IsaRow *row,
                                  const IsaOperand *operand) {
  const IsaPort *port = row->ports, *end = port + row->port_count;
  while (port < end && port->operand != operand)
    port++;
  uint8_t reg = port < end && port->read ? stream_any_source(stream)
                                         : any_register(stream);
  for (int32_t value = 0; port < end && value <= operand->max;
       value += operand->step)
    if (port->registers[value] == reg)
      return value;
  return operand->step *
         random_between(stream->random, 0, operand->max / operand->step);
}

static int32_t any_operand(Stream *stream, const IsaRow *row,
                           const IsaOperand *operand) {
  const GArray *csrs = stream->csrs;
  switch (operand->kind) {
  case ISA_TARGET:
    return 4 * random_between(stream->random, 1, MAX_SKIP + 1) / operand->unit;
  case ISA_CSR_NUMBER:
    return g_array_index(csrs, int32_t,
                         csrs->len > 1 ? random_below(stream->random, csrs->len)
                                       : 0);
  case ISA_IMMEDIATE:
    return any_immediate(stream, row, operand);
  default:
    return any_register_field(stream, row, operand);
  }
}

IsaInsn stream_any_insn(Stream *stream, const IsaRow *row) {
  IsaInsn insn = {.row = row};
  for (size_t i = 0; i < row->operand_count; i++) {
    const IsaOperand *operand = &row->operands[i];
    insn.slots[operand->slot] = any_operand(stream, row, operand);
  }
  return insn;
}

const IsaRow *stream_any_row(Stream *stream) {
  return stream->rows->pdata[random_below(stream->random, stream->rows->len)];
}

// Pieces of the stream

static void add_constant(Stream *stream, uint8_t reg, uint32_t value) {
  int32_t upper = (int32_t)((value + 0x800) >> 12);
  if (upper)
    APPEND("lui", .rd = reg, .imm = upper);
  APPEND("addi", .rd = reg, .rs1 = upper ? reg : 0,
         .imm = (int32_t)(value << 20) >> 20);
}

void stream_add_alu(Stream *stream) {
  const IsaRow *row;
  do
    row = stream_any_row(stream);
  while (row->kind != ISA_ALU);
  append(stream, stream_any_insn(stream, row));
}

// An access is tried on what the registers hold. Failing that, it gets a fresh
// base and index, in either order, which are hazards too.
static void add_access(Stream *stream, const IsaRow *row) {
  for (unsigned round = 0; round < 3; round++) {
    for (unsigned i = 0; i < ATTEMPTS; i++)
      if (append(stream, stream_any_insn(stream, row)))
        return;
    uint8_t reg = RANDOM_ELEMENT(stream->random, stream->pool);
    if (random_one_in(stream->random, 2))
      APPEND("lui", .rd = reg, .imm = MODEL_DATA >> 12);
    else
      APPEND("andi", .rd = reg, .rs1 = stream_any_source(stream), .imm = 6);
  }
}

static void add_indirect_jump(Stream *stream, const IsaRow *row) {
  uint8_t base = RANDOM_ELEMENT(stream->random, stream->pool);
  uint32_t origin = stream_end(stream);
  APPEND("auipc", .rd = base);
  for (unsigned count = random_below(stream->random, 3); count > 0; count--)
    stream_add_alu(stream);
  IsaInsn insn = stream_any_insn(stream, row);
  insn.rs1 = base;
  // The lowest bit of the target must be ignored.
  insn.imm = (int32_t)(stream_end(stream) - origin) +
             4 * random_between(stream->random, 1, MAX_SKIP + 1);
  insn.imm += random_one_in(stream->random, 4);
  append(stream, insn);
}

// A vendor's jump through registers gets its target in the first of them.
static void add_computed_jump(Stream *stream, const IsaRow *row) {
  for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
    IsaInsn insn = stream_any_insn(stream, row);
    uint64_t origins = target_origins(&row->behavior);
    const IsaPort *base = &row->ports[__builtin_ctzll(origins)];
    for (size_t i = 0; i < row->operand_count; i++)
      if (row->operands[i].kind == ISA_IMMEDIATE && attempt % 2)
        insn.slots[row->operands[i].slot] = 0;
    add_constant(stream, isa_port_register(&insn, base),
                 stream_end(stream) +
                     4 * random_between(stream->random, 3, MAX_SKIP + 3));
    if (append(stream, insn))
      return;
  }
}

static void add_unless_it_traps(Stream *stream, const IsaRow *row) {
  for (unsigned attempts = row->raises ? ATTEMPTS : 1; attempts > 0; attempts--)
    if (append(stream, stream_any_insn(stream, row)))
      return;
}

static void add_row(Stream *stream, const IsaRow *row) {
  if (row->memory_size)
    add_access(stream, row);
  else if (row->kind == ISA_JUMP && isa_operand(row, ISA_RS1))
    add_indirect_jump(stream, row);
  else if (target_origins(&row->behavior) & FROM_PORTS)
    add_computed_jump(stream, row);
  else
    add_unless_it_traps(stream, row);
}

static void add_instruction(Stream *stream) {
  if (stream->model->reserved && random_one_in(stream->random, 8))
    traps_add_line(stream);
  else
    add_row(stream, stream_any_row(stream));
}

// Any branch may close the loop, if it comes to an end on the counter.
static void add_loop(Stream *stream) {
  uint8_t counter = stream->counter;
  APPEND("addi", .rd = counter, .imm = random_between(stream->random, 2, 6));
  uint32_t top = stream_end(stream);
  for (int count = random_between(stream->random, 1, 5); count > 0; count--)
    add_instruction(stream);
  APPEND("addi", .rd = counter, .rs1 = counter, .imm = -1);
  for (unsigned i = 0; i < 2 * ATTEMPTS; i++) {
    IsaInsn insn = stream_any_insn(stream, stream_any_row(stream));
    if (!isa_target(insn.row) || !insn.row->sources[0])
      continue;
    insn.rs1 = counter;
    if (aim_branch(&insn, (int32_t)(top - stream_end(stream))) &&
        append(stream, insn))
      return;
  }
}

void stream_add_work(Stream *stream) {
  if (random_one_in(stream->random, 16))
    add_loop(stream);
  else
    add_instruction(stream);
}

// Results last only a few instructions, so they are summed up often.
static void add_checkpoint(Stream *stream) {
  uint8_t sum = stream->signature;
  for (unsigned i = 0; i < POOL; i++)
    APPEND(i % 2 ? "xor" : "add", .rd = sum, .rs1 = sum,
           .rs2 = stream->pool[i]);
  for (uint32_t left = stream->others; left; left &= left - 1)
    APPEND("add", .rd = sum, .rs1 = sum, .rs2 = __builtin_ctz(left));
  stream->others = 0;
  for (unsigned i = 0; i < 2; i++) {
    uint8_t reg = RANDOM_ELEMENT(stream->random, stream->pool);
    add_constant(stream, reg, any_value(stream));
  }
}

// A checkpoint is longer than any jump, so what follows it is sure to run.
static bool run_row(Stream *stream, const IsaRow *row) {
  for (unsigned i = 0; i < ATTEMPTS; i++) {
    add_checkpoint(stream);
    add_row(stream, row);
    if (g_array_index(stream->code, Line, stream->code->len - 1).insn.row ==
        row)
      return true;
  }
  return false;
}

static void run_vendor_rows(Stream *stream) {
  const IsaCatalog *catalog = loaded_catalog();
  for (size_t i = 0; i < catalog->row_count; i++)
    if (catalog->rows[i]->vendor && isa_has_row(stream->isa, catalog->rows[i]))
      run_row(stream, catalog->rows[i]);
}

static void add_start(Stream *stream) {
  uint8_t base = stream->counter, value = stream->signature;
  APPEND("lui", .rd = base, .imm = MODEL_DATA >> 12);
  for (int offset = -MODEL_DATA_SIZE / 2; offset < MODEL_DATA_SIZE / 2;
       offset += 4) {
    add_constant(stream, value, any_value(stream));
    APPEND("sw", .rs1 = base, .rs2 = value, .imm = offset);
  }
  if (!stream->no_csr)
    APPEND("csrrw", .rs1 = value, .csr = MSCRATCH);
  // A pair or a fixed register may be any, and a core's start with any value.
  for (uint8_t reg = 1; stream->strays && reg < stream->isa->register_count;
       reg++)
    add_constant(stream, reg, any_value(stream));
  for (unsigned i = 0; i < POOL; i++)
    add_constant(stream, stream->pool[i], any_value(stream));
}

static void add_body(Stream *stream, guint length) {
  for (guint end = stream->code->len + length; stream->code->len < end;) {
    for (unsigned count = 0; count < 20; count++)
      if (stream->model->reserved && random_one_in(stream->random, 8))
        traps_add_episode(stream);
      else
        stream_add_work(stream);
    add_checkpoint(stream);
  }
}

static void add_end(Stream *stream) {
  for (unsigned i = 0; i < MAX_SKIP; i++)
    APPEND("addi", .rd = 0);
  add_checkpoint(stream);
  uint8_t base = stream->counter, sum = stream->signature;
  uint8_t value = stream->pool[0];
  APPEND("lui", .rd = base, .imm = MODEL_DATA >> 12);
  for (int offset = -MODEL_DATA_SIZE / 2; offset < MODEL_DATA_SIZE / 2;
       offset += 4) {
    APPEND("lw", .rd = value, .rs1 = base, .imm = offset);
    APPEND(offset % 8 ? "xor" : "add", .rd = sum, .rs1 = sum, .rs2 = value);
  }
  // Private state has been seen by the instructions that read it.
  for (guint i = 1; i < stream->csrs->len; i++) {
    APPEND("csrrs", .rd = value,
           .csr = g_array_index(stream->csrs, int32_t, i));
    APPEND("add", .rd = sum, .rs1 = sum, .rs2 = value);
  }
  add_constant(stream, value, stream->model->now.x[sum]);
  APPEND("xor", .rd = stream->counter, .rs1 = sum, .rs2 = value);
  traps_add_coda(stream);
  APPEND("addi", .rd = REGISTER_A0, .rs1 = stream->counter);
  APPEND("ebreak", .rd = 0);
}

// Set-up

static unsigned row_weight(const Stream *stream, const IsaRow *row) {
  if (row->vendor)
    return 6;
  switch (row->kind) {
  case ISA_LOAD:
  case ISA_STORE:
  case ISA_JUMP:
    return row->memory_size == 4 ? 6 : 2;
  case ISA_ALU:
  case ISA_BRANCH:
    return 1;
  case ISA_CSR_SWAP:
  case ISA_CSR_UPDATE:
    return !stream->no_csr;
  default:
    return 0;
  }
}

static void choose_rows_and_registers(Stream *stream) {
  for (size_t i = 0; i < loaded_catalog()->row_count; i++) {
    const IsaRow *row = loaded_catalog()->rows[i];
    unsigned copies =
        isa_has_row(stream->isa, row) ? row_weight(stream, row) : 0;
    copies *= random_one_in(stream->random, 6) ? 4 : 1;
    for (size_t k = 0; copies && k < row->port_count; k++)
      stream->strays |= !isa_port_is_plain(&row->ports[k]);
    while (copies-- > 0)
      g_ptr_array_add(stream->rows, (void *)row);
  }
  uint8_t shuffled[31] = {0};
  for (unsigned i = 0; i + 1 < stream->isa->register_count; i++) {
    unsigned other = random_below(stream->random, i + 1);
    shuffled[i] = shuffled[other];
    shuffled[other] = i + 1;
  }
  memcpy(stream->pool, shuffled, POOL);
  stream->counter = shuffled[POOL];
  stream->signature = shuffled[POOL + 1];
  memcpy(&stream->reserved, shuffled + POOL + 2, sizeof stream->reserved);
}

static void choose_csrs(Stream *stream) {
  const IsaCatalog *catalog = loaded_catalog();
  g_array_append_vals(stream->csrs, &(int32_t){MSCRATCH}, 1);
  for (size_t i = 0; i < catalog->state_count; i++)
    if (catalog->states[i].csr >= 0 && !stream->no_csr &&
        isa_has_extension(stream->isa, catalog->states[i].extension))
      g_array_append_vals(stream->csrs, &catalog->states[i].csr, 1);
}

// As words, the stream depends on no assembler's idea of an instruction.
static void write_program(const Stream *stream, uint32_t seed,
                          Program *program) {
  GString *text = g_string_new(NULL);
  GByteArray *image = g_byte_array_new();
  g_string_append_printf(text,
                         "# A random stream from riscvi fuzz, seed %" PRIu32
                         ". It halts with a0 = 0.\n"
                         "# Build it with --mode base -nostdlib.\n\n"
                         "  .globl _start\n_start:\n",
                         seed);
  for (guint i = 0; i < stream->code->len; i++) {
    const Line *line = &g_array_index(stream->code, Line, i);
    uint32_t word = line->word, pc = PROBE_RAM + 4 * i;
    char assembly[ISA_TEXT_SIZE] = "illegal";
    if (line->insn.row)
      isa_print_insn(stream->isa, &line->insn, &pc, assembly);
    g_string_append_printf(text, "  .word 0x%08" PRIx32 " # %" PRIx32 ": %s\n",
                           word, pc, assembly);
    word = GUINT32_TO_LE(word);
    g_byte_array_append(image, (const guint8 *)&word, sizeof word);
  }
  program->text = g_string_free(text, FALSE);
  program->image = g_byte_array_free_to_bytes(image);
}

static void stream_start(Stream *stream, const Recipe *recipe) {
  *stream = (Stream){.random = g_rand_new_with_seed(recipe->seed),
                     .isa = recipe->isa,
                     .no_csr = recipe->no_csr,
                     .rows = g_ptr_array_new(),
                     .code = g_array_new(FALSE, FALSE, sizeof(Line)),
                     .csrs = g_array_new(FALSE, FALSE, sizeof(int32_t)),
                     .model = g_new(Model, 1),
                     .floor = PROBE_RAM,
                     .traps = recipe->traps};
  model_init(stream->model);
  choose_csrs(stream);
  choose_rows_and_registers(stream);
}

static void stream_clear(Stream *stream) {
  g_rand_free(stream->random);
  g_ptr_array_unref(stream->rows);
  g_array_unref(stream->code);
  g_array_unref(stream->csrs);
  model_clear(stream->model);
  g_free(stream->model);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stream, stream_clear)

void generate_stream(const Recipe *recipe, Program *program) {
  g_auto(Stream) stream;
  stream_start(&stream, recipe);
  guint half = USUAL_LENGTH * recipe->size / 200;
  if (stream.traps)
    traps_add_handler(&stream);
  add_start(&stream);
  add_body(&stream, stream.traps ? half : 2 * half);
  run_vendor_rows(&stream);
  if (stream.traps) {
    add_checkpoint(&stream);
    traps_begin(&stream);
    add_body(&stream, half);
    traps_end(&stream);
  }
  add_end(&stream);
  write_program(&stream, recipe->seed, program);
}

void generate_trap_probe(const Recipe *recipe, Trap trap, Program *program) {
  g_auto(Stream) stream;
  stream_start(&stream, recipe);
  traps_add_probe(&stream, trap);
  write_program(&stream, recipe->seed, program);
}

bool streams_reach(const Isa *isa, const IsaRow *row) {
  g_auto(Stream) stream;
  stream_start(&stream, &(Recipe){.seed = 1, .isa = isa});
  add_start(&stream);
  return run_row(&stream, row);
}
