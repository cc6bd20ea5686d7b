// A long run's progress, on standard error if that is a terminal.

#ifndef RISCVI_SIM_RTL_PROGRESS_H
#define RISCVI_SIM_RTL_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  bool wanted, shown;
  double started, due; // in seconds
} Progress;

void progress_start(Progress *progress);
void progress_update(Progress *progress, uint64_t cycles, uint64_t retired);
// Call before anything else may be printed.
void progress_hide(Progress *progress);

#endif
