// Cuts a whole program down, for a fault that no replay shows.
//
// Where two machines judge each other, any program is a test. So its words
// become NOPs for as long as the machines still part. All that is left stays
// where it was, with its traps and interrupts, which no replay keeps.

#ifndef RISCVI_UTILS_BISECT_SHRINK_H
#define RISCVI_UTILS_BISECT_SHRINK_H

#include "utils/bisect/bisection.h"

// Runs a program, which `options` name and limit. Gives whether the fault
// shows, and how many instructions the run took.
typedef bool ShrinkTest(Bisection *bisection, const char *const *options,
                        uint64_t *retired);

// What to count for a run that had to be killed.
enum { SHRINK_COST_OF_A_HANG = 2 * 1000 * 1000 };

typedef struct {
  Bisection *bisection;
  ShrinkTest *test;
  uint64_t limit; // of instructions, which falls with the program
  GArray *words;  // from the start of RAM
  uint64_t spent;
} Shrink;

void shrink_clear(Shrink *shrink);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shrink, shrink_clear)

// False if the fault does not show in the bare image, or takes much of it.
bool shrink_program(Shrink *shrink, const char *elf);

// What is left, as assembly.
char *shrink_assembly(const Shrink *shrink);
// Whether the fault still shows, for a test that has changed.
bool shrink_program_shows(Shrink *shrink);
// Whether the fault goes with the word at this address.
bool shrink_passes_without(Shrink *shrink, uint32_t address);

#endif
