#include "utils/lib/parallel.h"

typedef struct {
  Job *job;
  void *data;
  GError *error;
} Work;

static void run_job(void *number, void *data) {
  Work *work = data;
  GError *error = NULL;
  if (!g_atomic_pointer_get(&work->error) &&
      !work->job(GPOINTER_TO_SIZE(number) - 1, work->data, &error) &&
      !g_atomic_pointer_compare_and_exchange(&work->error, NULL, error))
    g_error_free(error);
}

bool parallel_for(size_t count, Job *job, void *data, GError **error) {
  Work work = {.job = job, .data = data};
  GThreadPool *pool = g_thread_pool_new(
      run_job, &work, (int)g_get_num_processors(), FALSE, NULL);
  for (size_t number = 1; number <= count; number++) // a task is never NULL
    g_thread_pool_push(pool, GSIZE_TO_POINTER(number), NULL);
  g_thread_pool_free(pool, FALSE, TRUE);
  if (work.error)
    g_propagate_error(error, work.error);
  return !work.error;
}
