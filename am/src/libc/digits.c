// The decimal digits that printf prints for a double. picolibc 1.8 rounds them
// twice, so that "%.0f" of 0.46 is "1". Here the value is expanded exactly, as
// mantissa * 2^n or mantissa * 5^n / 10^n, and rounded once.

#include <picolibc.h>
#include <stdbool.h>
#include <stdint.h>

// The interface below is private to picolibc, and later releases change it.
#if __PICOLIBC__ == 1 && __PICOLIBC_MINOR__ == 8 && __PICOLIBC_PATCHLEVEL__ == 0

enum { MAX_DIGITS = 17 };

struct decimal {
  int32_t exponent; ///< Of the first digit.
  uint8_t flags;
  char digits[MAX_DIGITS + 1];
};
enum { IS_NEGATIVE = 1, IS_ZERO = 2, IS_INFINITE = 4, IS_NAN = 8 };

/// A whole number of up to 768 digits, four to a limb, the lowest first.
struct whole {
  uint16_t limbs[192];
  unsigned count;
};
enum { LIMB = 10000, MAX_FACTOR = UINT32_MAX / LIMB };

static void multiply_add(struct whole *whole, uint32_t factor, uint32_t carry) {
  for (unsigned i = 0; i < whole->count || carry; i++) {
    if (i == whole->count)
      whole->limbs[whole->count++] = 0;
    carry += whole->limbs[i] * factor;
    whole->limbs[i] = carry % LIMB;
    carry /= LIMB;
  }
}

static void multiply_by_power(struct whole *whole, uint32_t base, int power) {
  while (power > 0) {
    uint32_t factor = 1;
    for (; power > 0 && factor * base <= MAX_FACTOR; power--)
      factor *= base;
    multiply_add(whole, factor, 0);
  }
}

/// The digit that counts 10^place.
static int digit_at(const struct whole *whole, int place) {
  static const uint16_t units[] = {1, 10, 100, 1000};
  if (place < 0 || (unsigned)place / 4 >= whole->count)
    return 0;
  return whole->limbs[place / 4] / units[place % 4] % 10;
}

/// Whether dropping the digits below `place` rounds up, with ties to even.
static bool rounds_up(const struct whole *whole, int place) {
  int first = digit_at(whole, place - 1);
  for (int lower = place - 2; first == 5 && lower >= 0; lower--)
    if (digit_at(whole, lower))
      return true;
  return first > 5 || (first == 5 && digit_at(whole, place) % 2);
}

/// Writes `count` digits from `top` down, and returns how many remain after
/// rounding. printf takes those that are missing for zeros.
static int round_digits(struct decimal *result, const struct whole *whole,
                        int top, int count) {
  for (int i = 0; i < count; i++)
    result->digits[i] = (char)('0' + digit_at(whole, top - i));
  if (rounds_up(whole, top - count + 1)) {
    while (count > 0 && result->digits[count - 1] == '9')
      count--;
    if (count == 0) {
      result->digits[count++] = '0';
      result->exponent++;
    }
    result->digits[count - 1]++;
  } else if (count <= 0) {
    result->digits[0] = '0';
    result->exponent = 0;
    count = 1;
  }
  result->digits[count] = '\0';
  return count;
}

/// At most `max_digits` digits and, if `fixed`, none past `max_decimals`.
int __dtoa_engine(double x, struct decimal *result, int max_digits, bool fixed,
                  int max_decimals) {
  uint64_t bits = ((union {
                    double real;
                    uint64_t bits;
                  }){x})
                      .bits;
  uint64_t fraction = bits & ((1ull << 52) - 1);
  int biased = (int)(bits >> 52 & 0x7ff);
  *result = (struct decimal){0, bits >> 63 ? IS_NEGATIVE : 0, "0"};
  if (biased == 0x7ff) {
    result->flags |= fraction ? IS_NAN : IS_INFINITE;
    return 0;
  }
  if (biased == 0 && fraction == 0) {
    result->flags |= IS_ZERO;
    return 1;
  }

  uint64_t mantissa = biased ? fraction | 1ull << 52 : fraction;
  int power = (biased ? biased : 1) - 1075;
  struct whole whole;
  whole.count = 0;
  for (int shift = 48; shift >= 0; shift -= 16)
    multiply_add(&whole, 1 << 16, (uint16_t)(mantissa >> shift));
  multiply_by_power(&whole, 2, power);
  multiply_by_power(&whole, 5, -power);

  int top = (int)whole.count * 4 - 1;
  while (digit_at(&whole, top) == 0)
    top--;
  result->exponent = top + (power < 0 ? power : 0);
  if (max_digits > MAX_DIGITS)
    max_digits = MAX_DIGITS;
  if (fixed && max_decimals < max_digits - 1 - result->exponent)
    max_digits = result->exponent + 1 + max_decimals;
  return round_digits(result, &whole, top, max_digits);
}

#endif
