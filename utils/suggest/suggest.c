// The steps in order: profile, find sites, search, and measure what was found.

#include "utils/suggest/suggest.h"

#include "utils/lib/march.h"
#include "utils/lib/our_core.h"
#include "utils/suggest/assess.h"
#include "utils/suggest/search.h"
#include "utils/suggest/survey.h"

// Unasked, the core runs no more instructions than these, all runs together.
enum { MOST_ON_CORE = 120000000 };

static bool find(const Lab *lab, Result *results, Ladder *ladder,
                 GError **error) {
  g_autoptr(Survey) survey = survey_take(lab, &lab->baseline, 0, error);
  if (!survey)
    return false;
  for (size_t i = 0; i < lab->request->program_count; i++) {
    const Run *run = &lab->baseline.runs[i];
    int64_t retired = run_count(run, RETIRED);
    results[i] = (Result){
        printable(lab->request->programs[i].name), run->side.outcome.a0,
        .retired.of = {retired, retired}, .library = survey->library[i]};
  }
  return search_sets(lab, &survey->choice, ladder, error);
}

// Why the core is not to be run, or NULL.
static char *excuse_core(const Lab *lab, const Suggestion *suggestion) {
  const Machine *machine = &lab->request->programs->contest.machine;
  g_autofree char *ours = our_core_prebuilt();
  if (!lab->request->counts_cycles)
    return g_strdup("--no-cycles was given");
  if (!machine->rtl && !g_file_test(ours, G_FILE_TEST_EXISTS))
    return g_strdup("riscvi was built without its core");
  if (!machine->rtl &&
      suggestion->retired.total * (suggestion->extension.count + 1) >
          MOST_ON_CORE)
    return g_strdup("the core would take long; --rtl runs it all the same");
  return NULL;
}

static bool record_cycles(Suggestion *suggestion, const Attempt *on_core,
                          GError **error) {
  unsigned count = suggestion->extension.count;
  for (unsigned i = 0; i <= count; i++)
    if (on_core[i].failure)
      return FAIL(error, "on the core, %s", on_core[i].failure);
  suggestion->cycles = attempt_level(on_core, on_core, CYCLES);
  for (unsigned i = 0; i < count; i++)
    suggestion->extension.proposals[i].cycles =
        attempt_level(&on_core[i + 1], on_core, CYCLES);
  for (size_t i = 0; i < suggestion->result_count; i++)
    suggestion->results[i].cycles =
        (Count){.of = {run_count(&on_core->runs[i], CYCLES),
                       run_count(&on_core[count].runs[i], CYCLES)}};
  return true;
}

static bool count_cycles(const Lab *lab, const Ladder *ladder,
                         Suggestion *suggestion, GError **error) {
  unsigned count = suggestion->extension.count;
  lab_progress(lab, "counting cycles on the core");
  Attempt built[MAX_CUSTOMS + 1] = {lab->baseline},
                              on_core[MAX_CUSTOMS + 1] = {0};
  memcpy(built + 1, ladder->attempts, count * sizeof(Attempt));
  bool counted = lab_run_on_core(lab, built, count + 1, on_core, error) &&
                 record_cycles(suggestion, on_core, error);
  for (unsigned i = 0; i <= count; i++)
    attempt_clear(&on_core[i]);
  return counted;
}

// The rest of a report is worth having without cycles or cells.
static bool assess_hardware(const Lab *lab, const Ladder *ladder,
                            Suggestion *suggestion, GError **error) {
  g_autoptr(GError) core = NULL, yosys = NULL;
  suggestion->no_cycles = excuse_core(lab, suggestion);
  if (!suggestion->no_cycles && !count_cycles(lab, ladder, suggestion, &core))
    suggestion->no_cycles = printable(core->message);
  if (!lab->request->counts_cells) {
    suggestion->no_area = g_strdup("--no-area was given");
  } else {
    lab_progress(lab, "counting cells with Yosys");
    if (!assess_cells(&suggestion->extension, &yosys))
      suggestion->no_area = printable(yosys->message);
  }
  return process_check_not_interrupted(error);
}

static bool assess(const Lab *lab, const Ladder *ladder, Suggestion *suggestion,
                   GError **error) {
  Extension *extension = &suggestion->extension;
  const Attempt *whole = &ladder->attempts[extension->count - 1];
  for (unsigned i = 0; i < extension->count; i++)
    extension->proposals[i].retired =
        attempt_level(&ladder->attempts[i], &lab->baseline, RETIRED);
  for (size_t i = 0; i < suggestion->result_count; i++)
    suggestion->results[i].retired.of[SUBJECT] =
        run_count(&whole->runs[i], RETIRED);
  return assess_uses(extension, whole, error) &&
         assess_hardware(lab, ladder, suggestion, error);
}

// --mode base leaves out what --ext loads, which may not be what was meant.
static void note_unused_extensions(const Lab *lab, const char *baseline) {
  Isa isa;
  march_to_isa(baseline, &isa);
  for (size_t i = isa_builtin.extension_count;
       i < lab->catalog->extension_count; i++) {
    const char *name = lab->catalog->extensions[i].name;
    if (!isa_has_extension(&isa, name))
      lab_progress(lab,
                   "%s is loaded, but is not in the baseline; for that, give "
                   "-march=%s_%s and no --mode",
                   name, baseline, name);
  }
}

bool suggest(const Request *request, Suggestion *suggestion, GError **error) {
  *suggestion = (Suggestion){.extension.name = request->name};
  g_auto(Lab) lab = {0};
  if (!lab_open(&lab, request, error))
    return false;
  suggestion->baseline = g_strdup(lab.baseline.runs->side.march);
  suggestion->failure = g_strdup(lab.baseline.failure);
  if (suggestion->failure)
    return true;
  note_unused_extensions(&lab, suggestion->baseline);
  suggestion->retired = attempt_level(&lab.baseline, &lab.baseline, RETIRED);
  suggestion->result_count = request->program_count;
  suggestion->results = g_new0(Result, request->program_count);

  g_auto(Ladder) ladder = {0};
  if (!find(&lab, suggestion->results, &ladder, error))
    return false;
  suggestion->extension = ladder.extension;
  ladder.extension.count = 0;
  suggestion->failure = g_steal_pointer(&ladder.failure);
  suggestion->sets_tried = ladder.sets_tried;
  return suggestion->failure || !suggestion->extension.count ||
         assess(&lab, &ladder, suggestion, error);
}

void suggestion_clear(Suggestion *suggestion) {
  for (size_t i = 0; i < suggestion->result_count; i++)
    g_free(suggestion->results[i].name);
  g_free(suggestion->results);
  g_free(suggestion->baseline);
  g_free(suggestion->failure);
  g_free(suggestion->no_cycles);
  g_free(suggestion->no_area);
  extension_clear(&suggestion->extension);
}

int64_t saved_instructions(const Suggestion *suggestion, unsigned index) {
  const Proposal *proposal = &suggestion->extension.proposals[index];
  return (index ? proposal[-1].retired : suggestion->retired).total -
         proposal->retired.total;
}

int64_t saved_cycles(const Suggestion *suggestion, unsigned index) {
  const Proposal *proposal = &suggestion->extension.proposals[index];
  return (index ? proposal[-1].cycles : suggestion->cycles).total -
         proposal->cycles.total;
}

double result_library_share(const Result *result) {
  return (double)result->library / (double)result->retired.of[BASELINE];
}

double library_share(const Suggestion *suggestion) {
  double sum = 0;
  for (size_t i = 0; i < suggestion->result_count; i++)
    sum += result_library_share(&suggestion->results[i]);
  return sum / (double)suggestion->result_count;
}
