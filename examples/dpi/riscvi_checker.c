// The C side of riscvi_checker.sv. Some simulators compile it as C++.

#include <inttypes.h>
#include <riscvi_ref.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { AGREES, HALTS, DIFFERS };

void *checker_open(const char *elf);
int checker_step(void *hart, unsigned pc, unsigned insn, unsigned trap,
                 unsigned rd, unsigned rd_value, unsigned address,
                 unsigned wmask, unsigned wdata);

void *checker_open(const char *elf) {
  RiscviRef *ref = riscvi_ref_init(NULL, NULL, 0);
  if (!ref || riscvi_ref_load_file(ref, elf))
    return ref;
  fprintf(stderr, "%s\n", riscvi_ref_error(ref));
  riscvi_ref_free(ref);
  return NULL;
}

static bool differs(const RiscviRef *ref, const RiscviCommit *commit,
                    const char *field, uint32_t expected, uint32_t actual) {
  if (expected == actual)
    return false;
  char text[64];
  riscvi_ref_disassemble(ref, commit->insn, commit->pc, text, sizeof text);
  fprintf(stderr,
          "commit %" PRIu64 " at 0x%08" PRIx32 ", %s: %s is 0x%" PRIx32
          ", not 0x%" PRIx32 "\n",
          commit->order, commit->pc, text, field, actual, expected);
  return true;
}

int checker_step(void *hart, unsigned pc, unsigned insn, unsigned trap,
                 unsigned rd, unsigned rd_value, unsigned address,
                 unsigned wmask, unsigned wdata) {
  RiscviRef *ref = (RiscviRef *)hart;
  RiscviCommit commit;
  // It counts only if the instruction reads a device or a counter.
  riscvi_ref_inject_read(ref, rd_value);
  int event = riscvi_ref_step(ref, &commit);
  if (differs(ref, &commit, "pc", commit.pc, pc) ||
      differs(ref, &commit, "insn", commit.insn, insn))
    return DIFFERS;
  if (event == RISCVI_HALTED)
    return HALTS;

  unsigned stored = commit.mem_access & RISCVI_WRITE ? commit.mem_size : 0;
  uint32_t data = (uint32_t)(wdata & ((UINT64_C(1) << 8 * stored) - 1));
  bool wrong =
      differs(ref, &commit, "trap", event == RISCVI_TRAPPED, trap) ||
      differs(ref, &commit, "rd_addr", commit.rd, rd) ||
      (rd && differs(ref, &commit, "rd_wdata", commit.rd_value, rd_value)) ||
      (commit.mem_access &&
       differs(ref, &commit, "mem_addr", commit.mem_address, address)) ||
      differs(ref, &commit, "mem_wmask", (1u << stored) - 1, wmask) ||
      differs(ref, &commit, "mem_wdata", commit.mem_written, data);
  return wrong ? DIFFERS : AGREES;
}

#ifdef __cplusplus
}
#endif
