// A unit may multiply at another width than its description. The low bits of a
// product follow from the low bits of its factors, and above the bits that it
// needs it has only its sign.

#include "utils/prove/cores/products.h"

#include "utils/prove/cores/words.h"

// An operand of no more bits than this is cheap to multiply by.
enum { NARROW = 6 };

static void watched_product_clear(void *data) {
  WatchedProduct *watched = data;
  g_array_unref(watched->a);
  g_array_unref(watched->b);
  g_array_unref(watched->product);
}

GArray *watched_products_new(void) {
  GArray *all = g_array_new(FALSE, FALSE, sizeof(WatchedProduct));
  g_array_set_clear_func(all, watched_product_clear);
  return all;
}

static unsigned count_variables(const Bits *bits) {
  unsigned count = 0;
  for (guint i = 0; i < bits->len; i++)
    count += AT(bits, i) > HIGH;
  return count;
}

bool operands_are_wide(const Bits *a, const Bits *b) {
  return count_variables(a) > NARROW && count_variables(b) > NARROW;
}

Bit product_has_factors(Aig *aig, const WatchedProduct *watched, const Bits *a,
                        const Bits *b) {
  unsigned width = MIN(a->len, watched->a->len);
  return aig_and(aig, bits_equal(aig, a, watched->a, width),
                 bits_equal(aig, b, watched->b, width));
}

// How wide it was before it was extended, with zeros or with its sign.
static unsigned own_width(const Bits *a) {
  unsigned width = a->len;
  while (width && AT(a, width - 1) == bits_top(a))
    width--;
  return width + (bits_top(a) != LOW);
}

Bits *rough_product(Aig *aig, const GArray *watched, const Bits *a,
                    const Bits *b) {
  Bits *product = bits_any(aig, a->len);
  for (guint k = 0; k < watched->len; k++) {
    const WatchedProduct *one = &g_array_index(watched, WatchedProduct, k);
    Bit is_it = aig_or(aig, product_has_factors(aig, one, a, b),
                       product_has_factors(aig, one, b, a));
    for (guint i = 0; i < MIN(a->len, one->product->len); i++)
      AT(product, i) =
          aig_choose(aig, is_it, AT(one->product, i), AT(product, i));
  }
  bool is_signed = bits_top(a) != LOW || bits_top(b) != LOW;
  for (guint i = own_width(a) + own_width(b); i < a->len; i++)
    AT(product, i) = is_signed ? AT(product, i - 1) : LOW;
  return product;
}
