// A name lists an instruction's operations in the order that they happen, in
// the words of standard mnemonics. What is well known gets its usual word.

#include "utils/suggest/custom.h"

#include "utils/lib/strings.h"

enum { MAX_WORDS = 4, MAX_COUNTED_WORDS = 2 };

typedef struct {
  const Shape *shape;
  const Custom *custom;
  Strings *words;
  unsigned repeats[MAX_TERMS]; // by word
  bool seen[MAX_TERMS];
} Namer;

static bool is_immediate(Term term) {
  return term.op == OP_CONSTANT || term.op == OP_FIELD;
}

static bool is_mask(const Namer *namer, Term term) {
  return term.op == OP_FIELD
             ? namer->custom->fields[term.value].form == FIELD_MASK
             : term.op == OP_CONSTANT && is_low_mask(term.value);
}

// Takes the word over.
static void say(Namer *namer, char *word) {
  guint index = namer->words->len;
  if (g_ptr_array_find_with_equal_func(namer->words, word, g_str_equal, &index))
    g_free(word);
  else
    g_ptr_array_add(namer->words, word);
  namer->repeats[index]++;
}

static void name_term(Namer *namer, Ref ref);

static void name_operands(Namer *namer, Term term) {
  for (unsigned n = 0; n < op_infos[term.op].arity; n++)
    name_term(namer, term.operands[n]);
}

// Passes over sums and scaling, and gives how many registers they combine.
static unsigned name_address(Namer *namer, Ref ref) {
  Term term = namer->shape->terms[ref];
  if (term.op == OP_ADD)
    return name_address(namer, term.operands[0]) +
           name_address(namer, term.operands[1]);
  bool scales =
      term.op == OP_SLL && is_immediate(shape_operand(namer->shape, term, 1));
  name_term(namer, scales ? term.operands[0] : ref);
  return !is_immediate(term);
}

static char *plain_word(const Namer *namer, Term term, const char *prefix) {
  Term second = shape_operand(namer->shape, term, 1);
  bool is_plain = op_infos[term.op].arity != 2 || op_shifts(term.op) ||
                  !is_immediate(second);
  const char *suffix = is_plain                                     ? ""
                       : op_compares(term.op) && term_is(second, 0) ? "z"
                                                                    : "i";
  return g_strconcat(prefix, op_infos[term.op].word, suffix, NULL);
}

// The word for a term and one of its operands together, or NULL.
static const char *idiom(const Namer *namer, Term term, Term inner) {
  Term second = shape_operand(namer->shape, term, 1);
  if (term.op == OP_AND && inner.op == OP_SRL && is_mask(namer, second))
    return "extr";
  if (term.op == OP_ADD && inner.op == OP_MUL)
    return is_immediate(shape_operand(namer->shape, inner, 1)) ? "maci" : "mac";
  if (term.op >= OP_MIN && term.op <= OP_MAXU &&
      inner.op == OP_MIN + ((term.op - OP_MIN) ^ 1))
    return "clamp";
  if (term.op == OP_MAX && inner.op == OP_SUB &&
      term_is(shape_operand(namer->shape, inner, 0), 0) &&
      memchr(term.operands, inner.operands[1], 2))
    return "abs";
  return NULL;
}

static const char *lone_idiom(const Namer *namer, Term term) {
  Term first = shape_operand(namer->shape, term, 0);
  Term second = shape_operand(namer->shape, term, 1);
  return term.op == OP_XOR && term_is(second, UINT32_MAX)   ? "not"
         : term.op == OP_SUB && term_is(first, 0)           ? "neg"
         : term.op == OP_AND && term_is(second, UINT8_MAX)  ? "zextb"
         : term.op == OP_AND && term_is(second, UINT16_MAX) ? "zexth"
                                                            : NULL;
}

// The truth table of bitwise logic on up to three leaves, or -1.
static int truth_table(const Shape *shape, Ref ref, Ref *leaves,
                       unsigned *count) {
  static const uint8_t columns[] = {0xf0, 0xcc, 0xaa};
  Term term = shape->terms[ref];
  if (term_is(term, UINT32_MAX))
    return UINT8_MAX;
  if (term.op >= OP_AND && term.op <= OP_XOR) {
    int a = truth_table(shape, term.operands[0], leaves, count);
    int b = truth_table(shape, term.operands[1], leaves, count);
    return a < 0 || b < 0 ? -1 : (int)op_compute(term.op, a, b, 0);
  }
  const Ref *known = memchr(leaves, ref, *count);
  if (!known && *count == G_N_ELEMENTS(columns))
    return -1;
  if (!known)
    leaves[(*count)++] = ref;
  return columns[known ? known - leaves : *count - 1];
}

static char *logic_word(Namer *namer, Ref ref) {
  enum { MAJORITY = 0xe8 };
  static const uint8_t multiplexers[] = {0xca, 0xac, 0xe2, 0xb8, 0xe4, 0xd8};
  Ref leaves[3];
  unsigned count = 0;
  int table = truth_table(namer->shape, ref, leaves, &count);
  if (table != MAJORITY && !memchr(multiplexers, table, sizeof multiplexers))
    return NULL;
  for (unsigned i = 0; i < count; i++)
    name_term(namer, leaves[i]);
  return g_strdup(table == MAJORITY ? "maj" : "mux");
}

static char *operation_word(Namer *namer, Term term) {
  if (term.op == OP_SELECT) // Its comparison goes without saying.
    namer->seen[term.operands[0]] = true;
  for (unsigned n = 0; op_infos[term.op].arity == 2 && n < 2; n++) {
    Term inner = shape_operand(namer->shape, term, n);
    const char *word = idiom(namer, term, inner);
    if (word) {
      name_operands(namer, inner);
      name_term(namer, term.operands[!n]);
      return g_strdup(word);
    }
  }
  name_operands(namer, term);
  const char *word = lone_idiom(namer, term);
  return word ? g_strdup(word) : plain_word(namer, term, "");
}

static void name_term(Namer *namer, Ref ref) {
  Term term = namer->shape->terms[ref];
  if (namer->seen[ref] || !op_infos[term.op].arity)
    return;
  namer->seen[ref] = true;
  if (term.op == OP_BRANCH) {
    Term test = shape_operand(namer->shape, term, 0);
    name_operands(namer, test);
    say(namer, plain_word(namer, test, "b"));
  } else if (op_loads(term.op) || op_stores(term.op)) {
    if (op_stores(term.op))
      name_term(namer, term.operands[1]);
    bool is_indexed = name_address(namer, term.operands[0]) > 1;
    // Where an offset is all that it has, a standard access has the bare word.
    bool is_far = !namer->words->len && ref == namer->shape->count - 1 &&
                  op_loads(term.op);
    bool is_constant = op_stores(term.op) &&
                       is_immediate(shape_operand(namer->shape, term, 1));
    say(namer, g_strconcat(op_infos[term.op].word,
                           is_indexed ? "x"
                           : is_far   ? "_offset"
                                      : "",
                           is_constant ? "i" : "", NULL));
  } else if (term.op == OP_STEP) {
    name_operands(namer, term);
    say(namer, g_strdup(op_infos[term.op].word));
  } else {
    char *word = logic_word(namer, ref);
    say(namer, word ? word : operation_word(namer, term));
  }
}

char *custom_name(const Custom *custom) {
  g_autoptr(Strings) words = strings_new();
  Namer namer = {&custom->shape, custom, .words = words};
  name_term(&namer, custom->shape.count - 1);
  GString *name = g_string_new(NULL);
  for (guint i = words->len - MIN(words->len, MAX_WORDS); i < words->len; i++) {
    const char *word = strings_at(words, i);
    g_string_append_printf(name, "%s%s", name->len ? "_" : "", word);
    // As in other ISAs, add3 is a sum of three.
    bool chains = g_strv_contains(STRINGS("add", "and", "or", "xor"), word);
    if (namer.repeats[i] > 1 && words->len <= MAX_COUNTED_WORDS)
      g_string_append_printf(name, "%u", namer.repeats[i] + chains);
  }
  return g_string_free(name, FALSE);
}

typedef enum { SHAMT, WIDTH, BIT, MASK, OFFSET, STEP, IMM } Role;

static Role role_of(const Custom *custom, unsigned field) {
  const Shape *shape = &custom->shape;
  if (custom->fields[field].form != FIELD_NUMBER)
    return custom->fields[field].form == FIELD_MASK ? WIDTH : BIT;
  int access = shape_access(shape);
  for (int i = 0; i < (int)shape->count; i++) {
    Term user = shape->terms[i], used = shape_operand(shape, user, 1);
    if (op_infos[user.op].arity != 2 || used.op != OP_FIELD ||
        used.value != field)
      continue;
    bool is_address = access >= 0 && shape->terms[access].operands[0] == i;
    return op_shifts(user.op)   ? SHAMT
           : user.op == OP_AND  ? MASK
           : user.op == OP_STEP ? STEP
           : is_address         ? OFFSET
                                : IMM;
  }
  return IMM;
}

const char *custom_field_name(const Custom *custom, unsigned field) {
  static const char *const names[][MAX_FIELDS] = {
      {"shamt", "shamt2"}, {"width", "width2"},   {"bit", "bit2"},
      {"mask", "mask2"},   {"offset", "offset2"}, {"step", "step2"},
      {"imm", "imm2"}};
  Role role = role_of(custom, field);
  return names[role][field && role == role_of(custom, 0)];
}
