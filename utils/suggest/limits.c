#include "utils/suggest/limits.h"

static bool allows_access(const Limits *limits, const Shape *shape,
                          Ref access) {
  Op root = shape_root(shape).op;
  bool is_last = access == shape->count - 1 || root == OP_STEP;
  if (shape_base(shape) < 0 ||
      limits->memory < (is_last ? MEMORY_SIMPLE : MEMORY_COMPOUND))
    return false;
  if (root == OP_STEP)
    return limits->results > shape_writes_rd(shape);
  // A pattern is a tree with one access, and a rotation has its operand twice.
  bool depends[MAX_TERMS] = {0};
  depends[access] = true;
  for (uint32_t i = access + 1; i < shape->count; i++) {
    Term term = shape->terms[i];
    for (unsigned n = 0; n < op_infos[term.op].arity; n++)
      depends[i] |= depends[term.operands[n]];
    if (term.op >= OP_LB ||
        (depends[i] && (term.op == OP_ROL || shape_uses(shape, i) > 1)))
      return false;
  }
  return shape_uses(shape, access) <= 1;
}

bool limits_allow(const Limits *limits, const Shape *shape) {
  // LLVM gets a pattern for a count only where that is all.
  if (shape_has(shape, op_counts) && !shape_is_lone(shape))
    return false;
  unsigned sources = shape_count(shape, OP_SOURCE);
  int access = shape_access(shape);
  return sources && sources <= limits->sources && shape->count > 1 &&
         shape_depth(shape) <= limits->depth &&
         (access < 0 || allows_access(limits, shape, access));
}
