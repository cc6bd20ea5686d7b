// What proofs of code and of cores share: the three verdicts, jobs that run in
// parallel under a time limit, and the report.

#ifndef RISCVI_UTILS_PROVE_PROOFS_H
#define RISCVI_UTILS_PROVE_PROOFS_H

#include "utils/lib/json.h"
#include "utils/lib/process.h"

// A report's verdict is the greatest of its proofs'.
typedef enum { PROOF_PROVED, PROOF_NOT_PROVED, PROOF_WRONG } ProofVerdict;

// "proved", "not proved" or "wrong".
const char *proof_verdict_name(ProofVerdict verdict);

typedef struct {
  char *name; // of what is to be proved
  ProofVerdict verdict;
  char *reason;   // one line: a proof's limits, the fault, or the obstacle
  Strings *lines; // more for people, such as a counterexample
  json_t *facts;  // more members for its JSON object
} Proof;

// It is not proved until it is concluded.
Proof *proof_new(const char *name);
void proof_free(Proof *proof);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Proof, proof_free)

void proof_conclude(Proof *proof, ProofVerdict verdict, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
json_t *proof_to_json(const Proof *proof);
// Takes over all but the name of such an object.
void proof_read_json(Proof *proof, json_t *object);

// Runs a program that works on the proof. If `launch` sets a time limit that
// ends it, or it crashes, the proof is concluded as not proved and the
// process's status is -1.
bool proof_run(Proof *proof, const Strings *argv, const Launch *launch,
               Process *process, GError **error);

// Of Proof *, which it owns.
typedef GPtrArray Proofs;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Proofs, g_ptr_array_unref)

Proofs *proofs_new(void);

// Prints proofs to `out`, unless that is NULL, while a terminal on standard
// error shows how many are done. Safe on any thread.
typedef struct Progress Progress;

Progress *progress_new(const Proofs *proofs, FILE *out);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

// It is printed once those before it are done too, or else at once if urgent.
void progress_finish(Progress *progress, size_t index, bool is_urgent);
void progress_note(Progress *progress, const char *note);

typedef bool ProofJob(Proof *proof, size_t index, void *data, GError **error);

// Calls `job` for each, on all processors, and prints them in order.
bool proofs_run(Proofs *proofs, ProofJob *job, void *data, FILE *out,
                GError **error);

ProofVerdict proofs_verdict(const Proofs *proofs);
// "3 proved, 1 wrong, 0 not proved"
void proofs_print_summary(const Proofs *proofs, FILE *out);
json_t *proofs_to_json(const Proofs *proofs);

#endif
