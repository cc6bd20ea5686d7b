// The places in programs where one new instruction could stand for several.

#ifndef RISCVI_UTILS_SUGGEST_SITES_H
#define RISCVI_UTILS_SUGGEST_SITES_H

#include "utils/suggest/code.h"
#include "utils/suggest/limits.h"

// Enough for a count of leading zeros, as LLVM spells it out.
enum { MAX_REPLACED = 32 };

// A function of one of the programs.
typedef struct {
  size_t program;
  char *name;
  int64_t retired;
} Routine;

typedef struct {
  const Shape *shape; // equal ones are one
  // The instructions that it replaces, numbered through all the programs. The
  // first gives its result.
  uint32_t replaced[MAX_REPLACED];
  unsigned replaced_count;
  unsigned routine;
  uint64_t runs, saved;
  // Of a branch: what is saved where the new one has no opposite, and the same
  // if it has the wrong sense, and so must branch over a jump.
  uint64_t saved_alone, saved_inverted;
  double weight; // of an instruction, as a share of all the runs
  // The part of the saving that no build has contradicted: for one instruction,
  // and for a branch with its opposite.
  double trust[2];
} Site;

typedef struct {
  // Of Site. As in LLVM's selection, those for later instructions come first,
  // and then those that save more.
  GArray *list;
  GArray *routines;
  GHashTable *shapes;
  uint32_t insn_count;
} Sites;

static inline Site *sites_at(const Sites *sites, unsigned index) {
  return &g_array_index(sites->list, Site, index);
}

void sites_init(Sites *sites);
void sites_clear(Sites *sites);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sites, sites_clear)

// Adds those of a program, whose flow has been followed.
void sites_find(Sites *sites, const Code *code, size_t program, double weight,
                const Limits *limits);

#endif
