// What can be asked of a shape: its one tidy form, its depth and its value.

#include "utils/suggest/shape.h"

#include "utils/generate/random.h"

// So many that even results of one bit seldom agree by chance.
enum { FINGERPRINT_SAMPLES = 32 };

const OpInfo op_infos[] = {
#define OP(op, ...) {__VA_ARGS__},
#include "utils/suggest/ops.def"
};

const uint8_t source_orders[SOURCE_ORDERS][MAX_SOURCES] = {
    {0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

unsigned op_size(Op op) {
  return op == OP_LW || op == OP_SW                   ? 4
         : op == OP_LH || op == OP_LHU || op == OP_SH ? 2
                                                      : 1;
}

static uint64_t mix(uint64_t a, uint64_t b) {
  uint64_t x =
      (a * UINT64_C(0x9e3779b97f4a7c15) + b + 1) * UINT64_C(0xd6e8feb86659fd93);
  x = (x ^ x >> 32) * UINT64_C(0xd6e8feb86659fd93);
  return x ^ x >> 32;
}

// The tidy form

// Orders the operands of a term that commutes: sources, then operations by
// their structure, then constants. Values only break ties, so that shapes which
// differ in nothing else keep one order.
typedef struct {
  uint64_t structure, values;
} Rank;

typedef struct {
  const Shape *from;
  Shape to;
  Rank ranks[MAX_TERMS];
  int places[MAX_TERMS]; // in `to`, plus one
} Tidier;

static bool is_before(Rank a, Rank b) {
  return a.structure != b.structure ? a.structure < b.structure
                                    : a.values < b.values;
}

static Term in_order(const Tidier *tidier, Term term) {
  Ref a = term.operands[0], b = term.operands[1];
  if (op_infos[term.op].commutes &&
      is_before(tidier->ranks[b], tidier->ranks[a])) {
    term.operands[0] = b;
    term.operands[1] = a;
  }
  return term;
}

static Rank rank(const Tidier *tidier, Term term) {
  if (!op_infos[term.op].arity)
    return term.op == OP_SOURCE ? (Rank){0} : (Rank){UINT64_MAX, term.value};
  Rank result = {term.op, 0};
  term = in_order(tidier, term);
  for (unsigned n = 0; n < op_infos[term.op].arity; n++) {
    Rank operand = tidier->ranks[term.operands[n]];
    result.structure = mix(result.structure, operand.structure);
    result.values = result.values * 33 + operand.values;
  }
  return result;
}

static Ref copy_term(Tidier *tidier, Ref ref) {
  if (!tidier->places[ref]) {
    Term term = in_order(tidier, tidier->from->terms[ref]);
    for (unsigned n = 0; n < op_infos[term.op].arity; n++)
      term.operands[n] = copy_term(tidier, term.operands[n]);
    tidier->to.terms[tidier->to.count++] = term;
    tidier->places[ref] = (int)tidier->to.count;
  }
  return tidier->places[ref] - 1;
}

Shape shape_tidy(const Shape *shape, Ref root) {
  Tidier tidier = {.from = shape};
  for (uint32_t i = 0; i <= root; i++)
    tidier.ranks[i] = rank(&tidier, shape->terms[i]);
  copy_term(&tidier, root);
  return tidier.to;
}

void shape_number_sources(Shape *shape) {
  int base = shape_base(shape);
  uint32_t next = base >= 0;
  for (int i = 0; i < (int)shape->count; i++)
    if (shape->terms[i].op == OP_SOURCE)
      shape->terms[i].value = i == base ? 0 : next++;
}

Shape shape_opposite(const Shape *branch) {
  Shape opposite = *branch;
  Term *test = &opposite.terms[shape_root(branch).operands[0]];
  test->op = op_opposite(test->op);
  return opposite;
}

unsigned shape_hash(const void *shape) {
  const Shape *own = shape;
  uint64_t hash = 0;
  for (uint32_t i = 0; i < own->count; i++)
    hash = mix(hash + own->terms[i].op, own->terms[i].value);
  return hash;
}

int shapes_equal(const void *a, const void *b) {
  const Shape *first = a, *second = b;
  return first->count == second->count &&
         memcmp(first->terms, second->terms, first->count * sizeof(Term)) == 0;
}

// Structure

unsigned shape_count(const Shape *shape, Op op) {
  unsigned count = 0;
  for (uint32_t i = 0; i < shape->count; i++)
    count += shape->terms[i].op == op;
  return count;
}

bool shape_has(const Shape *shape, bool is_wanted(Op)) {
  for (uint32_t i = 0; i < shape->count; i++)
    if (is_wanted(shape->terms[i].op))
      return true;
  return false;
}

bool shape_is_lone(const Shape *shape) {
  for (uint32_t i = 0; i + 1 < shape->count; i++)
    if (op_infos[shape->terms[i].op].arity)
      return false;
  return true;
}

unsigned shape_uses(const Shape *shape, Ref ref) {
  unsigned uses = 0;
  for (const Term *t = shape->terms; t < shape->terms + shape->count; t++)
    for (unsigned n = 0; n < op_infos[t->op].arity; n++)
      uses += t->operands[n] == ref;
  return uses;
}

int shape_access(const Shape *shape) {
  for (int i = 0; i < (int)shape->count; i++)
    if (op_loads(shape->terms[i].op) || op_stores(shape->terms[i].op))
      return i;
  return -1;
}

static int find_addend(const Shape *shape, Ref ref) {
  Term term = shape->terms[ref];
  if (shape_uses(shape, ref) != 1 || (term.op != OP_ADD && term.op != OP_SUB))
    return term.op == OP_SOURCE && shape_uses(shape, ref) == 1 ? ref : -1;
  int found = find_addend(shape, term.operands[0]);
  return found < 0 && term.op == OP_ADD ? find_addend(shape, term.operands[1])
                                        : found;
}

int shape_base(const Shape *shape) {
  int access = shape_access(shape);
  return access < 0 ? -1 : find_addend(shape, shape->terms[access].operands[0]);
}

bool shape_writes_rd(const Shape *shape) {
  int access = shape_access(shape);
  return access < 0 ? shape_root(shape).op != OP_BRANCH
                    : op_loads(shape->terms[access].op);
}

static bool carries(Op op) { return op >= OP_ADD && op <= OP_MUL; }

// A constant shift or mask is only wiring, and a sum of sums carries just once.
static unsigned delay(const Shape *shape, Term term, Term operand) {
  enum { ONE_MORE_ADDEND = 6 };
  if ((op_shifts(term.op) || term.op == OP_AND) &&
      shape_operand(shape, term, 1).op == OP_CONSTANT)
    return 0;
  return carries(term.op) && term.op != OP_MUL && carries(operand.op)
             ? ONE_MORE_ADDEND
             : op_infos[term.op].delay;
}

unsigned shape_depth(const Shape *shape) {
  unsigned depths[MAX_TERMS] = {0};
  for (uint32_t i = 0; i < shape->count; i++) {
    Term term = shape->terms[i];
    for (unsigned n = 0; n < op_infos[term.op].arity; n++)
      depths[i] =
          MAX(depths[i], depths[term.operands[n]] +
                             delay(shape, term, shape_operand(shape, term, n)));
  }
  return depths[shape->count - 1];
}

// Values

void shape_draw_sources(const Shape *shape, GRand *random, Inputs *inputs) {
  for (unsigned n = 0; n < MAX_SOURCES; n++) {
    Term term = shape->terms[random_below(random, shape->count)];
    uint32_t word = random_word(random), nudge = word % 3 - 1;
    inputs->sources[n] = term.op == OP_CONSTANT ? term.value + nudge
                         : term.op == OP_FIELD
                             ? inputs->fields[term.value] + nudge
                             : word;
  }
}

uint32_t shape_memory(uint32_t address) { return mix(address, 0); }

static uint32_t reverse_bits(uint32_t word) {
  uint32_t reversed = 0;
  for (unsigned i = 0; i < 32; i++)
    reversed = reversed << 1 | (word >> i & 1);
  return reversed;
}

uint32_t op_compute(Op op, uint32_t a, uint32_t b, uint32_t c) {
  int32_t signed_a = (int32_t)a, signed_b = (int32_t)b;
  // clang-format off
  switch (op) {
  case OP_ADD:    return a + b;
  case OP_SUB:    return a - b;
  case OP_MUL:    return a * b;
  case OP_MULH:   return (uint64_t)((int64_t)signed_a * signed_b) >> 32;
  case OP_MULHU:  return (uint64_t)a * b >> 32;
  case OP_AND:    return a & b;
  case OP_OR:     return a | b;
  case OP_XOR:    return a ^ b;
  case OP_SLL:    return a << b % 32;
  case OP_SRL:    return a >> b % 32;
  case OP_SRA:    return signed_a >> b % 32;
  case OP_ROL:    return a << b % 32 | a >> -b % 32;
  case OP_MIN:    return signed_a < signed_b ? a : b;
  case OP_MAX:    return signed_a < signed_b ? b : a;
  case OP_MINU:   return MIN(a, b);
  case OP_MAXU:   return MAX(a, b);
  case OP_EQ:     return a == b;
  case OP_NE:     return a != b;
  case OP_LT:     return signed_a < signed_b;
  case OP_GE:     return signed_a >= signed_b;
  case OP_LTU:    return a < b;
  case OP_GEU:    return a >= b;
  case OP_SEXTB:  return (int8_t)a;
  case OP_SEXTH:  return (int16_t)a;
  case OP_BSWAP:  return __builtin_bswap32(a);
  case OP_BITREV: return reverse_bits(a);
  case OP_CLZ:    return a ? __builtin_clz(a) : 32;
  case OP_CTZ:    return a ? __builtin_ctz(a) : 32;
  case OP_CPOP:   return __builtin_popcount(a);
  case OP_SELECT: return a ? b : c;
  case OP_LB:     return (int8_t)shape_memory(a);
  case OP_LBU:    return (uint8_t)shape_memory(a);
  case OP_LH:     return (int16_t)shape_memory(a);
  case OP_LHU:    return (uint16_t)shape_memory(a);
  case OP_LW:     return shape_memory(a);
  case OP_SB:     return (uint8_t)b;
  case OP_SH:     return (uint16_t)b;
  case OP_SW:     return b;
  default:        return a;
  }
  // clang-format on
}

static uint32_t term_value(Term term, const Inputs *inputs,
                           const uint32_t *values) {
  return term.op == OP_SOURCE  ? inputs->sources[term.value]
         : term.op == OP_FIELD ? inputs->fields[term.value]
         : term.op == OP_CONSTANT
             ? term.value
             : op_compute(term.op, values[term.operands[0]],
                          values[term.operands[1]], values[term.operands[2]]);
}

void shape_evaluate(const Shape *shape, const Inputs *inputs,
                    uint32_t values[MAX_TERMS]) {
  for (uint32_t i = 0; i < shape->count; i++)
    values[i] = term_value(shape->terms[i], inputs, values);
}

// Random words are never equal, and seldom small, so they would not tell
// `x == 7` from `x == 8`. A comparison therefore gives a bit that follows from
// what it compares, and leaves that in the trace, as does any effect.
static uint32_t traced_value(Term term, const Inputs *inputs,
                             const uint32_t *values, uint64_t *trace) {
  uint32_t a = values[term.operands[0]], b = values[term.operands[1]];
  if (op_compares(term.op)) {
    Op plain = MIN(term.op, op_opposite(term.op));
    uint64_t question =
        plain == OP_EQ ? mix(0, MIN(a - b, b - a)) : mix(mix(plain, a), b);
    *trace += question;
    return (question & 1) == (term.op == plain);
  }
  if (term.op >= OP_MIN && term.op <= OP_MAXU)
    return mix(term.op, a) + mix(term.op, b);
  if (term.op >= OP_SB)
    *trace += mix(mix(term.op, a), term.op == OP_STEP ? b : 0);
  return term_value(term, inputs, values);
}

uint64_t shape_fingerprint(const Shape *shape, const uint32_t *fields,
                           const uint8_t order[MAX_SOURCES]) {
  uint64_t trace = 0;
  Inputs inputs = {0};
  if (fields)
    memcpy(inputs.fields, fields, sizeof inputs.fields);
  uint32_t values[MAX_TERMS] = {0};
  for (unsigned sample = 0; sample < FINGERPRINT_SAMPLES; sample++) {
    for (unsigned n = 0; n < MAX_SOURCES; n++)
      inputs.sources[n] = mix(sample, order[n]);
    for (uint32_t i = 0; i < shape->count; i++)
      values[i] = traced_value(shape->terms[i], &inputs, values, &trace);
    trace = mix(trace, values[shape->count - 1]);
  }
  return trace;
}
