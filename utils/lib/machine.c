#include "utils/lib/machine.h"

#include "utils/lib/extensions.h"
#include "utils/lib/input.h"
#include "utils/lib/machine_options.h"
#include "utils/lib/our_core.h"
#include "utils/lib/paths.h"
#include "utils/lib/waived.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

char *machine_path(const Machine *machine) {
  const char *chosen = machine->rtl ? machine->rtl : machine->sim;
  return chosen ? g_strdup(chosen) : installed_path("bin/riscvi32r-sim");
}

char *machine_program(const Machine *machine, GError **error) {
  return our_core_is(machine->rtl) ? our_core_program(error)
                                   : machine_path(machine);
}

// Building a core takes seconds, and a generated unit would tell nothing.
static bool units_are_witnesses(void) {
  const IsaCatalog *catalog = loaded_catalog();
  bool handwritten = false;
  for (size_t i = 0; i < catalog->extension_count; i++)
    handwritten |= catalog->extensions[i].path &&
                   !unit_is_generated(&catalog->extensions[i]);
  g_autoptr(GError) refusal = NULL;
  if (handwritten && !our_core_carries(NULL, &refusal))
    fprintf(stderr, "riscvi: note: no unit is tried without --rtl, since %s\n",
            refusal->message);
  return handwritten && !refusal;
}

char *machine_core(const Machine *machine) {
  if (machine->rtl)
    return g_strdup(machine->rtl);
  g_autofree char *prebuilt = our_core_prebuilt();
  if (!g_file_test(prebuilt, G_FILE_TEST_EXISTS))
    return NULL;
  return units_are_witnesses() ? our_core_path() : g_steal_pointer(&prebuilt);
}

static Strings *machine_command(const Machine *machine, const char *elf,
                                const char *const *extra, bool console,
                                const char *report, GError **error) {
  char *program = machine_program(machine, error);
  if (!program)
    return NULL;
  Strings *argv = strings_new();
  g_ptr_array_add(argv, program);
  if (machine->program)
    strings_add(argv, "--program", machine->program);
  if (machine->insns)
    strings_add(argv, "--insns", machine->insns);
  strings_add_all(argv, machine->options);
  strings_add_vector(argv, extra);
  strings_add(argv, "--json", report, console ? "--console" : NULL);
  if (elf)
    strings_add_format(argv, "%s%s", *elf == '-' ? "./" : "", elf);
  if (machine->arguments && machine->arguments->len) {
    strings_add(argv, "--");
    strings_add_all(argv, machine->arguments);
  }
  return argv;
}

// A tenth of our simulator's speed, and at first that of a log in a debug
// build.
static unsigned cpu_seconds_for(const Strings *argv) {
  enum { START_UP = 2, SLOW = 500 * 1000, FAST = 10 * 1000 * 1000 };
  const char *text = option_value(argv, "--max-inst");
  uint64_t limit = text ? g_ascii_strtoull(text, NULL, 0) : 0;
  uint64_t seconds = START_UP + MIN(limit, 2UL * FAST) / SLOW + limit / FAST;
  return limit ? MIN(seconds, G_MAXINT) : 0;
}

static json_t *report_of_signal(int signal) {
  if (signal == SIGXCPU)
    return json_pack("{ss ss}", "halt_reason", "timeout", "failure",
                     "the machine itself does not stop");
  return json_pack(
      "{ss so}", "halt_reason", "crash", "failure",
      json_sprintf("the machine itself crashes: %s", g_strsignal(signal)));
}

static bool run_and_read_report(const Machine *machine, const char *elf,
                                const char *const *extra, const Launch *launch,
                                Outcome *outcome, GError **error) {
  g_autofree char *report = scratch_path("report.json");
  g_autoptr(Strings) argv =
      machine_command(machine, elf, extra, !launch->interactive, report, error);
  g_auto(Process) process = {0};
  Launch limited = *launch;
  if (argv && machine->may_crash)
    limited.cpu_seconds = cpu_seconds_for(argv);
  if (!argv || !process_run(argv, &limited, &process, error))
    return false;
  g_autoptr(json_t) json = process.status == 0 || process.status == 1
                               ? json_read(report, NULL)
                               : NULL;
  remove(report);
  if (process.signal && machine->may_crash)
    json = report_of_signal(process.signal);
  if (!json_is_object(json)) {
    g_autofree char *complaint = process_complaint(&process);
    if (process.status == 2 && *process.err)
      return FAIL(error, "%s", complaint);
    if (process.status == 2 && launch->interactive) {
      g_set_error(error, RISCVI_ERROR, RISCVI_ERROR_REPORTED, "refused");
      return false;
    }
    return FAIL(error, "%s wrote no report: %s", strings_at(argv, 0),
                complaint);
  }
  waived_gather(json, !launch->interactive); // or it has told the user itself
  *outcome = outcome_from_report(g_steal_pointer(&json), process.status == 0);
  return true;
}

// A report holds only the start of a long output.
static bool read_whole_output(const Machine *machine, const char *console,
                              Outcome *outcome, GError **error) {
  g_clear_pointer(&outcome->output, g_free);
  if (!g_file_get_contents(console, &outcome->output, &outcome->output_size,
                           error))
    return false;
  outcome->output_truncated = false;
  json_int_t printed = json_get_integer(outcome->report, "uart_byte_count");
  g_autofree char *path = machine_path(machine);
  return outcome->output_size == (size_t)printed ||
         FAIL(error,
              "%s gave %zu bytes on --console, of %" JSON_INTEGER_FORMAT
              " that the program printed",
              path, outcome->output_size, printed);
}

const char *machine_input(const Machine *machine) {
  return machine->input || !machine->shares_input ? machine->input
                                                  : input_kept();
}

static bool run_once(const Machine *machine, const char *elf,
                     const char *const *extra, Launch own, Outcome *outcome,
                     GError **error) {
  *outcome = (Outcome){0};
  if (!own.bait && machine_input(machine))
    own.input_path = machine_input(machine);
  if (own.interactive)
    return run_and_read_report(machine, elf, extra, &own, outcome, error);
  g_autofree char *console = scratch_path("console");
  own.output_path = console;
  bool ran = run_and_read_report(machine, elf, extra, &own, outcome, error) &&
             (!outcome->output_truncated || !outcome->finished ||
              read_whole_output(machine, console, outcome, error));
  remove(console);
  return ran;
}

bool machine_run(const Machine *machine, const char *elf,
                 const char *const *extra, const Launch *launch,
                 Outcome *outcome, GError **error) {
  Launch own = launch ? *launch : (Launch){0};
  int bait = machine->shares_input && !machine->input && !own.input_path &&
                     !own.interactive
                 ? input_open_bait()
                 : -1;
  if (bait < 0)
    return run_once(machine, elf, extra, own, outcome, error);
  Launch baited = own;
  baited.bait = &bait;
  bool ran = run_once(machine, elf, extra, baited, outcome, error);
  bool taken = input_is_taken(bait);
  close(bait);
  if (!taken)
    return ran;
  outcome_clear(outcome);
  g_clear_error(error);
  return input_keep(error) &&
         run_once(machine, elf, extra, own, outcome, error);
}
