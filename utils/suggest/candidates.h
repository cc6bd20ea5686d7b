// The instructions that are worth considering, and the sites that each serves.

#ifndef RISCVI_UTILS_SUGGEST_CANDIDATES_H
#define RISCVI_UTILS_SUGGEST_CANDIDATES_H

#include "utils/suggest/custom.h"
#include "utils/suggest/sites.h"

typedef struct {
  unsigned site;
  uint64_t saved;
} Cover;

typedef struct {
  // A branch may come with its opposite, which LLVM needs to turn it round.
  Custom customs[2];
  unsigned count;
  const Sites *sites;
  GArray *covers; // of Cover, in the order of the sites
  // As shares of the runs: the least that it must save to be worth its gates
  // and its encodings, and the most that it could.
  double price, bound;
  unsigned number;  // its place among them all
  bool is_rejected; // by a build
  bool went_unused; // in one
} Candidate;

// Of Candidate, with the highest bound first, and numbered from `first`.
GPtrArray *candidates_find(const Sites *sites, const Limits *limits,
                           unsigned first);

#endif
