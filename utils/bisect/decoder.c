// Checks how the words of the traced runs are decoded.
//
// The interpreter and the simulator share a decoder, so a mistake in it would
// pass every comparison of the two. The system's LLVM is the independent one.

#include "utils/bisect/checks.h"

#include "utils/bisect/lit.h"
#include "utils/lib/march.h"
#include "utils/probe/decoder.h"

// What a layer does not claim to implement is no fault of it.
static Result check_support(Bisection *bisection, Route *route) {
  uint32_t pc = 0, word = 0;
  IsaInsn insn;
  if (!outcome_trap(&route->outcome, &pc, &word) ||
      outcome_trap_cause(&route->outcome) != CAUSE_ILLEGAL_INSTRUCTION ||
      isa_decode(&bisection->board.isa, word, &insn))
    return RESULT_CLEAR;
  bool known = isa_decode(isa_of_all_rows(), word, &insn);
  g_autofree char *march = build_march(&route->build);
  char unknown[ISA_TEXT_SIZE];
  isa_list_unknown(loaded_catalog(), march, unknown);
  Isa built;
  march_to_isa(march, &built);
  bool limited =
      bisection->sim.insns || strings_contain(bisection->sim_options, "--isa");
  if (known ? !limited && !isa_decode(&built, word, &insn) : !*unknown)
    return RESULT_CLEAR;
  locate(bisection, route->elf, pc);
  if (!known)
    return give_up(bisection, NULL,
                   "it stops at 0x%08x, which may belong to what the simulator "
                   "does not implement: %s",
                   word, unknown);
  if (!limited)
    return give_up(bisection, insn.row,
                   "it uses %s, which the simulator does not implement",
                   insn.row->name);
  char all[ISA_TEXT_SIZE];
  isa_print(isa_of_all_rows(), all);
  g_autoptr(Strings) options = strings_new();
  strings_add(options, "--isa", all);
  Machine unlimited = {.sim = bisection->sim.sim, .options = options};
  g_autofree char *problem = NULL;
  if (!probe_decoder(&unlimited, isa_of_all_rows(), word, &problem,
                     &bisection->error))
    return RESULT_ERROR;
  Suspect suspect = {.verdict = VERDICT_PROGRAM,
                     .experiment = route->experiment,
                     .row = insn.row};
  suspect.control =
      record(bisection, "simulator --decode, with no limit", !problem, "%s",
             problem ? problem : "the word is legal");
  return blame(bisection, suspect,
               "it uses %s, which --isa or --insns leaves out", insn.row->name);
}

static Result blame_decoder(Bisection *bisection, const Route *route,
                            const Step *step, const char *theirs,
                            guint others) {
  g_autofree char *problem = NULL;
  if (!probe_decoder(&bisection->probe_sim, &bisection->board.isa, step->word,
                     &problem, &bisection->error))
    return RESULT_ERROR;
  g_autofree char *ours = step_assembly(step);
  if (problem)
    return give_up(bisection, NULL,
                   "riscvi itself takes 0x%08x for `%s`, unlike both LLVM and "
                   "the simulator",
                   step->word, ours);
  Suspect suspect = {
      .verdict = VERDICT_DECODE, .elf = route->elf, .pc = step->pc};
  suspect.experiment =
      record(bisection, "simulator --decode against LLVM", false,
             "0x%08x is `%s`, not `%s`", step->word, ours, theirs);
  suspect.control = record(bisection, "the same for the other words", true,
                           "%u agree", others);
  set_decode_test(bisection->finding, bisection->probe_options, step->word,
                  theirs);
  g_autofree char *name = g_strndup(theirs, strcspn(theirs, " "));
  suspect.row = isa_find_row(loaded_catalog(), name);
  Result result =
      blame(bisection, suspect, "the simulator decodes %s unlike LLVM", name);
  if (!suspect.row)
    bisection->finding->instruction = g_steal_pointer(&name);
  return result;
}

static int by_address(const void *a, const void *b) {
  const Step *left = *(const Step *const *)a, *right = *(const Step *const *)b;
  return (left->pc > right->pc) - (left->pc < right->pc);
}

// Zeros and unimp are illegal on purpose. And a word that the ISA leaves out
// has been dealt with.
static bool is_standard(const Step *step) {
  const uint32_t unimp = 0xc0001073;
  IsaInsn insn;
  return step->word && step->word != unimp &&
         (!isa_decode(isa_of_all_rows(), step->word, &insn) ||
          (insn.row == step->insn.row && !insn.row->vendor));
}

static Result compare_with_llvm(Bisection *bisection, Route *route) {
  g_autoptr(Steps) steps = steps_new();
  GHashTableIter words;
  g_hash_table_iter_init(&words, route->trace.words);
  for (void *step; g_hash_table_iter_next(&words, NULL, &step);)
    if (is_standard(step))
      steps_add(steps, step);
  g_ptr_array_sort(steps, by_address);
  g_autofree char *march = build_march(&route->build);
  g_autoptr(Strings) readings =
      read_standard_words(&bisection->stock, march, steps, &bisection->error);
  if (!readings)
    return RESULT_ERROR;
  guint agreeing = 0, first = steps->len;
  for (guint i = steps->len; i-- > 0;)
    if (*strings_at(readings, i))
      first = i;
    else
      agreeing++;
  return first == steps->len
             ? RESULT_CLEAR
             : blame_decoder(bisection, route, steps_at(steps, first),
                             strings_at(readings, first), agreeing);
}

Result check_decoder(Bisection *bisection) {
  Result result = RESULT_CLEAR;
  for (RouteKind kind = 0; kind < ROUTE_COUNT && result == RESULT_CLEAR;
       kind++) {
    Route *route = &bisection->routes[kind];
    if (route->trace.words)
      result = check_support(bisection, route);
    if (route->trace.words && result == RESULT_CLEAR)
      result = compare_with_llvm(bisection, route);
  }
  return result;
}
