// What could be fused in the programs, as one attempt has built and run them.

#ifndef RISCVI_UTILS_SUGGEST_SURVEY_H
#define RISCVI_UTILS_SUGGEST_SURVEY_H

#include "utils/suggest/lab.h"

typedef struct {
  Sites sites;
  Choice choice;    // among the candidates for those
  int64_t *library; // by program: retired in code that was not compiled
} Survey;

// The attempt's extension must be loaded. The candidates are numbered from
// `first`.
Survey *survey_take(const Lab *lab, const Attempt *attempt, unsigned first,
                    GError **error);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

#endif
