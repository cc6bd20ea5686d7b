#include "utils/prove/proofs.h"

#include "utils/lib/parallel.h"

#include <signal.h>
#include <unistd.h>

enum { MAX_NAME_COLUMN = 32 };

const char *proof_verdict_name(ProofVerdict verdict) {
  static const char *const names[] = {"proved", "not proved", "wrong"};
  return names[verdict];
}

Proof *proof_new(const char *name) {
  Proof proof = {g_strdup(name), PROOF_NOT_PROVED, NULL, strings_new(),
                 json_object()};
  return g_memdup2(&proof, sizeof proof);
}

void proof_free(Proof *proof) {
  g_free(proof->name);
  g_free(proof->reason);
  g_ptr_array_unref(proof->lines);
  json_decref(proof->facts);
  g_free(proof);
}

void proof_conclude(Proof *proof, ProofVerdict verdict, const char *format,
                    ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *earlier G_GNUC_UNUSED = proof->reason;
  proof->reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  proof->verdict = verdict;
}

json_t *proof_to_json(const Proof *proof) {
  json_t *object = json_object(), *lines = json_array();
  json_set_text(object, "name", proof->name);
  json_set_text(object, "verdict", proof_verdict_name(proof->verdict));
  json_set_text(object, "reason", proof->reason);
  for (char **line = strings_vector(proof->lines); *line; line++)
    json_array_append_new(lines, json_text(*line));
  json_object_set_new(object, "details", lines);
  json_object_update_missing(object, proof->facts);
  return object;
}

void proof_read_json(Proof *proof, json_t *object) {
  for (ProofVerdict verdict = 0; verdict <= PROOF_WRONG; verdict++)
    if (g_str_equal(json_get_text(object, "verdict"),
                    proof_verdict_name(verdict)))
      proof->verdict = verdict;
  if (*json_get_text(object, "reason"))
    proof_conclude(proof, proof->verdict, "%s",
                   json_get_text(object, "reason"));
  const json_t *lines = json_object_get(object, "details");
  for (size_t i = 0; i < json_array_size(lines); i++)
    strings_add(proof->lines, json_string_value(json_array_get(lines, i)));
  json_object_update(proof->facts, object);
}

bool proof_run(Proof *proof, const Strings *argv, const Launch *launch,
               Process *process, GError **error) {
  if (!process_run(argv, launch, process, error))
    return false;
  unsigned limit = MAX(launch->cpu_seconds, launch->wall_seconds);
  g_autofree char *name = g_path_get_basename(strings_at(argv, 0));
  if (process->signal == SIGXCPU ||
      (process->signal == SIGKILL && launch->wall_seconds))
    proof_conclude(proof, PROOF_NOT_PROVED,
                   "no answer in %u s; raise --time-limit", limit);
  else if (process->signal)
    proof_conclude(proof, PROOF_NOT_PROVED, "%s ended: %s", name,
                   g_strsignal(process->signal));
  return true;
}

Proofs *proofs_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)proof_free);
}

typedef enum { RUNNING, FINISHED, PRINTED } Stage;

struct Progress {
  const Proofs *proofs;
  FILE *out;
  int name_width;
  GMutex lock;
  Stage *stages; // and one more, which is always RUNNING
  guint finished;
};

static void show_count(const Progress *progress, bool erases) {
  if (isatty(STDERR_FILENO))
    fprintf(stderr, erases ? "\r\033[K" : "%u of %u done", progress->finished,
            progress->proofs->len);
}

Progress *progress_new(const Proofs *proofs, FILE *out) {
  Progress *progress = g_new(Progress, 1);
  *progress = (Progress){proofs, out, .stages = g_new0(Stage, proofs->len + 1)};
  g_mutex_init(&progress->lock);
  for (guint i = 0; i < proofs->len; i++) {
    size_t width = strlen(((Proof *)proofs->pdata[i])->name);
    if (width <= MAX_NAME_COLUMN)
      progress->name_width = MAX(progress->name_width, (int)width);
  }
  show_count(progress, false);
  return progress;
}

void progress_free(Progress *progress) {
  show_count(progress, true);
  g_mutex_clear(&progress->lock);
  g_free(progress->stages);
  g_free(progress);
}

static void print_proof(const Progress *progress, size_t index) {
  const Proof *proof = progress->proofs->pdata[index];
  FILE *out = progress->out;
  progress->stages[index] = PRINTED;
  if (!out)
    return;
  fprintf(out, "%-*s  %s", progress->name_width, proof->name,
          proof_verdict_name(proof->verdict));
  if (proof->reason)
    fprintf(out, "%s %s", proof->verdict == PROOF_PROVED ? "" : ":",
            proof->reason);
  fputc('\n', out);
  for (char **line = strings_vector(proof->lines); *line; line++)
    fprintf(out, "    %s\n", *line);
  fflush(out);
}

void progress_finish(Progress *progress, size_t index, bool is_urgent) {
  g_mutex_lock(&progress->lock);
  progress->stages[index] = FINISHED;
  progress->finished++;
  show_count(progress, true);
  if (is_urgent)
    print_proof(progress, index);
  for (size_t i = 0; progress->stages[i] != RUNNING; i++)
    if (progress->stages[i] == FINISHED)
      print_proof(progress, i);
  show_count(progress, false);
  g_mutex_unlock(&progress->lock);
}

void progress_note(Progress *progress, const char *note) {
  g_mutex_lock(&progress->lock);
  show_count(progress, true);
  fprintf(stderr, "riscvi: note: %s\n", note);
  show_count(progress, false);
  g_mutex_unlock(&progress->lock);
}

typedef struct {
  Proofs *proofs;
  ProofJob *job;
  void *data;
  Progress *progress;
} Batch;

static bool run_job(size_t index, void *data, GError **error) {
  const Batch *batch = data;
  if (!batch->job(batch->proofs->pdata[index], index, batch->data, error))
    return false;
  progress_finish(batch->progress, index, false);
  return true;
}

bool proofs_run(Proofs *proofs, ProofJob *job, void *data, FILE *out,
                GError **error) {
  g_autoptr(Progress) progress = progress_new(proofs, out);
  return parallel_for(proofs->len, run_job,
                      &(Batch){proofs, job, data, progress}, error);
}

static guint count_verdicts(const Proofs *proofs, ProofVerdict verdict) {
  guint count = 0;
  for (guint i = 0; i < proofs->len; i++)
    count += ((const Proof *)proofs->pdata[i])->verdict == verdict;
  return count;
}

ProofVerdict proofs_verdict(const Proofs *proofs) {
  // A core that has failed in lockstep is wrong, on whichever instruction.
  for (guint i = 0; i < proofs->len; i++)
    if (json_object_get(((const Proof *)proofs->pdata[i])->facts, "mismatch"))
      return PROOF_WRONG;
  return count_verdicts(proofs, PROOF_WRONG)        ? PROOF_WRONG
         : count_verdicts(proofs, PROOF_NOT_PROVED) ? PROOF_NOT_PROVED
                                                    : PROOF_PROVED;
}

void proofs_print_summary(const Proofs *proofs, FILE *out) {
  fprintf(out, "%u proved, %u wrong, %u not proved\n",
          count_verdicts(proofs, PROOF_PROVED),
          count_verdicts(proofs, PROOF_WRONG),
          count_verdicts(proofs, PROOF_NOT_PROVED));
}

json_t *proofs_to_json(const Proofs *proofs) {
  json_t *report = json_report_new(), *list = json_array();
  json_set_text(report, "verdict", proof_verdict_name(proofs_verdict(proofs)));
  json_set_integer(report, "proved", count_verdicts(proofs, PROOF_PROVED));
  json_set_integer(report, "wrong", count_verdicts(proofs, PROOF_WRONG));
  json_set_integer(report, "not_proved",
                   count_verdicts(proofs, PROOF_NOT_PROVED));
  for (guint i = 0; i < proofs->len; i++)
    json_array_append_new(list, proof_to_json(proofs->pdata[i]));
  json_object_set_new(report, "proofs", list);
  return report;
}
