// Each is the plainest circuit: rippling carries, and long multiplication.

#include "utils/prove/cores/words.h"

#include "utils/lib/strings.h"

Bits *bits_zeros(unsigned width) {
  return g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Bit)), width);
}

Bits *bits_any(Aig *aig, unsigned width) {
  Bits *value = bits_zeros(width);
  for (unsigned i = 0; i < width; i++)
    AT(value, i) = aig_input(aig);
  return value;
}

typedef Bit Gate(Aig *aig, Bit a, Bit b);

static Bit reduce(Aig *aig, Gate *gate, const Bits *a) {
  Bit result = AT(a, 0);
  for (guint i = 1; i < a->len; i++)
    result = gate(aig, result, AT(a, i));
  return result;
}

static Bits *bitwise(Aig *aig, Gate *gate, const Bits *a, const Bits *b) {
  Bits *result = bits_zeros(a->len);
  for (guint i = 0; i < a->len; i++)
    AT(result, i) = gate(aig, AT(a, i), AT(b, i));
  return result;
}

// Adds b to `sum`, or takes it away if `subtracts`, and gives the carry.
static Bit add_to(Aig *aig, Bits *sum, const Bits *b, Bit subtracts) {
  Bit carry = subtracts;
  for (guint i = 0; i < sum->len; i++) {
    Bit x = AT(sum, i),
        half = aig_xor(aig, x, aig_xor(aig, AT(b, i), subtracts));
    AT(sum, i) = aig_xor(aig, half, carry);
    carry = aig_choose(aig, half, carry, x);
  }
  return carry;
}

static Bits *negate_if(Aig *aig, Bit condition, const Bits *a) {
  Bits *result = bits_zeros(a->len);
  add_to(aig, result, a, condition);
  return result;
}

Bit bits_equal(Aig *aig, const Bits *a, const Bits *b, unsigned width) {
  Bit differs = LOW;
  for (unsigned i = 0; i < width; i++)
    differs = aig_or(aig, differs, aig_xor(aig, AT(a, i), AT(b, i)));
  return differs ^ 1;
}

static Bit is_less(Aig *aig, const Bits *a, const Bits *b, bool is_signed) {
  Bit less = LOW;
  for (guint i = 0; i < a->len; i++)
    less = aig_choose(aig, aig_xor(aig, AT(a, i), AT(b, i)),
                      AT(is_signed && i == a->len - 1 ? a : b, i), less);
  return less;
}

static Bits *multiply(Aig *aig, const Bits *a, const Bits *b) {
  Bits *product = bits_zeros(a->len);
  for (guint shift = 0; shift < b->len; shift++) {
    g_autoptr(Bits) part = bits_zeros(a->len);
    for (guint i = shift; i < a->len; i++)
      AT(part, i) = aig_and(aig, AT(a, i - shift), AT(b, shift));
    add_to(aig, product, part, LOW);
  }
  return product;
}

static Bits *divide(Aig *aig, const Bits *a, const Bits *b, bool gives_rest) {
  g_autoptr(Bits) quotient = bits_zeros(a->len), rest = bits_zeros(a->len);
  for (guint place = a->len; place-- > 0;) {
    Bit overflow = bits_top(rest);
    g_array_prepend_val(g_array_set_size(rest, a->len - 1), AT(a, place));
    g_autoptr(Bits) less = g_array_copy(rest);
    AT(quotient, place) = aig_or(aig, overflow, add_to(aig, less, b, HIGH));
    for (guint i = 0; i < a->len; i++)
      AT(rest, i) =
          aig_choose(aig, AT(quotient, place), AT(less, i), AT(rest, i));
  }
  return g_array_ref(gives_rest ? rest : quotient);
}

// `name` is udiv, sdiv, urem or srem.
static Bits *divide_as(Aig *aig, const char *name, const Bits *a,
                       const Bits *b) {
  bool gives_rest = name[1] == 'r';
  Bit a_sign = *name == 's' ? bits_top(a) : LOW,
      b_sign = *name == 's' ? bits_top(b) : LOW;
  g_autoptr(Bits) x = negate_if(aig, a_sign, a), y = negate_if(aig, b_sign, b);
  g_autoptr(Bits) size = divide(aig, x, y, gives_rest);
  Bits *result =
      negate_if(aig, gives_rest ? a_sign : aig_xor(aig, a_sign, b_sign), size);
  Bit is_defined = reduce(aig, aig_or, b);
  for (guint i = 0; i < result->len; i++)
    AT(result, i) = aig_choose(aig, is_defined, AT(result, i), aig_input(aig));
  return result;
}

// `name` is sll, srl or sra. With the long steps first, few gates lead to a
// narrow slice of a wide word.
static Bits *shift(Aig *aig, const char *name, Bits *a, const Bits *amount) {
  Bit fill = name[2] == 'a' ? bits_top(a) : LOW;
  Bits *result = g_array_copy(a);
  guint stages = MIN(amount->len, g_bit_storage(a->len - 1));
  for (guint stage = stages; stage-- > 0;) {
    g_autoptr(Bits) before = g_array_copy(result);
    int64_t step = INT64_C(1) << stage;
    for (guint i = 0; i < a->len; i++) {
      int64_t from = name[1] == 'l' ? i - step : i + step;
      AT(result, i) = aig_choose(
          aig, AT(amount, stage),
          from >= 0 && from < a->len ? AT(before, from) : fill, AT(before, i));
    }
  }
  Bit is_long = LOW;
  for (guint stage = stages; stage < amount->len; stage++)
    is_long = aig_or(aig, is_long, AT(amount, stage));
  for (guint i = 0; i < a->len; i++)
    AT(result, i) = aig_choose(aig, is_long, fill, AT(result, i));
  return result;
}

static Bits *invert(Bits *a) {
  for (guint i = 0; i < a->len; i++)
    AT(a, i) ^= 1;
  return a;
}

static Bits *one_bit(Bit bit) { return g_array_append_val(bits_zeros(0), bit); }

// `name` is as ult or sgte.
static Bits *compare(Aig *aig, const char *name, const Bits *a, const Bits *b) {
  bool allows_equal = name[3] == 'e', swaps = (name[1] == 'g') != allows_equal;
  return one_bit(is_less(aig, swaps ? b : a, swaps ? a : b, *name == 's') ^
                 allows_equal);
}

// Operators

#define IS(text) g_str_equal(name, text)

Bits *bits_unary(Aig *aig, const char *name, Bits *a) {
  return IS("not")      ? invert(g_array_copy(a))
         : IS("neg")    ? negate_if(aig, HIGH, a)
         : IS("redand") ? one_bit(reduce(aig, aig_and, a))
         : IS("redor")  ? one_bit(reduce(aig, aig_or, a))
         : IS("redxor") ? one_bit(reduce(aig, aig_xor, a))
                        : NULL;
}

Bits *bits_binary(Aig *aig, const char *name, Bits *a, Bits *b) {
  if (IS("concat"))
    return g_array_append_vals(g_array_copy(b), a->data, a->len);
  if (IS("and") || IS("or") || IS("xor"))
    return bitwise(aig,
                   IS("and")  ? aig_and
                   : IS("or") ? aig_or
                              : aig_xor,
                   a, b);
  if (IS("nand") || IS("nor") || IS("xnor"))
    return invert(bits_binary(aig, IS("xnor") ? "xor" : name + 1, a, b));
  if (IS("eq") || IS("neq"))
    return one_bit(bits_equal(aig, a, b, a->len) ^ IS("neq"));
  if (IS("add") || IS("sub")) {
    Bits *sum = g_array_copy(a);
    add_to(aig, sum, b, IS("sub"));
    return sum;
  }
  return IS("mul")                          ? multiply(aig, a, b)
         : matches("^s(ll|rl|ra)$", name)   ? shift(aig, name, a, b)
         : matches("^[us][lg]te?$", name)   ? compare(aig, name, a, b)
         : matches("^[us](div|rem)$", name) ? divide_as(aig, name, a, b)
                                            : NULL;
}
