// What a bisection answers. docs/finding-a-bug.md defines the verdicts.

#ifndef RISCVI_UTILS_BISECT_FINDING_H
#define RISCVI_UTILS_BISECT_FINDING_H

#include "utils/bisect/culprit.h"

#include <stdio.h>

typedef enum {
  VERDICT_OK,
  VERDICT_TABLE,
  VERDICT_ENCODING,
  VERDICT_WRAPPER,
  VERDICT_DECODE,
  VERDICT_EXECUTE,
  VERDICT_RUNTIME,
  VERDICT_PROGRAM,
  VERDICT_NOT_EMITTED,
  VERDICT_CODEGEN,
  VERDICT_RTL_DECODE,
  VERDICT_RTL_EXECUTE,
  VERDICT_RTL_HAZARD,
  VERDICT_INCONCLUSIVE,
} Verdict;

const char *verdict_name(Verdict verdict);

typedef struct {
  char *name, *result;
  bool passed;
} Experiment;

typedef struct {
  Verdict verdict;
  char *summary;       // one sentence: what is wrong, and how we know
  GPtrArray *evidence; // of Experiment, in the order in which they were made
  // Every fault has both: the first failed, and the second passed.
  const Experiment *experiment, *control;
  GPtrArray *unexplained; // failures among the evidence that need another fault
  bool ignores_lines;     // of the output
  bool baseline_assumed;  // nothing said what the result should be

  // Each of these is NULL where it is not known.
  char *instruction, *function, *source, *use;
  char *definition;          // the place in an extension's folder
  char *producer, *consumer; // of a hazard, and their distance
  unsigned distance;
  char *reproducer; // its path, once it is written

  // What the reproducer is made from: a finished test, or a module to reduce.
  char *test_name, *test;
  Culprit *culprit;
} Finding;

void finding_init(Finding *finding);
void finding_clear(Finding *finding);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finding, finding_clear)

// Makes this text the reproducer.
void finding_set_test(Finding *finding, const char *name, const char *format,
                      ...) G_GNUC_PRINTF(3, 4);

json_t *finding_to_json(const Finding *finding);
void finding_print(const Finding *finding, FILE *stream);

#endif
