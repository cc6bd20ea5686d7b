// A set is worth what a model of LLVM's selector gains with it: from the end of
// each block, that takes the best site whose instructions are all still free.
//
// The set is filled greedily, and then each member in turn must win its place
// again. To try every candidate in the model would be slow, so they are first
// ranked by what they would gain over the uses that they displace.

#include "utils/suggest/choose.h"

enum { SHORTLIST = 48, MAX_PASSES = 3 };

// A site with less is taken never to be selected.
#define MIN_TRUST 0.05

unsigned set_customs(const Set *set, const Custom *customs[MAX_CUSTOMS]) {
  unsigned count = 0;
  for (unsigned i = 0; i < set->count; i++)
    for (unsigned k = 0; k < set->members[i]->count; k++)
      customs[count++] = &set->members[i]->customs[k];
  return count;
}

bool set_has(const Set *set, const Candidate *candidate) {
  for (unsigned i = 0; i < set->count; i++)
    if (set->members[i] == candidate)
      return true;
  return false;
}

bool sets_equal(const Set *a, const Set *b) {
  bool equal = a->count == b->count;
  for (unsigned i = 0; equal && i < a->count; i++)
    equal = set_has(b, a->members[i]);
  return equal;
}

static void set_remove(Set *set, unsigned member) {
  for (set->count--; member < set->count; member++)
    set->members[member] = set->members[member + 1];
}

static Use use_of(const Sites *sites, const Candidate *candidate, guint index) {
  Cover cover = g_array_index(candidate->covers, Cover, index);
  return (Use){.cover = cover,
               .trust =
                   &sites_at(sites, cover.site)->trust[candidate->count - 1]};
}

// As a share of the runs.
static double use_gain(const Sites *sites, const Use *use) {
  return (double)use->cover.saved * sites_at(sites, use->cover.site)->weight *
         *use->trust;
}

static int in_order_of_sites(const void *left, const void *right) {
  const Cover *a = &((const Use *)left)->cover,
              *b = &((const Use *)right)->cover;
  return a->site != b->site ? (a->site > b->site) - (a->site < b->site)
                            : (a->saved < b->saved) - (a->saved > b->saved);
}

// Marks a site's instructions, unless one has that mark already.
static bool take(const Site *site, unsigned *marks, unsigned mark) {
  for (unsigned i = 0; i < site->replaced_count; i++)
    if (marks[site->replaced[i]] == mark)
      return false;
  for (unsigned i = 0; i < site->replaced_count; i++)
    marks[site->replaced[i]] = mark;
  return true;
}

GArray *predict_uses(const Sites *sites, const Set *set) {
  g_autoptr(GArray) possible = g_array_new(FALSE, FALSE, sizeof(Use));
  for (unsigned member = 0; member < set->count; member++)
    for (guint i = 0; set->members[member]->sites == sites &&
                      i < set->members[member]->covers->len;
         i++) {
      Use use = use_of(sites, set->members[member], i);
      use.member = member;
      if (*use.trust >= MIN_TRUST)
        g_array_append_val(possible, use);
    }
  g_array_sort(possible, in_order_of_sites);
  GArray *uses = g_array_new(FALSE, FALSE, sizeof(Use));
  unsigned *marks = g_new0(unsigned, sites->insn_count + 1);
  for (guint i = 0; i < possible->len; i++) {
    const Use *use = &g_array_index(possible, Use, i);
    if (take(sites_at(sites, use->cover.site), marks, 1))
      g_array_append_vals(uses, use, 1);
  }
  g_free(marks);
  return uses;
}

double set_worth(const Sites *sites, const Set *set) {
  g_autoptr(GArray) uses = predict_uses(sites, set);
  double total = 0;
  for (guint i = 0; i < uses->len; i++)
    total += use_gain(sites, &g_array_index(uses, Use, i));
  for (unsigned i = 0; i < set->count; i++)
    total -= set->members[i]->price;
  return total;
}

typedef struct {
  const Sites *sites;
  double *held; // by instruction: its part of the gain of the use that has it
  unsigned *marks; // and the last candidate that took it
  struct {
    Candidate *candidate;
    double score;
  } best[SHORTLIST];
} Ranking;

static double rough_gain(const Ranking *ranking, const Candidate *candidate,
                         unsigned mark) {
  double total = 0;
  for (guint i = 0; i < candidate->covers->len; i++) {
    Use use = use_of(ranking->sites, candidate, i);
    const Site *site = sites_at(ranking->sites, use.cover.site);
    double gain = use_gain(ranking->sites, &use);
    for (unsigned k = 0; k < site->replaced_count; k++)
      gain -= ranking->held[site->replaced[k]];
    if (gain > 0 && take(site, ranking->marks, mark))
      total += gain;
  }
  return total;
}

// A large instruction must leave room for those that are still to come.
bool set_has_room(const Choice *choice, Set set, Candidate *candidate) {
  const Custom *customs[MAX_CUSTOMS];
  uint32_t words[MAX_CUSTOMS];
  if (set_customs(&set, customs) + candidate->count > choice->slots)
    return false;
  set_add(&set, candidate);
  unsigned count = set_customs(&set, customs);
  bool is_large = custom_operand_bits(candidate->customs) > USUAL_OPERAND_BITS;
  return customs_encode(customs, count, is_large ? choice->slots - count : 0,
                        choice->catalog, words);
}

static void rank(const Choice *choice, const Set *set, Ranking *ranking) {
  g_autoptr(GArray) uses = predict_uses(choice->sites, set);
  for (guint i = 0; i < uses->len; i++) {
    const Use *use = &g_array_index(uses, Use, i);
    const Site *site = sites_at(choice->sites, use->cover.site);
    for (unsigned k = 0; k < site->replaced_count; k++)
      ranking->held[site->replaced[k]] =
          use_gain(choice->sites, use) / site->replaced_count;
  }
  for (guint i = 0; i < choice->candidates->len; i++) {
    Candidate *candidate = choice->candidates->pdata[i];
    double least = ranking->best[SHORTLIST - 1].score;
    if (candidate->bound <= least)
      break;
    if (candidate->is_rejected || set_has(set, candidate))
      continue;
    double score = (rough_gain(ranking, candidate, i + 1) - candidate->price) /
                   candidate->count;
    if (score <= least || !set_has_room(choice, *set, candidate))
      continue;
    unsigned at = SHORTLIST - 1;
    for (; at && ranking->best[at - 1].score < score; at--)
      ranking->best[at] = ranking->best[at - 1];
    ranking->best[at].candidate = candidate;
    ranking->best[at].score = score;
  }
}

// Adds the candidate that gains most for each slot, if any gains.
static bool add_best(const Choice *choice, Set *set) {
  const Custom *customs[MAX_CUSTOMS];
  if (set_customs(set, customs) == choice->slots)
    return false;
  g_autofree double *held = g_new0(double, choice->sites->insn_count + 1);
  g_autofree unsigned *marks = g_new0(unsigned, choice->sites->insn_count + 1);
  Ranking ranking = {choice->sites, held, .marks = marks};
  rank(choice, set, &ranking);
  Set start = *set;
  double before = set_worth(choice->sites, set), most = 0;
  for (unsigned i = 0; i < SHORTLIST && ranking.best[i].score > most; i++) {
    Set larger = start;
    set_add(&larger, ranking.best[i].candidate);
    double gain = (set_worth(choice->sites, &larger) - before) /
                  ranking.best[i].candidate->count;
    if (gain > most) {
      most = gain;
      *set = larger;
    }
  }
  return most > 0;
}

static Set filled(const Choice *choice, Set set) {
  while (add_best(choice, &set))
    continue;
  return set;
}

Set choose_set(const Choice *choice, const Set *kept) {
  Set best = filled(choice, *kept);
  bool improved = true;
  for (unsigned pass = 0; improved && pass < MAX_PASSES; pass++) {
    improved = false;
    for (unsigned i = best.count; i-- > kept->count;) {
      Set other = best;
      set_remove(&other, MIN(i, other.count - 1));
      other = filled(choice, other);
      if (other.count > kept->count && !sets_equal(&other, &best) &&
          set_worth(choice->sites, &other) > set_worth(choice->sites, &best)) {
        best = other;
        improved = true;
      }
    }
  }
  return best;
}
