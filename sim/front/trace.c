#include "sim/front/trace.h"
#include "sim/core/privileged.h"
#include "sim/front/halt.h"

#include <inttypes.h>
#include <string.h>

enum { MRET = 0x30200073 };

static bool is_trap(const RiscviCommit *commit) {
  return commit->event == RISCVI_TRAPPED || commit->event == RISCVI_INTERRUPTED;
}

// Logs run to gigabytes, and printf would take most of the time.
static char *put_hex(char *at, const char *before, uint32_t value,
                     unsigned bytes) {
  at = stpcpy(stpcpy(at, before), "0x");
  for (unsigned digit = 2 * bytes; digit-- > 0;)
    *at++ = "0123456789abcdef"[value >> 4 * digit & 15];
  return at;
}

static char *put_register(char *at, unsigned number, uint32_t value) {
  char name[] = {' ', 'x', (char)('0' + number), ' ', ' ', '\0'};
  if (number >= 10) {
    name[2] = (char)('0' + number / 10);
    name[3] = (char)('0' + number % 10);
  }
  return put_hex(at, name, value, 4);
}

static char *put_csr(char *at, unsigned number, uint32_t value) {
  // These are hardwired to zero, and Spike logs no write to them either.
  if (!isa_csr_name(number) || number == CSR_tdata1 || number == CSR_tdata2)
    return at;
  at += sprintf(at, " c%u_%s", number, isa_csr_name(number));
  return put_hex(at, " ", value, 4);
}

void trace_spike(FILE *out, const RiscviCommit *commit) {
  if (is_trap(commit))
    return;
  char line[192];
  char *at = put_hex(line, "core   0: 3 ", commit->pc, 4);
  at = put_hex(at, " (", commit->insn, commit->length);
  *at++ = ')';
  if (commit->rd)
    at = put_register(at, commit->rd, commit->rd_value);
  if (commit->csr_access & RISCVI_WRITE)
    at = put_csr(at, commit->csr, commit->csr_written);
  if (commit->insn == MRET)
    at = put_csr(at, CSR_mstatush, 0);
  if (commit->mem_access & RISCVI_READ)
    at = put_hex(at, " mem ", commit->mem_address, 4);
  if (commit->mem_access & RISCVI_WRITE) {
    at = put_hex(at, " mem ", commit->mem_address, 4);
    at = put_hex(at, " ", commit->mem_written, commit->mem_size);
  }
  *at++ = '\n';
  fwrite_unlocked(line, 1, at - line, out);
}

static void describe_effects(const RiscviCommit *commit, char *at) {
  *at = '\0';
  if (commit->rd)
    at += sprintf(at, " %s=0x%08x", isa_register_name(commit->rd),
                  commit->rd_value);
  if (commit->csr_access & RISCVI_WRITE && isa_csr_name(commit->csr))
    at += sprintf(at, " %s=0x%08x", isa_csr_name(commit->csr),
                  commit->csr_written);
  if (commit->mem_access & RISCVI_WRITE)
    sprintf(at, " [0x%08x]=0x%0*x", commit->mem_address, 2 * commit->mem_size,
            commit->mem_written);
  else if (commit->mem_access)
    sprintf(at, " from [0x%08x]", commit->mem_address);
  else if (is_trap(commit))
    sprintf(at, " %s, mtval=0x%08x", trap_cause_name(commit->cause),
            commit->tval);
}

void trace_readable(FILE *out, const RiscviCommit *commit, const Isa *isa,
                    const Symbols *symbols) {
  char place[LOCATION_SIZE], word[16] = "", text[ISA_TEXT_SIZE] = "";
  char effects[128];
  symbols_offset(symbols, commit->pc, place);
  describe_effects(commit, effects);
  if (commit->length) {
    snprintf(word, sizeof word, "%0*x", commit->length == 2 ? 4 : 8,
             commit->insn);
    isa_disassemble(isa, commit->insn, &commit->pc, text);
  }
  fprintf(out, "%8" PRIu64 " %08x %-24s %-8s %-*s%s\n", commit->order,
          commit->pc, place, word, *effects ? 28 : 0, text, effects);
}
