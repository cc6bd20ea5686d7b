// A promise names the function that makes it. A broken one ends the test with
// its line. With ANNOUNCE, the UART gets each name as its promise begins, so
// that the last is known however the test ends.

#include <stdlib.h>

#ifdef ANNOUNCE
static void announce(const char *name) {
  static const char *volatile last;
  volatile char *uart = (volatile char *)0x10000000;
  if (name == last)
    return;
  last = name;
  for (*uart = '<'; *name; name++)
    *uart = *name;
  *uart = '>';
}
#else
#define announce(name) (void)0
#endif

#define PROMISE(function, condition)                                           \
  (void)((announce(#function), (condition)) ||                                 \
         (announce(#function), _Exit(__LINE__), 0))
// That a call returns.
#define RETURNS(function, ...) (announce(#function), function(__VA_ARGS__))
