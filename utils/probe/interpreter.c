#include "utils/probe/interpreter.h"

#include "utils/lib/machine_options.h"
#include "utils/probe/rows.h"

enum { PAGE_BYTES = 4096, VECTORED = 1, FIRST_READ_ONLY_CSR = 0xc00 };

static const IsaRow illegal_row = {.extension = "",
                                   .name = "illegal",
                                   .mnemonic = "illegal",
                                   .syntax = &(const IsaSyntax){.text = ""},
                                   .kind = ISA_ECALL};

Board default_board(void) {
  return (Board){*isa_of_all_rows(), PROBE_RAM, PROBE_RAM_SIZE, false};
}

Board board_from_options(const Strings *options) {
  Board board = default_board();
  const char *base = option_value(options, "--ram-base");
  const char *size = option_value(options, "--ram-size");
  const char *policy = option_value(options, "--misaligned");
  if (base)
    machine_parse_bytes(base, &board.ram_base);
  if (size)
    machine_parse_bytes(size, &board.ram_size);
  board.allow_misaligned = policy && !g_ascii_strcasecmp(policy, "allow");
  return board;
}

// State

void interpreter_init(Interpreter *hart, const Board *board) {
  const IsaCatalog *catalog = loaded_catalog();
  *hart =
      (Interpreter){.board = board,
                    .pc = board->ram_base,
                    .cells = g_memdup2(catalog->reset,
                                       catalog->cell_count * sizeof(uint64_t)),
                    .pages = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
  interpreter_write(hart, PLACE_CSR, CSR_mstatus, MSTATUS_MPP);
}

void interpreter_clear(Interpreter *hart) {
  g_clear_pointer(&hart->cells, g_free);
  g_clear_pointer(&hart->pages, g_hash_table_unref);
}

static void *page_key(uint32_t address) {
  return GUINT_TO_POINTER(address / PAGE_BYTES);
}

uint64_t interpreter_read(const Interpreter *hart, PlaceKind kind,
                          uint32_t number) {
  if (kind == PLACE_REGISTER)
    return hart->x[number];
  if (kind == PLACE_CELL)
    return hart->cells[number];
  if (kind == PLACE_CSR)
    return hart->csrs[number - CSR_mstatus];
  const uint32_t *page = g_hash_table_lookup(hart->pages, page_key(number));
  return page ? page[number % PAGE_BYTES / 4] : 0;
}

void interpreter_store(Interpreter *hart, uint32_t address, const void *bytes,
                       size_t size) {
  for (size_t done = 0, part; done < size; done += part, address += part) {
    uint8_t *page = g_hash_table_lookup(hart->pages, page_key(address));
    if (!page) {
      page = g_malloc0(PAGE_BYTES);
      g_hash_table_insert(hart->pages, page_key(address), page);
    }
    part = MIN(size - done, PAGE_BYTES - address % PAGE_BYTES);
    memcpy(page + address % PAGE_BYTES, (const uint8_t *)bytes + done, part);
  }
}

void interpreter_write(Interpreter *hart, PlaceKind kind, uint32_t number,
                       uint64_t value) {
  uint32_t word = (uint32_t)value;
  if (kind == PLACE_REGISTER)
    hart->x[number] = word;
  else if (kind == PLACE_CELL)
    hart->cells[number] = value;
  else if (kind == PLACE_CSR)
    hart->csrs[number - CSR_mstatus] = word;
  else
    interpreter_store(hart, number, &word, sizeof word);
}

uint32_t interpreter_fetch(const Interpreter *hart, uint32_t address) {
  uint64_t both = interpreter_read(hart, PLACE_WORD, address & ~3U) |
                  interpreter_read(hart, PLACE_WORD, (address & ~3U) + 4) << 32;
  uint32_t word = (uint32_t)(both >> 8 * (address & 3));
  return isa_word_length(word) == 2 ? word & 0xffff : word;
}

static uint64_t read_state(void *hart, PlaceKind kind, uint32_t number) {
  return interpreter_read(hart, kind, number);
}

static MachineState state_of(const Interpreter *hart) {
  return (MachineState){hart->pc, read_state, (void *)hart};
}

static uint32_t read_place(const Interpreter *hart, Step **step, PlaceKind kind,
                           uint32_t number) {
  MachineState state = state_of(hart);
  Place *place = step_touch(step, &state, kind, number);
  place->read = true;
  return (uint32_t)place->before;
}

static void write_place(const Interpreter *hart, Step **step, PlaceKind kind,
                        uint32_t number, uint32_t value) {
  MachineState state = state_of(hart);
  Place *place = step_touch(step, &state, kind, number);
  place->written = true;
  place->after = value;
}

// Traps

static uint32_t instruction_alignment(const Interpreter *hart) {
  return hart->board->isa.compressed ? 2 : 4;
}

static uint32_t status_in_handler(uint32_t status) {
  return MSTATUS_MPP | (status & MSTATUS_MIE ? MSTATUS_MPIE : 0);
}

uint32_t interpreter_handler(const Interpreter *hart, uint32_t cause) {
  uint32_t mtvec = interpreter_read(hart, PLACE_CSR, CSR_mtvec);
  bool vectored = mtvec & VECTORED && cause & CAUSE_INTERRUPT;
  return (mtvec & ~3U) + (vectored ? 4 * cause : 0);
}

void interpreter_raise(const Interpreter *hart, Step **step, uint32_t cause,
                       uint32_t tval) {
  for (unsigned i = 0; i < (*step)->place_count; i++) {
    (*step)->places[i].written = false;
    (*step)->places[i].after = (*step)->places[i].before;
  }
  read_place(hart, step, PLACE_CSR, CSR_mtvec);
  uint32_t status = read_place(hart, step, PLACE_CSR, CSR_mstatus);
  write_place(hart, step, PLACE_CSR, CSR_mstatus, status_in_handler(status));
  write_place(hart, step, PLACE_CSR, CSR_mepc, hart->pc);
  write_place(hart, step, PLACE_CSR, CSR_mcause, cause);
  write_place(hart, step, PLACE_CSR, CSR_mtval, tval);
  (*step)->ending = ISA_RAISED;
  (*step)->cause = cause;
  (*step)->jumps = true;
  (*step)->target = interpreter_handler(hart, cause);
}

static void enter_handler(Interpreter *hart, uint32_t cause, uint32_t tval) {
  uint32_t status = interpreter_read(hart, PLACE_CSR, CSR_mstatus);
  interpreter_write(hart, PLACE_CSR, CSR_mstatus, status_in_handler(status));
  interpreter_write(hart, PLACE_CSR, CSR_mepc, hart->pc);
  interpreter_write(hart, PLACE_CSR, CSR_mcause, cause);
  interpreter_write(hart, PLACE_CSR, CSR_mtval, tval);
  hart->pc = interpreter_handler(hart, cause);
}

bool interpreter_interrupt(Interpreter *hart, unsigned code) {
  if (!(interpreter_read(hart, PLACE_CSR, CSR_mstatus) & MSTATUS_MIE) ||
      !(interpreter_read(hart, PLACE_CSR, CSR_mie) >> code & 1))
    return false;
  enter_handler(hart, CAUSE_INTERRUPT | code, 0);
  return true;
}

void interpreter_refuse_fetch(Interpreter *hart) {
  enter_handler(hart, CAUSE_FETCH_FAULT, hart->pc);
}

static void plan_return(const Interpreter *hart, Step **step) {
  uint32_t status = read_place(hart, step, PLACE_CSR, CSR_mstatus);
  uint32_t target = read_place(hart, step, PLACE_CSR, CSR_mepc);
  write_place(hart, step, PLACE_CSR, CSR_mstatus,
              MSTATUS_MPP | MSTATUS_MPIE |
                  (status & MSTATUS_MPIE ? MSTATUS_MIE : 0));
  (*step)->jumps = true;
  (*step)->target = target;
}

// CSRs

// The bits that a write can change, or 0 for a CSR that the interpreter lacks.
static uint32_t writable_bits(const Interpreter *hart, uint32_t number) {
  switch (number) {
  case CSR_mstatus:
    return MSTATUS_MIE | MSTATUS_MPIE;
  case CSR_mie:
    return MIP_ALL;
  case CSR_mtvec:
    return ~3U | VECTORED;
  case CSR_mepc:
    return -instruction_alignment(hart);
  case CSR_mscratch:
  case CSR_mcause:
  case CSR_mtval:
    return UINT32_MAX;
  default:
    return 0;
  }
}

static void plan_csr(const Interpreter *hart, Step **step) {
  IsaInsn insn = (*step)->insn;
  uint32_t word = (*step)->word;
  const IsaState *custom = isa_find_csr(loaded_catalog(), insn.csr);
  if (custom && !isa_has_extension(&hart->board->isa, custom->extension))
    custom = NULL;
  uint32_t writable =
      custom ? (uint32_t)ir_mask(custom->width) : writable_bits(hart, insn.csr);
  bool writes = insn.row->kind == ISA_CSR_SWAP || insn.rs1 || insn.imm;
  if (writes && insn.csr >= FIRST_READ_ONLY_CSR) {
    interpreter_raise(hart, step, CAUSE_ILLEGAL_INSTRUCTION, word);
    return;
  }
  (*step)->opaque = !writable;
  if (!writable)
    return;

  PlaceKind kind = custom ? PLACE_CELL : PLACE_CSR;
  uint32_t number = custom ? custom->first_cell : insn.csr;
  uint32_t old = read_place(hart, step, kind, number);
  uint32_t source = insn.rs1 ? read_place(hart, step, PLACE_REGISTER, insn.rs1)
                             : (uint32_t)insn.imm;
  bool clears = word >> 12 & 1;
  uint32_t value = insn.row->kind == ISA_CSR_SWAP ? source
                   : clears                       ? old & ~source
                                                  : old | source;
  if (writes)
    write_place(hart, step, kind, number,
                (old & ~writable) | (value & writable));
  if (insn.rd)
    write_place(hart, step, PLACE_REGISTER, insn.rd, old);
}

// Instructions

// Adds the rules that a description leaves to the hart.
static void plan_ordinary(const Interpreter *hart, Step **step,
                          const IsaEffects *effects) {
  IsaClass kind = (*step)->insn.row->kind;
  FOR_PLACES(place, *step) {
    (*step)->opaque |=
        place->kind == PLACE_WORD && !board_has_ram(hart->board, place->number);
  }
  if (effects->ending == ISA_RAISED) {
    bool illegal = effects->cause == CAUSE_ILLEGAL_INSTRUCTION;
    interpreter_raise(hart, step, effects->cause,
                      illegal ? (*step)->word : effects->tval);
  } else if (effects->ending == ISA_FAULTED && hart->board->allow_misaligned) {
    (*step)->ending = ISA_COMPLETED;
    (*step)->opaque = true;
  } else if (effects->ending == ISA_FAULTED) {
    const IsaAccess *access = &effects->accesses[effects->access_count - 1];
    interpreter_raise(hart, step,
                      access->is_store || kind == ISA_AMO
                          ? CAUSE_MISALIGNED_STORE
                          : CAUSE_MISALIGNED_LOAD,
                      access->address);
  } else if (effects->jumps && effects->target % instruction_alignment(hart)) {
    interpreter_raise(hart, step, CAUSE_MISALIGNED_FETCH, effects->target);
  }
}

Step *interpreter_plan(const Interpreter *hart, uint32_t word,
                       IsaEffects *effects) {
  IsaInsn insn;
  bool legal = isa_decode(&hart->board->isa, word, &insn);
  if (!legal)
    insn = (IsaInsn){.row = &illegal_row, .length = isa_word_length(word)};
  IsaEffects own;
  effects = effects ? effects : &own;
  MachineState state = state_of(hart);
  Step *step = step_new(&insn, word, &state, effects);
  switch (insn.row->kind) {
  case ISA_CSR_SWAP:
  case ISA_CSR_UPDATE:
    plan_csr(hart, &step);
    break;
  case ISA_ECALL:
    interpreter_raise(hart, &step,
                      legal ? CAUSE_MACHINE_ECALL : CAUSE_ILLEGAL_INSTRUCTION,
                      legal ? 0 : word);
    break;
  case ISA_MRET:
    plan_return(hart, &step);
    break;
  case ISA_STORE_CONDITIONAL:
  case ISA_EBREAK:
  case ISA_WFI:
    step->opaque = true;
    break;
  default:
    plan_ordinary(hart, &step, effects);
  }
  return step;
}

void interpreter_commit(Interpreter *hart, const Step *step) {
  FOR_PLACES(place, step) {
    if (place->written)
      interpreter_write(hart, place->kind, place->number, place->after);
  }
  hart->pc = step_successor(step);
}
