// What an instruction does, as a straight line of bit-vector operations.
//
// A node is at most 64 bits wide and has no sign: the operation says how its
// bits are read. Wider values of a description are split, loops are unrolled,
// functions inlined, and branches become selections. A node's operands come
// before it, and every operation is defined for every input.
//
// Every read sees the machine as it was before the instruction. The effects
// happen in order, each only if its `a` is 1, and all or none of them: a trap
// cancels the others. Writes of registers, state and the pc come last.

#ifndef RISCVI_LIB_ISA_IR_H
#define RISCVI_LIB_ISA_IR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  IR_CONSTANT, // `value`
  IR_FIELD,    // the operand in slot `value` of the IsaInsn, cut to the width
  IR_PC,       // the instruction's address
  IR_X,        // the register of the row's port `value`
  IR_STATE,    // the state cell `value` + a, which exists
  IR_TABLE,    // entry a of `table`, which exists

  IR_NOT,
  IR_ZEXT,
  IR_SEXT,
  IR_EXTRACT, // a's bits from bit `value` up
  IR_CONCAT,  // a above b

  // a and b are as wide as the result. As in RISC-V, dividing by zero gives all
  // ones and leaves a as the remainder, and a signed quotient wraps.
  IR_ADD,
  IR_SUB,
  IR_MUL,
  IR_UDIV,
  IR_SDIV,
  IR_UREM,
  IR_SREM,
  IR_AND,
  IR_OR,
  IR_XOR,

  // b has any width. A long shift leaves zeros, or copies of the sign.
  IR_SHL,
  IR_LSHR,
  IR_ASHR,

  // One bit, from an a and a b of one width.
  IR_EQ,
  IR_ULT,
  IR_SLT,

  IR_SELECT, // a ? b : c

  // Effects. Only a load has a value, which is 0 if it does not happen.
  IR_LOAD,      // of 8, 16 or 32 bits, from address b
  IR_STORE,     // of c, likewise
  IR_SET_X,     // port `value` gets b; x0 ignores it
  IR_SET_STATE, // cell `value` + b gets c
  IR_JUMP,      // to b
  IR_RAISE,     // the exception b, with mtval c
} IrOp;

// A node's place in its list.
typedef uint32_t IrRef;

typedef struct {
  const char *name;
  const uint64_t *entries;
  size_t count;
} IrTable;

typedef struct {
  IrOp op;
  unsigned width;
  IrRef a, b, c; // the first ir_arity of them; the others are 0
  union {
    uint64_t value;
    const IrTable *table;
  };
} IrNode;

// No node is there that no effect needs.
typedef struct {
  const IrNode *nodes;
  size_t count;
} IrBehavior;

static inline bool ir_is_effect(IrOp op) { return op >= IR_LOAD; }

static inline bool ir_is_access(IrOp op) {
  return op == IR_LOAD || op == IR_STORE;
}

static inline uint64_t ir_mask(unsigned width) {
  return width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}

static inline int64_t ir_signed(uint64_t bits, unsigned width) {
  return (int64_t)(bits << (64 - width)) >> (64 - width);
}

static inline IrRef ir_operand(const IrNode *node, unsigned index) {
  return index == 0 ? node->a : index == 1 ? node->b : node->c;
}

unsigned ir_arity(IrOp op);
// "add" for IR_ADD.
const char *ir_op_name(IrOp op);
// How many of its nodes have that operation.
size_t ir_count(const IrBehavior *behavior, IrOp op);

// Whether a node's value follows from its operands alone.
static inline bool ir_is_pure(IrOp op) {
  return op == IR_CONSTANT || (op >= IR_TABLE && !ir_is_effect(op));
}

// The value of a pure node, given those of its operands, which are in `nodes`.
uint64_t ir_compute(const IrNode *nodes, const IrNode *node, uint64_t a,
                    uint64_t b, uint64_t c);

#endif
