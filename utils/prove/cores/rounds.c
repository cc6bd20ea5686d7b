// Claims that are searched together share most of the work, and the shallowest
// fault of any comes first. But one that is hard holds up the rest. So each
// round has smaller groups and more time than the last, and only what is still
// open goes on to the next.
//
// A claim is tried on the exact circuit only once it has failed on the rough
// one.

#include "utils/prove/cores/rounds.h"

#include "utils/lib/parallel.h"
#include "utils/prove/cores/btor.h"
#include "utils/prove/cores/replay.h"
#include "utils/prove/cores/verdicts.h"

static const struct {
  unsigned size;      // of a group
  unsigned per_mille; // of the time limit, for each claim in it
} rounds[] = {{UINT_MAX, 3}, {6, 15}, {1, 1000}};

enum {
  LAST_ROUND = G_N_ELEMENTS(rounds) - 1,
  SHARED_WORK = 3,    // of a search, counted in claims
  CHECK_PART = 30,    // of the time limit, for trying a rough failure exactly
  HOPELESS_PART = 10, // and for comparing two multipliers
};

// What is known of a claim.
typedef struct {
  Proof *proof;
  guint place; // among the proofs
  unsigned bit;
  const IsaRow *row; // or NULL
  const Aig *aig;    // in which it is searched
  Aig *own;          // a rough one that watches its products, or NULL
  unsigned depth;    // to which it holds
  bool is_broken;    // by a counterexample, whether or not a test shows it
  bool is_settled;
} Task;

// Of Task *, all with one circuit.
typedef GPtrArray Group;

typedef struct {
  const CoreClaim *claim;
  const Circuits *circuits;
  GArray *tasks;
  Progress *progress;
  unsigned round;
  GPtrArray *groups; // of this round
  bool has_searched; // in the last one
  _Atomic guint next;
  _Atomic bool stop, has_unconfirmed;
} Schedule;

static void task_clear(void *data) {
  g_clear_pointer(&((Task *)data)->own, aig_free);
}

static void settle_if_concluded(Schedule *schedule, Task *task) {
  if (!task->proof->reason)
    return;
  task->is_settled = true;
  if (task->is_broken && schedule->claim->fails_fast)
    schedule->stop = true;
  if (task->is_broken && task->proof->verdict != PROOF_WRONG)
    schedule->has_unconfirmed = true;
  progress_finish(schedule->progress, task->place, task->is_broken);
}

// Time

static bool has_arithmetic(const IsaRow *row) {
  for (size_t i = 0; row && i < row->behavior.count; i++)
    if (node_is_costly(row, &row->behavior.nodes[i]))
      return true;
  return false;
}

// The solver may find it wrong, but will hardly find it right.
static bool is_hopeless(const Schedule *schedule, const Task *task) {
  return task->aig == schedule->circuits->exact && has_arithmetic(task->row);
}

static unsigned share_of_time(const Schedule *schedule, unsigned round,
                              unsigned claims) {
  uint64_t all = schedule->claim->seconds;
  uint64_t share =
      all * rounds[round].per_mille * (claims + SHARED_WORK) / 1000;
  return CLAMP(share, 1, all);
}

static SearchLimits limits_of(const Schedule *schedule, unsigned seconds) {
  return (SearchLimits){schedule->claim->depth, MAX(seconds, 1),
                        &schedule->stop};
}

// A run that breaks a claim

// A program that fails in lockstep shows a fault, whichever circuit gave it.
static bool examine(Schedule *schedule, Task *task, const Waves *run,
                    GError **error) {
  const Circuits *circuits = schedule->circuits;
  SearchLimits limits =
      limits_of(schedule, schedule->claim->seconds / CHECK_PART);
  limits.depth = waves_cycles(run) - RESET_CYCLES;
  const Aig *rough = task->aig == circuits->exact ? NULL : task->aig;
  task->aig = circuits->exact;
  g_auto(Search) exact = {0};
  if (rough) {
    if (!search_for(task->aig, "wrong", task->bit, limits, &exact, error))
      return false;
    if (exact.depth == limits.depth)
      return true;
  }
  limits.seconds = schedule->claim->seconds;
  Replay replay = {.monitor = circuits->monitor,
                   .rough = rough,
                   .exact = circuits->exact,
                   .bit = task->bit,
                   .run = rough ? exact.run : run,
                   .limits = limits,
                   .is_hurried = schedule->has_unconfirmed,
                   .out = schedule->claim->out};
  if (!replay_counterexample(&replay, task->proof, error))
    return false;
  task->is_broken = task->proof->reason;
  settle_if_concluded(schedule, task);
  return true;
}

// A group's search

static bool conclude_unbroken(Schedule *schedule, const Group *group,
                              GError **error) {
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Unbroken));
  for (guint i = 0; i < group->len; i++) {
    const Task *task = group->pdata[i];
    Unbroken claim = {task->proof, task->bit};
    g_array_append_val(all, claim);
  }
  const Circuits *circuits = schedule->circuits;
  if (!conclude_unless_empty(
          circuits->monitor, circuits->exact, (const Unbroken *)all->data,
          group->len, limits_of(schedule, schedule->claim->seconds), error))
    return false;
  for (guint i = 0; i < group->len; i++)
    settle_if_concluded(schedule, group->pdata[i]);
  return true;
}

static void give_up(Schedule *schedule, Task *task, unsigned seconds) {
  if (is_hopeless(schedule, task))
    proof_conclude(task->proof, PROOF_NOT_PROVED,
                   "no fault was found in %u s, but the solver cannot compare "
                   "the core's multiplier or divider with the description's",
                   seconds);
  else
    proof_conclude(task->proof, PROOF_NOT_PROVED,
                   "no answer in %u s, and no fault to depth %u; raise "
                   "--time-limit",
                   seconds, task->depth);
  settle_if_concluded(schedule, task);
}

static bool search_once(const Group *group, SearchLimits limits, Search *search,
                        GError **error) {
  const Aig *aig = ((const Task *)group->pdata[0])->aig;
  g_autoptr(Bits) outputs = g_array_new(FALSE, FALSE, sizeof(Bit));
  for (guint i = 0; i < group->len; i++) {
    Bit wrong = aig_bit(aig, "wrong", ((const Task *)group->pdata[i])->bit);
    g_array_append_val(outputs, wrong);
  }
  if (!search_for_any(aig, outputs, limits, search, error))
    return false;
  for (guint i = 0; i < group->len; i++) {
    Task *task = group->pdata[i];
    task->depth = MAX(task->depth, search->depth);
  }
  return true;
}

static bool search_group(Schedule *schedule, Group *group, GError **error) {
  unsigned seconds = share_of_time(schedule, schedule->round, group->len);
  SearchLimits limits = limits_of(
      schedule,
      seconds / (is_hopeless(schedule, group->pdata[0]) ? HOPELESS_PART : 1));
  while (group->len && !schedule->stop) {
    g_auto(Search) search = {0};
    if (!search_once(group, limits, &search, error))
      return false;
    if (search.depth == limits.depth)
      return conclude_unbroken(schedule, group, error);
    if (!search.run) {
      if (schedule->round == LAST_ROUND && !schedule->stop)
        give_up(schedule, group->pdata[0], limits.seconds);
      return true;
    }
    if (!examine(schedule, g_ptr_array_steal_index(group, search.output),
                 search.run, error))
      return false;
  }
  return true;
}

static bool work(size_t worker G_GNUC_UNUSED, void *data, GError **error) {
  Schedule *schedule = data;
  for (guint i; (i = schedule->next++) < schedule->groups->len;)
    if (!search_group(schedule, schedule->groups->pdata[i], error)) {
      schedule->stop = true;
      return false;
    }
  return true;
}

// Rounds

#define FOR_EACH_OPEN(task, schedule)                                          \
  for (Task * (task) = (Task *)(schedule)->tasks->data;                        \
       (task) < (Task *)(schedule)->tasks->data + (schedule)->tasks->len;      \
       (task)++)                                                               \
    if (!(task)->is_settled)

// Neighbours are alike, so they are dealt out in turn. Each processor has some.
static void deal(Schedule *schedule, const Aig *aig) {
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  FOR_EACH_OPEN(task, schedule) {
    if (task->aig == aig &&
        (schedule->round == LAST_ROUND || !is_hopeless(schedule, task)))
      g_ptr_array_add(open, task);
  }
  if (!open->len)
    return;
  guint count = MAX((open->len - 1) / rounds[schedule->round].size + 1,
                    MIN(open->len, schedule->claim->jobs));
  for (guint first = 0; first < count; first++) {
    Group *group = g_ptr_array_new();
    for (guint i = first; i < open->len; i += count)
      g_ptr_array_add(group, open->pdata[i]);
    g_ptr_array_add(schedule->groups, group);
  }
}

static bool run_round(Schedule *schedule, GError **error) {
  g_autoptr(GPtrArray) groups =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  schedule->groups = groups;
  schedule->next = 0;
  deal(schedule, schedule->circuits->rough);
  FOR_EACH_OPEN(task, schedule) {
    if (task->own)
      deal(schedule, task->own);
  }
  deal(schedule, schedule->circuits->exact);
  schedule->has_searched = groups->len;
  return parallel_for(schedule->claim->jobs, work, schedule, error);
}

// Gives whether any is open.
static bool report_open(const Schedule *schedule) {
  unsigned count = 0, depth = UINT_MAX;
  FOR_EACH_OPEN(task, schedule) {
    count++;
    depth = MIN(depth, task->depth);
  }
  g_autofree char *note =
      g_strdup_printf("%u of %u still to prove, with no fault to depth %u",
                      count, schedule->tasks->len, depth);
  if (count && schedule->has_searched)
    progress_note(schedule->progress, note);
  return count;
}

static bool add_task(Schedule *schedule, Proof *proof, unsigned bit,
                     GError **error) {
  const Circuits *circuits = schedule->circuits;
  Task task = {proof, schedule->tasks->len, bit,
               monitor_row(circuits->monitor, bit), .aig = circuits->rough};
  settle_if_concluded(schedule, &task);
  if (!task.is_settled && has_arithmetic(task.row)) {
    g_autofree char *products = monitor_product_name(task.row);
    task.aig = task.own = btor_read_rough(circuits->path, products, error);
  }
  g_array_append_val(schedule->tasks, task);
  return task.aig;
}

bool run_rounds(const CoreClaim *claim, const Circuits *circuits,
                Proofs *proofs, const GArray *bits, FILE *out, GError **error) {
  g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
  g_array_set_clear_func(tasks, task_clear);
  g_autoptr(Progress) progress = progress_new(proofs, out);
  Schedule schedule = {claim, circuits, tasks, .progress = progress};
  for (guint i = 0; i < proofs->len; i++)
    if (!add_task(&schedule, proofs->pdata[i], g_array_index(bits, unsigned, i),
                  error))
      return false;
  while (!schedule.stop && report_open(&schedule)) {
    if (!run_round(&schedule, error))
      return false;
    schedule.round = MIN(schedule.round + 1, LAST_ROUND);
  }
  FOR_EACH_OPEN(task, &schedule) {
    proof_conclude(task->proof, PROOF_NOT_PROVED,
                   "left at depth %u, since another has a counterexample",
                   task->depth);
    settle_if_concluded(&schedule, task);
  }
  return true;
}
