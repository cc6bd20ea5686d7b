// expect-status N COMMAND... succeeds only if COMMAND exits with status N.
// LLVM's `not` cannot tell a failed program (1) from bad usage (2).

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  pid_t child = 0;
  int status = 0;
  if (argc < 3 ||
      posix_spawnp(&child, argv[2], NULL, NULL, argv + 2, environ) != 0 ||
      waitpid(child, &status, 0) < 0) {
    fputs("expect-status: cannot run the command\n", stderr);
    return 1;
  }
  if (WIFSIGNALED(status)) {
    fprintf(stderr, "expect-status: killed by signal %d\n", WTERMSIG(status));
    return 1;
  }
  if (WEXITSTATUS(status) != strtol(argv[1], NULL, 10)) {
    fprintf(stderr, "expect-status: got %d, not %s\n", WEXITSTATUS(status),
            argv[1]);
    return 1;
  }
  return 0;
}
