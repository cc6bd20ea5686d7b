#include "sim/lockstep/log_check.h"

#include "sim/core/privileged.h"
#include "sim/lockstep/mismatch.h"

// Nothing is mapped below the finisher.
enum { FINISHER = 0x00100000, CLINT = 0x02000000, UART = 0x10000000 };

static bool choose_isa(Options *options, Error *error) {
  static char text[ISA_TEXT_SIZE];
  Image image;
  Isa isa;
  bool chosen = image_read(&image, options->elf ? options->elf : options->bin,
                           options->elf ? IMAGE_ELF : IMAGE_FLAT, error) &&
                session_choose_isa(options, image_isa(&image), &isa, error);
  image_free(&image);
  if (chosen && !options->isa) {
    isa_print(&isa, text);
    options->isa = text;
  }
  return chosen;
}

bool log_check_init(LogCheck *check, const char *command, Options *options,
                    Error *error) {
  Session *session = &check->session;
  Checker *checker = &check->checker;
  const Signals has = {.mode = true, .fetch_error = true, .data_error = true};
  if (!choose_isa(options, error) ||
      !checker_init(checker, options, options->isa, &has, error) ||
      !session_open(session, command, options, checker->setting.memory,
                    &checker->retired, error))
    return false;
  checker_start(checker, &session->isa, session->platform);
  check->mode = MODE_MACHINE;
  check->arguments = image_symbol(&session->image, "__riscvi_args");
  return true;
}

void log_check_free(LogCheck *check) {
  session_free(&check->session);
  checker_free(&check->checker);
}

static void note_effects(LogCheck *check, const RiscviCommit *commit) {
  Platform *platform = check->session.platform;
  ImageSymbol tohost = platform_landmarks(platform)->tohost;
  uint32_t address = commit->mem_address;
  check->ram_is_shared |= commit->insn == WORD_EBREAK && commit->rd;
  if (!(commit->mem_access & RISCVI_WRITE))
    return;
  if (address == FINISHER)
    platform_store(platform, address, commit->mem_size, commit->mem_written);
  else if (commit->mem_access & RISCVI_EXTERNAL)
    check->ram_is_shared |=
        address >> 16 != CLINT >> 16 && address >> 8 != UART >> 8;
  else
    check->ram_is_shared |= tohost.defined && address == tohost.address;
}

static CheckResult compare_csr(Checker *checker, const LogLine *line) {
  const RiscviCommit *commit = checker_last(checker);
  bool writes = commit->csr_access & RISCVI_WRITE;
  uint32_t bits = writes ? csr_portable_bits(commit->csr) : 0;
  Field field = {"csr_wdata", commit->csr_written & bits,
                 line->csr_value & bits};
  return line->csr != commit->csr || field.expected == field.actual
             ? CHECK_AGREES
             : checker_reject(checker, field);
}

static void step(LogCheck *check, const Retirement *core, const LogLine *line) {
  Checker *checker = &check->checker;
  CheckResult result = checker_step(checker, core);
  if (result == CHECK_UNSEEN_TRAP)
    result = checker_reject(checker, (Field){"trap", true, false});
  if (result == CHECK_AGREES && line)
    result = compare_csr(checker, line);
  if (result != CHECK_AGREES) {
    mismatch_halt(&check->session, checker, result);
    return;
  }
  note_effects(check, checker_last(checker));
  session_observe(&check->session, checker_last(checker));
}

static void step_trap(LogCheck *check, const Foresight *next) {
  if (next->size)
    riscvi_ref_inject_fault(check->checker.ref);
  Retirement core = {.pc_rdata = check->checker.pc,
                     .insn = next->word,
                     .mode = check->mode,
                     .trap = true};
  step(check, &core, NULL);
}

static bool is_halt(const LogCheck *check, const Foresight *next) {
  return next->cause == CAUSE_BREAKPOINT &&
         platform_ebreak_meaning(check->session.platform, check->checker.pc) <=
             EBREAK_BREAKPOINT;
}

// The log goes on at `pc`, where the reference does not.
static void explain_jump(LogCheck *check, uint32_t pc) {
  Checker *checker = &check->checker;
  Foresight next = checker_foresee(checker);
  bool halts = is_halt(check, &next);
  uint32_t handler = checker_csr(checker, CSR_mtvec) & ~3u;
  if (!halts && checker_take_interrupt(checker, pc, MIP_ALL, 0)) {
    checker->other_exception = next; // mcause will tell which it was
    session_observe(&check->session, checker_last(checker));
  } else if (halts || (next.may_trap && pc == handler)) {
    step_trap(check, &next);
  }
}

static void supply_load(LogCheck *check, const LogLine *line) {
  RiscviRef *ref = check->checker.ref;
  riscvi_ref_inject_read(ref, line->rd_value);
  bool argument =
      line->address - check->arguments.address < check->arguments.size;
  if (!line->rd || !(argument || check->ram_is_shared))
    return;
  Foresight next = checker_foresee(&check->checker);
  uint32_t value = line->rd_value;
  if (next.reads &&
      riscvi_ref_read_memory(ref, next.address, &value, next.size) &&
      value != line->rd_value) {
    riscvi_ref_write_memory(ref, next.address, &line->rd_value, next.size);
    check->believed_loads += !argument;
  }
}

void log_check_line(LogCheck *check, const LogLine *line) {
  Checker *checker = &check->checker;
  // Spike runs a boot ROM first, which leaves values in some registers.
  if (!checker->steps && !is_in_ram(&checker->setting.memory, line->pc)) {
    if (line->rd)
      checker_set_register(checker, line->rd, line->rd_value);
    return;
  }
  if (line->pc != checker->pc)
    explain_jump(check, line->pc);
  if (check->session.outcome.reason != HALT_NOT_YET)
    return;
  check->mode = line->word == WORD_MRET ? MODE_USER : line->privilege;
  if (line->loads)
    supply_load(check, line);
  Retirement core = {.insn = line->word,
                     .pc_rdata = line->pc,
                     .rd_addr = line->rd,
                     .rd_wdata = line->rd_value,
                     .mem_addr = line->address,
                     .mem_rmask = line->loads ? 15 : 0,
                     .mem_wmask = (1u << line->store_size) - 1,
                     .mem_wdata = line->data};
  step(check, &core, line);
}

void log_check_end(LogCheck *check) {
  Foresight next = checker_foresee(&check->checker);
  bool device_may_answer =
      (next.cause == CAUSE_LOAD_FAULT || next.cause == CAUSE_STORE_FAULT) &&
      next.address >= FINISHER;
  if (next.may_trap && !device_may_answer && !accesses_csr(&next.insn))
    step_trap(check, &next);
}
