// Follows a run through its commit log, beside the interpreter.
//
// A trace convicts nobody: a device or the host may explain a difference. It
// gives the places at which to experiment, and the operands of the run.

#ifndef RISCVI_UTILS_TRACE_H
#define RISCVI_UTILS_TRACE_H

#include "utils/lib/machine.h"
#include "utils/probe/interpreter.h"

// A point in a run, with what led to it.
typedef struct {
  Steps *window; // the latest steps, and the words that their jumps skipped
  Steps
      *writers; // the last few, latest first, and whoever wrote what they read
  Steps *history;   // the steps with an extension's state
  char *difference; // how the log differs from the interpreter here, or NULL
  bool excused; // it is a load, of what a device or the host may have written
} Excerpt;

// Of Excerpt.
typedef GPtrArray Excerpts;

typedef struct {
  Outcome outcome;
  Excerpts *differences; // the first few
  // Its window goes on a little beyond the log, by the interpreter alone: to
  // what a hung core was working on, or a trap that left no line.
  Excerpt *end;
  Steps *distinct;   // steps with different operands, prepared for a batch
  GHashTable *words; // the first step of each instruction word
  const IsaRow *trapping_row; // a vendor's that has gone to a handler, or NULL
  uint64_t interrupts;
  bool enables_interrupts;
} Trace;

void trace_clear(Trace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, trace_clear)

// Runs the ELF file as machine_run does. The log never touches the disk.
bool trace_run(const Machine *machine, const Board *board, const char *elf,
               const char *const *extra, Trace *trace, GError **error);

#endif
