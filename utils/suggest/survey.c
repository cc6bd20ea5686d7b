#include "utils/suggest/survey.h"

static bool survey_run(Survey *survey, const Lab *lab, const Run *run,
                       size_t program, GError **error) {
  const Request *request = lab->request;
  g_auto(Code) code = {0};
  if (!run_read_code(run, &code, error))
    return false;
  int64_t retired = survey->library[program] = run_count(run, RETIRED);
  for (int i = 0; i < code.count; i++)
    if (code.insns[i].is_compiled)
      survey->library[program] -= (int64_t)code.insns[i].runs;
  code_follow(&code);
  GArray *routines = survey->sites.routines;
  guint first = routines->len;
  sites_find(&survey->sites, &code, program,
             1 / ((double)retired * (double)request->program_count),
             &request->limits);
  for (guint i = first; i < routines->len; i++) {
    Routine *routine = &g_array_index(routines, Routine, i);
    routine->retired =
        json_get_integer(run_profile(run, routine->name), RETIRED);
  }
  return true;
}

Survey *survey_take(const Lab *lab, const Attempt *attempt, unsigned first,
                    GError **error) {
  const Request *request = lab->request;
  g_autoptr(Survey) survey = g_new0(Survey, 1);
  sites_init(&survey->sites);
  survey->library = g_new0(int64_t, attempt->count);
  for (size_t i = 0; i < attempt->count; i++)
    if (!survey_run(survey, lab, &attempt->runs[i], i, error))
      return NULL;
  GPtrArray *candidates =
      candidates_find(&survey->sites, &request->limits, first);
  survey->choice =
      (Choice){&survey->sites, candidates, lab->catalog, request->count};
  lab_progress(lab, "places to fuse: %s; candidates: %s",
               figure_number(survey->sites.list->len).text,
               figure_number(candidates->len).text);
  return g_steal_pointer(&survey);
}

void survey_free(Survey *survey) {
  g_clear_pointer(&survey->choice.candidates, g_ptr_array_unref);
  sites_clear(&survey->sites);
  g_free(survey->library);
  g_free(survey);
}
