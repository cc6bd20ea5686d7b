// A shape is what a few instructions compute together: a small graph of
// operations on 32-bit words, with at most one access to memory.
//
// The IR of lib/isa says the same in bits. Words are kept here because a shape
// ends as text that people read and LLVM must recognise: a rotation stays one
// term, and a constant stays where a field could take its place.

#ifndef RISCVI_UTILS_SUGGEST_SHAPE_H
#define RISCVI_UTILS_SUGGEST_SHAPE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_TERMS = 48, MAX_SOURCES = 3, MAX_FIELDS = 2 };

typedef enum {
#define OP(op, ...) op,
#include "utils/suggest/ops.def"
} Op;

typedef struct {
  const char *word;   // in a mnemonic
  const char *symbol; // in C; NULL unless it stands between two operands
  const char *noun;   // for its result
  unsigned arity, delay;
  bool commutes;
} OpInfo;
extern const OpInfo op_infos[];

static inline bool op_shifts(Op op) { return op >= OP_SLL && op <= OP_ROL; }
static inline bool op_is_idiom(Op op) {
  return op >= OP_BSWAP && op <= OP_CPOP;
}
static inline bool op_counts(Op op) { return op >= OP_CLZ && op <= OP_CPOP; }
static inline bool op_compares(Op op) { return op >= OP_EQ && op <= OP_GEU; }
static inline bool op_loads(Op op) { return op >= OP_LB && op <= OP_LW; }
static inline bool op_stores(Op op) { return op >= OP_SB && op <= OP_SW; }
// Of a comparison.
static inline Op op_opposite(Op op) { return OP_EQ + ((op - OP_EQ) ^ 1); }
// Of an access, in bytes.
unsigned op_size(Op op);

// A term's place in its shape.
typedef uint8_t Ref;

typedef struct {
  uint8_t op;
  Ref operands[3]; // they come before it
  uint32_t value;  // a constant, or the number of a source or field
} Term;

// It starts as {0}. Once it is tidy, its last term is its result or effect.
typedef struct {
  uint32_t count;
  Term terms[MAX_TERMS];
} Shape;

static inline Term shape_root(const Shape *shape) {
  return shape->terms[shape->count - 1];
}

static inline Term shape_operand(const Shape *shape, Term term, unsigned n) {
  return shape->terms[term.operands[n]];
}

static inline bool term_is(Term term, uint32_t constant) {
  return term.op == OP_CONSTANT && term.value == constant;
}

static inline bool is_low_mask(uint32_t value) {
  return value && !(value & (value + 1));
}

// fold.c: building. A term is simplified as it is asked for, and exists only
// once. A shape that is full takes no more, and is then of no use.

static inline bool shape_is_full(const Shape *shape) {
  return shape->count == MAX_TERMS;
}

Ref shape_source(Shape *shape, unsigned number);
Ref shape_constant(Shape *shape, uint32_t value);
Ref shape_unary(Shape *shape, Op op, Ref a);
Ref shape_binary(Shape *shape, Op op, Ref a, Ref b);
Ref shape_with(Shape *shape, Op op, Ref a, uint32_t constant);
Ref shape_select(Shape *shape, Ref condition, Ref then, Ref otherwise);
// Adds what `part` computes from those terms as its sources.
Ref shape_apply(Shape *shape, const Shape *part, const Ref *sources);

// The bits that are not plainly zero.
uint32_t shape_possible_bits(const Shape *shape, Term term);

// idioms.c: replaces each part of a tidy shape that counts or reverses the bits
// of a word by that operation. A source may go with it.
void shape_fold_idioms(Shape *shape);

// shape.c

// Only what `root` needs, in an order that does not depend on how it was built.
// The sources keep their numbers.
Shape shape_tidy(const Shape *shape, Ref root);
// Numbers the sources from 0, with the base of an address first.
void shape_number_sources(Shape *shape);
// The branch on the opposite condition.
Shape shape_opposite(const Shape *branch);

unsigned shape_count(const Shape *shape, Op op);
bool shape_has(const Shape *shape, bool is_wanted(Op));
// Whether it is a single operation.
bool shape_is_lone(const Shape *shape);
// How many operands, of any term, are that one.
unsigned shape_uses(const Shape *shape, Ref ref);
// The load or store, or -1.
int shape_access(const Shape *shape);
// The source that the address is an offset from, or -1.
int shape_base(const Shape *shape);
bool shape_writes_rd(const Shape *shape);
// Estimates the gates on its longest path.
unsigned shape_depth(const Shape *shape);

typedef struct {
  uint32_t sources[MAX_SOURCES], fields[MAX_FIELDS];
} Inputs;

// Draws sources at which comparisons are likely to change. The fields are
// given.
void shape_draw_sources(const Shape *shape, GRand *random, Inputs *inputs);

// What memory is taken to hold at any address.
uint32_t shape_memory(uint32_t address);
// The value of a term that has operands. That of a store is what it writes.
uint32_t op_compute(Op op, uint32_t a, uint32_t b, uint32_t c);
void shape_evaluate(const Shape *shape, const Inputs *inputs,
                    uint32_t values[MAX_TERMS]);

// Equal for shapes that are the same function, and almost surely for no others.
// `order` renumbers the sources.
uint64_t shape_fingerprint(const Shape *shape, const uint32_t *fields,
                           const uint8_t order[MAX_SOURCES]);
enum { SOURCE_ORDERS = 6 };
// Every order, with the one that changes nothing first.
extern const uint8_t source_orders[SOURCE_ORDERS][MAX_SOURCES];

// For hash tables of tidy shapes.
unsigned shape_hash(const void *shape);
int shapes_equal(const void *a, const void *b);

#endif
