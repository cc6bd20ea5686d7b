// Each build corrects the model, and the next set is then chosen afresh. Any
// rounds that are left go to long shots.
//
// The model cannot foresee what LLVM makes of the code around a new
// instruction. So the best build is then surveyed as the baseline was, for what
// could join its set, or replace the members that save least.
//
// At the end that set's members are measured one on top of another. Any that
// gains nothing there, and is not missed, is rejected, and its slot is offered
// again.

#include "utils/suggest/search.h"

#include "utils/lib/llvm_extensions.h"
#include "utils/probe/rows.h"
#include "utils/suggest/learn.h"
#include "utils/suggest/survey.h"

#include <math.h>

// A program that gets worse counts so many times over.
enum { REGRET = 4 };
enum { MAX_CLIMBS = 3 };
// A smaller share of the runs is worth neither a build nor an instruction.
#define LEAST_GAIN 1e-4

typedef struct {
  const Lab *lab;
  const Choice *choice; // from the latest survey
  Ladder *ladder;
  GArray *tried;      // of Set
  GPtrArray *surveys; // of builds with new instructions
  unsigned numbered;  // candidates of the surveys before the latest

  Set best;                  // in the order of their gains, and none is unused
  double gains[MAX_CUSTOMS]; // as shares of the runs
  double best_loss;
  // Its build, until that is surveyed, and the set with which it was made.
  Attempt attempt;
  Set built;
} Search;

static void search_clear(Search *search) {
  g_array_unref(search->tried);
  g_ptr_array_unref(search->surveys);
  attempt_clear(&search->attempt);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

// Lower is better, and the baseline's is 0.
static double loss_of(const Lab *lab, const Attempt *attempt) {
  double loss = 0;
  for (size_t i = 0; i < attempt->count; i++) {
    double change = log((double)attempt->runs[i].side.outcome.retired /
                        (double)lab->baseline.runs[i].side.outcome.retired);
    loss += change > 0 ? REGRET * change : change;
  }
  return loss / (double)attempt->count;
}

// Estimates what each member saved in an attempt, from how often it ran.
static void weigh_members(const Search *search, const Set *set,
                          const Attempt *attempt, double *gains) {
  const Proposal *proposal = search->ladder->extension.proposals;
  for (unsigned member = 0; member < set->count; member++) {
    const Candidate *candidate = set->members[member];
    double saved = 0, runs = 0;
    for (guint i = 0; i < candidate->covers->len; i++) {
      Cover cover = g_array_index(candidate->covers, Cover, i);
      saved += (double)cover.saved;
      runs += (double)sites_at(candidate->sites, cover.site)->runs;
    }
    for (unsigned k = 0; k < candidate->count; k++, proposal++)
      for (size_t i = 0; i < attempt->count; i++)
        gains[member] +=
            saved / runs *
            (double)row_retired(proposal_row(proposal),
                                &attempt->runs[i].side.outcome) /
            (double)(attempt->runs[i].side.outcome.retired * attempt->count);
  }
}

// Takes the attempt over.
static void keep_as_best(Search *search, const Set *set, double *gains,
                         Attempt *attempt) {
  search->best_loss = loss_of(search->lab, attempt);
  attempt_clear(&search->attempt);
  search->attempt = *attempt;
  *attempt = (Attempt){0};
  search->built = *set;
  search->best.count = 0;
  for (;;) {
    unsigned top = 0;
    for (unsigned i = 1; i < set->count; i++)
      top = gains[i] > gains[top] ? i : top;
    if (!(gains[top] > 0))
      return;
    search->gains[search->best.count] = gains[top];
    gains[top] = 0;
    set_add(&search->best, set->members[top]);
  }
}

// Rounds

static bool load_set(const Search *search, const Set *set, GError **error) {
  Extension *extension = &search->ladder->extension;
  extension_clear(extension);
  extension_init(extension, search->lab->request->name, set,
                 search->lab->catalog);
  return !set->count || lab_load(search->lab, extension, error);
}

// Rejects the members of the loaded set that LLVM has no pattern for.
static bool all_have_patterns(const Search *search, const Set *set) {
  const Proposal *proposal = search->ladder->extension.proposals;
  bool all = true;
  for (unsigned member = 0; member < set->count; member++)
    for (unsigned k = 0; k < set->members[member]->count; k++) {
      g_autofree char *obstacle =
          llvm_extensions_why_not(proposal_row(proposal++));
      set->members[member]->is_rejected |= obstacle != NULL;
      all &= !obstacle;
    }
  return all;
}

static bool try_set(Search *search, const Set *set, GError **error);

// Members that went unused are taken to have done nothing. But a single
// operation, such as a rotation, may have shown LLVM the way to the others.
static bool judge_set(Search *search, const Set *set, Attempt *attempt,
                      GError **error) {
  double gains[MAX_CUSTOMS] = {0};
  weigh_members(search, set, attempt, gains);
  Set used = {0};
  bool is_in_doubt = false;
  for (unsigned i = 0; i < set->count; i++) {
    Candidate *member = set->members[i];
    if (gains[i] > 0)
      set_add(&used, member);
    member->went_unused |= !(gains[i] > 0);
    is_in_doubt |= !(gains[i] > 0) && shape_is_lone(&member->customs->shape);
  }
  if (loss_of(search->lab, attempt) >= search->best_loss)
    return true;
  if (is_in_doubt && used.count)
    return try_set(search, &used, error);
  keep_as_best(search, set, gains, attempt);
  return true;
}

static bool try_set(Search *search, const Set *set, GError **error) {
  Ladder *ladder = search->ladder;
  g_array_append_vals(search->tried, set, 1);
  if (!load_set(search, set, error))
    return false;
  if (!all_have_patterns(search, set))
    return true;
  g_auto(Attempt) attempt = {0};
  if (!lab_try(search->lab, &ladder->extension, ladder->extension.count, 1,
               &attempt, error))
    return false;
  ladder->failure = g_steal_pointer(&attempt.failure);
  if (ladder->failure)
    return true;
  lab_progress(
      search->lab, "set %u gives %s", ++ladder->sets_tried,
      figure_ratio(
          attempt_level(&attempt, &search->lab->baseline, RETIRED).ratio)
          .text);
  learn(search->choice->sites, set, &ladder->extension, &attempt);
  return judge_set(search, set, &attempt, error);
}

static bool was_tried(const Search *search, const Set *set) {
  for (guint i = 0; i < search->tried->len; i++)
    if (sets_equal(set, &g_array_index(search->tried, Set, i)))
      return true;
  return false;
}

// Gives the set to try next, or an empty one.
typedef bool Chooser(Search *search, Set *set, GError **error);

static bool choose_afresh(Search *search, Set *set,
                          GError **error G_GNUC_UNUSED) {
  const Sites *sites = search->choice->sites;
  *set = choose_set(search->choice, &(Set){0});
  if (set_worth(sites, set) <= set_worth(sites, &search->best) + LEAST_GAIN)
    set->count = 0;
  return true;
}

// A new survey finds again what LLVM would not select.
static void reject_known(const Search *search, Candidate *candidate) {
  for (guint i = 0; i < search->tried->len; i++) {
    const Set *set = &g_array_index(search->tried, Set, i);
    for (unsigned k = 0; k < set->count; k++) {
      const Candidate *known = set->members[k];
      candidate->is_rejected |=
          (known->is_rejected || known->went_unused ||
           set_has(&search->best, known)) &&
          memcmp(known->customs, candidate->customs, sizeof(Custom)) == 0;
    }
  }
}

static bool survey_best(Search *search, GError **error) {
  search->numbered += search->choice->candidates->len;
  Survey *survey =
      load_set(search, &search->built, error)
          ? survey_take(search->lab, &search->attempt, search->numbered, error)
          : NULL;
  if (!survey)
    return false;
  g_ptr_array_add(search->surveys, survey);
  search->choice = &survey->choice;
  for (guint i = 0; i < survey->choice.candidates->len; i++)
    reject_known(search, survey->choice.candidates->pdata[i]);
  attempt_clear(&search->attempt);
  return true;
}

// Keeps as many of the best set's members as is best, and fills the rest.
static bool choose_additions(Search *search, Set *set, GError **error) {
  if (search->attempt.count && !survey_best(search, error))
    return false;
  const Sites *sites = search->choice->sites;
  double most = LEAST_GAIN, lost = 0;
  for (Set kept = search->best;; lost += search->gains[--kept.count]) {
    Set larger = choose_set(search->choice, &kept);
    double gain = set_worth(sites, &larger) - set_worth(sites, &kept) - lost;
    if (gain > most) {
      most = gain;
      *set = larger;
    }
    if (2 * kept.count <= search->best.count)
      return true;
  }
}

static bool try_sets(Search *search, unsigned rounds, Chooser *choose,
                     GError **error) {
  const Ladder *ladder = search->ladder;
  unsigned last = ladder->sets_tried + rounds;
  // A set that lacks a pattern costs no build, and counts for less.
  for (unsigned tries = 3 * rounds;
       tries && ladder->sets_tried < last && !ladder->failure; tries--) {
    Set set = {0};
    if (!choose(search, &set, error))
      return false;
    if (!set.count || was_tried(search, &set))
      break;
    if (!try_set(search, &set, error))
      return false;
  }
  return true;
}

// The model misses most of what two kinds gain: LLVM shapes loops for an access
// that steps, and a branch on a constant frees a register. Gives the access or
// comparison of such a candidate, or else 0.
static Op long_shot_kind(const Candidate *candidate) {
  const Shape *shape = &candidate->customs->shape;
  Term root = shape_root(shape);
  Op inner = shape_operand(shape, root, 0).op;
  if (root.op == OP_STEP)
    return inner;
  return candidate->count == 2 && shape->count == 4 &&
                 candidate->customs->field_count
             ? MIN(inner, op_opposite(inner))
             : 0;
}

static bool has_tried_kind(const Search *search, Op kind) {
  for (guint i = 0; i < search->tried->len; i++) {
    const Set *set = &g_array_index(search->tried, Set, i);
    for (unsigned member = 0; member < set->count; member++)
      if (long_shot_kind(set->members[member]) == kind)
        return true;
  }
  return false;
}

// Puts the best of each such kind in the place of the last members.
static bool try_long_shots(Search *search, unsigned last, GError **error) {
  const Choice *choice = search->choice;
  const Ladder *ladder = search->ladder;
  for (guint i = 0; i < choice->candidates->len && !ladder->failure &&
                    ladder->sets_tried < last;
       i++) {
    Candidate *candidate = choice->candidates->pdata[i];
    Op kind = long_shot_kind(candidate);
    if (!kind || has_tried_kind(search, kind) ||
        !set_has_room(choice, (Set){0}, candidate))
      continue;
    Set set = search->best;
    while (set.count && !set_has_room(choice, set, candidate))
      set.count--;
    set_add(&set, candidate);
    if (!try_set(search, &set, error))
      return false;
  }
  return true;
}

// The ladder

static void clear_attempts(Ladder *ladder) {
  for (unsigned i = 0; i < MAX_CUSTOMS; i++)
    attempt_clear(&ladder->attempts[i]);
}

static bool climb(Search *search, GError **error) {
  Ladder *ladder = search->ladder;
  clear_attempts(ladder);
  if (!load_set(search, &search->best, error))
    return false;
  unsigned count = ladder->extension.count;
  if (count)
    lab_progress(search->lab,
                 "measuring the best set, one instruction at a time");
  if (!lab_try(search->lab, &ladder->extension, 1, count, ladder->attempts,
               error))
    return false;
  for (unsigned i = 0; i < count && !ladder->failure; i++)
    ladder->failure = g_strdup(ladder->attempts[i].failure);
  return true;
}

// Moves the members that gain nothing to the end, and gives how many others
// there are.
static unsigned put_idle_last(Search *search) {
  Set *best = &search->best, all = *best, idle = {0};
  double before = 0;
  best->count = 0;
  for (unsigned member = 0, step = 0; member < all.count; member++) {
    step += all.members[member]->count;
    double loss = loss_of(search->lab, &search->ladder->attempts[step - 1]);
    search->gains[best->count] = before - loss;
    set_add(loss < before - LEAST_GAIN ? best : &idle, all.members[member]);
    before = loss;
  }
  search->best_loss = before;
  unsigned busy = best->count;
  for (unsigned i = 0; i < idle.count; i++) {
    search->gains[best->count] = 0;
    set_add(best, idle.members[i]);
  }
  return busy;
}

// One that gains nothing by itself may still be needed by others.
static bool try_without_idle(Search *search, unsigned busy, GError **error) {
  Set all = search->best, rest = all;
  rest.count = busy;
  search->best_loss += LEAST_GAIN * (all.count - busy);
  if (!busy && search->best_loss >= 0)
    search->best = rest;
  else if (busy && !try_set(search, &rest, error))
    return false;
  for (unsigned i = busy; search->best.count < all.count && i < all.count; i++)
    all.members[i]->is_rejected = true;
  return true;
}

bool search_sets(const Lab *lab, const Choice *choice, Ladder *ladder,
                 GError **error) {
  g_auto(Search) search = {
      lab, choice, ladder, .tried = g_array_new(FALSE, FALSE, sizeof(Set)),
      .surveys = g_ptr_array_new_with_free_func((GDestroyNotify)survey_free)};
  unsigned rounds = lab->request->rounds;
  if (!try_sets(&search, (rounds + 1) / 2, choose_afresh, error) ||
      !try_long_shots(&search, 2 * rounds / 3, error) ||
      !try_sets(&search, rounds - MIN(ladder->sets_tried, rounds),
                choose_additions, error))
    return false;
  for (unsigned climbs = 1; !ladder->failure; climbs++) {
    if (!climb(&search, error))
      return false;
    if (ladder->failure || climbs == MAX_CLIMBS)
      break;
    unsigned busy = put_idle_last(&search);
    if (busy == search.best.count)
      break;
    if (!try_without_idle(&search, busy, error) ||
        !try_sets(&search, climbs == 1 ? rounds / 6 : 0, choose_additions,
                  error))
      return false;
  }
  return true;
}

void ladder_clear(Ladder *ladder) {
  clear_attempts(ladder);
  extension_clear(&ladder->extension);
  g_free(ladder->failure);
}
