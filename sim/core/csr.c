#include "sim/core/csr.h"

enum { UPPER_HALF = CSR_mcycleh - CSR_mcycle };

static uint32_t half_of(uint64_t counter, unsigned number) {
  return (uint32_t)(number & UPPER_HALF ? counter >> 32 : counter);
}

static uint32_t misa(const Isa *isa) {
  uint32_t value = 1u << 30; // XLEN is 32
  const char *name;
  for (size_t i = 0; (name = isa_extension_name(i)); i++)
    if ((name[0] == 'x' || !name[1]) && isa_has_extension(isa, name))
      value |= 1u << (name[0] - 'a');
  return value;
}

// The performance monitors must exist, but may all be zero: the event
// selectors, and both halves of counters 3 to 31.
static bool is_performance_monitor(unsigned number) {
  unsigned group = number & ~31u, index = number & 31;
  return index >= 3 && (group == CSR_mcountinhibit || group == CSR_mcycle ||
                        group == CSR_mcycleh);
}

static bool read_own(const Hart *hart, unsigned number, uint32_t *value) {
  switch (number) {
#define PLAIN(name)                                                            \
  case CSR_##name:                                                             \
    *value = hart->name;                                                       \
    return true;
    PLAIN(mstatus)
    PLAIN(mie)
    PLAIN(mip)
    PLAIN(mtvec)
    PLAIN(mscratch)
    PLAIN(mepc)
    PLAIN(mcause)
    PLAIN(mtval)
#undef PLAIN
  case CSR_misa:
    *value = misa(&hart->decoder.isa);
    return true;
  case CSR_cycle:
  case CSR_cycleh:
  case CSR_mcycle:
  case CSR_mcycleh:
    *value = half_of(hart->retired + hart->cycle_offset, number);
    return true;
  case CSR_instret:
  case CSR_instreth:
  case CSR_minstret:
  case CSR_minstreth:
    *value = half_of(hart->retired + hart->instret_offset, number);
    return true;
  default:
    *value = 0;
    return isa_csr_name(number) || is_performance_monitor(number);
  }
}

uint32_t csr_peek(const Hart *hart, unsigned number) {
  uint32_t value;
  read_own(hart, number, &value);
  return value;
}

bool csr_read(Hart *hart, unsigned number, uint32_t *value) {
  if (csr_is_counter(number) && csr_is_read_only(number) &&
      !hart->decoder.isa.counters)
    return false;
  if (!read_own(hart, number, value))
    return false;
  if (csr_is_external(number))
    *value = hart->bus.read_csr(hart->bus.context, number, *value);
  return true;
}

static void write_counter(uint64_t *offset, uint64_t retired, unsigned number,
                          uint32_t value) {
  uint64_t count = retired + *offset;
  unsigned shift = number & UPPER_HALF ? 32 : 0;
  count &= ~((uint64_t)UINT32_MAX << shift);
  *offset = (count | (uint64_t)value << shift) - retired;
}

void csr_write(Hart *hart, unsigned number, uint32_t value) {
  switch (number) {
  case CSR_mstatus:
    hart->mstatus = (value & (MSTATUS_MIE | MSTATUS_MPIE)) | MSTATUS_MPP;
    break;
  case CSR_mie:
    hart->mie = value & MIP_ALL;
    break;
  case CSR_mtvec:
    hart->mtvec = value & ~2u; // direct or vectored
    break;
  case CSR_mscratch:
    hart->mscratch = value;
    break;
  case CSR_mepc:
    hart->mepc = value & ~hart_pc_alignment_mask(hart);
    break;
  case CSR_mcause:
    hart->mcause = value;
    break;
  case CSR_mtval:
    hart->mtval = value;
    break;
  case CSR_mcycle:
  case CSR_mcycleh:
    write_counter(&hart->cycle_offset, hart->retired, number, value);
    break;
  case CSR_minstret:
  case CSR_minstreth:
    write_counter(&hart->instret_offset, hart->retired, number, value);
    break;
  default:
    break;
  }
}

bool csr_try_write(Hart *hart, unsigned number, uint32_t value) {
  uint32_t old;
  if (csr_is_read_only(number) || !read_own(hart, number, &old))
    return false;
  csr_write(hart, number, value);
  return true;
}

uint32_t csr_with_time(unsigned number, uint32_t value, uint64_t time) {
  return number == CSR_time || number == CSR_timeh ? half_of(time, number)
                                                   : value;
}
