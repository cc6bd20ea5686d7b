// The text goes after the cursor, which stays where it is, so that it leaves
// no mark on a line that the program has half printed.

#include "sim/rtl/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define SAVE_CURSOR "\0337"
#define RESTORE_CURSOR "\0338"
#define NO_WRAP "\033[?7l"
#define WRAP "\033[?7h"
#define ERASE_REST "\033[K"

#define FIRST_DELAY 1.0
#define INTERVAL 0.25

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void progress_start(Progress *progress) {
  double start = now();
  *progress = (Progress){.wanted = isatty(STDERR_FILENO),
                         .started = start,
                         .due = start + FIRST_DELAY};
}

void progress_update(Progress *progress, uint64_t cycles, uint64_t retired) {
  if (!progress->wanted || now() < progress->due)
    return;
  progress->due = now() + INTERVAL;
  progress->shown = true;
  fprintf(stderr,
          SAVE_CURSOR NO_WRAP
          " [%.1fM cycles, %.1fM commits, %.1fM cycles/s]" ERASE_REST WRAP
              RESTORE_CURSOR,
          (double)cycles / 1e6, (double)retired / 1e6,
          (double)cycles / 1e6 / (now() - progress->started));
}

void progress_hide(Progress *progress) {
  if (progress->shown)
    fputs(ERASE_REST, stderr);
  progress->shown = false;
}
