// Follows a run through its commit log, beside the instruction table.
//
// This uses none of the simulator's code, so it can contradict a simulator that
// was built from the same tree. It also learns the operands of the run.

#ifndef RISCVI_UTILS_TRACE_H
#define RISCVI_UTILS_TRACE_H

#include "utils/lib/machine.h"
#include "utils/probe/step.h"

typedef struct {
  Outcome outcome;
  bool executed[ISA_MAX_ROWS];
  // Different steps of the run, prepared for a batch: all, up to a limit.
  Steps *distinct;
  // The last steps, in order. An instruction that trapped is among them.
  Steps *last;
  // The first few steps whose log line is not what the table gives. A device or
  // an interrupt can cause that too, so only a probe can convict them.
  Steps *suspects;
  // The first difference that nothing else can explain, and the steps up to it.
  char *contradiction;
  Steps *context;
} Trace;

void trace_clear(Trace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, trace_clear)

// Runs the ELF file as machine_run does. The log never touches the disk.
bool trace_run(const Machine *machine, const char *elf,
               const char *const *extra, Trace *trace, GError **error);

#endif
