#include "utils/bisect/bisection.h"

#include "utils/lib/machine_options.h"

// Copies an option, if the user gave it.
static void pass_on(const Strings *given, const char *name, Strings *kept) {
  const char *value = option_value(given, name);
  if (value)
    strings_add(kept, name, value);
}

void bisection_init(Bisection *bisection, const Question *question,
                    Finding *finding) {
  const Machine *given = &question->machine;
  *bisection = (Bisection){.question = question,
                           .finding = finding,
                           .sim = *given,
                           .core = *given,
                           .sim_options = without_core_options(given->options),
                           .probe_options = strings_new(),
                           .probe_core_options = strings_new(),
                           .board = board_from_options(given->options),
                           .core_options = strings_new(),
                           .observed = steps_new(),
                           .promised = json_object()};
  toolchain_open_stock(&bisection->stock);
  if (question->ignored_output)
    bisection->ignored = g_regex_ref((GRegex *)question->ignored_output);
  // Probes run on the same memory as the program.
  pass_on(given->options, "--ram-base", bisection->probe_options);
  pass_on(given->options, "--ram-size", bisection->probe_options);
  pass_on(given->options, "--misaligned", bisection->probe_options);
  strings_add_all(bisection->probe_core_options, bisection->probe_options);
  pass_on(given->options, "--hang-cycles", bisection->probe_core_options);
  bisection->sim.rtl = NULL;
  bisection->sim.options = bisection->sim_options;
  bisection->sim.may_crash = true;
  bisection->probe_sim = (Machine){.sim = given->sim,
                                   .insns = given->insns,
                                   .options = bisection->probe_options,
                                   .may_crash = true};
  bisection->core.rtl = machine_core(given);
  bisection->probe_core = (Machine){.rtl = bisection->core.rtl,
                                    .insns = given->insns,
                                    .options = bisection->probe_core_options};
}

void bisection_clear(Bisection *bisection) {
  toolchain_clear(&bisection->stock);
  outcome_clear(&bisection->core_outcome);
  outcome_clear(&bisection->unchecked_outcome);
  g_clear_pointer(&bisection->ignored, g_regex_unref);
  g_ptr_array_unref(bisection->sim_options);
  g_ptr_array_unref(bisection->probe_options);
  g_ptr_array_unref(bisection->probe_core_options);
  g_ptr_array_unref(bisection->core_options);
  g_ptr_array_unref(bisection->observed);
  json_decref(bisection->promised);
  g_free(bisection->instruction_limit);
  g_free((char *)bisection->output.bytes);
  g_free((char *)bisection->core.rtl);
}

Result cleared(const Bisection *bisection) {
  return bisection->error ? RESULT_ERROR : RESULT_CLEAR;
}

Result run_checks(Bisection *bisection, Check *const *checks) {
  Result result = cleared(bisection);
  while (result == RESULT_CLEAR && *checks)
    result = (*checks++)(bisection);
  return result;
}

const Experiment *record(Bisection *bisection, const char *name, bool passed,
                         const char *format, ...) {
  va_list args;
  va_start(args, format);
  Experiment *experiment = g_new(Experiment, 1);
  *experiment =
      (Experiment){g_strdup(name), g_strdup_vprintf(format, args), passed};
  va_end(args);
  g_ptr_array_add(bisection->finding->evidence, experiment);
  return experiment;
}

void record_agreement(Bisection *bisection, const char *name, unsigned rows) {
  if (rows)
    record(bisection, name, true, rows == 1 ? "%u row agrees" : "%u rows agree",
           rows);
}

G_GNUC_PRINTF(4, 0)
static Result conclude(Bisection *bisection, Verdict verdict, const IsaRow *row,
                       const char *format, va_list args) {
  Finding *finding = bisection->finding;
  finding->verdict = verdict;
  finding->instruction = row ? g_strdup(row_label(row)) : NULL;
  finding->summary = g_strdup_vprintf(format, args);
  return bisection->error ? RESULT_ERROR : RESULT_VERDICT;
}

Result blame(Bisection *bisection, Suspect suspect, const char *format, ...) {
  if (!suspect.experiment || suspect.experiment->passed || !suspect.control ||
      !suspect.control->passed)
    return cleared(bisection);
  bisection->finding->experiment = suspect.experiment;
  bisection->finding->control = suspect.control;
  locate(bisection, suspect.elf, suspect.pc);
  va_list args;
  va_start(args, format);
  Result result =
      conclude(bisection, suspect.verdict, suspect.row, format, args);
  va_end(args);
  return result;
}

Result give_up(Bisection *bisection, const IsaRow *row, const char *format,
               ...) {
  va_list args;
  va_start(args, format);
  Result result = conclude(bisection, VERDICT_INCONCLUSIVE, row, format, args);
  va_end(args);
  return result;
}

void locate(Bisection *bisection, const char *elf, uint32_t pc) {
  g_autoptr(Strings) argv =
      toolchain_command(&bisection->stock, "llvm-symbolizer", NULL);
  if (!argv || !elf || !pc)
    return;
  strings_add(argv, "--output-style=JSON", "--relativenames", "--obj", elf);
  strings_add_format(argv, "0x%x", pc);
  g_autofree char *text = process_output(argv, NULL, NULL);
  g_autoptr(json_t) answers = text ? json_loads(text, 0, NULL) : NULL;
  const json_t *frames = json_object_get(json_array_get(answers, 0), "Symbol");

  // Inlined frames come first; a wrapper's own line is of no use.
  Finding *finding = bisection->finding;
  for (size_t i = 0; i < json_array_size(frames); i++) {
    const json_t *frame = json_array_get(frames, i);
    const char *file = json_get_text(frame, "FileName");
    const char *function = json_get_text(frame, "FunctionName");
    if (g_str_has_suffix(file, "/xvi.h"))
      continue;
    if (*function && !finding->function)
      finding->function = g_strdup(function);
    if (json_get_integer(frame, "Line") && !finding->source)
      finding->source = g_strdup_printf("%s:%" JSON_INTEGER_FORMAT, file,
                                        json_get_integer(frame, "Line"));
    return;
  }
}

const IsaRow *next_relevant_row(const Bisection *bisection, size_t *index) {
  const IsaCatalog *catalog = loaded_catalog();
  for (; *index < catalog->row_count; ++*index)
    if (bisection->relevant[*index] &&
        isa_has_row(&bisection->board.isa, catalog->rows[*index]))
      return catalog->rows[(*index)++];
  return NULL;
}
