// Runs other programs, always from an argument list. Safe on any thread.

#ifndef RISCVI_UTILS_PROCESS_H
#define RISCVI_UTILS_PROCESS_H

#include "utils/lib/error.h"
#include "utils/lib/strings.h"

// How to run a program. Zero in every field is a fine default.
typedef struct {
  // Share our standard streams instead of capturing the program's.
  bool interactive;
  // With `interactive`: its standard output goes to our standard error.
  bool output_to_stderr;
  bool inherits_files; // has our other descriptors, as an interactive one does
  const char *input_path; // standard input; else none
  const int *bait; // or this, of input.h: the program is killed if it takes it
  const char *output_path;  // standard output goes here, and is not captured
  const char *folder;       // working folder
  const char *libraries;    // wins over the user's LD_LIBRARY_PATH
  unsigned cpu_seconds;     // the program is killed after this much CPU time
  unsigned wall_seconds;    // or, unless it is interactive, after this long
  const _Atomic bool *stop; // or, likewise, once another thread has set this
} Launch;

typedef struct {
  int status; // the exit status, or -1 if a signal ended the program
  int signal;
  char *out; // captured text, or "" where a stream was not captured
  char *err;
  size_t out_size; // `out` may hold NULs
} Process;

// Runs argv to its end. False means that it could not be started, or that the
// user interrupted us; a program that fails is a result, not an error.
// `launch` may be NULL.
bool process_run(const Strings *argv, const Launch *launch, Process *process,
                 GError **error);

// Like process_run, but a nonzero status is an error. Returns standard output.
char *process_output(const Strings *argv, const Launch *launch, GError **error);

// The line of a failed program's messages that best says why it failed.
char *process_complaint(const Process *process);

void process_clear(Process *process);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Process, process_clear)

// After this, SIGINT, SIGTERM and SIGHUP no longer end us at once. They reach
// the interactive program, and make every other process_run fail with
// RISCVI_ERROR_INTERRUPTED, so that a command unwinds and keeps its results.
void process_catch_interrupts(void);
bool process_interrupted(void);
bool process_check_not_interrupted(GError **error);

#endif
