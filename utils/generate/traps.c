// Exceptions and interrupts in a stream, whose result stays the same on every
// legal core.
//
// The handler adds an exception's cause and place to the signature, and skips
// the instruction. Where a core may choose whether to trap, the signature is
// put back afterwards. An interrupt changes nothing but a bit that the stream
// waits for, so it may come at any time. Whatever else a core may choose is
// read into a register that nothing sums, where lockstep still sees it.

#include "utils/generate/stream.h"

#include "sim/core/privileged.h"
#include "utils/probe/rows.h"

const char *const trap_names[TRAP_COUNT] = {
    [TRAP_ECALL] = "ecall",
    [TRAP_STATUS] = "mstatus and the other CSRs of a trap",
    [TRAP_ILLEGAL] = "illegal instructions",
    [TRAP_MISALIGNED_ACCESS] = "misaligned accesses",
    [TRAP_MISALIGNED_JUMP] = "misaligned jumps",
    [TRAP_ACCESS_FAULT] = "access faults",
    [TRAP_FETCH_FAULT] = "fetch faults",
    [TRAP_SOFTWARE] = "software interrupts",
    [TRAP_TIMER] = "timer interrupts",
    [TRAP_WFI] = "wfi",
};

// Some cores hold mtvec to a multiple of 256.
#define TABLE (PROBE_RAM + 256)
#define SPARE_DATA (MODEL_DATA + 0x1000)
enum {
  TABLE_SLOTS = INTERRUPT_EXTERNAL + 1,
  MSIP = 0x02000000,
  MTIMECMP = 0x02004000,
  MTIME_END = 0x0200c000,
  STATUS_BITS = MSTATUS_MIE | MSTATUS_MPIE,
};

#define TOLL(amount, ...)                                                      \
  stream_append(stream, (Line){LINE_BLIND, INSN(__VA_ARGS__), .toll = (amount)})
#define BLIND(...) TOLL(0, __VA_ARGS__)

static bool has(const Stream *stream, Trap trap) {
  return stream->traps >> trap & 1;
}

static int32_t interrupts_of(const Stream *stream) {
  return (has(stream, TRAP_SOFTWARE) ? MIP_MSIP : 0) |
         (has(stream, TRAP_TIMER) ? MIP_MTIP : 0);
}

static void set_loose(Stream *stream, uint32_t value) {
  uint8_t loose = stream->reserved.loose;
  BLIND("lui", .rd = loose, .imm = (int32_t)((value + 0x800) >> 12));
  if (value << 20)
    BLIND("addi", .rd = loose, .rs1 = loose,
          .imm = (int32_t)(value << 20) >> 20);
}

static void change_csr(Stream *stream, const char *how, int32_t csr,
                       uint32_t value) {
  set_loose(stream, value);
  BLIND(how, .rs1 = stream->reserved.loose, .csr = csr);
}

// Lines that belong together run once, and all of them: no jump lands among
// those that follow this call, or goes back to those before it.
static void add_barrier(Stream *stream) {
  while (stream->model->now.pc != stream_end(stream))
    stream_add_alu(stream);
  stream->floor = stream_end(stream);
}

static void set_enabled(Stream *stream, bool enabled) {
  add_barrier(stream);
  BLIND(enabled ? "csrrsi" : "csrrci", .imm = MSTATUS_MIE, .csr = CSR_mstatus);
  stream->enabled = enabled;
  add_barrier(stream);
}

// The handler

static void add_jump(Stream *stream, uint32_t target) {
  BLIND("jal", .imm = (int32_t)(target - stream_end(stream)));
}

static void pad_to(Stream *stream, uint32_t address) {
  while (stream_end(stream) < address)
    stream_append(stream, (Line){.kind = LINE_BLIND});
}

static void handle_interrupt(Stream *stream) {
  Reserved r = stream->reserved;
  BLIND("csrrs", .rd = r.first, .csr = CSR_mcause);
  BLIND("addi", .rd = r.second, .imm = 1);
  BLIND("sll", .rd = r.first, .rs1 = r.second, .rs2 = r.first);
  BLIND("xori", .rd = r.second, .rs1 = r.first, .imm = -1);
  BLIND("and", .rd = r.awaited, .rs1 = r.awaited, .rs2 = r.second);
  BLIND("andi", .rd = r.first, .rs1 = r.first, .imm = MIP_MSIP);
  BLIND("beq", .rs1 = r.first, .imm = 16);
  BLIND("lui", .rd = r.first, .imm = MSIP >> 12);
  BLIND("sw", .rs1 = r.first);
  BLIND("mret", .rd = 0);
  BLIND("lui", .rd = r.first, .imm = MTIMECMP >> 12);
  BLIND("sw", .rs1 = r.first, .rs2 = r.second, .imm = 4);
  BLIND("mret", .rd = 0);
}

// What the handler adds for an exception of the next line.
static uint32_t toll_of(const Stream *stream, uint32_t cause) {
  return cause + stream_end(stream) +
         (has(stream, TRAP_STATUS) && stream->enabled ? MSTATUS_MPIE : 0);
}

static void handle_exception(Stream *stream) {
  Reserved r = stream->reserved;
  uint8_t sum = stream->signature;
  BLIND("add", .rd = sum, .rs1 = sum, .rs2 = r.first);
  BLIND("csrrs", .rd = r.second, .csr = CSR_mepc);
  // After a fetch fault, only the link says where the jump was.
  BLIND("addi", .rd = r.first, .rs1 = r.first, .imm = -CAUSE_FETCH_FAULT);
  BLIND("bne", .rs1 = r.first, .imm = 8);
  BLIND("addi", .rd = r.second, .rs1 = r.loose, .imm = -4);
  BLIND("add", .rd = sum, .rs1 = sum, .rs2 = r.second);
  if (has(stream, TRAP_STATUS)) {
    BLIND("csrrs", .rd = r.first, .csr = CSR_mtval);
    BLIND("csrrs", .rd = r.first, .csr = CSR_mstatus);
    BLIND("andi", .rd = r.first, .rs1 = r.first, .imm = STATUS_BITS);
    BLIND("add", .rd = sum, .rs1 = sum, .rs2 = r.first);
  }
  BLIND("addi", .rd = r.second, .rs1 = r.second, .imm = 4);
  BLIND("csrrw", .rs1 = r.second, .csr = CSR_mepc);
  BLIND("mret", .rd = 0);
}

// The table serves both modes of mtvec.
void traps_add_handler(Stream *stream) {
  uint8_t cause = stream->reserved.first;
  add_jump(stream, TABLE + 4 * TABLE_SLOTS);
  uint32_t interrupt = stream_end(stream);
  handle_interrupt(stream);
  uint32_t any = stream_end(stream);
  BLIND("csrrs", .rd = cause, .csr = CSR_mcause);
  BLIND("blt", .rs1 = cause, .imm = (int32_t)(interrupt - stream_end(stream)));
  handle_exception(stream);
  pad_to(stream, TABLE);
  add_jump(stream, any);
  pad_to(stream, TABLE + 4 * INTERRUPT_SOFTWARE);
  add_jump(stream, interrupt);
  pad_to(stream, TABLE + 4 * INTERRUPT_TIMER);
  add_jump(stream, interrupt);
  pad_to(stream, TABLE + 4 * TABLE_SLOTS);
  add_barrier(stream);
}

// Lockstep can tell a read-only mtvec from a wrong one once it has been read.
static void set_handler(Stream *stream) {
  BLIND("csrrs", .rd = stream->reserved.loose, .csr = CSR_mtvec);
  change_csr(stream, "csrrw", CSR_mtvec, TABLE);
}

void traps_begin(Stream *stream) {
  Reserved r = stream->reserved;
  add_barrier(stream);
  stream->model->reserved =
      1U << r.first | 1U << r.second | 1U << r.awaited | 1U << r.loose;
  set_handler(stream);
  if (has(stream, TRAP_STATUS) && random_one_in(stream->random, 2))
    BLIND("csrrsi", .imm = MTVEC_VECTORED, .csr = CSR_mtvec);
  BLIND("addi", .rd = r.awaited);
  change_csr(stream, "csrrw", CSR_mie, interrupts_of(stream));
  set_enabled(stream, true);
}

void traps_end(Stream *stream) {
  set_enabled(stream, false);
  stream->model->reserved = 0;
}

// Single lines

static void add_ecall(Stream *stream) {
  TOLL(toll_of(stream, CAUSE_MACHINE_ECALL), "ecall", .rd = 0);
}

// Other words are only reserved, and a core may do anything with those.
static void add_illegal(Stream *stream) {
  uint32_t toll = toll_of(stream, CAUSE_ILLEGAL_INSTRUCTION);
  uint8_t rd = RANDOM_ELEMENT(stream->random, stream->pool);
  unsigned choice = random_below(stream->random, 3);
  if (choice < 2)
    stream_append(stream,
                  (Line){.kind = LINE_BLIND, .word = -choice, .toll = toll});
  else
    TOLL(toll, "csrrw", .rd = rd, .rs1 = stream_any_source(stream),
         .csr = CSR_cycle);
}

static bool add_fault(Stream *stream, const IsaRow *row) {
  for (unsigned i = 0; i < ATTEMPTS; i++) {
    Line line = {.kind = LINE_FAULT, .insn = stream_any_insn(stream, row)};
    if (!model_traps(stream->model, &line.insn, &line.cause))
      continue;
    line.toll = toll_of(stream, line.cause);
    if (stream_append(stream, line))
      return true;
  }
  return false;
}

// An exception that a description raises.
static void add_raise(Stream *stream) {
  for (unsigned i = 0; i < ATTEMPTS; i++) {
    const IsaRow *row = stream_any_row(stream);
    if (row->raises && add_fault(stream, row))
      return;
  }
}

static void add_access_fault(Stream *stream) {
  const IsaRow *row;
  do
    row = stream_any_row(stream);
  while (!row->memory_size);
  for (unsigned round = 0; round < 4 && !add_fault(stream, row); round++)
    APPEND("lui", .rd = RANDOM_ELEMENT(stream->random, stream->pool),
           .imm = round % 2 ? 0 : MODEL_NOWHERE >> 12);
}

// No write to mepc or mtval can do harm outside the handler.
static void add_csr_access(Stream *stream) {
  static const int32_t csrs[] = {CSR_mepc, CSR_mtval, CSR_mcause,
                                 CSR_mie,  CSR_mtvec, CSR_mstatus};
  static const char *const writes[] = {"csrrw", "csrrs", "csrrc"};
  uint8_t loose = stream->reserved.loose;
  int32_t csr = RANDOM_ELEMENT(stream->random, csrs);
  const char *write = RANDOM_ELEMENT(stream->random, writes);
  if (csr == CSR_mepc || csr == CSR_mtval)
    BLIND(write, .rd = loose, .rs1 = stream_any_source(stream), .csr = csr);
  else
    BLIND("csrrs", .rd = loose, .csr = csr);
}

typedef struct {
  Trap needs;
  void (*add)(Stream *stream);
} Piece;

static void add_piece(Stream *stream, Piece piece) {
  if (has(stream, piece.needs))
    piece.add(stream);
}

void traps_add_line(Stream *stream) {
  static const Piece pieces[] = {
      {TRAP_ECALL, add_ecall},       {TRAP_ILLEGAL, add_illegal},
      {TRAP_ILLEGAL, add_raise},     {TRAP_ACCESS_FAULT, add_access_fault},
      {TRAP_STATUS, add_csr_access}, {TRAP_STATUS, add_csr_access}};
  add_piece(stream, RANDOM_ELEMENT(stream->random, pieces));
}

// Episodes

static void add_optional_trap(Stream *stream, void add(Stream *)) {
  APPEND("addi", .rd = stream->counter, .rs1 = stream->signature);
  add(stream);
  APPEND("addi", .rd = stream->signature, .rs1 = stream->counter);
}

// A core that completes it finds data that the stream has no other use for.
static void access_misaligned(Stream *stream) {
  static const char *const names[] = {"lh", "lhu", "sh", "lw", "sw"};
  uint8_t loose = stream->reserved.loose;
  const char *name = RANDOM_ELEMENT(stream->random, names);
  int32_t offset = random_between(stream->random, 1, 7);
  set_loose(stream, SPARE_DATA);
  if (name[0] == 'l')
    BLIND(name, .rd = loose, .rs1 = loose, .imm = offset);
  else
    BLIND(name, .rs1 = loose, .rs2 = stream_any_source(stream), .imm = offset);
}

// It lands in the upper half of a NOP, where a core with C finds c.nop.
static void jump_misaligned(Stream *stream) {
  uint8_t loose = stream->reserved.loose;
  switch (random_below(stream->random, 3)) {
  case 0:
    BLIND("jal", .rd = loose, .imm = 6);
    break;
  case 1:
    BLIND("beq", .imm = 6);
    break;
  default:
    BLIND("auipc", .rd = loose);
    BLIND("jalr", .rd = loose, .rs1 = loose, .imm = 10);
  }
  BLIND("addi", .rs1 = REGISTER_SP);
}

static void add_misaligned_access(Stream *stream) {
  add_optional_trap(stream, access_misaligned);
}

static void add_misaligned_jump(Stream *stream) {
  add_optional_trap(stream, jump_misaligned);
}

static void add_fetch_fault(Stream *stream) {
  uint8_t loose = stream->reserved.loose;
  set_loose(stream, MODEL_NOWHERE);
  TOLL(toll_of(stream, CAUSE_FETCH_FAULT), "jalr", .rd = loose, .rs1 = loose);
}

// An mret that no trap came before, over one line.
static void add_return(Stream *stream) {
  uint8_t loose = stream->reserved.loose, sum = stream->signature;
  bool enables = random_one_in(stream->random, 2);
  change_csr(stream, "csrrc", CSR_mstatus, STATUS_BITS);
  change_csr(stream, "csrrs", CSR_mstatus,
             MSTATUS_MPP | (enables ? MSTATUS_MPIE : 0));
  BLIND("auipc", .rd = loose);
  BLIND("addi", .rd = loose, .rs1 = loose, .imm = 20);
  BLIND("csrrw", .rs1 = loose, .csr = CSR_mepc);
  BLIND("mret", .rd = 0);
  BLIND("xori", .rd = sum, .rs1 = sum, .imm = 1);
  BLIND("csrrsi", .rd = loose, .imm = MSTATUS_MIE, .csr = CSR_mstatus);
  BLIND("andi", .rd = loose, .rs1 = loose, .imm = STATUS_BITS);
  TOLL(enables ? STATUS_BITS : MSTATUS_MPIE, "add", .rd = sum, .rs1 = sum,
       .rs2 = loose);
}

static void raise_interrupts(Stream *stream, int32_t bits) {
  uint8_t loose = stream->reserved.loose, base = stream->counter;
  uint8_t awaited = stream->reserved.awaited;
  add_barrier(stream);
  BLIND("ori", .rd = awaited, .rs1 = awaited, .imm = bits);
  if (bits & MIP_MTIP) {
    set_loose(stream, MTIME_END);
    BLIND("lw", .rd = loose, .rs1 = loose, .imm = -8);
    BLIND("addi", .rd = loose, .rs1 = loose,
          .imm = random_between(stream->random, 1, 5));
    APPEND("lui", .rd = base, .imm = MTIMECMP >> 12);
    BLIND("sw", .rs1 = base, .rs2 = loose);
    BLIND("sw", .rs1 = base, .imm = 4);
  }
  if (bits & MIP_MSIP) {
    APPEND("lui", .rd = base, .imm = MSIP >> 12);
    BLIND("addi", .rd = loose, .imm = 1);
    BLIND("sw", .rs1 = base, .rs2 = loose);
  }
  add_barrier(stream);
}

static void await_interrupts(Stream *stream) {
  add_barrier(stream);
  BLIND("bne", .rs1 = stream->reserved.awaited, .imm = 0);
}

// With `flickers`, an interrupt may come just as it is masked or let in.
static void add_work(Stream *stream, int most, bool flickers) {
  for (int count = random_between(stream->random, 0, most); count > 0; count--)
    if (flickers && random_one_in(stream->random, 8))
      set_enabled(stream, !stream->enabled);
    else
      stream_add_work(stream);
  if (flickers && !stream->enabled)
    set_enabled(stream, true);
}

// They must all be still to come at the end.
static void raise_masked(Stream *stream, int32_t bits) {
  uint8_t sum = stream->signature;
  bool by_status = random_one_in(stream->random, 2);
  if (by_status)
    set_enabled(stream, false);
  else
    change_csr(stream, "csrrc", CSR_mie, bits);
  raise_interrupts(stream, bits);
  add_work(stream, 6, false);
  add_barrier(stream);
  if (by_status && has(stream, TRAP_WFI))
    BLIND("wfi", .rd = 0);
  TOLL(bits, "add", .rd = sum, .rs1 = sum, .rs2 = stream->reserved.awaited);
  if (by_status)
    set_enabled(stream, true);
  else
    change_csr(stream, "csrrs", CSR_mie, bits);
  add_barrier(stream);
}

static void add_interrupts(Stream *stream) {
  static const int32_t choices[] = {MIP_MSIP, MIP_MTIP, MIP_MTIP,
                                    MIP_MSIP | MIP_MTIP};
  int32_t bits = RANDOM_ELEMENT(stream->random, choices);
  bits &= interrupts_of(stream);
  if (!bits)
    return;
  bool masked = random_one_in(stream->random, 3);
  if (masked)
    raise_masked(stream, bits);
  else
    raise_interrupts(stream, bits);
  add_work(stream, masked || bits == MIP_MSIP ? 4 : 24, true);
  await_interrupts(stream);
}

void traps_add_episode(Stream *stream) {
  static const Piece pieces[] = {
      {TRAP_MISALIGNED_ACCESS, add_misaligned_access},
      {TRAP_MISALIGNED_JUMP, add_misaligned_jump},
      {TRAP_FETCH_FAULT, add_fetch_fault},
      {TRAP_STATUS, add_return}};
  add_barrier(stream);
  if (random_one_in(stream->random, 2))
    add_interrupts(stream);
  else
    add_piece(stream, RANDOM_ELEMENT(stream->random, pieces));
  add_barrier(stream);
}

// It may complete, and then change any result or state. So it comes last.
static void misalign_row(Stream *stream, const IsaRow *row) {
  for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
    IsaInsn insn = stream_any_insn(stream, row);
    uint8_t reg = RANDOM_ELEMENT(stream->random, stream->pool);
    if (!model_misaligns(stream->model, &insn)) {
      APPEND("lui", .rd = reg, .imm = attempt % 3 ? SPARE_DATA >> 12 : 0);
      APPEND("addi", .rd = reg, .rs1 = reg, .imm = (int32_t)attempt % 4);
    } else if (stream_append(stream, (Line){LINE_BLIND, .insn = insn})) {
      return;
    }
  }
}

void traps_add_coda(Stream *stream) {
  if (!has(stream, TRAP_MISALIGNED_ACCESS) || !has(stream, TRAP_ACCESS_FAULT))
    return;
  stream->model->reserved = 1U << stream->counter;
  const IsaCatalog *catalog = loaded_catalog();
  for (size_t i = 0; i < catalog->row_count; i++) {
    const IsaRow *row = catalog->rows[i];
    bool is_plain = row_is_loaded(row) && isa_has_row(stream->isa, row) &&
                    row->memory_size > 1 && !row->jumps;
    for (size_t k = 0; is_plain && k < row->port_count; k++)
      is_plain = isa_port_is_plain(&row->ports[k]);
    if (is_plain)
      misalign_row(stream, row);
  }
  stream->model->reserved = 0;
}

// Probes

// It fails while nothing is awaited.
static void add_exit(Stream *stream) {
  BLIND("sltiu", .rd = REGISTER_A0, .rs1 = stream->reserved.awaited, .imm = 1);
  BLIND("ebreak", .rd = 0);
}

// A core may have a timer of its own, whose interrupts come unasked.
static void probe_interrupt(Stream *stream, int32_t bit) {
  uint8_t loose = stream->reserved.loose;
  BLIND("addi", .rd = stream->reserved.awaited);
  change_csr(stream, "csrrw", CSR_mie, bit);
  set_enabled(stream, true);
  set_loose(stream, PROBE_LENGTH * 2 / 5);
  BLIND("addi", .rd = loose, .rs1 = loose, .imm = -1);
  BLIND("bne", .rs1 = loose, .imm = -4);
  raise_interrupts(stream, bit);
  await_interrupts(stream);
}

static void add_trigger(Stream *stream, Trap trap) {
  uint8_t loose = stream->reserved.loose;
  switch (trap) {
  case TRAP_ECALL:
    add_ecall(stream);
    break;
  case TRAP_STATUS:
    change_csr(stream, "csrrs", CSR_mstatus, STATUS_BITS);
    BLIND("csrrs", .rd = loose, .csr = CSR_mstatus);
    break;
  case TRAP_ILLEGAL:
    stream_append(stream, (Line){.kind = LINE_BLIND});
    break;
  case TRAP_MISALIGNED_ACCESS:
    set_loose(stream, SPARE_DATA);
    BLIND("lw", .rd = loose, .rs1 = loose, .imm = 1);
    break;
  case TRAP_MISALIGNED_JUMP:
    jump_misaligned(stream);
    break;
  case TRAP_ACCESS_FAULT:
    set_loose(stream, MODEL_NOWHERE);
    BLIND("lw", .rd = loose, .rs1 = loose);
    break;
  case TRAP_FETCH_FAULT:
    add_fetch_fault(stream);
    break;
  case TRAP_WFI:
    raise_interrupts(stream, interrupts_of(stream));
    BLIND("wfi", .rd = 0);
    break;
  default:
    probe_interrupt(stream, trap == TRAP_TIMER ? MIP_MTIP : MIP_MSIP);
  }
}

// Lockstep objects if the trap is not taken. The handler reads nothing, so a
// core that takes it wrongly passes here, and fails in a stream.
void traps_add_probe(Stream *stream, Trap trap) {
  BLIND("addi", .rd = stream->reserved.awaited, .imm = 1);
  set_handler(stream);
  change_csr(stream, "csrrw", CSR_mie, interrupts_of(stream));
  add_trigger(stream, trap);
  add_exit(stream);
  pad_to(stream, TABLE);
  for (unsigned slot = 0; slot < TABLE_SLOTS; slot++)
    BLIND("addi", .rd = 0);
  add_exit(stream);
}
