// Returns 3, through a wrapper.

#include <xvi.h>

static volatile int three = 3, five = 5;

int main(void) { return xvi_min(three, five); }
