// Runs one kernel, and returns 30.

#include "kernels.h"

#include <stdlib.h>

void out_of_range(void) { exit(-1); }

int main(void) {
  static const int table[] = {10, 20, 30, 40, 50};
  return look_up(table, 2);
}
