// Builds and runs the programs, as they are or with an extension.

#ifndef RISCVI_UTILS_SUGGEST_LAB_H
#define RISCVI_UTILS_SUGGEST_LAB_H

#include "utils/suggest/suggest.h"

typedef struct {
  Side side;
  char *elf;
  GError *complaint; // of a compiler that the extension has made fail
} Run;

typedef struct {
  Run *runs; // by program
  size_t count;
  char *failure; // NULL if each agrees with its baseline
} Attempt;

void attempt_clear(Attempt *attempt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

typedef struct {
  const Request *request;
  // What was loaded at the start.
  const IsaCatalog *catalog;
  Strings *paths;
  Attempt baseline;
} Lab;

// Runs the baseline.
bool lab_open(Lab *lab, const Request *request, GError **error);
void lab_clear(Lab *lab);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lab, lab_clear)

void lab_progress(const Lab *lab, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Loads it in the place of any earlier one, beside the user's own.
bool lab_load(const Lab *lab, const Extension *extension, GError **error);
// The row of a proposal that is loaded.
const IsaRow *proposal_row(const Proposal *proposal);

// Gives `count` attempts of the loaded extension: the first may use only its
// first `least` instructions, and each of the others one more.
bool lab_try(const Lab *lab, const Extension *extension, unsigned least,
             unsigned count, Attempt *attempts, GError **error);

// Runs the programs of each attempt again on the core, as those of `on_core`.
bool lab_run_on_core(const Lab *lab, const Attempt *attempts, unsigned count,
                     Attempt *on_core, GError **error);

// The count under one of these keys of the reports.
#define RETIRED "retired_count"
#define CYCLES "cycle_count"
int64_t run_count(const Run *run, const char *key);
// The counts of one function.
const json_t *run_profile(const Run *run, const char *function);
Level attempt_level(const Attempt *attempt, const Attempt *baseline,
                    const char *key);

bool run_read_code(const Run *run, Code *code, GError **error);

#endif
