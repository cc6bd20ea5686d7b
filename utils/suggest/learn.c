// The model sees the binary, and LLVM selects from something earlier. So,
// function by function, the sites at which a member was expected lose trust by
// as much as it went unused, or failed to save.

#include "utils/suggest/learn.h"

// A function that falls short by less is as expected.
#define TOLERANCE 0.9

// What was expected in a function, and what happened.
typedef struct {
  double expected_runs[MAX_CUSTOMS], runs[MAX_CUSTOMS]; // by member
  double expected_saving, saving;
} Account;

static void settle_account(const Set *set, const Proposal *proposal,
                           int64_t before, const json_t *after,
                           Account *account) {
  const json_t *counts = json_object_get(after, "instructions");
  for (unsigned member = 0; member < set->count; member++)
    for (unsigned k = 0; k < set->members[member]->count; k++)
      account->runs[member] +=
          (double)json_get_integer(counts, proposal_row(proposal++)->mnemonic);
  account->saving = (double)(before - json_get_integer(after, RETIRED));
}

static double part_met(double actual, double expected) {
  return actual >= TOLERANCE * expected ? 1 : MAX(actual, 0) / expected;
}

// What LLVM could not see at a site, it is unlikely to see in a larger one, or
// in another with the same result. `missed` has such a site, or NULL, for each
// instruction.
static void doubt_like_sites(const Sites *sites, const Site *const *missed) {
  for (guint i = 0; i < sites->list->len; i++) {
    Site *site = sites_at(sites, i);
    bool has_missed = false;
    for (unsigned k = 0; k < site->replaced_count && !has_missed; k++) {
      const Site *part = missed[site->replaced[k]];
      unsigned shared = 0;
      for (unsigned n = 0; part && n < site->replaced_count; n++)
        shared += missed[site->replaced[n]] == part;
      has_missed = part && (shared == part->replaced_count ||
                            part->replaced[0] == site->replaced[0]);
    }
    if (has_missed)
      site->trust[0] /= 2;
  }
}

void learn(const Sites *sites, const Set *set, const Extension *extension,
           const Attempt *attempt) {
  g_autoptr(GArray) all = predict_uses(sites, set);
  const Use *uses = (const Use *)all->data, *end = uses + all->len;
  const Site **missed = g_new0(const Site *, sites->insn_count);
  Account *accounts = g_new0(Account, sites->routines->len);
  for (guint i = 0; i < sites->routines->len; i++) {
    const Routine *routine = &g_array_index(sites->routines, Routine, i);
    settle_account(set, extension->proposals, routine->retired,
                   run_profile(&attempt->runs[routine->program], routine->name),
                   &accounts[i]);
  }
  for (const Use *use = uses; use < end; use++) {
    const Site *site = sites_at(sites, use->cover.site);
    accounts[site->routine].expected_runs[use->member] +=
        (double)site->runs * *use->trust;
  }
  for (const Use *use = uses; use < end; use++) {
    const Site *site = sites_at(sites, use->cover.site);
    Account *account = &accounts[site->routine];
    for (unsigned k = 0; k < site->replaced_count; k++)
      missed[site->replaced[k]] = account->runs[use->member] > 0 ? NULL : site;
    *use->trust *= part_met(account->runs[use->member],
                            account->expected_runs[use->member]);
    account->expected_saving += (double)use->cover.saved * *use->trust;
  }
  for (const Use *use = uses; use < end; use++) {
    const Account *account =
        &accounts[sites_at(sites, use->cover.site)->routine];
    *use->trust *= part_met(account->saving, account->expected_saving);
  }
  doubt_like_sites(sites, missed);
  g_free(accounts);
  g_free((void *)missed);
}
