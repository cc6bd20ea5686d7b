// No program can set an extension's private state. So an example that has some
// counts only where reset, or other examples from there, leave just that state:
// with any other, what is expected would come from the description alone.

#include "utils/bisect/core_examples.h"

#include "utils/bisect/replay.h"
#include "utils/probe/batch.h"
#include "utils/probe/examples.h"
#include "utils/probe/operands.h"
#include "utils/probe/prepare.h"

static bool reads_same_state(const Step *a, const Step *b) {
  FOR_PLACES(place, a) {
    const Place *other = step_place(b, place->kind, place->number);
    if (place->kind == PLACE_CELL && place->read &&
        !(other && other->before == place->before))
      return false;
  }
  return true;
}

static bool has_example_state(const Step *step) {
  g_autoptr(Steps) examples = steps_new();
  add_example_steps(examples, step->insn.row);
  for (guint i = 0; i < examples->len; i++)
    if (steps_have_same_operands(step, steps_at(examples, i)) &&
        reads_same_state(step, steps_at(examples, i)))
      return true;
  return false;
}

// The row's own, and those of the rows that it shares state with.
static Steps *list_examples(const Bisection *bisection, const IsaRow *row) {
  g_autoptr(Steps) examples = steps_new();
  const IsaCatalog *catalog = loaded_catalog();
  for (size_t i = 0; i < catalog->row_count; i++) {
    const IsaRow *other = catalog->rows[i];
    if (other == row || (row_has_state(row) && row_has_state(other) &&
                         g_str_equal(other->extension, row->extension)))
      add_example_steps(examples, other);
  }
  keep_steps_within(examples, &bisection->core_isa);
  return prepare_steps(examples);
}

// Those that can follow one another, in two laps from the one at `first`.
static Steps *chain_examples(const Steps *examples, guint first) {
  g_autoptr(Steps) laps = steps_new();
  for (guint i = 0; i < 2 * examples->len; i++)
    steps_add(laps, steps_at(examples, (first + i) % examples->len));
  return steps_from_reset(laps, 0, laps->len, has_example_state);
}

// How the core departs from them, or NULL. Only RVFI shows private state.
static char *find_departure(Bisection *bisection, const Steps *steps,
                            bool stateful) {
  g_auto(BatchResult) batch = {0};
  g_auto(Outcome) watched = {0};
  if (!batch_run(steps, &bisection->probe_core, &batch, &bisection->error) ||
      batch.step || !stateful ||
      !batch_run_in_lockstep(steps, &bisection->probe_core, &watched,
                             &bisection->error))
    return g_steal_pointer(&batch.how);
  return g_str_equal(json_get_text(outcome_mismatch(&watched), "field"),
                     "state")
             ? outcome_describe(&watched)
             : NULL;
}

const Experiment *run_examples_on_core(Bisection *bisection,
                                       const IsaRow *row) {
  g_autoptr(Steps) examples = list_examples(bisection, row);
  bool stateful = row_has_state(row), ran = false;
  g_autofree char *departure = NULL;
  for (guint i = 0; i < (stateful ? examples->len : 1) && !departure; i++) {
    g_autoptr(Steps) chain = chain_examples(examples, i);
    if (bisection->error || !chain->len)
      continue;
    ran = true;
    departure = find_departure(bisection, chain, stateful);
  }
  return ran ? record(bisection, "RTL against examples", !departure, "%s",
                      departure ? departure : "they agree")
             : NULL;
}
