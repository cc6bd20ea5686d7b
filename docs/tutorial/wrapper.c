// Runs lbuxs through its wrapper, and returns 0 if it loads the right byte.

#include <stdio.h>
#include <xvi.h>

int main(void) {
#ifdef xvi_lbuxs
  static const unsigned char bytes[] = {1, 2, 3, 4, 0xfe, 6};
  return xvi_lbuxs(bytes, 2, 1) != 0xfe;
#else
  puts("The instruction table has no row for lbuxs yet.");
  return 1;
#endif
}
