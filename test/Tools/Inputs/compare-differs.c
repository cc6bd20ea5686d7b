// Behaves in another way with RISC-VI, as its argument says.

#include <stdio.h>
#include <string.h>

#ifdef __riscv_xvi32r
enum { EXTENDED = 1 };
#else
enum { EXTENDED = 0 };
#endif

int main(int argc, char **argv) {
  const char *how = argv[argc - 1];
  puts("the same");
  if (strcmp(how, "output") == 0)
    printf("time %d\n", EXTENDED);
  if (strcmp(how, "trap") == 0 && EXTENDED)
    __builtin_trap();
  if (strcmp(how, "input") == 0)
    return getchar();
  return strcmp(how, "a0") == 0 ? 7 + EXTENDED : 7;
}
