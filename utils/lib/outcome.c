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

char *outcome_describe(const Outcome *outcome) {
  if (outcome->finished)
    return g_strdup_printf("a0 = %" PRId32, (int32_t)outcome->a0);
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

bool is_decode_field(const char *field) {
  return g_strv_contains(
      STRINGS("trap", "rd_addr", "rs1_addr", "rs2_addr", "rs3_addr"), field);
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

bool outcome_prints(const Outcome *outcome, const GString *expected,
                    const GRegex *ignored) {
  g_autoptr(GString) output = outcome_output(outcome, ignored);
  if (!outcome->output_truncated)
    return g_string_equal(output, expected);
  // Only whole lines can be filtered, so the last, cut one is left out.
  const char *end = strrchr(output->str, '\n');
  return strncmp(output->str, expected->str, end ? end - output->str : 0) == 0;
}

bool outcomes_print_alike(const Outcome *a, const Outcome *b,
                          const GRegex *ignored) {
  if (!ignored && (a->output_truncated || b->output_truncated))
    return g_str_equal(json_get_text(a->report, "uart_digest"),
                       json_get_text(b->report, "uart_digest"));
  g_autoptr(GString) first = outcome_output(a, ignored);
  g_autoptr(GString) second = outcome_output(b, ignored);
  return outcome_prints(a, second, ignored) ||
         outcome_prints(b, first, ignored);
}
