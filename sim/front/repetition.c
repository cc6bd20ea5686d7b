#include "sim/front/repetition.h"

#include <string.h>

bool repetition_add(Repetition *repetition, const RiscviCommit *commit) {
  __typeof__(repetition->steps[0]) step = {
      commit->pc,          commit->next_pc,     commit->insn,
      commit->rd_value,    commit->mem_address, commit->mem_written,
      commit->csr_written, commit->cause};
  repetition->steps[repetition->count++] = step;
  return repetition->count == REPETITION_WINDOW;
}

bool repetition_found(const Repetition *repetition) {
  for (size_t lap = 1; 2 * lap <= REPETITION_WINDOW; lap++)
    if (memcmp(&repetition->steps[REPETITION_WINDOW - lap],
               &repetition->steps[REPETITION_WINDOW - 2 * lap],
               lap * sizeof repetition->steps[0]) == 0)
      return true;
  return false;
}
