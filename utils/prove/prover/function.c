// For each of the source's endings, the machine code is run on the inputs that
// reach it, and the solver is asked for one on which the two differ. An answer
// must then survive the rules of aliasing, every doubt, and the simulator.

#include "utils/prove/prover/function.h"

#include "utils/prove/prover/counterexample.h"
#include "utils/prove/prover/faults.h"
#include "utils/prove/prover/interpreter.h"

typedef struct {
  Subject subject;
  Run run;
  Term probe;
  unsigned effort;
  Proof *proof;

  // Of one pass over the endings.
  const char *obstacle; // to a proof
  bool starts_again;    // with another alloca placed, or with more effort
  bool is_reached, returns;
} Attempt;

static Term any_of(IrBuilder *ir, Findings findings) {
  Term any = IR_FALSE;
  for (size_t i = 0; i < findings.count; i++)
    any = term_or(ir, any, findings.items[i].when);
  return any;
}

static const Finding *first_in(Model *model, Findings findings) {
  for (size_t i = 0; i < findings.count; i++)
    if (model_value(model, findings.items[i].when))
      return &findings.items[i];
  return NULL;
}

static void hinder(Attempt *a, const char *obstacle) {
  if (!a->obstacle)
    a->obstacle = obstacle;
}

static const char gave_up[] = "the solver gave up";

// Gives NULL if there is no such input, or none was found.
static Model *find(Attempt *a, Term condition) {
  Model *model = NULL;
  Answer answer = solver_find(
      a->subject.solver, term_and(a->subject.ir, a->run.assumed, condition),
      a->effort, &model);
  if (answer == SOLVER_GAVE_UP)
    a->obstacle = gave_up;
  return answer == SOLVER_FOUND ? model : NULL;
}

// Where the machine code has an alloca shows in what it passes for its address.
static bool place_alloca(Attempt *a, Model *model, const Stop *stop,
                         const Word *word) {
  IrBuilder *ir = a->subject.ir;
  size_t index = model_value(model, word->origin);
  const Object *object = &a->run.specification->objects.items[index];
  if (object->kind != OBJECT_ALLOCA || object->is_placed)
    return false;
  uint32_t start = object->start +
                   model_value(model, stop_word(ir, stop, word->slot)) -
                   model_value(model, word->value);
  if (start < model_value(model, stop->path->terms[REGISTER_SP]) ||
      start > STACK_POINTER - object->size || start % object->alignment)
    return false;
  VECTOR_PUSH(ir->arena, a->subject.placements, (Placement){index, start});
  return true;
}

static bool place_allocas(Attempt *a, Model *model, Stops stops) {
  const Call *call = a->run.ending->call;
  bool placed = false;
  for (const Stop *stop = stops.items; stop < stops.items + stops.count; stop++)
    if (call && stop->kind == STOP_CALLS &&
        model_value(model, stop->path->guard->all))
      for (size_t i = 0; i < call->arguments.count; i++)
        placed |= place_alloca(a, model, stop, &call->arguments.items[i]);
  return placed;
}

static void confirm(Attempt *a, Model *model) {
  Stops stops = machine_replay(&a->run, model);
  Findings faults = {0};
  if (stops.count)
    faults_list(&a->run, stops.items, a->probe, &faults);
  const Finding *fault = first_in(model, faults);
  if (fault)
    counterexample_report(&a->run, model, fault, a->proof);
  else
    hinder(a, "the simulator does not confirm the solver's counterexample");
}

// Looks for an input on which a fault is beyond doubt.
static void examine(Attempt *a, Model *model, Term is_faulty, Findings doubts) {
  IrBuilder *ir = a->subject.ir;
  const Specification *specification = a->run.specification;
  for (const Era *era = a->run.ending->era; era; era = era->earlier)
    if (era->call && specification->call_doubt)
      VECTOR_PUSH(ir->arena, doubts,
                  (Finding){IR_TRUE, .text = specification->call_doubt});
  Model *certain = find(a, term_but_not(ir, is_faulty, any_of(ir, doubts)));
  const Finding *doubt = first_in(model, doubts);
  if (certain)
    confirm(a, certain);
  else if (doubt)
    hinder(a, arena_print(ir->arena,
                          "the code may differ, depending on what is not "
                          "modelled: %s",
                          doubt->text));
}

static void note_reached(Attempt *a) {
  bool returns = a->run.ending->kind == ENDS_BY_RETURN;
  if ((a->is_reached && (a->returns || !returns)) || !find(a, IR_TRUE))
    return;
  a->is_reached = true;
  a->returns |= returns;
}

static void check_ending(Attempt *a, const Ending *ending) {
  IrBuilder *ir = a->subject.ir;
  a->run.ending = ending;
  a->run.volatiles = volatiles_of(ir, ending->era);
  a->run.assumed = term_and(ir, source_reaches(ir, ending->era, ending->guard),
                            a->run.volatiles.are_sound);
  if (solver_rules_out(a->subject.solver, a->run.assumed))
    return;
  Stops stops = machine_explore(&a->run);
  Findings faults = {0}, unknowns = {0}, doubts = era_findings(ir, ending->era);
  for (const Stop *stop = stops.items; stop < stops.items + stops.count;
       stop++) {
    faults_list(&a->run, stop, a->probe, &faults);
    if (stop->kind == STOP_UNKNOWN)
      VECTOR_PUSH(ir->arena, unknowns,
                  (Finding){stop->path->guard->all, .text = stop->why});
  }
  Term is_faulty = any_of(ir, faults), is_unknown = any_of(ir, unknowns);
  Model *model = find(a, term_or(ir, is_faulty, is_unknown));
  a->starts_again = model && place_allocas(a, model, stops);
  if (a->starts_again)
    return;
  if (model) {
    a->run.assumed =
        term_but_not(ir, a->run.assumed,
                     source_aliases(ir, a->run.specification, ending, &doubts));
    model = find(a, is_faulty);
    if (model)
      examine(a, model, is_faulty, doubts);
    bool is_settled = a->obstacle || a->proof->verdict == PROOF_WRONG;
    model = is_settled ? NULL : find(a, is_unknown);
    if (model)
      hinder(a, first_in(model, unknowns)->text);
  }
  if (a->run.volatiles.are_blurred != IR_FALSE &&
      find(a, a->run.volatiles.are_blurred))
    hinder(a, "not modelled: a volatile access that shares its place with a "
              "plain one, or with one that is made in pieces");
  note_reached(a);
}

// An extension's instruction in the function that no run has executed, or NULL.
static const IsaRow *find_unreached(const Attempt *a) {
  const Program *program = a->subject.program;
  uint32_t size = program_entry(program, a->run.entry)->size;
  for (uint32_t pc = a->run.entry; pc < a->run.entry + size; pc += 2) {
    IsaInsn insn;
    if (g_hash_table_contains(a->run.survey->ranks, GUINT_TO_POINTER(pc)) &&
        !g_hash_table_contains(a->run.survey->executed, GUINT_TO_POINTER(pc)) &&
        program_decode(program, pc, &insn) && insn.row->vendor)
      return insn.row;
  }
  return NULL;
}

static void guard_against_vacuity(Attempt *a) {
  const Specification *specification = a->run.specification;
  if (!specification->is_bounded) {
    if (!a->is_reached)
      hinder(a, "the source is undefined for every input");
    return;
  }
  const IsaRow *row = find_unreached(a);
  const char *missed =
      !a->is_reached || (specification->may_return && !a->returns) ? "end"
      : row                                                        ? row->name
                                                                   : NULL;
  if (missed)
    hinder(a, arena_print(a->subject.ir->arena,
                          "no defined input reaches its %s within %u trips of "
                          "a loop; raise --bound",
                          missed, a->subject.bound));
}

static void check_endings(Attempt *a) {
  const Specification *specification = a->run.specification;
  for (size_t i = 0; i < specification->endings.count; i++) {
    check_ending(a, &specification->endings.items[i]);
    if (a->starts_again || a->proof->verdict == PROOF_WRONG)
      return;
  }
  // A hard ending has not kept an easy fault from being found.
  a->starts_again = a->obstacle == gave_up && a->effort != EFFORT_UNLIMITED;
  if (a->starts_again)
    a->effort = EFFORT_UNLIMITED;
  guard_against_vacuity(a);
}

static void make_pass(Attempt *a, LLVMValueRef portable) {
  const Specification *specification = source_specify(&a->subject);
  a->run.specification = specification;
  a->obstacle = NULL;
  a->starts_again = a->is_reached = a->returns = false;
  if (specification->met_assembly && portable && !a->subject.is_portable) {
    a->subject.function = portable;
    a->subject.placements.count = 0;
    a->starts_again = a->subject.is_portable = true;
  } else if (specification->refusal) {
    hinder(a, arena_print(a->subject.ir->arena, "not modelled: %s",
                          specification->refusal));
  } else {
    check_endings(a);
  }
}

static void conclude(const Attempt *a) {
  Proof *proof = a->proof;
  json_set_flag(proof->facts, "portable", a->subject.is_portable);
  if (proof->verdict == PROOF_WRONG)
    return;
  if (a->obstacle) {
    proof_conclude(proof, PROOF_NOT_PROVED, "%s", a->obstacle);
    return;
  }
  proof->verdict = PROOF_PROVED;
  if (!a->run.specification->is_bounded)
    return;
  proof_conclude(proof, PROOF_PROVED, "for up to %u trips of each loop",
                 a->subject.bound);
  json_set_integer(proof->facts, "bound", a->subject.bound);
}

void prove_function(const Program *program, LLVMValueRef function,
                    LLVMValueRef portable, unsigned bound, Proof *proof) {
  const Label *label = label_of(program, function);
  if (!label || !program_entry(program, label->address)) {
    proof_conclude(proof, PROOF_NOT_PROVED, "no code was emitted for it");
    return;
  }
  Arena arena = {0};
  IrBuilder ir;
  ir_builder_init(&ir, &arena);
  g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) executed = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) garbage = g_hash_table_new(NULL, NULL);
  Survey survey = {ranks, executed, garbage};
  Attempt a = {.subject = {&ir, solver_new(&ir, true), program, function,
                           .bound = bound},
               .run = {&a.subject, .entry = label->address, .survey = &survey},
               .probe = term_input(&ir, 32),
               .effort = EFFORT_BRIEF,
               .proof = proof};
  do
    make_pass(&a, portable);
  while (a.starts_again);
  conclude(&a);
  solver_free(a.subject.solver);
  arena_free(&arena);
}
