// Runs lbuxs through its wrapper, and returns 0 if it loads the right byte.

#include <xvi.h>

static const unsigned char bytes[] = {1, 2, 3, 4, 0xfe, 6};

int main(void) { return xvi_lbuxs(bytes, 2, 1) != 0xfe; }
