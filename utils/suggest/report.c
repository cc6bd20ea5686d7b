// The suggestion for a terminal, and as JSON.

#include "utils/suggest/suggest.h"

enum { PRINTED_LINES = 4, LONGEST_FORMULA = 76 };

char *proposal_lines_text(const Proposal *proposal, unsigned most) {
  // Several programs may share a line.
  g_autoptr(Strings) lines = strings_new();
  for (guint i = 0; i < proposal->lines->len; i++) {
    const char *where = g_array_index(proposal->lines, ServedLine, i).where;
    if (!strings_contain(lines, where))
      strings_add(lines, where);
  }
  GString *text = g_string_new(lines->len ? NULL : "no line that ran");
  for (guint i = 0; i < MIN(lines->len, most); i++) {
    const char *where = strings_at(lines, i), *colon = strrchr(where, ':');
    bool same_file =
        i && colon &&
        strncmp(where, strings_at(lines, i - 1), colon + 1 - where) == 0;
    g_string_append_printf(text, "%s%s", i ? ", " : "",
                           same_file ? colon + 1 : where);
  }
  if (lines->len > most)
    g_string_append_printf(text, " and %u more", lines->len - most);
  return g_string_free(text, FALSE);
}

// Tables

// Takes a label, two columns for instructions, two for cycles, and the rest.
static void add_row(Table *table, const Suggestion *suggestion,
                    const char *const *columns) {
  Strings *row = strings_new();
  for (unsigned i = 0; columns[i]; i++)
    if ((i != 3 && i != 4) || !suggestion->no_cycles)
      strings_add(row, columns[i]);
  g_ptr_array_add(table, row);
}

Table *tabulate_proposals(const Suggestion *suggestion) {
  Table *table =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  bool has_area = !suggestion->no_area;
  add_row(table, suggestion,
          STRINGS("", "instructions saved", "ratio", "cycles saved", "ratio",
                  has_area ? "cells" : NULL, "depth"));
  for (unsigned i = 0; i < suggestion->extension.count; i++) {
    const Proposal *proposal = &suggestion->extension.proposals[i];
    Figure saved = figure_number(saved_instructions(suggestion, i));
    Figure cycles = figure_number(saved_cycles(suggestion, i));
    if (proposal->is_opposite)
      saved = cycles = (Figure){"counted above"};
    add_row(table, suggestion,
            STRINGS(proposal->mnemonic, saved.text,
                    figure_ratio(proposal->retired.ratio).text, cycles.text,
                    figure_ratio(proposal->cycles.ratio).text,
                    has_area ? figure_number(proposal->area.cells).text : NULL,
                    figure_number(proposal->area.depth).text));
  }
  return table;
}

Table *tabulate_results(const Suggestion *suggestion) {
  Table *table =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  add_row(table, suggestion,
          STRINGS("", "instructions before", "ratio", "cycles before", "ratio",
                  "library"));
  for (size_t i = 0; i < suggestion->result_count; i++) {
    const Result *result = &suggestion->results[i];
    g_autofree char *library =
        g_strdup_printf("%.1f%%", 100 * result_library_share(result));
    add_row(table, suggestion,
            STRINGS(result->name,
                    figure_number(result->retired.of[BASELINE]).text,
                    figure_ratio(count_ratio(&result->retired)).text,
                    figure_number(result->cycles.of[BASELINE]).text,
                    figure_ratio(count_ratio(&result->cycles)).text, library));
  }
  return table;
}

static int width_of(const Table *table, guint row, guint column) {
  return (int)g_utf8_strlen(strings_at(table->pdata[row], column), -1);
}

static void print_table(const Table *table, FILE *stream) {
  fputc('\n', stream);
  for (guint row = 0; row < table->len; row++) {
    const Strings *texts = table->pdata[row];
    for (guint column = 0; column < texts->len; column++) {
      int padding = 0;
      for (guint other = 0; other < table->len; other++)
        padding = MAX(padding, width_of(table, other, column) -
                                   width_of(table, row, column));
      if (column)
        fprintf(stream, "  %*s%s", padding, "", strings_at(texts, column));
      else
        fprintf(stream, "%s%*s", strings_at(texts, column), padding, "");
    }
    fputc('\n', stream);
  }
}

static void print_proposal(const Proposal *proposal, FILE *stream) {
  g_autofree char *lines = proposal_lines_text(proposal, PRINTED_LINES);
  g_autoptr(GString) formula = g_string_new(proposal->formula);
  if (formula->len > LONGEST_FORMULA)
    g_string_replace(formula, "; ", "\n    ", 0);
  fprintf(stream, "%s %s\n    %s\n", proposal->mnemonic, proposal->usage,
          formula->str);
  if (proposal->ranges)
    fprintf(stream, "    where %s\n", proposal->ranges);
  fprintf(stream, "    at %s\n", lines);
  if (proposal->standard)
    fprintf(stream, "    %s\n", proposal->standard);
}

Strings *suggestion_notes(const Suggestion *suggestion) {
  Strings *notes = strings_new();
  bool is_one = suggestion->result_count == 1;
  strings_add_format(notes, "The baseline is %s.", suggestion->baseline);
  if (!suggestion->extension.count)
    strings_add(notes,
                "No instruction within the limits was found to save anything.");
  else
    strings_add(notes, "Each instruction is measured on top of those above it.",
                is_one ? NULL : "Its ratios are geometric means.");
  if (is_one)
    strings_add_format(notes, "Every build gives a0 = %d and the same output.",
                       (int32_t)suggestion->results->a0);
  else
    strings_add(notes,
                "Every build of a program gives the same a0 and output.");
  strings_add_format(
      notes,
      "%s%.1f%% of the run is library code or assembly, which is out of reach.",
      is_one ? "" : "On average, ", 100 * library_share(suggestion));
  if (suggestion->no_cycles)
    strings_add_format(notes, "Cycles are not counted: %s.",
                       suggestion->no_cycles);
  if (suggestion->no_area)
    strings_add_format(notes, "Cells are not counted: %s.",
                       suggestion->no_area);
  return notes;
}

void suggestion_print(const Suggestion *suggestion, FILE *stream) {
  if (suggestion->failure) {
    fprintf(stream, "FAILED: %s\n", suggestion->failure);
    return;
  }
  for (unsigned i = 0; i < suggestion->extension.count; i++)
    print_proposal(&suggestion->extension.proposals[i], stream);
  if (suggestion->extension.count) {
    g_autoptr(GPtrArray) proposals = tabulate_proposals(suggestion);
    g_autoptr(GPtrArray) results = tabulate_results(suggestion);
    print_table(proposals, stream);
    print_table(results, stream);
    fputc('\n', stream);
  }
  g_autoptr(Strings) notes = suggestion_notes(suggestion);
  for (char **note = strings_vector(notes); *note; note++)
    fprintf(stream, "%s\n", *note);
}

static json_t *lines_to_json(const Suggestion *suggestion,
                             const GArray *lines) {
  json_t *list = json_array();
  for (guint i = 0; i < lines->len; i++) {
    const ServedLine *line = &g_array_index(lines, ServedLine, i);
    json_array_append_new(
        list, json_pack("{ss ss ss sI}", "program",
                        suggestion->results[line->program].name, "source",
                        line->where, "function", line->function, "count",
                        (json_int_t)line->runs));
  }
  return list;
}

static json_t *saving_to_json(int64_t saved, Level level) {
  return json_pack("{sI sf}", "saved", (json_int_t)saved, "ratio", level.ratio);
}

static json_t *proposal_to_json(const Suggestion *suggestion, unsigned index) {
  const Proposal *proposal = &suggestion->extension.proposals[index];
  json_t *json = json_pack(
      "{ss ss ss sI so so ss?}", "mnemonic", proposal->mnemonic, "operands",
      proposal->usage, "behavior", proposal->formula, "count",
      (json_int_t)proposal->runs, "retired",
      saving_to_json(saved_instructions(suggestion, index), proposal->retired),
      "lines", lines_to_json(suggestion, proposal->lines), "standard",
      proposal->standard);
  json_set_text(json, "ranges", proposal->ranges);
  json_set_text(json, "opposite_of",
                proposal->is_opposite ? proposal[-1].mnemonic : NULL);
  if (!suggestion->no_cycles)
    json_object_set_new(
        json, "cycles",
        saving_to_json(saved_cycles(suggestion, index), proposal->cycles));
  if (!suggestion->no_area) {
    json_set_integer(json, "cells", proposal->area.cells);
    json_set_integer(json, "depth", proposal->area.depth);
  }
  return json;
}

static json_t *result_to_json(const Result *result) {
  json_t *json = json_pack("{ss sI so sI}", "program", result->name, "a0",
                           (json_int_t)(int32_t)result->a0, "retired",
                           count_to_json(&result->retired), "library_count",
                           (json_int_t)result->library);
  if (!count_is_zero(&result->cycles))
    json_object_set_new(json, "cycles", count_to_json(&result->cycles));
  return json;
}

json_t *suggestion_to_json(const Suggestion *suggestion) {
  const Extension *extension = &suggestion->extension;
  json_t *report = json_report_new();
  json_set_flag(report, "passed", !suggestion->failure);
  json_set_text(report, "failure", suggestion->failure);
  json_set_text(report, "baseline", suggestion->baseline);
  json_set_text(report, "extension", extension->count ? extension->name : NULL);
  if (suggestion->failure)
    return report;
  json_t *proposals = json_array(), *results = json_array();
  for (unsigned i = 0; i < extension->count; i++)
    json_array_append_new(proposals, proposal_to_json(suggestion, i));
  for (size_t i = 0; i < suggestion->result_count; i++)
    json_array_append_new(results, result_to_json(&suggestion->results[i]));
  json_object_set_new(
      report, "ratio",
      json_real(extension->count
                    ? extension->proposals[extension->count - 1].retired.ratio
                    : 1));
  json_object_set_new(report, "library_share",
                      json_real(library_share(suggestion)));
  json_set_integer(report, "sets_tried", suggestion->sets_tried);
  json_set_text(report, "no_cycles", suggestion->no_cycles);
  json_set_text(report, "no_area", suggestion->no_area);
  json_object_set_new(report, "instructions", proposals);
  json_object_set_new(report, "programs", results);
  return report;
}
