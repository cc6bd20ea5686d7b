// The suggestion as one page: what it gains, that against its area, and each
// instruction with the lines that it serves.

#include "utils/suggest/suggest.h"

#include "utils/lib/files.h"
#include "utils/lib/html.h"

#include <math.h>

enum { SHOWN_LINES = 12, TICKS = 5 };
// Of the plot, and of the margins that hold its axes.
enum {
  WIDTH = 760,
  HEIGHT = 340,
  LEFT = 64,
  RIGHT = 36,
  TOP = 24,
  BOTTOM = 46
};

static const char *tone(double ratio) {
  return ratio < 1 ? "gain" : ratio > 1 ? "loss" : "";
}

static void put_ratio_card(GString *html, const char *title, Level from,
                           Level to) {
  html_put(
      html,
      "<div class=card><h3>%s</h3><b class=\"%s\">%s</b>%s &rarr; %s</div>\n",
      title, tone(to.ratio), figure_ratio(to.ratio).text,
      figure_number(from.total).text, figure_number(to.total).text);
}

static int64_t total_cells(const Extension *extension, unsigned count) {
  int64_t cells = 0;
  for (unsigned i = 0; i < count; i++)
    cells += extension->proposals[i].area.cells;
  return cells;
}

static void put_cards(GString *html, const Suggestion *suggestion) {
  const Extension *extension = &suggestion->extension;
  const Proposal *last = &extension->proposals[extension->count - 1];
  html_put(html, "<div class=cards>\n");
  put_ratio_card(html, "Retired instructions", suggestion->retired,
                 last->retired);
  if (!suggestion->no_cycles)
    put_ratio_card(html, "Cycles on the core", suggestion->cycles,
                   last->cycles);
  if (!suggestion->no_area)
    html_put(
        html,
        "<div class=card><h3>Cells</h3><b>%s</b>with nothing shared</div>\n",
        figure_number(total_cells(extension, extension->count)).text);
  html_put(
      html,
      "<div class=card><h3>Library code</h3><b>%.1f%%</b>of the run, out of "
      "reach</div>\n</div>\n",
      100 * library_share(suggestion));
}

// The plot

// It runs from step * first to step * last.
typedef struct {
  double step;
  int first, last;
} Axis;

static Axis axis_for(double low, double high) {
  double rough = MAX(high - low, 0.01) / TICKS;
  double power = pow(10, floor(log10(rough))), leading = rough / power;
  double step = power * (leading > 5   ? 10
                         : leading > 2 ? 5
                         : leading > 1 ? 2
                                       : 1);
  return (Axis){step, (int)floor(low / step), (int)floor(high / step) + 1};
}

static double along(Axis axis, double value) {
  return (value / axis.step - axis.first) / (axis.last - axis.first);
}

static double x_of(Axis axis, double value) {
  return LEFT + along(axis, value) * (WIDTH - LEFT - RIGHT);
}

static double y_of(Axis axis, double value) {
  return HEIGHT - BOTTOM - along(axis, value) * (HEIGHT - TOP - BOTTOM);
}

static double percent_saved(const Proposal *proposal, bool of_cycles) {
  return 100 * (1 - (of_cycles ? proposal->cycles : proposal->retired).ratio);
}

static void put_axes(GString *html, Axis x, Axis y) {
  for (int i = y.first; i <= y.last; i++) {
    double at = y_of(y, i * y.step);
    html_put(html,
             "<path class=grid d=\"M%d %.1fH%d\"/>"
             "<text x=%d y=%.1f text-anchor=end>%g%%</text>\n",
             LEFT, at, WIDTH - RIGHT, LEFT - 8, at + 4, i * y.step);
  }
  for (int i = x.first; i <= x.last; i++)
    html_put(html, "<text x=%.1f y=%d text-anchor=middle>%s</text>\n",
             x_of(x, i * x.step), HEIGHT - BOTTOM + 20,
             figure_number(llround(i * x.step)).text);
  html_put(html, "<text x=%d y=%d text-anchor=middle>cells</text>\n",
           (WIDTH + LEFT - RIGHT) / 2, HEIGHT - 6);
}

static void put_curve(GString *html, const Extension *extension, Axis x, Axis y,
                      bool of_cycles) {
  double xs[MAX_CUSTOMS], ys[MAX_CUSTOMS];
  html_put(html, "<g class=%s><path d=\"M%.1f %.1f",
           of_cycles ? "cycles" : "retired", x_of(x, 0), y_of(y, 0));
  for (unsigned i = 0; i < extension->count; i++) {
    xs[i] = x_of(x, (double)total_cells(extension, i + 1));
    ys[i] = y_of(y, percent_saved(&extension->proposals[i], of_cycles));
    html_put(html, "L%.1f %.1f", xs[i], ys[i]);
  }
  html_put(html, "\"/>\n");
  // The first is drawn last, so that it lies on top.
  for (unsigned i = extension->count; i-- > 0;) {
    const Proposal *proposal = &extension->proposals[i];
    html_put(html,
             "<circle cx=%.1f cy=%.1f r=%d><title>%s: %.1f%%</title></circle>",
             xs[i], ys[i], of_cycles ? 4 : 8, proposal->mnemonic,
             percent_saved(proposal, of_cycles));
    if (!of_cycles)
      html_put(html, "<text x=%.1f y=%.1f text-anchor=middle>%u</text>\n",
               xs[i], ys[i] + 4, i + 1);
  }
  html_put(html, "</g>\n");
}

static void put_plot(GString *html, const Suggestion *suggestion) {
  const Extension *extension = &suggestion->extension;
  bool has_cycles = !suggestion->no_cycles;
  double low = 0, high = 0;
  for (unsigned i = 0; i < extension->count; i++)
    for (int of_cycles = 0; of_cycles <= has_cycles; of_cycles++) {
      low = fmin(low, percent_saved(&extension->proposals[i], of_cycles));
      high = fmax(high, percent_saved(&extension->proposals[i], of_cycles));
    }
  Axis x =
      axis_for(0, (double)MAX(total_cells(extension, extension->count), TICKS));
  Axis y = axis_for(low, high);
  html_put(
      html,
      "<h2>Gain against area</h2>\n<p class=legend>Saved, as each "
      "instruction is added: <span class=retired>&#9679; instructions</span>");
  if (has_cycles)
    html_put(html, " <span class=cycles>&#9679; cycles</span>");
  html_put(html,
           "</p>\n<svg class=plot viewBox=\"0 0 %d %d\" role=img "
           "aria-label=\"Gain against area\">\n",
           WIDTH, HEIGHT);
  put_axes(html, x, y);
  if (has_cycles)
    put_curve(html, extension, x, y, true);
  put_curve(html, extension, x, y, false);
  html_put(html, "</svg>\n");
}

// The tables

static void put_table(GString *html, const char *title, const Table *table,
                      bool is_numbered) {
  html_put(html, "<h2>%s</h2>\n<div class=scroll><table class=counts>\n<thead>",
           title);
  for (guint row = 0; row < table->len; row++) {
    const Strings *texts = table->pdata[row];
    const char *label = strings_at(texts, 0);
    if (row && is_numbered)
      html_put(html, "<tr><th>%u.&nbsp;<a href=\"#%s\"><code>%s</code></a>",
               row, label, label);
    else
      html_put(html, "<tr><th>%s", label);
    for (guint column = 1; column < texts->len; column++)
      html_put(html, row ? "<td>%s" : "<th>%s", strings_at(texts, column));
    html_put(html, row ? "\n" : "<tbody>\n");
  }
  html_put(html, "</table></div>\n");
}

static void put_details(GString *html, const Suggestion *suggestion,
                        const Proposal *proposal) {
  html_put(html, "<details id=\"%s\" open><summary><code>%s %s</code>",
           proposal->mnemonic, proposal->mnemonic, proposal->usage);
  if (proposal->standard)
    html_put(html, "<span>%s</span>", proposal->standard);
  html_put(html, "</summary>\n<pre>%s", proposal->formula);
  if (proposal->ranges)
    html_put(html, "\nwhere %s", proposal->ranges);
  html_put(html, "</pre>\n<table class=lines>\n");
  for (guint i = 0; i < MIN(proposal->lines->len, SHOWN_LINES); i++) {
    const ServedLine *line = &g_array_index(proposal->lines, ServedLine, i);
    html_put(html, "<tr><td>%s<td><code>%s</code><td>%s",
             figure_number((int64_t)line->runs).text, line->where,
             line->function);
    if (suggestion->result_count > 1)
      html_put(html, " in %s", suggestion->results[line->program].name);
    html_put(html, "\n");
  }
  if (proposal->lines->len > SHOWN_LINES)
    html_put(html, "<tr><td><td>and %u more<td>\n",
             proposal->lines->len - SHOWN_LINES);
  html_put(html, "</table></details>\n");
}

static void put_report(GString *html, const Suggestion *suggestion) {
  const Extension *extension = &suggestion->extension;
  if (extension->count) {
    put_cards(html, suggestion);
    if (!suggestion->no_area)
      put_plot(html, suggestion);
    g_autoptr(GPtrArray) proposals = tabulate_proposals(suggestion);
    put_table(html, "Instructions", proposals, true);
  }
  g_autoptr(Strings) notes = suggestion_notes(suggestion);
  g_autofree char *text = g_strjoinv(" ", strings_vector(notes));
  html_put(html, "<p class=note>%s</p>\n", text);
  if (!extension->count)
    return;
  g_autoptr(GPtrArray) results = tabulate_results(suggestion);
  if (suggestion->result_count > 1)
    put_table(html, "Programs", results, false);
  html_put(html, "<h2>What each does, and how often at which lines</h2>\n");
  for (unsigned i = 0; i < extension->count; i++)
    put_details(html, suggestion, &extension->proposals[i]);
}

bool suggestion_write_page(const Suggestion *suggestion, const char *path,
                           GError **error) {
  const char *name = suggestion->extension.name;
  g_autoptr(GString) html = html_begin(name, "suggest/page.css", error);
  if (!html)
    return false;
  html_put(html, "<h1>%s</h1>\n", name);
  if (suggestion->failure) {
    html_put(html, "<p class=failure>%s</p>\n", suggestion->failure);
  } else {
    g_autofree char *several =
        g_strdup_printf("%zu programs", suggestion->result_count);
    html_put(html, "<p>Suggested for %s, over <code>%s</code></p>\n",
             suggestion->result_count > 1 ? several : suggestion->results->name,
             suggestion->baseline);
    put_report(html, suggestion);
  }
  html_end(html);
  return write_named_file(path, html->str, (gssize)html->len, error);
}
