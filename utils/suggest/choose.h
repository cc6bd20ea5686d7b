// Chooses a set of candidates by what they would save together.

#ifndef RISCVI_UTILS_SUGGEST_CHOOSE_H
#define RISCVI_UTILS_SUGGEST_CHOOSE_H

#include "utils/suggest/candidates.h"

enum { MAX_CUSTOMS = 32 };

typedef struct {
  Candidate *members[MAX_CUSTOMS];
  unsigned count;
} Set;

typedef struct {
  const Sites *sites;
  GPtrArray *candidates;
  const IsaCatalog *catalog; // whose encodings are taken
  unsigned slots;            // for instructions
} Choice;

// A site at which LLVM is expected to select a member.
typedef struct {
  unsigned member;
  Cover cover;
  double *trust; // the site's
} Use;

// Lists its instructions, member by member, and gives their number.
unsigned set_customs(const Set *set, const Custom *customs[MAX_CUSTOMS]);
bool set_has(const Set *set, const Candidate *candidate);
bool sets_equal(const Set *a, const Set *b);
static inline void set_add(Set *set, Candidate *candidate) {
  set->members[set->count++] = candidate;
}

// Of Use. A member that was found among other sites has none.
GArray *predict_uses(const Sites *sites, const Set *set);
// What its uses would save, less its price, as a share of the runs.
double set_worth(const Sites *sites, const Set *set);

// Whether there are slots and encodings for one more.
bool set_has_room(const Choice *choice, Set set, Candidate *candidate);

// The best set that it finds, among those that have all of `kept`.
Set choose_set(const Choice *choice, const Set *kept);

#endif
