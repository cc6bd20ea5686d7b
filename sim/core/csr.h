// The control and status registers of a hart that has only machine mode.

#ifndef RISCVI_SIM_CORE_CSR_H
#define RISCVI_SIM_CORE_CSR_H

#include "sim/core/hart.h"

// The custom CSR of an enabled extension that has that number, or NULL.
const IsaState *csr_find_custom(const Isa *isa, unsigned number);

// Fails if the CSR does not exist.
bool csr_read(const Hart *hart, unsigned number, uint32_t *value);
// For an instruction that is about to retire: writes the bits that can change
// in a CSR that exists and is not read-only, and gives what it then holds.
uint32_t csr_write_retiring(Hart *hart, unsigned number, uint32_t value);
// For debuggers. Fails if the CSR is absent or read-only.
bool csr_try_write(Hart *hart, unsigned number, uint32_t value);

// For a HartBus: `value`, or the right half of `time` if the CSR is that.
uint32_t csr_with_time(unsigned number, uint32_t value, uint64_t time);

// Of a CSR instruction's word. Only csrrw and csrrwi write from a zero field.
static inline unsigned csr_of_word(uint32_t word) { return word >> 20; }
static inline bool csr_word_writes(uint32_t word) {
  return (word >> 12 & 3) == 1 || word >> 15 & 31;
}

static inline bool csr_is_read_only(unsigned number) { return number >= 0xc00; }

// A cycle, time or instret counter, in any of its forms.
static inline bool csr_is_counter(unsigned number) {
  return (number & 0xf60) == CSR_mcycle || (number & 0xf60) == CSR_cycle;
}

// See RISCVI_EXTERNAL.
static inline bool csr_is_external(unsigned number) {
  return csr_is_counter(number) || number == CSR_mip || number == CSR_misa ||
         (number >= CSR_mvendorid && number < CSR_mvendorid + 5);
}

#endif
