#include "sim/front/repetition.h"

#include <string.h>

enum { MAX_PROBE_INTERVAL = 1 << 24, WFI = 0x10500073 };

// Gives true when the window is full.
static bool add_step(Repetition *repetition, const RiscviCommit *commit) {
  __typeof__(repetition->steps[0]) step = {
      commit->pc,          commit->next_pc,     commit->insn,
      commit->rd_value,    commit->mem_address, commit->mem_written,
      commit->csr_written, commit->cause};
  repetition->steps[repetition->count++] = step;
  return repetition->count == REPETITION_WINDOW;
}

static bool ends_in_equal_laps(const Repetition *repetition) {
  for (size_t lap = 1; 2 * lap <= REPETITION_WINDOW; lap++)
    if (memcmp(&repetition->steps[REPETITION_WINDOW - lap],
               &repetition->steps[REPETITION_WINDOW - 2 * lap],
               lap * sizeof repetition->steps[0]) == 0)
      return true;
  return false;
}

bool repetition_probe(Repetition *repetition, Platform *platform,
                      const RiscviCommit *commit, uint32_t enabled) {
  uint64_t activity = platform_status(platform)->activity;
  if (repetition->count == 0)
    repetition->activity = activity;
  bool waiting = activity != repetition->activity ||
                 commit->csr_access & RISCVI_EXTERNAL || commit->insn == WFI;
  if (!waiting && !add_step(repetition, commit))
    return false;

  bool stuck = !waiting && ends_in_equal_laps(repetition) &&
               !(platform_poll(platform) & enabled) &&
               platform_status(platform)->activity == activity &&
               platform_next_event(platform, enabled) == PLATFORM_NEVER;
  // The probes come at doubling counts, up to a limit.
  uint64_t due = repetition_due(repetition);
  repetition->delay += due < MAX_PROBE_INTERVAL ? due : MAX_PROBE_INTERVAL;
  repetition->count = 0;
  return stuck;
}
