// Turns the semantics column of a row into C.
//
// For each standard row this defines ISA_ROW_id, its index, and evaluate_id, an
// inline IsaSemantics. The table points to these functions and the simulator's
// fast loop inlines them, so an instruction has one definition. Code that wants
// the vendor rows too applies ISA_DEFINE_SEMANTICS to vendor_rows.def; code
// that does not is spared a rebuild when they change.

#ifndef RISCVI_LIB_ISA_SEMANTICS_H
#define RISCVI_LIB_ISA_SEMANTICS_H

#include "lib/isa/isa.h"

static inline uint32_t rotate_right(uint32_t value, uint32_t amount) {
  return value >> (amount & 31) | value << (-amount & 31);
}

static inline uint32_t or_combine_bytes(uint32_t value) {
  uint32_t result = 0;
  for (uint32_t byte = 0xff; byte; byte <<= 8)
    if (value & byte)
      result |= byte;
  return result;
}

// Pasting a prefix onto a row's semantics picks one of these families.
// NOLINTBEGIN(bugprone-macro-parentheses)

// The class, and the bytes of memory accessed.
#define ISA_CLASS_ALU(...) ISA_ALU, 0
#define ISA_CLASS_LOAD(type, ...) ISA_LOAD, sizeof(type)
#define ISA_CLASS_STORE(type, ...) ISA_STORE, sizeof(type)
#define ISA_CLASS_BRANCH(...) ISA_BRANCH, 0
#define ISA_CLASS_JUMP(...) ISA_JUMP, 0
#define ISA_CLASS_AMO(type, ...) ISA_AMO, sizeof(type)
#define ISA_CLASS_LOAD_RESERVED(type, ...) ISA_LOAD_RESERVED, sizeof(type)
#define ISA_CLASS_STORE_CONDITIONAL(type, ...)                                 \
  ISA_STORE_CONDITIONAL, sizeof(type)
#define ISA_CLASS_CSR(how, ...) ISA_CSR_##how, 0
#define ISA_CLASS_SYSTEM(what) ISA_##what, 0

// The body of its IsaSemantics.
#define ISA_RETURN(type, ...)                                                  \
  __attribute__((unused)) const type pc = (type)in.pc, rs1 = (type)in.rs1,     \
                                     rs2 = (type)in.rs2, rs3 = (type)in.rs3,   \
                                     imm = (type)in.imm, scale = imm,          \
                                     old = (type)in.old;                       \
  return (IsaEffect) { __VA_ARGS__ }
#define ISA_BODY_ALU(type, value) ISA_RETURN(type, .result = (uint32_t)(value))
#define ISA_BODY_LOAD(type, where)                                             \
  ISA_RETURN(uint32_t, .address = (where), .result = (uint32_t)(type)old)
#define ISA_BODY_STORE(type, where, value)                                     \
  ISA_RETURN(uint32_t, .address = (where),                                     \
             .data =                                                           \
                 (uint32_t)(value) & UINT32_MAX >> (32 - 8 * sizeof(type)))
#define ISA_BODY_BRANCH(type, condition)                                       \
  ISA_RETURN(type, .taken = (condition), .target = in.pc + in.imm)
#define ISA_BODY_JUMP(where)                                                   \
  ISA_RETURN(uint32_t, .taken = true, .target = (where))
#define ISA_BODY_AMO(type, value)                                              \
  ISA_RETURN(type, .address = in.rs1, .result = in.old,                        \
             .data = (uint32_t)(value))
#define ISA_BODY_LOAD_RESERVED ISA_BODY_LOAD
#define ISA_BODY_STORE_CONDITIONAL ISA_BODY_STORE
#define ISA_BODY_CSR(how, value)                                               \
  ISA_RETURN(uint32_t, .result = old, .data = (value))
#define ISA_BODY_SYSTEM(what) ISA_RETURN(uint32_t, .taken = false)

// NOLINTEND(bugprone-macro-parentheses)

#define ISA_DEFINE_SEMANTICS(id, semantics)                                    \
  static inline IsaEffect evaluate_##id(IsaInputs in) { ISA_BODY_##semantics; }

#define ROW(extension, id, name, format, bits, semantics)                      \
  ISA_DEFINE_SEMANTICS(id, semantics)
#include "lib/isa/standard.def"
#undef ROW

enum {
#define ROW(extension, id, ...) ISA_ROW_##id,
#include "lib/isa/standard.def"
#undef ROW
  ISA_STANDARD_ROWS
};

#endif
