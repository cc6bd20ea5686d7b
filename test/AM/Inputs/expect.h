// assert, for conditions with side effects. It names the line that failed.

#include <stdio.h>
#include <stdlib.h>

static inline void expect(int holds, int line) {
  if (!holds) {
    fprintf(stderr, "line %d failed\n", line);
    _Exit(1);
  }
}

#define EXPECT(condition) expect(!!(condition), __LINE__)
