// Runs independent jobs on all of the machine's processors.

#ifndef RISCVI_UTILS_PARALLEL_H
#define RISCVI_UTILS_PARALLEL_H

#include "utils/lib/error.h"

typedef bool Job(size_t index, void *data, GError **error);

// Calls `job` for each index below `count`, starting them in order. After the
// first error no more are started, and that error is the result.
bool parallel_for(size_t count, Job *job, void *data, GError **error);

#endif
