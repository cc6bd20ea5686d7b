// LLVM has a count or a reversal of bits as one operation until it finds that
// the target lacks it. How it then spells one out varies too much for a rule,
// so a part of a shape that has a single input is known by its values.

#include "utils/suggest/shape.h"

enum { SAMPLES = 128, FEWEST_TERMS = 8 };

// Zero is left out, since LLVM deals with it before it counts zeros.
static bool computes(const Shape *shape, Ref result, Ref input, Op op) {
  Shape part = *shape;
  part.count = result + 1;
  uint32_t values[MAX_TERMS] = {0};
  for (uint32_t i = 0; i < SAMPLES; i++) {
    uint32_t word = shape_memory(i) | UINT32_C(0x80000001);
    word = i % 64 < 32 ? word >> i % 32 : word << i % 32;
    part.terms[input] = (Term){OP_CONSTANT, .value = word};
    shape_evaluate(&part, &(Inputs){0}, values);
    if (values[result] != op_compute(op, word, 0, 0))
      return false;
  }
  return true;
}

// For each term, a bit for those on every path that leads to it from a source.
static void find_dominators(const Shape *shape, uint64_t *dominators) {
  for (uint32_t i = 0; i < shape->count; i++) {
    Term term = shape->terms[i];
    uint64_t common =
        term.op == OP_SOURCE || op_loads(term.op) ? 0 : UINT64_MAX;
    for (unsigned n = 0; n < op_infos[term.op].arity; n++)
      common &= dominators[term.operands[n]];
    dominators[i] = common | UINT64_C(1) << i;
  }
}

// With a multiplier, LLVM looks trailing zeros up in a table, at
// (x & -x) * DE_BRUIJN >> 27. Gives x, or -1.
static int looked_up_word(const Shape *shape, Term index) {
  enum { DE_BRUIJN = 0x077cb531 };
  Term product = shape_operand(shape, index, 0);
  Term lowest = shape_operand(shape, product, 0);
  if (index.op != OP_SRL || !term_is(shape_operand(shape, index, 1), 27) ||
      product.op != OP_MUL || lowest.op != OP_AND ||
      !term_is(shape_operand(shape, product, 1), DE_BRUIJN))
    return -1;
  for (unsigned n = 0; n < 2; n++) {
    Term negated = shape_operand(shape, lowest, !n);
    if (negated.op == OP_SUB && negated.operands[1] == lowest.operands[n] &&
        term_is(shape_operand(shape, negated, 0), 0))
      return lowest.operands[n];
  }
  return -1;
}

// Puts an operation in the place of a term that is the end of one. The earliest
// input is tried first, since a count of zeros ends in a count of ones.
static bool fold_idiom(Shape *shape, Ref ref, uint64_t dominators) {
  Term *term = &shape->terms[ref], address = shape_operand(shape, *term, 0);
  int word = term->op == OP_LBU && address.op == OP_ADD
                 ? looked_up_word(shape, shape_operand(shape, address, 1))
                 : -1;
  if (word >= 0) {
    *term = (Term){OP_CTZ, {word}, 0};
    return true;
  }
  for (int input = 0; input + FEWEST_TERMS < ref; input++)
    for (Op op = OP_BSWAP; op <= OP_CPOP && dominators >> input & 1; op++)
      if (computes(shape, ref, input, op)) {
        *term = (Term){op, {input}, 0};
        return true;
      }
  return false;
}

void shape_fold_idioms(Shape *shape) {
  uint64_t dominators[MAX_TERMS] = {0};
  find_dominators(shape, dominators);
  bool folded = false;
  for (Ref ref = shape->count; ref-- > 0;)
    folded |= fold_idiom(shape, ref, dominators[ref]);
  if (folded)
    *shape = shape_tidy(shape, shape->count - 1);
}
