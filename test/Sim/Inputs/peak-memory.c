// peak-memory COMMAND...: prints the most MiB that a successful command held.

#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  pid_t child = 0;
  int status = 0;
  struct rusage usage;
  if (argc < 2 || posix_spawn(&child, argv[1], NULL, NULL, argv + 1, environ) ||
      wait4(child, &status, 0, &usage) < 0 || status != 0)
    return 1;
  printf("%ld\n", usage.ru_maxrss >> 10);
  return 0;
}
