// Every build names the vendor instructions that it may use. That keeps it to
// the baseline's and the first few proposals, with no need to load anew.

#include "utils/suggest/lab.h"

#include "utils/lib/extensions.h"
#include "utils/lib/llvm_extensions.h"
#include "utils/lib/machine_options.h"
#include "utils/lib/march.h"
#include "utils/lib/our_core.h"
#include "utils/lib/parallel.h"
#include "utils/lib/paths.h"
#include "utils/probe/decoder.h"

#include <inttypes.h>
#include <math.h>

// A run so much longer than its baseline has gone astray.
enum { LONGEST_FACTOR = 4, LONGEST_EXTRA = 1000000 };

// A job for each program of each attempt.
typedef struct {
  const Lab *lab;
  const Extension *extension; // NULL for the baseline
  unsigned least;
  Attempt *attempts;
  const Attempt *built; // or else the programs are these, for the core
} Work;

static char *allowed_insns(const Build *baseline, const Extension *extension,
                           unsigned count) {
  g_autofree char *march = build_isa(baseline);
  Isa isa;
  march_to_isa(march, &isa);
  if (baseline->insns)
    isa_limit_vendor_rows(&isa, baseline->insns, &(Error){0});
  g_autoptr(Strings) names = strings_new();
  for (size_t i = 0; i < isa.catalog->row_count; i++) {
    const IsaRow *row = isa.catalog->rows[i];
    if (row->vendor && isa_has_row(&isa, row) &&
        !(extension && g_str_equal(row->extension, extension->name)))
      strings_add(names, row->mnemonic);
  }
  // Left out, an opposite would still lend its patterns.
  for (unsigned i = 0; extension && i < extension->count; i++)
    if (i < count + extension->proposals[i].is_opposite)
      strings_add(names, extension->proposals[i].mnemonic);
  return names->len ? g_strjoinv(",", strings_vector(names)) : g_strdup("none");
}

static bool build_run(const Work *work, size_t program, unsigned count,
                      Run *run, GError **error) {
  Build build = work->lab->request->programs[program].contest.build;
  const Run *baseline = &work->lab->baseline.runs[program];
  run->side.march = work->extension ? g_strjoin("_", baseline->side.march,
                                                work->extension->name, NULL)
                                    : build_isa(&build);
  build.march = baseline->side.march;
  g_autofree char *insns = allowed_insns(&build, work->extension, count);
  build.march = run->side.march;
  build.insns = insns;
  run->side.mode = build.mode = work->extension ? MODE_LLVM : build.mode;
  run->elf = compile_to_scratch(&build, STRINGS(CODE_FLAGS), "suggest.elf",
                                work->extension ? &run->complaint : error);
  return work->extension ? process_check_not_interrupted(error)
                         : run->elf != NULL;
}

static bool simulate(const Work *work, size_t program, Run *run,
                     GError **error) {
  Machine machine = work->lab->request->programs[program].contest.machine;
  g_autoptr(Strings) options = without_core_options(machine.options);
  strings_add(options, "--profile");
  if (work->extension) {
    uint64_t usual = work->lab->baseline.runs[program].side.outcome.retired;
    strings_add_format(options, "--max-inst=%" PRIu64,
                       LONGEST_FACTOR * usual + LONGEST_EXTRA);
  }
  machine.options = options;
  machine.rtl = machine.insns = NULL;
  return machine_run(&machine, run->elf, NULL, NULL, &run->side.outcome, error);
}

// Started as a simulator is, our core reads for itself what is loaded by now.
static char *core_path(const Workload *program) {
  const char *named = program->contest.machine.rtl;
  return named ? g_strdup(named) : our_core_path();
}

static bool run_on_core(const Workload *program, const Run *built, Run *run,
                        GError **error) {
  Machine machine = program->contest.machine;
  g_autofree char *core = core_path(program);
  machine.sim = core;
  machine.rtl = machine.insns = NULL;
  run->side = (Side){g_strdup(built->side.march), .mode = built->side.mode};
  return machine_run(&machine, built->elf, NULL, NULL, &run->side.outcome,
                     error);
}

static bool do_job(size_t index, void *data, GError **error) {
  const Work *work = data;
  const Request *request = work->lab->request;
  size_t attempt = index / request->program_count;
  size_t program = index % request->program_count;
  Run *run = &work->attempts[attempt].runs[program];
  bool ran =
      work->built
          ? run_on_core(&request->programs[program],
                        &work->built[attempt].runs[program], run, error)
          : build_run(work, program, work->least + attempt, run, error) &&
                (run->complaint || simulate(work, program, run, error));
  if (request->program_count > 1)
    g_prefix_error(error, "%s: ", request->programs[program].name);
  return ran;
}

static void judge(const Request *request, const Attempt *baseline,
                  Attempt *attempt) {
  for (size_t i = 0; i < attempt->count && !attempt->failure; i++) {
    const Workload *program = &request->programs[i];
    Side sides[SIDES] = {baseline->runs[i].side, attempt->runs[i].side};
    const Run *run = &attempt->runs[i];
    g_autofree char *failure = run->complaint
                                   ? g_strdup_printf("%s: %s", run->side.march,
                                                     run->complaint->message)
                                   : contest_failure(&program->contest, sides);
    if (failure)
      attempt->failure = g_strdup_printf("%s: %s", program->name, failure);
  }
}

static bool do_work(Work work, unsigned count, const Attempt *baseline,
                    GError **error) {
  size_t programs = work.lab->request->program_count;
  for (unsigned i = 0; i < count; i++)
    work.attempts[i] = (Attempt){g_new0(Run, programs), .count = programs};
  if (!parallel_for(count * programs, do_job, &work, error))
    return false;
  for (unsigned i = 0; i < count; i++)
    judge(work.lab->request, baseline, &work.attempts[i]);
  return true;
}

bool lab_open(Lab *lab, const Request *request, GError **error) {
  *lab = (Lab){request, loaded_catalog(), .paths = strings_new()};
  strings_add_all(lab->paths, loaded_paths());
  return do_work((Work){lab, .attempts = &lab->baseline}, 1, &lab->baseline,
                 error);
}

bool lab_try(const Lab *lab, const Extension *extension, unsigned least,
             unsigned count, Attempt *attempts, GError **error) {
  return do_work((Work){lab, extension, least, .attempts = attempts}, count,
                 &lab->baseline, error);
}

static bool check_core(const Lab *lab, const Run *run, GError **error) {
  g_autofree char *core = core_path(lab->request->programs);
  Isa needed, present;
  march_to_isa(run->side.march, &needed);
  if (!probe_isa(&(Machine){.sim = core}, &present, error))
    return false;
  const char *lacking = isa_find_excess(&needed, &present);
  return !lacking || FAIL(error, "the core lacks the extension %s", lacking);
}

bool lab_run_on_core(const Lab *lab, const Attempt *attempts, unsigned count,
                     Attempt *on_core, GError **error) {
  return check_core(lab, attempts[count - 1].runs, error) &&
         do_work((Work){lab, .attempts = on_core, .built = attempts}, count,
                 on_core, error);
}

void attempt_clear(Attempt *attempt) {
  for (size_t i = 0; i < attempt->count; i++) {
    Run *run = &attempt->runs[i];
    if (run->elf)
      remove(run->elf);
    g_free(run->elf);
    g_clear_error(&run->complaint);
    g_free(run->side.march);
    outcome_clear(&run->side.outcome);
  }
  g_free(attempt->runs);
  g_free(attempt->failure);
  *attempt = (Attempt){0};
}

void lab_clear(Lab *lab) {
  attempt_clear(&lab->baseline);
  g_clear_pointer(&lab->paths, g_ptr_array_unref);
}

void lab_progress(const Lab *lab, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(lab->request->progress, "suggest: %s\n", text);
}

bool lab_load(const Lab *lab, const Extension *extension, GError **error) {
  g_autofree char *text = extension_describe(extension, NULL);
  g_autofree char *path = scratch_write("draft.core_desc", text, error);
  g_autoptr(Strings) paths = strings_new();
  strings_add_all(paths, lab->paths);
  strings_add(paths, path);
  return path && extensions_replace(paths, error) &&
         llvm_extensions_load(lab->request->programs->contest.build.toolchain,
                              error);
}

const IsaRow *proposal_row(const Proposal *proposal) {
  return isa_find_vendor_row(loaded_catalog(), proposal->mnemonic);
}

int64_t run_count(const Run *run, const char *key) {
  return json_get_integer(run->side.outcome.report, key);
}

const json_t *run_profile(const Run *run, const char *function) {
  const json_t *report = run->side.outcome.report;
  return json_object_get(json_object_get(report, "profile"), function);
}

Level attempt_level(const Attempt *attempt, const Attempt *baseline,
                    const char *key) {
  int64_t total = 0;
  double logs = 0;
  for (size_t i = 0; i < attempt->count; i++) {
    int64_t own = run_count(&attempt->runs[i], key);
    total += own;
    logs += log((double)own / (double)run_count(&baseline->runs[i], key));
  }
  return (Level){total, exp(logs / (double)attempt->count)};
}

bool run_read_code(const Run *run, Code *code, GError **error) {
  Isa isa;
  march_to_isa(run->side.march, &isa);
  return code_read(code, run->elf, &isa, &run->side.outcome, error);
}
