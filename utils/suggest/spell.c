// CoreDSL widens where C wraps, and its numbers are as narrow as their values.
// Either way an expression has the right low 32 bits, so a cast is written only
// where an operation would see the others, or would have too few.

#include "utils/suggest/spell.h"

#include <inttypes.h>

// A longer one gets a variable.
enum { LONGEST_PHRASE = 40 };

typedef struct {
  const char *text;
  Op op;          // if the text is that operator with its operands; or else 0
  bool is_exact;  // its value is the word's, as an unsigned number
  bool is_narrow; // its type may have fewer than 32 bits, or be an int
  bool is_signed; // its value is the word's, as a signed number
} Phrase;

typedef struct {
  const Custom *custom;
  Dialect dialect;
  const uint32_t *constants;
  Arena arena;
  Strings *statements, *variables;
  Phrase phrases[MAX_TERMS];
} Speller;

#define PRINT(speller, ...) arena_print(&(speller)->arena, __VA_ARGS__)

static const char *const word_types[] = {"unsigned<32>", "uint32_t", ""};

// The operations that are written as calls. Their parameters are a and b.
static const struct {
  const char *results[2]; // in CoreDSL, and in C if that differs
  bool is_signed;
  const char *step; // what CoreDSL first does to `count`, for each bit i
} functions[OP_STEP + 1] = {
    [OP_MULH] = {.results = {"(a * b)[63:32]", "(int64_t)a * b >> 32"},
                 .is_signed = true},
    [OP_MULHU] = {.results = {"(a * b)[63:32]", "(uint64_t)a * b >> 32"}},
    [OP_ROL] = {.results = {"a << (b & 31) | a >> ((32 - b) & 31)"}},
    [OP_MIN] = {.results = {"a < b ? a : b"}, .is_signed = true},
    [OP_MAX] = {.results = {"a > b ? a : b"}, .is_signed = true},
    [OP_MINU] = {.results = {"a < b ? a : b"}},
    [OP_MAXU] = {.results = {"a > b ? a : b"}},
    [OP_BSWAP] = {.results = {"a[7:0] :: a[15:8] :: a[23:16] :: a[31:24]",
                              "__builtin_bswap32(a)"}},
    [OP_BITREV] = {.results = {"a[0:31]", "__builtin_bitreverse32(a)"}},
    [OP_CLZ] = {.results = {"count", "a ? __builtin_clz(a) : 32"},
                .step = "count += (a >> i) == 0"},
    [OP_CTZ] = {.results = {"count", "a ? __builtin_ctz(a) : 32"},
                .step = "count += (a << i) == 0"},
    [OP_CPOP] = {.results = {"count", "__builtin_popcount(a)"},
                 .step = "count += a[i]"},
};

static void spell_function(GString *text, Op op, Dialect dialect) {
  bool is_c = dialect == DIALECT_C;
  const char *const *results = functions[op].results;
  const char *type = !functions[op].is_signed ? word_types[dialect]
                     : is_c                   ? "int32_t"
                                              : "signed<32>";
  g_string_append_printf(text, "%s%s %s(%s a", is_c ? "static " : "    ",
                         word_types[dialect], op_infos[op].word, type);
  if (op_infos[op].arity == 2)
    g_string_append_printf(text, ", %s b", type);
  g_string_append(text, ") {\n");
  if (functions[op].step && !is_c)
    g_string_append_printf(text,
                           "      unsigned<6> count = 0;\n"
                           "      for (int i = 0; i < 32; i++)\n"
                           "        %s;\n",
                           functions[op].step);
  g_string_append_printf(
      text, is_c ? "  return %s;\n}\n" : "      return %s;\n    }\n",
      results[is_c && results[1]]);
}

void spell_functions(GString *text, const Custom *const *customs, size_t count,
                     Dialect dialect) {
  for (Op op = 0; op < G_N_ELEMENTS(functions); op++) {
    bool is_used = false;
    for (size_t i = 0; functions[op].results[0] && i < count; i++)
      is_used |= shape_count(&customs[i]->shape, op) > 0;
    if (is_used)
      spell_function(text, op, dialect);
  }
}

static Phrase exact_word(const char *text) {
  return (Phrase){text, .is_exact = true};
}

static const char *atom(Speller *speller, Phrase phrase) {
  return phrase.op ? PRINT(speller, "(%s)", phrase.text) : phrase.text;
}

static Phrase as_word(Speller *speller, Phrase phrase) {
  if ((phrase.is_exact && !phrase.is_narrow) ||
      speller->dialect == DIALECT_FORMULA)
    return phrase;
  return exact_word(PRINT(speller, "(%s)%s", word_types[speller->dialect],
                          atom(speller, phrase)));
}

static Phrase as_exact(Speller *speller, Phrase phrase) {
  return phrase.is_exact ? phrase : as_word(speller, phrase);
}

static Phrase as_signed(Speller *speller, Phrase phrase, unsigned bits) {
  if (phrase.is_signed && bits == 32)
    return phrase;
  bool is_whole = bits == 32 && (speller->dialect == DIALECT_FORMULA ||
                                 (phrase.is_exact && !phrase.is_narrow));
  const char *type = speller->dialect == DIALECT_C
                         ? PRINT(speller, "int%u_t", bits)
                     : is_whole ? "signed"
                                : PRINT(speller, "signed<%u>", bits);
  return (Phrase){PRINT(speller, "(%s)%s", type, atom(speller, phrase)),
                  .is_narrow = bits < 32 || speller->dialect == DIALECT_C,
                  .is_signed = true};
}

static Phrase number(Speller *speller, uint32_t value) {
  return (Phrase){
      PRINT(speller, value < 255 ? "%" PRIu32 : "0x%" PRIx32, value),
      .is_exact = true, .is_narrow = true};
}

static bool is_known(const Speller *speller, Term term, uint32_t *value) {
  bool is_given = term.op == OP_FIELD && speller->constants;
  *value = is_given ? speller->constants[term.value] : term.value;
  return is_given || term.op == OP_CONSTANT;
}

static Phrase spell_field(Speller *speller, unsigned index) {
  Field field = speller->custom->fields[index];
  Phrase name = {custom_field_name(speller->custom, index), .is_exact = true,
                 .is_narrow = true};
  if (field.is_signed)
    return (Phrase){PRINT(speller, "(signed)%s", name.text), .is_narrow = true};
  if (field.form == FIELD_NUMBER)
    return name;
  Phrase bit = {PRINT(speller, "%s << %s",
                      as_word(speller, number(speller, 1)).text, name.text),
                OP_SLL, .is_exact = true};
  return field.form == FIELD_BIT
             ? bit
             : (Phrase){PRINT(speller, "(%s) - 1", bit.text), OP_SUB,
                        .is_exact = true};
}

static Phrase operand(const Speller *speller, Term term, unsigned n) {
  return speller->phrases[term.operands[n]];
}

static Phrase signed_operand(Speller *speller, Term term, unsigned n) {
  Term inner = shape_operand(&speller->custom->shape, term, n);
  uint32_t value;
  if (is_known(speller, inner, &value) && value != (uint32_t)INT32_MIN)
    return (Phrase){.text = PRINT(speller, "%" PRId32, (int32_t)value)};
  if (inner.op == OP_FIELD && !speller->constants &&
      speller->custom->fields[inner.value].form == FIELD_NUMBER)
    return operand(speller, term, n);
  return as_signed(speller, operand(speller, term, n), 32);
}

// Brackets are left out only where no reader would miss them.
static const char *beside(Speller *speller, Phrase phrase, Op op) {
  bool chains = phrase.op == op && op_infos[op].commutes && !op_compares(op);
  bool is_addend = op == OP_ADD && (phrase.op == OP_MUL || phrase.op == OP_SUB);
  return chains || is_addend ? phrase.text : atom(speller, phrase);
}

static Phrase infix(Speller *speller, Op op, Phrase a, Phrase b) {
  return (Phrase){PRINT(speller, "%s %s %s", beside(speller, a, op),
                        op_infos[op].symbol, beside(speller, b, op)),
                  .op = op};
}

static Phrase spell_arithmetic(Speller *speller, Term term) {
  const Shape *shape = &speller->custom->shape;
  Phrase a = operand(speller, term, 0), b = operand(speller, term, 1);
  Op op = term.op;
  uint32_t value;
  bool is_constant = is_known(speller, shape_operand(shape, term, 1), &value);
  if (op == OP_XOR && is_constant && value == UINT32_MAX)
    return exact_word(
        PRINT(speller, "~%s", atom(speller, as_word(speller, a))));
  if (op == OP_ADD && is_constant && value > 0x80000000) {
    op = OP_SUB;
    b = number(speller, -value);
  }
  if (a.is_narrow && b.is_narrow)
    a = as_word(speller, a);
  Phrase result = infix(speller, op, a, b);
  if (op == OP_SUB && term_is(shape_operand(shape, term, 0), 0))
    result.text = PRINT(speller, "-%s", atom(speller, as_word(speller, b)));
  result.is_exact = speller->dialect == DIALECT_C ||
                    (op >= OP_AND && a.is_exact && b.is_exact);
  return result;
}

static Phrase spell_shift(Speller *speller, Term term) {
  const Shape *shape = &speller->custom->shape;
  Term amount = shape_operand(shape, term, 1);
  Phrase a = operand(speller, term, 0), b = operand(speller, term, 1);
  if (amount.op != OP_FIELD && shape_possible_bits(shape, amount) > 31)
    b = infix(speller, OP_AND, b, number(speller, 31));
  Phrase result = infix(
      speller, term.op,
      term.op == OP_SRA ? as_signed(speller, a, 32) : as_word(speller, a), b);
  result.is_signed = term.op == OP_SRA;
  result.is_exact = !result.is_signed;
  result.is_narrow = result.is_signed && speller->dialect == DIALECT_C;
  return result;
}

static Phrase spell_comparison(Speller *speller, Term term) {
  Phrase sides[2];
  for (unsigned n = 0; n < 2; n++)
    sides[n] = term.op == OP_LT || term.op == OP_GE
                   ? signed_operand(speller, term, n)
                   : as_exact(speller, operand(speller, term, n));
  Phrase result = infix(speller, term.op, sides[0], sides[1]);
  result.is_exact = result.is_narrow = true;
  return result;
}

static Phrase spell_select(Speller *speller, Term term) {
  Phrase then = as_exact(speller, operand(speller, term, 1));
  Phrase otherwise = as_exact(speller, operand(speller, term, 2));
  return (Phrase){PRINT(speller, "%s ? %s : %s", operand(speller, term, 0).text,
                        atom(speller, then), atom(speller, otherwise)),
                  OP_SELECT, .is_exact = true,
                  .is_narrow = then.is_narrow && otherwise.is_narrow};
}

static Phrase spell_call(Speller *speller, Term term) {
  if (op_infos[term.op].arity == 1)
    return exact_word(PRINT(speller, "%s(%s)", op_infos[term.op].word,
                            operand(speller, term, 0).text));
  Term second = shape_operand(&speller->custom->shape, term, 1);
  Phrase b = functions[term.op].is_signed && second.op == OP_CONSTANT
                 ? signed_operand(speller, term, 1)
                 : operand(speller, term, 1);
  return exact_word(PRINT(speller, "%s(%s, %s)", op_infos[term.op].word,
                          operand(speller, term, 0).text, b.text));
}

static Phrase declare(Speller *speller, const char *noun, Phrase value) {
  const char *name = noun;
  for (unsigned n = 2; strings_contain(speller->variables, name); n++)
    name = PRINT(speller, "%s%u", noun, n);
  strings_add(speller->variables, name);
  const char *type = word_types[speller->dialect];
  strings_add_format(speller->statements, "%s%s%s = %s", type, *type ? " " : "",
                     name, value.text);
  return exact_word(name);
}

static const char *spell_memory(Speller *speller, Term term) {
  unsigned size = op_size(term.op);
  bool is_signed = term.op == OP_LB || term.op == OP_LH;
  const char *at = operand(speller, term, 0).text;
  if (speller->dialect != DIALECT_FORMULA)
    at = declare(speller, "address", operand(speller, term, 0)).text;
  if (speller->dialect == DIALECT_C)
    return PRINT(speller, "*(%sint%u_t *)%s", is_signed ? "" : "u", 8 * size,
                 at);
  const char *cast = is_signed ? "(signed)" : "";
  if (speller->dialect == DIALECT_FORMULA)
    return PRINT(speller, "%smem%u[%s]", cast, 8 * size, at);
  return size == 1 ? PRINT(speller, "%sMEM[%s]", cast, at)
                   : PRINT(speller, "%sMEM[%s+%u:%s]", cast, at, size - 1, at);
}

static Phrase spell_store(Speller *speller, Term term) {
  const char *place = spell_memory(speller, term);
  Phrase value = operand(speller, term, 1);
  if (speller->dialect == DIALECT_COREDSL)
    value.text = PRINT(speller, "(unsigned<%u>)%s", 8 * op_size(term.op),
                       atom(speller, value));
  strings_add_format(speller->statements, "%s = %s", place, value.text);
  return value;
}

static Phrase spell_term(Speller *speller, Term term) {
  uint32_t value;
  if (is_known(speller, term, &value))
    return number(speller, value);
  if (functions[term.op].results[0])
    return spell_call(speller, term);
  if (op_shifts(term.op))
    return spell_shift(speller, term);
  if (op_compares(term.op))
    return spell_comparison(speller, term);
  if (op_loads(term.op))
    return exact_word(spell_memory(speller, term));
  if (op_stores(term.op))
    return spell_store(speller, term);
  switch (term.op) {
  case OP_SOURCE:
    return exact_word(
        PRINT(speller, speller->dialect == DIALECT_COREDSL ? "X[rs%u]" : "rs%u",
              term.value + 1));
  case OP_FIELD:
    return spell_field(speller, term.value);
  case OP_SEXTB:
  case OP_SEXTH:
    return as_signed(speller, operand(speller, term, 0),
                     term.op == OP_SEXTB ? 8 : 16);
  case OP_SELECT:
    return spell_select(speller, term);
  case OP_BRANCH:
  case OP_STEP:
    return operand(speller, term, 0);
  default:
    return spell_arithmetic(speller, term);
  }
}

static void spell_effects(Speller *speller) {
  static const char *const branches[] = {"PC += (signed)target", "taken()",
                                         "goto target"};
  static const char *const steps[] = {"X[rs1] = address +", "*next = address +",
                                      "rs1 +="};
  static const char *const results[] = {"X[rd] =", "return", "rd ="};
  const Shape *shape = &speller->custom->shape;
  Term root = shape_root(shape);
  Dialect dialect = speller->dialect;
  Strings *statements = speller->statements;
  const char *value = speller->phrases[shape->count - 1].text;
  if (root.op == OP_BRANCH)
    strings_add_format(statements, "if (%s) %s", value, branches[dialect]);
  if (shape_writes_rd(shape))
    strings_add_format(statements, "%s %s", results[dialect], value);
  if (root.op != OP_STEP)
    return;
  // Where there is a variable for the address, rd comes last, and may be rs1.
  bool is_last = dialect == DIALECT_FORMULA || !shape_writes_rd(shape);
  g_ptr_array_insert(
      statements, (int)statements->len - !is_last,
      g_strdup_printf("%s %s", steps[dialect], operand(speller, root, 1).text));
}

static bool needs_variable(const Speller *speller, Ref ref) {
  const Shape *shape = &speller->custom->shape;
  Op op = shape->terms[ref].op;
  int access = shape_access(shape);
  if (ref == shape->count - 1 || !op_infos[op].arity || op_compares(op) ||
      (access >= 0 && shape->terms[access].operands[0] == ref))
    return false;
  if (ref == access)
    return op_loads(op) && speller->dialect != DIALECT_FORMULA;
  return shape_uses(shape, ref) > 1 ||
         strlen(speller->phrases[ref].text) > LONGEST_PHRASE;
}

Strings *spell_custom(const Custom *custom, Dialect dialect,
                      const uint32_t *constants) {
  g_autoptr(Strings) variables = strings_new();
  Speller speller = {custom, dialect, constants, .statements = strings_new(),
                     .variables = variables};
  const Shape *shape = &custom->shape;
  for (uint32_t i = 0; i < shape->count; i++) {
    Term term = shape->terms[i];
    speller.phrases[i] = spell_term(&speller, term);
    if (needs_variable(&speller, i))
      speller.phrases[i] =
          declare(&speller, op_infos[term.op].noun, speller.phrases[i]);
  }
  spell_effects(&speller);
  arena_free(&speller.arena);
  return speller.statements;
}
