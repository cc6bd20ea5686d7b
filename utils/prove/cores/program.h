// A run of the monitor as an assembly program.

#ifndef RISCVI_UTILS_PROVE_CORES_PROGRAM_H
#define RISCVI_UTILS_PROVE_CORES_PROGRAM_H

#include "lib/isa/isa.h"
#include "sim/lockstep/retirement.h"
#include "utils/lib/strings.h"
#include "utils/prove/cores/aig.h"

enum { JUMP_STEPS = 2 }; // the instructions that lead to the program

typedef struct {
  Retirement rvfi; // a source that the instruction lacks is x0
  unsigned cycle;  // after reset
  bool is_misaligned;
  bool is_dropped; // the program has a NOP in its place
} Retired;

// Of Retired: all that the run retires, in the order of cycles and channels.
GArray *list_retired(const Waves *run);

// Appends a line for each, from that one on. Without results, it has only the
// values that a program starts with: a rough circuit may have made up the rest.
void describe_retired(const Isa *isa, const GArray *retired, guint first,
                      bool has_results, Strings *lines);

typedef struct {
  const Isa *isa;
  const Waves *run; // which has met wrong_in_program
  const GArray *retired;
  unsigned fetch_words;
  // Words after the last instruction stay as the core fetched them. Otherwise
  // the program ends at once.
  bool runs_on;
} Program;

// Of the commits that a program makes, those that are the run's, after its
// jump.
typedef struct {
  unsigned first, end;
} Commits;

// A prologue gives registers and memory the values that the run found there.
char *program_write(const Program *program, Commits *commits);

#endif
