// Candidates go from the smallest up: single steps, then ever longer windows,
// then all that an extension's state has seen. The first to fail is reduced by
// delta debugging, and further runs then tell what kind of failure it is.
//
// A replay's set-up may hold the very instruction that is wrong. Then the
// control fails too, and the control itself is replayed, with nothing around
// it.

#include "utils/bisect/replay.h"

#include "utils/probe/batch.h"
#include "utils/probe/operands.h"
#include "utils/probe/prepare.h"

enum { MAX_RUNS = 2500, LOOKAHEAD_WINDOW = 4 };

// A program may hang too, in a loop or a wfi on which both agree.
bool core_diverges(const Outcome *outcome) {
  return g_str_equal(outcome->halt_reason, "mismatch") ||
         (g_str_equal(outcome->halt_reason, "hung") &&
          !matches("an endless loop|no interrupt that mie enables",
                   json_get_text(outcome->report, "failure")));
}

static bool is_core(const Replay *replay) { return replay->machine->rtl; }

void replay_clear(Replay *replay) {
  g_clear_pointer(&replay->steps, g_ptr_array_unref);
  outcome_clear(&replay->outcome);
}

// One run

typedef enum { RUN_PASSES, RUN_FAILS, RUN_IMPOSSIBLE } Run;

static Run run_listing(Replay *replay, const Listing *listing, unsigned seed,
                       Outcome *outcome) {
  Bisection *bisection = replay->bisection;
  bool core = is_core(replay);
  g_autofree char *stall = g_strdup_printf("--stall-seed=%u", seed);
  replay->runs++;
  if (bisection->error ||
      (!core && !(listing->halts && listing->predictable)) ||
      !listing_run(listing, replay->machine,
                   core ? STRINGS("--wave", "none", stall) : NULL, outcome,
                   &bisection->error))
    return RUN_IMPOSSIBLE;
  return (core ? core_diverges(outcome) : !outcome->passed) ? RUN_FAILS
                                                            : RUN_PASSES;
}

static Run run_snippet(Replay *replay, const Snippet *snippet, unsigned seed,
                       Outcome *outcome) {
  g_auto(Listing) listing = {0};
  g_auto(Outcome) unwanted = {0};
  return snippet->steps->len && snippet_lay_out(snippet, &listing)
             ? run_listing(replay, &listing, seed,
                           outcome ? outcome : &unwanted)
             : RUN_IMPOSSIBLE;
}

// Makes the snippet the replay if it fails, with the present seed or, if that
// is one, any other.
static bool adopt(Replay *replay, Snippet snippet) {
  g_auto(Listing) listing = {0};
  if (!snippet.steps->len || !snippet_lay_out(&snippet, &listing))
    return false;
  unsigned first = replay->stall_seed;
  for (unsigned i = 0; i < (first ? STALL_SEEDS : 1); i++) {
    unsigned seed = first ? 1 + (first - 1 + i) % STALL_SEEDS : 0;
    g_auto(Outcome) outcome = {0};
    Run run = replay->runs < MAX_RUNS
                  ? run_listing(replay, &listing, seed, &outcome)
                  : RUN_IMPOSSIBLE;
    if (run == RUN_IMPOSSIBLE)
      return false;
    if (run == RUN_PASSES)
      continue;
    Steps *steps = g_ptr_array_ref((Steps *)snippet.steps);
    replay_clear(replay);
    replay->steps = steps;
    replay->snippet = snippet;
    replay->stall_seed = seed;
    replay->outcome = outcome_take(&outcome);
    return true;
  }
  return false;
}

static Snippet snippet_of(const Replay *replay, const Steps *steps,
                          Layout layout) {
  return (Snippet){.steps = steps,
                   .board = &replay->bisection->board,
                   .layout = layout,
                   .padded = is_core(replay)};
}

static bool adopt_steps(Replay *replay, const Steps *steps) {
  Snippet snippet = replay->snippet;
  snippet.steps = steps;
  return adopt(replay, snippet);
}

// Candidates

// A core is watched, so it can be given steps whose result we do not know.
static bool can_replay(const Replay *replay, const Step *step) {
  IsaClass kind = step->insn.row->kind;
  return kind != ISA_EBREAK && kind != ISA_WFI &&
         (!step->opaque || is_core(replay));
}

static bool try_steps(Replay *replay, const Steps *steps) {
  return adopt(replay, snippet_of(replay, steps, LAYOUT_STRAIGHT)) ||
         adopt(replay, snippet_of(replay, steps, LAYOUT_IN_PLACE));
}

static bool try_alone(Replay *replay, const Step *step) {
  g_autoptr(Steps) steps = steps_of_one(step);
  return can_replay(replay, step) && try_steps(replay, steps);
}

static bool try_each(Replay *replay, const Steps *steps, uint32_t pc) {
  for (int first = true; first >= false; first--)
    for (guint i = 0; i < steps->len; i++)
      if ((steps_at(steps, i)->pc == pc) == first &&
          try_alone(replay, steps_at(steps, i)))
        return true;
  return false;
}

static Steps *last_steps(const Replay *replay, const Steps *all, guint count) {
  Steps *steps = steps_new();
  for (guint i = all->len - MIN(count, all->len); i < all->len; i++) {
    const Step *step = steps_at(all, i);
    if (can_replay(replay, step) && (is_core(replay) || !step->squashed))
      steps_add(steps, step);
  }
  return steps;
}

static bool try_windows(Replay *replay, const Steps *window, guint growth) {
  for (guint count = LOOKAHEAD_WINDOW; count / growth < window->len;
       count *= growth) {
    g_autoptr(Steps) steps = last_steps(replay, window, count);
    if (try_steps(replay, steps))
      return true;
  }
  return false;
}

static bool try_history(Replay *replay, const Steps *history) {
  g_autoptr(Steps) steps = last_steps(replay, history, history->len);
  Snippet snippet = snippet_of(replay, steps, LAYOUT_STRAIGHT);
  snippet.apart = true;
  return adopt(replay, snippet);
}

// Reduction

static Steps *without_steps(const Steps *steps, guint first, guint count) {
  Steps *rest = steps_new();
  for (guint i = 0; i < steps->len; i++)
    if (i - first >= count)
      steps_add(rest, steps_at(steps, i));
  return rest;
}

// Puts `other` in the place of a step, and of its other trips round a loop.
static Steps *with_step(const Replay *replay, guint index, const Step *other) {
  const Step *old = steps_at(replay->steps, index);
  Steps *steps = steps_new();
  for (guint i = 0; i < replay->steps->len; i++) {
    const Step *step = steps_at(replay->steps, i);
    bool same = replay->snippet.layout == LAYOUT_IN_PLACE ? step->pc == old->pc
                                                          : i == index;
    Step *copy = same ? step_copy(other) : step_ref(step);
    if (same) {
      copy->pc = step->pc;
      copy->squashed = step->squashed;
    }
    steps_take(steps, copy);
  }
  return steps;
}

static void delete_chunks(Replay *replay) {
  for (guint size = replay->steps->len / 2; size > 0; size /= 2)
    for (guint first = 0; first < replay->steps->len;) {
      g_autoptr(Steps) rest = without_steps(replay->steps, first, size);
      if (!adopt_steps(replay, rest))
        first += size;
    }
}

// A NOP keeps the distances between the others.
static bool blank_steps(Replay *replay) {
  g_autoptr(Step) nop = step_nop();
  bool changed = false;
  for (guint i = 0; replay->steps->len > 1 && i < replay->steps->len; i++) {
    g_autoptr(Steps) steps = with_step(replay, i, nop);
    changed |=
        !step_is_nop(steps_at(replay->steps, i)) && adopt_steps(replay, steps);
  }
  return changed;
}

static void reduce(Replay *replay) {
  for (guint before = G_MAXUINT;
       replay->steps->len < before || blank_steps(replay);) {
    before = replay->steps->len;
    delete_chunks(replay);
  }
  unsigned seed = replay->stall_seed;
  replay->stall_seed = 0;
  if (!seed || !adopt(replay, replay->snippet))
    replay->stall_seed = seed;
}

// Telling failures apart

static bool feeds(const Step *producer, const Step *consumer, bool by_state) {
  FOR_PLACES(place, producer) {
    const Place *used = step_place(consumer, place->kind, place->number);
    if (place->written && used && (used->read || used->kind == PLACE_WORD) &&
        (!by_state || place->kind == PLACE_CELL))
      return true;
  }
  return false;
}

// The consumer is the last step, or one that is squashed. The producer is the
// nearest that it takes a value from, or else the nearest of all.
static guint name_pair(Replay *replay) {
  const Steps *steps = replay->steps;
  guint last = 0, producer = 0;
  for (guint i = 0; i < steps->len; i++)
    if (!step_is_nop(steps_at(steps, i)) && !steps_at(steps, last)->squashed)
      last = i;
  replay->culprit = replay->consumer = steps_at(steps, last);
  replay->producer = NULL;
  replay->distance = 0;
  bool fed = false;
  for (guint i = 0; i < last; i++) {
    const Step *step = steps_at(steps, i);
    bool feeding =
        !replay->consumer->squashed && feeds(step, replay->consumer, false);
    if (step_is_nop(step) || (fed && !feeding))
      continue;
    fed = feeding;
    producer = i;
    replay->producer = step;
    replay->distance = last - i;
  }
  return producer;
}

// A standard instruction that gives the pipeline the same work, or NULL if the
// step does more than one can.
static Step *standard_twin(const Steps *steps, const Step *step) {
  uint32_t used = 0;
  for (guint i = 0; i < steps->len; i++)
    used |= step_registers(steps_at(steps, i));
  IsaInsn operands = {.rs1 = take_free_register(&used)};
  const IsaRow *row = step->insn.row;
  const Place *word = step_first_word(step);
  if (row->kind == ISA_BRANCH) {
    operands.imm = PROBE_SKIP;
    return step_named("bne", operands, step->jumps, 0);
  }
  if (row->kind == ISA_STORE) {
    operands.rs2 = take_free_register(&used);
    return step_named("sw", operands, word->number, (uint32_t)word->after);
  }
  if (row->kind == ISA_COMPOUND)
    return NULL;
  operands.rd = isa_port_register(&step->insn, row->result);
  const Place *rd = step_place(step, PLACE_REGISTER, operands.rd);
  uint32_t result = rd ? (uint32_t)rd->after : 0;
  Step *twin = step_named(word ? "lw" : "addi", operands,
                          word ? word->number : result, 0);
  for (unsigned i = 0; i < twin->place_count; i++) {
    Place *place = &twin->places[i];
    if (place->kind == PLACE_WORD)
      place->before = result;
    else if (place->written)
      place->before = rd ? rd->before : 0;
  }
  return twin;
}

static bool fails_as(Replay *replay, Snippet snippet) {
  Replay other = {.bisection = replay->bisection,
                  .machine = replay->machine,
                  .stall_seed = replay->stall_seed};
  bool fails = adopt(&other, snippet);
  replay_clear(&other);
  return fails;
}

// A vendor's producer is at fault if a standard one does not fail in its place.
static void weigh_producer(Replay *replay, guint index) {
  const Step *producer = replay->producer;
  if (!producer || !producer->insn.row->vendor)
    return;
  g_autoptr(Step) twin = standard_twin(replay->steps, producer);
  g_autoptr(Steps) steps = twin ? with_step(replay, index, twin) : NULL;
  Snippet snippet = replay->snippet;
  snippet.steps = steps;
  if (twin ? !fails_as(replay, snippet) : !replay->consumer->insn.row->vendor)
    replay->culprit = producer;
  else if (!twin && producer->insn.row != replay->consumer->insn.row)
    replay->culprit = NULL;
}

// Whether the replay still fails with some other instruction in that place.
static bool fails_with_another(Replay *replay, guint index, bool reader) {
  const IsaRow *row = NULL;
  for (size_t i = 0; (row = next_relevant_row(replay->bisection, &i));) {
    if (row == replay->producer->insn.row ||
        row == replay->consumer->insn.row ||
        !(reader ? row->reads_state : row->writes_state))
      continue;
    g_autoptr(Steps) examples = steps_new();
    add_example_steps(examples, row);
    for (guint k = 0; k < examples->len; k++) {
      g_autoptr(Steps) steps = with_step(replay, index, steps_at(examples, k));
      Snippet snippet = replay->snippet;
      snippet.steps = steps;
      if (fails_as(replay, snippet))
        return true;
    }
  }
  return false;
}

// The consumer passes alone, so the producer has left more than it should. But
// no set-up can give private state, and then either may be wrong, unless the
// core has shown that state or a third instruction decides.
static void weigh_lasting_effect(Replay *replay, guint index) {
  const Step *producer = replay->producer, *consumer = replay->consumer;
  if (replay->snippet.layout == LAYOUT_BARE ||
      producer->insn.row == consumer->insn.row)
    return;
  if (!feeds(producer, consumer, true)) {
    replay->culprit = producer;
    return;
  }
  if (is_core(replay) &&
      !json_get_integer(replay->outcome.report, "partly_checked_count"))
    return;
  bool any_reader = fails_with_another(replay, replay->steps->len - 1, true);
  bool any_writer = fails_with_another(replay, index, false);
  replay->culprit = any_reader == any_writer ? NULL
                    : any_reader             ? producer
                                             : consumer;
}

// The values may have changed with the steps that were left out.
static Steps *refreshed_steps(const Replay *replay) {
  g_auto(Listing) listing = {0};
  snippet_lay_out(&replay->snippet, &listing);
  Steps *steps = steps_new();
  for (guint i = 0; i < listing.steps->len; i++) {
    Step *step = step_copy(steps_at(listing.steps, i));
    step->pc = steps_at(replay->steps, i)->pc;
    steps_take(steps, step);
  }
  return steps;
}

static void classify(Replay *replay) {
  bool bare = replay->snippet.layout == LAYOUT_BARE;
  g_autoptr(Steps) fresh = refreshed_steps(replay);
  unsigned seed = replay->stall_seed;
  replay->stall_seed = 0;
  Snippet apart =
      snippet_of(replay, fresh, bare ? LAYOUT_BARE : LAYOUT_STRAIGHT);
  apart.apart = true;
  bool lasts = fresh->len > 1 && adopt(replay, apart);
  if (lasts)
    reduce(replay);
  else
    replay->stall_seed = seed;

  guint producer = name_pair(replay);
  if (replay->steps->len == 1 && !replay->stall_seed) {
    replay->failure = FAILS_ALONE;
  } else if (lasts && replay->producer) {
    replay->failure = FAILS_LATER;
    weigh_lasting_effect(replay, producer);
  } else {
    replay->failure = FAILS_TOGETHER;
    weigh_producer(replay, producer);
  }
}

// Controls

static Snippet control_of(const Replay *replay) {
  Snippet control = replay->snippet;
  control.omitted = replay->culprit ? replay->culprit : replay->consumer;
  control.expected = NULL;
  return control;
}

bool replay_control_passes(Replay *replay) {
  Snippet control = control_of(replay);
  Run run = run_snippet(replay, &control, replay->stall_seed, NULL);
  // Without a jump, a loop may not fit where it was.
  if (run == RUN_IMPOSSIBLE && control.layout == LAYOUT_IN_PLACE) {
    control.layout = LAYOUT_STRAIGHT;
    run = run_snippet(replay, &control, replay->stall_seed, NULL);
  }
  return run == RUN_PASSES;
}

// A bare snippet shows only a0, so that is where the result goes.
static Step *into_a0(const Step *step) {
  IsaInsn insn = step->insn;
  if (!insn.rd)
    return step_ref(step);
  insn.rd = REGISTER_A0;
  uint32_t x[32];
  step_register_values(step, x);
  return step_vary(step, insn, x, NULL);
}

// Finds the shortest start of a snippet that fails, its set-up included.
static bool try_bare(Replay *replay, Snippet snippet) {
  g_auto(Listing) listing = {0};
  if (!snippet_lay_out(&snippet, &listing))
    return false;
  for (guint end = 0; end + 1 < listing.path->len; end++) {
    const Step *last = steps_at(listing.path, end);
    if (step_is_nop(last))
      continue;
    g_autoptr(Steps) steps = without_steps(listing.path, end, G_MAXUINT - end);
    steps_take(steps, is_core(replay) ? step_ref(last) : into_a0(last));
    if (adopt(replay, snippet_of(replay, steps, LAYOUT_BARE)))
      return true;
  }
  return false;
}

static bool try_nop(Replay *replay) {
  g_autoptr(Steps) steps = steps_new();
  steps_take(steps, step_nop());
  if (!adopt(replay, snippet_of(replay, steps, LAYOUT_BARE)))
    return false;
  name_pair(replay);
  replay->culprit = NULL;
  replay->failure = FAILS_ALWAYS;
  return true;
}

void replay_remove_padding(Replay *replay) {
  Snippet plain = replay->snippet, control = control_of(replay);
  plain.padded = control.padded = false;
  if (replay->snippet.padded && replay->failure != FAILS_TOGETHER &&
      run_snippet(replay, &control, 0, NULL) == RUN_PASSES)
    adopt(replay, plain);
}

// Takes over from a candidate that has failed.
static bool explain(Replay *replay) {
  reduce(replay);
  classify(replay);
  if (!replay_control_passes(replay)) {
    if (try_nop(replay))
      return true;
    if (!try_bare(replay, control_of(replay)))
      return false;
    reduce(replay);
    classify(replay);
    return replay_control_passes(replay);
  }
  return true;
}

// The checks may hold the wrong instruction too, and then cancel its fault.
static bool try_difference(Replay *replay, const Excerpt *excerpt) {
  if (is_core(replay) || !excerpt->difference || excerpt->excused)
    return false;
  const Step *step = steps_at(excerpt->writers, 0);
  g_autoptr(Steps) steps = steps_of_one(step);
  return try_alone(replay, step) ||
         (can_replay(replay, step) &&
          try_bare(replay, snippet_of(replay, steps, LAYOUT_STRAIGHT)));
}

bool replay_excerpt(Replay *replay, const Excerpt *excerpt, uint32_t pc) {
  replay->stall_seed = replay->runs = 0;
  bool found = try_difference(replay, excerpt) ||
               try_each(replay, excerpt->writers, pc) ||
               try_windows(replay, excerpt->window, 2) ||
               try_history(replay, excerpt->history);
  if (!found && replay->may_stall) {
    replay->stall_seed = 1;
    found = try_windows(replay, excerpt->window, 4);
  }
  return found && explain(replay);
}

// A batch runs the steps that have state in their order, from reset.
static bool try_batch_history(Replay *replay, const Steps *batch,
                              const Step *last) {
  g_autoptr(Steps) history = steps_new();
  for (guint i = 0; row_has_state(last->insn.row) && i < batch->len; i++) {
    const Step *step = steps_at(batch, i);
    if (row_has_state(step->insn.row))
      steps_add(history, step);
    if (steps_have_same_operands(step, last) && try_history(replay, history))
      return true;
  }
  return false;
}

bool replay_batch(Replay *replay, const Steps *batch, const Step *step,
                  const Step *expected) {
  replay->stall_seed = replay->runs = 0;
  g_autoptr(Steps) steps = steps_of_one(step);
  Snippet snippet = snippet_of(replay, steps, LAYOUT_STRAIGHT);
  snippet.expected = expected;
  return (adopt(replay, snippet) || try_batch_history(replay, batch, step)) &&
         explain(replay);
}

bool replay_in_batch(Replay *replay, Steps *steps) {
  Bisection *bisection = replay->bisection;
  keep_steps_within(steps, &bisection->core_isa);
  g_auto(BatchResult) batch = {0};
  return !bisection->error && bisection->board.ram_base == PROBE_RAM &&
         bisection->board.ram_size >= PROBE_RAM_SIZE &&
         batch_run(steps, replay->machine, &batch, &bisection->error) &&
         batch.step && replay_batch(replay, steps, batch.step, NULL);
}

bool replay_edges(Replay *replay, const IsaRow *const *rows, size_t count) {
  g_autoptr(Steps) edges = steps_new();
  for (size_t i = 0; i < count; i++)
    add_edge_steps(edges, rows[i]);
  g_autoptr(Steps) steps = prepare_steps(edges);
  return replay_in_batch(replay, steps);
}
