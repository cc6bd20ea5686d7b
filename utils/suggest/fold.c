// Builds shapes. The rules here undo what the base ISA forces on a compiler, so
// that two shifts and an `or` are a rotation again, and `xor` with `seqz` a
// test for equality.

#include "utils/suggest/shape.h"

#include <string.h>

enum { NOT_FOLDED = -1 };

static Ref add_term(Shape *shape, Term term) {
  for (uint32_t i = 0; i < shape->count; i++)
    if (memcmp(&shape->terms[i], &term, sizeof term) == 0)
      return i;
  if (shape_is_full(shape))
    return 0;
  shape->terms[shape->count] = term;
  return shape->count++;
}

Ref shape_source(Shape *shape, unsigned number) {
  return add_term(shape, (Term){OP_SOURCE, .value = number});
}

Ref shape_constant(Shape *shape, uint32_t value) {
  return add_term(shape, (Term){OP_CONSTANT, .value = value});
}

// Whether a term is `op` with a constant, which is then given.
static bool has_constant(const Shape *shape, Term term, Op op,
                         uint32_t *value) {
  Term second = shape_operand(shape, term, 1);
  *value = second.value;
  return term.op == op && second.op == OP_CONSTANT;
}

uint32_t shape_possible_bits(const Shape *shape, Term term) {
  uint32_t constant;
  if (term.op == OP_CONSTANT)
    return term.value;
  if (has_constant(shape, term, OP_SRL, &constant))
    return shape_possible_bits(shape, shape_operand(shape, term, 0)) >>
           constant;
  if (has_constant(shape, term, OP_AND, &constant))
    return constant;
  return op_compares(term.op) ? 1
         : term.op == OP_LBU  ? UINT8_MAX
         : term.op == OP_LHU  ? UINT16_MAX
                              : UINT32_MAX;
}

// Drops a mask that keeps all the bits that matter.
static Ref without_mask(const Shape *shape, Ref ref, uint32_t needed) {
  Term term = shape->terms[ref];
  uint32_t mask;
  return has_constant(shape, term, OP_AND, &mask) && !(needed & ~mask)
             ? term.operands[0]
             : ref;
}

static Ref negate(Shape *shape, Term comparison) {
  comparison.op = op_opposite(comparison.op);
  return add_term(shape, comparison);
}

static Ref as_comparison(Shape *shape, Ref ref) {
  return op_compares(shape->terms[ref].op) ? ref
                                           : shape_with(shape, OP_NE, ref, 0);
}

static int fold_test_for_zero(Shape *shape, Op op, Ref a) {
  Term inner = shape->terms[a];
  uint32_t constant;
  if (op_compares(inner.op))
    return op == OP_NE ? a : negate(shape, inner);
  if (inner.op == OP_XOR || inner.op == OP_SUB)
    return shape_binary(shape, op, inner.operands[0], inner.operands[1]);
  if (has_constant(shape, inner, OP_ADD, &constant))
    return shape_with(shape, op, inner.operands[0], -constant);
  return NOT_FOLDED;
}

// Two shifts are how the base ISA masks or extends.
static int fold_right_shift(Shape *shape, Op op, Term inner, uint32_t right) {
  uint32_t left;
  if (!has_constant(shape, inner, OP_SLL, &left))
    return NOT_FOLDED;
  Ref x = inner.operands[0];
  if (op == OP_SRA)
    return left == right && (left == 16 || left == 24)
               ? shape_unary(shape, left == 16 ? OP_SEXTH : OP_SEXTB, x)
               : NOT_FOLDED;
  if (right >= left)
    return shape_with(shape, OP_AND, shape_with(shape, OP_SRL, x, right - left),
                      UINT32_MAX >> right);
  return shape_with(shape, OP_SLL,
                    shape_with(shape, OP_AND, x, UINT32_MAX >> left),
                    left - right);
}

static int fold_constant(Shape *shape, Op op, Ref a, uint32_t b) {
  Term inner = shape->terms[a];
  uint32_t earlier;
  if (op_shifts(op) && b > 31)
    return shape_with(shape, op, a, b & 31);
  if (!b && (op == OP_ADD || op == OP_OR || op == OP_XOR || op_shifts(op)))
    return a;
  if ((op == OP_ADD || op == OP_AND) &&
      has_constant(shape, inner, op, &earlier))
    return shape_with(shape, op, inner.operands[0],
                      op_compute(op, earlier, b, 0));
  switch (op) {
  case OP_SUB:
    return shape_with(shape, OP_ADD, a, -b);
  case OP_AND:
    return shape_possible_bits(shape, inner) & ~b ? NOT_FOLDED : a;
  case OP_XOR:
    return b == 1 && op_compares(inner.op) ? negate(shape, inner) : NOT_FOLDED;
  case OP_SLL:
    return without_mask(shape, a, UINT32_MAX >> b) == a
               ? NOT_FOLDED
               : shape_with(shape, op, inner.operands[0], b);
  case OP_SRL:
  case OP_SRA:
    return fold_right_shift(shape, op, inner, b);
  case OP_EQ:
  case OP_NE:
    return b ? NOT_FOLDED : fold_test_for_zero(shape, op, a);
  case OP_LTU:
    return b == 1 ? shape_with(shape, OP_EQ, a, 0) : NOT_FOLDED;
  default:
    return NOT_FOLDED;
  }
}

// Whether shifts by the two amounts make a whole turn.
static bool completes_turn(const Shape *shape, Ref a, Ref b) {
  Term first = shape->terms[a], second = shape->terms[b];
  if (first.op == OP_CONSTANT && second.op == OP_CONSTANT)
    return first.value + second.value == 32;
  Term from = shape_operand(shape, second, 0);
  return second.op == OP_SUB && from.op == OP_CONSTANT &&
         from.value % 32 == 0 &&
         without_mask(shape, second.operands[1], 31) == a;
}

static int fold_rotation(Shape *shape, Term left, Term right) {
  Ref up = left.operands[1], down = right.operands[1];
  return left.op == OP_SLL && right.op == OP_SRL &&
                 left.operands[0] == right.operands[0] &&
                 (completes_turn(shape, up, down) ||
                  completes_turn(shape, down, up))
             ? shape_binary(shape, OP_ROL, left.operands[0], up)
             : NOT_FOLDED;
}

static int fold_binary(Shape *shape, Op op, Ref a, Ref b) {
  Term first = shape->terms[a], second = shape->terms[b];
  if (op_stores(op) || op == OP_STEP)
    return NOT_FOLDED;
  if (first.op == OP_CONSTANT && second.op == OP_CONSTANT)
    return shape_constant(shape, op_compute(op, first.value, second.value, 0));
  if (second.op == OP_CONSTANT)
    return fold_constant(shape, op, a, second.value);
  if (first.op == OP_CONSTANT && op_infos[op].commutes)
    return shape_binary(shape, op, b, a);
  if (op == OP_LTU && term_is(first, 0))
    return shape_with(shape, OP_NE, b, 0);
  if (first.op == OP_CONSTANT && op_compares(op) &&
      first.value != (op < OP_LTU ? INT32_MAX : UINT32_MAX))
    return shape_with(shape, op_opposite(op), b, first.value + 1);
  if (op == OP_OR)
    return first.op == OP_SLL ? fold_rotation(shape, first, second)
                              : fold_rotation(shape, second, first);
  return NOT_FOLDED;
}

Ref shape_binary(Shape *shape, Op op, Ref a, Ref b) {
  if (shape_is_full(shape))
    return 0;
  if (op_shifts(op))
    b = without_mask(shape, b, 31);
  if (op_stores(op))
    b = without_mask(shape, b, UINT32_MAX >> (32 - 8 * op_size(op)));
  int folded = fold_binary(shape, op, a, b);
  return folded == NOT_FOLDED ? add_term(shape, (Term){op, {a, b}, 0}) : folded;
}

Ref shape_with(Shape *shape, Op op, Ref a, uint32_t constant) {
  return shape_binary(shape, op, a, shape_constant(shape, constant));
}

Ref shape_unary(Shape *shape, Op op, Ref a) {
  Term inner = shape->terms[a];
  if (op == OP_BRANCH)
    a = as_comparison(shape, a);
  if (op == OP_SEXTB && inner.op == OP_LBU)
    return shape_unary(shape, OP_LB, inner.operands[0]);
  if (op == OP_SEXTH && inner.op == OP_LHU)
    return shape_unary(shape, OP_LH, inner.operands[0]);
  return add_term(shape, (Term){op, {a}, 0});
}

// Whether a test for less than `bound` finds the lower of `value` and another.
static bool is_bound(const Shape *shape, Op less, Ref bound, Ref value) {
  Term limit = shape->terms[bound];
  return value == bound || (limit.op == OP_CONSTANT &&
                            term_is(shape->terms[value], limit.value - 1) &&
                            op_compute(less, limit.value - 1, limit.value, 0));
}

Ref shape_select(Shape *shape, Ref condition, Ref then, Ref otherwise) {
  condition = as_comparison(shape, condition);
  Term test = shape->terms[condition];
  if (test.op == OP_CONSTANT || shape_is_full(shape))
    return test.value ? then : otherwise;
  if (test.op == OP_NE || test.op == OP_GE || test.op == OP_GEU)
    return shape_select(shape, negate(shape, test), otherwise, then);
  Ref a = test.operands[0], b = test.operands[1];
  bool is_signed = test.op == OP_LT;
  if (test.op != OP_EQ && then == a && is_bound(shape, test.op, b, otherwise))
    return shape_binary(shape, is_signed ? OP_MIN : OP_MINU, a, otherwise);
  if (test.op != OP_EQ && otherwise == a && is_bound(shape, test.op, b, then))
    return shape_binary(shape, is_signed ? OP_MAX : OP_MAXU, a, then);
  return add_term(shape, (Term){OP_SELECT, {condition, then, otherwise}, 0});
}

Ref shape_apply(Shape *shape, const Shape *part, const Ref *sources) {
  Ref refs[MAX_TERMS] = {0};
  for (uint32_t i = 0; i < part->count; i++) {
    Term term = part->terms[i];
    Ref a = refs[term.operands[0]], b = refs[term.operands[1]];
    unsigned arity = op_infos[term.op].arity;
    refs[i] = term.op == OP_SOURCE ? sources[term.value]
              : arity == 0         ? add_term(shape, term)
              : arity == 1         ? shape_unary(shape, term.op, a)
              : arity == 2         ? shape_binary(shape, term.op, a, b)
                           : shape_select(shape, a, b, refs[term.operands[2]]);
  }
  return refs[part->count - 1];
}
