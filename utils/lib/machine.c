#include "utils/lib/machine.h"

#include "utils/lib/paths.h"

#include <stdio.h>

char *machine_path(const Machine *machine) {
  const char *chosen = machine->rtl ? machine->rtl : machine->sim;
  return chosen ? g_strdup(chosen) : installed_path("bin/riscvi32r-sim");
}

static Strings *machine_command(const Machine *machine, const char *elf,
                                const char *const *extra, const char *report) {
  Strings *argv = strings_new();
  g_ptr_array_add(argv, machine_path(machine));
  if (machine->program)
    strings_add(argv, "--program", machine->program);
  if (machine->insns)
    strings_add(argv, "--insns", machine->insns);
  strings_add_all(argv, machine->options);
  strings_add_vector(argv, extra);
  strings_add(argv, "--json", report, elf);
  if (machine->arguments && machine->arguments->len) {
    strings_add(argv, "--");
    strings_add_all(argv, machine->arguments);
  }
  return argv;
}

static void read_outcome(Outcome *outcome) {
  const json_t *report = outcome->report;
  outcome->halt_reason = json_get_text(report, "halt_reason");
  bool exited = g_str_equal(outcome->halt_reason, "exit");
  outcome->finished = exited || g_str_equal(outcome->halt_reason, "ebreak");
  outcome->a0 = json_get_integer(report, exited ? "exit_code" : "final_a0");
  outcome->output = json_get_text(report, "uart_output");
  outcome->output_size =
      json_string_length(json_object_get(report, "uart_output"));
  outcome->retired = json_get_integer(report, "retired_count");
}

bool machine_run(const Machine *machine, const char *elf,
                 const char *const *extra, const Launch *launch,
                 Outcome *outcome, GError **error) {
  *outcome = (Outcome){0};
  g_autofree char *report = scratch_path("report.json");
  g_autoptr(Strings) argv = machine_command(machine, elf, extra, report);
  g_auto(Process) process = {0};
  if (!process_run(argv, launch, &process, error))
    return false;
  if (process.status == 0 || process.status == 1)
    outcome->report = json_read(report, NULL);
  remove(report);
  if (!json_is_object(outcome->report)) {
    g_autofree char *complaint = process_complaint(&process);
    if (process.status == 2 && *process.err)
      return FAIL(error, "%s", complaint);
    if (process.status == 2 && launch && launch->interactive) {
      g_set_error(error, RISCVI_ERROR, RISCVI_ERROR_REPORTED, "refused");
      return false;
    }
    return FAIL(error, "%s wrote no report: %s", strings_at(argv, 0),
                complaint);
  }
  outcome->passed = process.status == 0;
  read_outcome(outcome);
  return true;
}

void outcome_clear(Outcome *outcome) {
  g_clear_pointer(&outcome->report, json_decref);
}

GString *outcome_output(const Outcome *outcome, const GRegex *ignored) {
  return output_filter(outcome->output, outcome->output_size, ignored);
}

GString *output_filter(const char *text, size_t size, const GRegex *ignored) {
  GString *kept = g_string_new(NULL);
  size_t start = 0; // of the current line in `kept`
  for (size_t i = 0; i < size; i++) {
    bool ends_line = text[i] == '\n';
    if (text[i] == '\0')
      g_string_append(kept, "\\0");
    else if (!ends_line &&
             !(text[i] == '\r' && i + 1 < size && text[i + 1] == '\n'))
      g_string_append_c(kept, text[i]);
    if (!ends_line && i + 1 < size)
      continue;
    if (ignored && g_regex_match(ignored, kept->str + start, 0, NULL))
      g_string_truncate(kept, start);
    else if (ends_line)
      g_string_append_c(kept, '\n');
    start = kept->len;
  }
  return kept;
}
