#include "utils/lib/outcome.h"

#include "utils/lib/strings.h"

#include <inttypes.h>

static void read_output(Outcome *outcome) {
  const json_t *report = outcome->report;
  const char *hex = json_get_text(report, "uart_output_hex");
  size_t size =
      *hex ? strlen(hex) / 2
           : json_string_length(json_object_get(report, "uart_output"));
  outcome->output_size = size;
  outcome->output = g_malloc0(size + 1);
  if (!*hex)
    memcpy(outcome->output, json_get_text(report, "uart_output"), size);
  for (size_t i = 0; *hex && i < size; i++)
    outcome->output[i] = (char)(16 * g_ascii_xdigit_value(hex[2 * i]) +
                                g_ascii_xdigit_value(hex[2 * i + 1]));
}

Outcome outcome_from_report(json_t *report, bool passed) {
  const char *reason = json_get_text(report, "halt_reason");
  bool exited = g_str_equal(reason, "exit");
  Outcome outcome = {
      .report = report,
      .passed = passed,
      .finished = exited || g_str_equal(reason, "ebreak"),
      .halt_reason = reason,
      .a0 = json_get_word(report, exited ? "exit_code" : "final_a0"),
      .output_truncated = json_get_flag(report, "uart_truncated"),
      .read_clock = json_get_flag(report, "read_clock"),
      .retired = json_get_integer(report, "retired_count")};
  read_output(&outcome);
  return outcome;
}

Outcome outcome_take(Outcome *from) {
  Outcome outcome = *from;
  *from = (Outcome){0};
  return outcome;
}

void outcome_clear(Outcome *outcome) {
  json_decref(outcome->report);
  g_free(outcome->output);
  *outcome = (Outcome){0};
}

static bool has_run(const Outcome *outcome, const char *function) {
  return json_object_get(json_object_get(outcome->report, "profile"), function);
}

// The codes are those of docs/runtime.md. A program that returns one of them,
// as a checksum perhaps, passes through exit.
enum { PANIC = 1, SIGNALLED = 128, ABORT = 134, LAST_STATUS = 255 };

bool outcome_needs_profile(const Outcome *outcome) {
  return outcome->finished && outcome->a0 > SIGNALLED &&
         outcome->a0 <= LAST_STATUS;
}

bool outcome_aborted(const Outcome *outcome) {
  static const char panic[] = "AM Panic: ";
  if (!outcome->finished)
    return false;
  if (outcome->a0 == PANIC)
    return memmem(outcome->output, outcome->output_size, panic, strlen(panic));
  if (outcome->a0 == ABORT &&
      (!has_run(outcome, "exit") || has_run(outcome, "abort")))
    return true;
  return outcome->a0 > SIGNALLED && has_run(outcome, "kill");
}

char *outcome_describe(const Outcome *outcome) {
  if (outcome->finished)
    return g_strdup_printf("%sa0 = %" PRId32,
                           outcome_aborted(outcome) ? "aborts with " : "",
                           (int32_t)outcome->a0);
  const char *failure = json_get_text(outcome->report, "failure");
  return *failure ? g_strdup(failure)
                  : g_strdup_printf("%s at 0x%08" PRIx32, outcome->halt_reason,
                                    json_get_word(outcome->report, "final_pc"));
}

int64_t outcome_trap_cause(const Outcome *outcome) {
  const json_t *trap = json_object_get(outcome->report, "trap");
  return trap ? json_get_integer(trap, "cause") : -1;
}

bool outcome_trap(const Outcome *outcome, uint32_t *pc, uint32_t *word) {
  const json_t *trap = json_object_get(outcome->report, "trap");
  *pc = json_get_word(trap, "pc");
  *word = json_get_word(trap, "word");
  return json_object_get(trap, "word") != NULL;
}

json_t *outcome_mismatch(const Outcome *outcome) {
  return json_object_get(outcome->report, "mismatch");
}

bool is_decode_field(const char *field) {
  return g_strv_contains(
      STRINGS("trap", "rd_addr", "rs1_addr", "rs2_addr", "rs3_addr"), field);
}

Printed outcome_printed(const Outcome *outcome) {
  return (Printed){.bytes = outcome->output, .size = outcome->output_size};
}

bool outcomes_print_alike(const Outcome *a, const Outcome *b,
                          const GRegex *ignored) {
  return printed_alike(outcome_printed(a), outcome_printed(b), ignored, NULL);
}

static const char *find_unmatched(json_t *files, const json_t *others,
                                  const GRegex *ignored) {
  const char *name;
  json_t *digest;
  json_object_foreach(files, name, digest) {
    if (!json_equal(digest, json_object_get(others, name)) &&
        !(ignored && g_regex_match(ignored, name, 0, NULL)))
      return name;
  }
  return NULL;
}

const char *outcomes_differing_file(const Outcome *a, const Outcome *b,
                                    const GRegex *ignored) {
  json_t *first = json_object_get(a->report, "changed_files");
  json_t *second = json_object_get(b->report, "changed_files");
  if (!first || !second)
    return NULL;
  const char *name = find_unmatched(first, second, ignored);
  return name ? name : find_unmatched(second, first, ignored);
}
