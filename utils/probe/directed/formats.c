// Numbers to text and back, by each conversion and flag.
//
// CHECK: -12 abc

#include "promise.h"

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static int gives(const char *expected, const char *format, ...) {
  char text[80];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(text, sizeof text, format, arguments), same = 0;
  va_end(arguments);
  while (expected[same] && text[same] == expected[same])
    same++;
  return !expected[same] && !text[same] && length == same;
}

static void check_integers(void) {
  PROMISE(printf,
          gives("0 7 -89 1234567890", "%d %i %d %d", 0, 7, -89, 1234567890));
  PROMISE(printf, gives("-2147483648 4294967295", "%d %u", INT_MIN, UINT_MAX));
  PROMISE(printf, gives("89abcdef 89ABCDEF", "%x %X", 0x89abcdef, 0x89abcdef));
  PROMISE(printf, gives("0x1f 017 17 0", "%#x %#o %o %#x", 31, 15, 15, 0));
  PROMISE(printf, gives("0000beef|-0042", "%08lx|%05d", 0xbeefUL, -42));
  PROMISE(printf, gives("   42|42   |12345", "%5d|%-5d|%2d", 42, 42, 12345));
  PROMISE(printf, gives("+5| 5|  007||", "%+d|% d|%5.3d|%.0d|", 5, 5, 7, 0));
  PROMISE(printf, gives("    12|  0x1f", "%06.0d|%#06.1x", 12, 31));
  PROMISE(printf, gives("  1|2  |03", "%*d|%*d|%.*d", 3, 1, -3, 2, 2, 3));
  PROMISE(printf, gives("-1 65535 9", "%hhd %hu %zu", 255, -1, (size_t)9));
  PROMISE(printf, gives("-9223372036854775808", "%lld", LLONG_MIN));
  PROMISE(printf, gives("1 10000000000", "%d %llu", 1, 10000000000ULL));
  PROMISE(printf, gives("123456789abcdef0", "%llx", 0x123456789abcdef0ULL));
}

static void check_text_and_reals(void) {
  PROMISE(printf, gives("a|  b|%|text", "%c|%3c|%%|%s", 'a', 'b', "text"));
  PROMISE(printf, gives("  ab|ab  |ab", "%4s|%-4s|%.2s", "ab", "ab", "abc"));
  PROMISE(printf,
          gives("3.141593 -0.50 0.0", "%f %.2f %.1f", 3.1415926, -.5, 0.));
  PROMISE(printf,
          gives("1000|0.001|10.00", "%.0f|%.3f|%.2f", 1e3, 1e-3, 9.999));
  PROMISE(printf, gives("  +1.50|001.25", "%+7.2f|%06.2f", 1.5, 1.25));
  PROMISE(printf, gives("1.234500e+04 1.0E-10", "%e %.1E", 12345., 1e-10));
  PROMISE(printf,
          gives("0.25 1e+06 100000 1e-05", "%g %g %g %g", .25, 1e6, 1e5, 1e-5));
  PROMISE(printf, gives("0x1.8p+0 -INF nan", "%a %F %f", 1.5, -INFINITY, NAN));
  PROMISE(printf, gives("1.00000 2. 0.333333333333333", "%#g %#.0f %.15g", 1.,
                        2., 1. / 3));
  char text[4];
  PROMISE(snprintf, snprintf(text, sizeof text, "%s", "abcdef") == 6);
  PROMISE(snprintf, text[2] == 'c' && text[3] == 0);
}

static void check_reading(void) {
  char *end, word[4];
  PROMISE(strtod, strtod(" -12.5e2x", &end) == -1250 && *end == 'x');
  PROMISE(strtod, strtod("0.1", NULL) == 0.1 && strtod("3e-2", NULL) == 0.03);
  PROMISE(strtof, strtof("+.75", NULL) == 0.75F);
  int decimal = 0, count = 0;
  unsigned hex = 0;
  count = RETURNS(sscanf, "-34, 1f abcd", "%d, %x %3s", &decimal, &hex, word);
  PROMISE(sscanf, count == 3 && decimal == -34 && hex == 31);
  PROMISE(sscanf, word[0] == 'a' && word[2] == 'c' && word[3] == 0);
}

static void check_scanning(void) {
  long long wide = 0;
  short narrow[2] = {0, 7};
  int any = 0, count = 0;
  unsigned octal = 0;
  PROMISE(sscanf, sscanf("123456789012 -9", "%lld%hd", &wide, narrow) == 2);
  PROMISE(sscanf, wide == 123456789012 && narrow[0] == -9 && narrow[1] == 7);
  PROMISE(sscanf, sscanf("0x1A 17", "%i %o%n", &any, &octal, &count) == 2);
  PROMISE(sscanf, any == 26 && octal == 15 && count == 7);
  PROMISE(sscanf, sscanf("017 12345", "%i %*2d%2d", &any, &count) == 2);
  PROMISE(sscanf, any == 15 && count == 34);
  char set[8], rest[8], letter = 0;
  PROMISE(sscanf,
          sscanf("abcz!%;", "%7[a-c]%c%7[^%]%%", set, &letter, rest) == 3);
  PROMISE(sscanf, set[2] == 'c' && !set[3] && letter == 'z' && *rest == '!');
  double real = 0;
  float single = 0;
  PROMISE(sscanf, sscanf("3.5e2 -.25", "%lf%f", &real, &single) == 2);
  PROMISE(sscanf, real == 350 && single == -0.25F);
  PROMISE(sscanf,
          sscanf("", "%d", &any) == EOF && sscanf("x", "%d", &any) == 0);
}

int main(void) {
  check_integers();
  check_text_and_reals();
  check_reading();
  check_scanning();
  char text[8];
  PROMISE(sprintf, sprintf(text, "%s", "abc") == 3);
  PROMISE(fprintf, fprintf(stdout, "%d", -12) == 3 && fflush(stdout) == 0);
  PROMISE(printf, printf(" %s\n", text) == 5);
}
