// Names that would be markup, or would drive a terminal.

static volatile int left = 3, right = 5;

template <typename T> __attribute__((noinline)) T smaller(T a, T b) {
  return a < b ? a : b;
}

int larger(int a, int b) __asm__("<script>alert('&')</script>\033[2J");
#line 1 "<img src=x>.c"
__attribute__((noinline)) int larger(int a, int b) { return a > b ? a : b; }

int main() { return smaller<int>(right, left) + larger(left, right) - 8; }
