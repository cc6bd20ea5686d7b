// A tour of the C library prints what it prints on the host.

// RUN: %{host-cc} %s -lm -o %t.host && env TZ=UTC %t.host > %t.expected
// RUN: %{cc} %s -lm -o %t.elf && %{run} %t.elf | diff - %t.expected
// RUN: %if rtl %{ %{run-rtl} %t.elf | diff - %t.expected %}
// RUN: %riscvi cc --compiler gcc %s -lm -o %t.elf
// RUN: %{run} %t.elf | diff - %t.expected

#include <complex.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void formats(void) {
  printf("%lld %llx %zu %" PRId64 "\n", LLONG_MIN, ULLONG_MAX, sizeof(int),
         INT64_C(1) << 40);
  printf("%f %e %g %a %.15g %F\n", 3.14159, 1e-10, 1e10, 1.5, 1.0 / 3,
         -INFINITY);
  printf("%*d|%-5d|%+.3d|%#x|%#o|%.2s|%%\n", 5, 1, 2, 3, 255, 8, "abc");
  char text[4];
  int length = snprintf(text, sizeof text, "%ld", strtol("123456", NULL, 0));
  printf("%d %s\n", length, text);

  long long large;
  double real;
  char word[8];
  int fields =
      sscanf("123456789012 3.5e2 ab,c", "%lld %lf %7[^,]", &large, &real, word);
  printf("%d: %lld %g %s\n", fields, large, real, word);
}

static void mathematics(void) {
  volatile double one = 1;
  double complex turn = cexp(I * M_PI_2 * one);
  printf("%.12f %.12f %.12f %ld %.3f %.6f\n", sin(one), exp(one),
         tgamma(4.5 * one), lround(-2.5 * one), cimag(turn),
         (double)sqrtl(2.0L * one));
  errno = 0;
  strtod("1e999", NULL);
  printf("%d %s\n", errno == ERANGE, strerror(ENOENT));
}

static int descending(const void *left, const void *right) {
  return *(const int *)right - *(const int *)left;
}

static void utilities(void) {
  int keys[] = {3, 9, -1, 4};
  qsort(keys, 4, sizeof *keys, descending);
  printf("%d %d %d %d\n", keys[0], keys[1], keys[2], keys[3]);

  time_t leap =
      mktime(&(struct tm){.tm_year = 124, .tm_mon = 1, .tm_mday = 30});
  char date[32];
  strftime(date, sizeof date, "%F %T %a %j", localtime(&leap));
  puts(date);

  char *arguments[] = {"tour", "-a", "--size=3", NULL};
  const struct option names[] = {{"size", required_argument, NULL, 's'}, {0}};
  for (int key; (key = getopt_long(3, arguments, "a", names, NULL)) != -1;)
    printf("%c %s\n", key, key == 's' ? optarg : "");

  setenv("TOUR", "set", 1);
  printf("%s %d\n", getenv("TOUR"), !getenv("NO SUCH NAME"));
}

static volatile sig_atomic_t caught;
static void on_signal(int number) { caught = number; }

static void jumps(void) {
  static jmp_buf target;
  signal(SIGINT, on_signal);
  if (setjmp(target) == 0) {
    raise(SIGINT);
    longjmp(target, 1);
  }
  printf("caught %d\n", caught == SIGINT);
}

int main(void) {
  static char buffer[BUFSIZ];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  formats();
  mathematics();
  utilities();
  jumps();
  return fclose(stdout);
}
