// The builds' outputs are set side by side, line by line. Where they differ
// only in numbers, the line becomes a pattern in which just those may be any.

#include "utils/bisect/unstable.h"

#include "utils/lib/readable.h"

enum { MAX_PATTERNS = 32, QUOTED = 60 };
enum { RAM_DIGITS = 7 }; // of an address, in which it may differ from the next

#define NUMBER " *\\w*\\d[\\w.]*"

static bool is_address(const Board *board, const char *number) {
  return matches("(?i)^ *(0x)?[\\da-f]{8}$", number) &&
         board_has_ram(board, g_ascii_strtoull(number, NULL, 16));
}

// Text and numbers take turns.
static GStrv split_at_numbers(const char *line) {
  return g_regex_split_simple("(" NUMBER ")", line, G_REGEX_RAW, 0);
}

// Appends what matches the piece at `index` in every build, if anything may.
static bool add_piece(GString *pattern, const GPtrArray *builds, guint index,
                      const Board *board, bool is_timed, bool *has_timing) {
  const char *first = ((GStrv)builds->pdata[0])[index];
  bool varies = false, are_addresses = true;
  for (guint i = 0; i < builds->len; i++) {
    const char *piece = ((GStrv)builds->pdata[i])[index];
    varies |= !g_str_equal(piece, first);
    are_addresses &= is_address(board, piece);
  }
  g_autofree char *text = g_regex_escape_string(first, -1);
  if (!varies)
    g_string_append(pattern, text);
  else if (are_addresses)
    g_string_append_printf(pattern, "%.*s[[:xdigit:]]{%d}",
                           (int)strlen(text) - RAM_DIGITS, text, RAM_DIGITS);
  else
    g_string_append(pattern, NUMBER);
  *has_timing |= varies && !are_addresses;
  return !varies || are_addresses || (is_timed && index % 2);
}

// The pattern for a line that the builds may differ on as they do, or NULL.
static char *pattern_of(const Strings *lines, const Board *board, bool is_timed,
                        bool *has_timing) {
  g_autoptr(GPtrArray) builds =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (guint i = 0; i < lines->len; i++) {
    g_ptr_array_add(builds, split_at_numbers(strings_at(lines, i)));
    if (!g_utf8_validate(strings_at(lines, i), -1, NULL) ||
        g_strv_length(builds->pdata[i]) != g_strv_length(builds->pdata[0]))
      return NULL;
  }
  g_autoptr(GString) pattern = g_string_new("^");
  for (guint i = 0; i < g_strv_length(builds->pdata[0]); i++)
    if (!add_piece(pattern, builds, i, board, is_timed, has_timing))
      return NULL;
  return g_strconcat(pattern->str, "$", NULL);
}

// The lines of each build that has finished, with as many as the baseline.
static GPtrArray *split_outputs(const Bisection *bisection) {
  const Outcome *base = &bisection->routes[ROUTE_BASE].outcome;
  GPtrArray *outputs =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (RouteKind kind = ROUTE_BASE; kind < ROUTE_COUNT; kind++) {
    const Outcome *outcome = &bisection->routes[kind].outcome;
    if (!outcome->finished)
      continue;
    g_auto(GStrv) lines =
        g_regex_split_simple("\r?\n", outcome->output, G_REGEX_RAW, 0);
    if (outcome == base ||
        g_strv_length(lines) == g_strv_length(outputs->pdata[0]))
      g_ptr_array_add(outputs, g_steal_pointer(&lines));
  }
  return outputs;
}

// Gives the line at `index` of each output, or NULL if they are all the same.
static Strings *differing_lines(const GPtrArray *outputs, guint index) {
  const char *first = ((GStrv)outputs->pdata[0])[index];
  bool differ = false;
  for (guint i = 1; i < outputs->len; i++)
    differ |= !g_str_equal(((GStrv)outputs->pdata[i])[index], first);
  Strings *lines = differ ? strings_new() : NULL;
  for (guint i = 0; differ && i < outputs->len; i++)
    strings_add(lines, ((GStrv)outputs->pdata[i])[index]);
  return lines;
}

static void ignore(Bisection *bisection, Strings *patterns) {
  if (bisection->ignored)
    strings_add(patterns, g_regex_get_pattern(bisection->ignored));
  g_autofree char *all = g_strjoinv("|", strings_vector(patterns));
  g_clear_pointer(&bisection->ignored, g_regex_unref);
  bisection->ignored = g_regex_new(all, G_REGEX_RAW, 0, NULL);
}

void leave_out_unstable_lines(Bisection *bisection) {
  const Outcome *base = &bisection->routes[ROUTE_BASE].outcome;
  if (bisection->question->expected_output || !base->finished)
    return;
  bool is_timed = base->read_clock || has_retired(base, "mret");
  g_autoptr(GPtrArray) outputs = split_outputs(bisection);
  g_autoptr(Strings) patterns = strings_new();
  GStrv own = outputs->pdata[0];
  for (guint i = 0; own[i] && patterns->len < MAX_PATTERNS; i++) {
    g_autoptr(Strings) lines = differing_lines(outputs, i);
    if (!lines || (bisection->ignored &&
                   g_regex_match(bisection->ignored, own[i], 0, NULL)))
      continue;
    bool has_timing = false;
    g_autofree char *pattern =
        pattern_of(lines, &bisection->board, is_timed, &has_timing);
    if (!pattern)
      break;
    if (strings_contain(patterns, pattern))
      continue;
    strings_add(patterns, pattern);
    g_autofree char *quoted = printable_start(own[i], QUOTED);
    record(bisection, "the output", true, "\"%s\" is left out: it has %s",
           quoted,
           has_timing ? "a number that may depend on speed" : "an address");
    bisection->omits_timings |= has_timing;
  }
  if (patterns->len)
    ignore(bisection, patterns);
}
