// Workers take seeds in order, until there are none or enough have failed.

#include "utils/fuzz/fuzz.h"

#include "utils/lib/parallel.h"

#include <inttypes.h>
#include <unistd.h>

// How often a log file gets a line of progress. A terminal's is kept current.
#define LOG_PERIOD (30 * G_TIME_SPAN_SECOND)

typedef struct {
  const Plan *plan;
  Results *results; // its lock guards the members below, too
  uint64_t next;
  bool broken;
  gint64 start, last_shown;
} Campaign;

static void show_progress(Campaign *campaign) {
  const Results *results = campaign->results;
  bool terminal = isatty(STDERR_FILENO);
  gint64 now = g_get_monotonic_time();
  if (!terminal && now - campaign->last_shown < LOG_PERIOD)
    return;
  campaign->last_shown = now;
  uint64_t total = plan_seed_count(campaign->plan);
  uint64_t left =
      (uint64_t)((double)(now - campaign->start) / G_USEC_PER_SEC *
                 (double)(total - results->seeds) / (double)results->seeds);
  fprintf(stderr,
          "%s%" PRIu64 " of %" PRIu64 " seeds, %u failed, %" PRIu64
          ":%02u:%02u left%s",
          terminal ? "\r" : "", results->seeds, total, results->failures,
          left / 3600, (unsigned)(left / 60 % 60), (unsigned)(left % 60),
          terminal ? "\033[K" : "\n");
}

static bool take_seed(Campaign *campaign, uint32_t *seed) {
  const Plan *plan = campaign->plan;
  g_mutex_lock(&campaign->results->lock);
  bool more =
      !campaign->broken && campaign->next < plan_seed_count(plan) &&
      (!plan->max_failures || campaign->results->failures < plan->max_failures);
  if (more)
    *seed = plan_seed(plan, campaign->next++);
  g_mutex_unlock(&campaign->results->lock);
  return more;
}

static void add_trial(Results *results, const Trial *trial) {
  g_mutex_lock(&results->lock);
  uint64_t *sums = (uint64_t *)&results->tally;
  for (size_t i = 0; i < sizeof(Tally) / sizeof *sums; i++)
    sums[i] += ((const uint64_t *)&trial->tally)[i];
  results->failures += trial->symptom != NULL;
  g_mutex_unlock(&results->lock);
}

static bool try_seed(Campaign *campaign, uint32_t seed, GError **error) {
  const Plan *plan = campaign->plan;
  for (Generator generator = 0; generator < GENERATOR_COUNT; generator++) {
    if (!plan->generators[generator])
      continue;
    g_auto(Trial) trial = {0};
    if (!trial_run(plan, generator, seed, &trial, error))
      return false;
    // Ctrl-C reaches the compiler and the machines too, and they then fail.
    if (process_interrupted()) {
      g_set_error(error, RISCVI_ERROR, RISCVI_ERROR_INTERRUPTED, "interrupted");
      return false;
    }
    add_trial(campaign->results, &trial);
    if (trial.symptom && !triage(plan, &trial, campaign->results, error))
      return false;
  }
  return true;
}

static bool work(size_t worker G_GNUC_UNUSED, void *data, GError **error) {
  Campaign *campaign = data;
  Results *results = campaign->results;
  bool sound = true;
  for (uint32_t seed = 0; sound && take_seed(campaign, &seed);) {
    sound = try_seed(campaign, seed, error);
    g_mutex_lock(&results->lock);
    campaign->broken |= !sound;
    if (sound) {
      results->seeds++;
      show_progress(campaign);
    }
    g_mutex_unlock(&results->lock);
  }
  return sound;
}

static void fault_free(void *data) {
  Fault *fault = data;
  g_free(fault->name);
  json_decref(fault->finding);
  g_ptr_array_unref(fault->programs);
  g_free(fault);
}

bool campaign_run(const Plan *plan, Results *results, GError **error) {
  *results = (Results){.faults = g_ptr_array_new_with_free_func(fault_free),
                       .unbisected = strings_new()};
  g_mutex_init(&results->lock);
  gint64 now = g_get_monotonic_time();
  Campaign campaign = {plan, results, .start = now, .last_shown = now};
  bool finished = parallel_for(plan->jobs, work, &campaign, error);
  if (isatty(STDERR_FILENO))
    fputs("\r\033[K", stderr);
  results->interrupted = !finished && process_interrupted();
  if (results->interrupted)
    g_clear_error(error);
  return finished || results->interrupted;
}

void results_clear(Results *results) {
  if (!results->faults)
    return;
  g_mutex_clear(&results->lock);
  g_clear_pointer(&results->faults, g_ptr_array_unref);
  g_clear_pointer(&results->unbisected, g_ptr_array_unref);
}
