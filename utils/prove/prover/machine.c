#include "utils/prove/prover/execution.h"
#include "utils/prove/prover/helpers.h"

#include <llvm-c/Core.h>

enum { MAX_STEPS = 1000000, MAX_TARGETS = 1024, SPARE_TRIPS = 16 };

// Ranks

static bool links(const IsaInsn *insn) {
  return insn->row->kind == ISA_JUMP && insn->rd;
}

static int rank_at(const Execution *e, uint32_t pc) {
  return GPOINTER_TO_INT(
      g_hash_table_lookup(e->run->survey->ranks, GUINT_TO_POINTER(pc)));
}

// An instruction ranks before all that it leads to within its function, but for
// loops. What only a computed jump or a call leads to is ranked when that is
// taken, and so comes before all the rest.
static void rank_from(Execution *e, uint32_t pc, int *last) {
  GHashTable *ranks = e->run->survey->ranks;
  if (g_hash_table_contains(ranks, GUINT_TO_POINTER(pc)))
    return;
  g_hash_table_insert(ranks, GUINT_TO_POINTER(pc), NULL);
  IsaInsn insn;
  if (program_decode(e->program, pc, &insn)) {
    const IsaOperand *target = isa_target(insn.row);
    uint32_t jump = target ? pc + (uint32_t)(insn.imm * target->unit) : pc;
    if (!links(&insn) && !program_entry(e->program, jump))
      rank_from(e, jump, last);
    if ((insn.row->kind != ISA_JUMP || links(&insn)) &&
        !program_entry(e->program, pc + insn.length))
      rank_from(e, pc + insn.length, last);
  }
  g_hash_table_insert(ranks, GUINT_TO_POINTER(pc), GINT_TO_POINTER(--*last));
}

static void move_to(Execution *e, uint32_t pc) {
  int last = -(int)g_hash_table_size(e->run->survey->ranks);
  rank_from(e, pc, &last);
  e->path->location = pc;
  e->path->rank = rank_at(e, pc);
}

// Paths

void execution_start(Execution *e, const Run *run, Model *model) {
  IrBuilder *ir = run->subject->ir;
  *e = (Execution){run, ir, run->subject->program, .model = model};
  for (const Era *era = run->ending->era; era; era = era->earlier)
    if (era->call)
      VECTOR_PUSH(ir->arena, e->calls, era->call);
  Path start = {.guard = &guard_always,
                .space = run->specification->space,
                .terms = (Term *)run->specification->x,
                .term_count = REGISTER_COUNT};
  e->path = path_fork(ir, &start, IR_TRUE);
  path_begin_era(ir, e->path);
  move_to(e, run->entry);
  paths_add(ir, &e->waiting, e->path);
}

bool execution_may(Execution *e, Term condition) {
  if (e->model || ir_is_constant(e->ir, condition))
    return e->model ? model_value(e->model, condition) : condition == IR_TRUE;
  Term is_here = term_and(e->ir, e->run->assumed, e->path->guard->all);
  return !solver_rules_out(e->run->subject->solver,
                           term_and(e->ir, is_here, condition));
}

// The call that the source makes next, or NULL.
static const Call *next_call(const Execution *e) {
  size_t made = 0;
  for (const Era *era = e->path->era; era; era = era->earlier)
    made += era->call != NULL;
  return made < e->calls.count ? e->calls.items[e->calls.count - 1 - made]
                               : e->run->ending->call;
}

void execution_stop(Execution *e, Stop stop) {
  stop.path = e->path;
  stop.pc = e->pc;
  stop.is_early = next_call(e) != e->run->ending->call;
  VECTOR_PUSH(e->ir->arena, e->stops, stop);
}

static void give_up(Execution *e, const char *why) {
  execution_stop(e, (Stop){STOP_UNKNOWN, .why = why});
}

bool execution_next(Execution *e, IsaInsn *insn) {
  unsigned max_depth = 2 * e->run->ending->era->depth + SPARE_TRIPS;
  while ((e->path = paths_take(&e->waiting))) {
    e->pc = e->path->location;
    e->path->era->guard = e->path->guard;
    if (++e->steps > MAX_STEPS || e->path->era->depth > max_depth)
      give_up(e, "the machine code goes on for longer than the source");
    else if (!program_decode(e->program, e->pc, insn))
      execution_stop(e, (Stop){.kind = STOP_TRAPS});
    else
      break;
  }
  if (e->path)
    g_hash_table_add(e->run->survey->executed, GUINT_TO_POINTER(e->pc));
  return e->path;
}

// Memory

static void fault_if(Execution *e, Term condition, const char *text,
                     Term address) {
  path_note(e->ir, e->path, (Finding){condition, text, address, .pc = e->pc});
}

// Gives a constant for a condition that is one wherever `when` holds.
static Term decide(Execution *e, Term when, Term condition) {
  if (ir_is_constant(e->ir, condition))
    return condition;
  if (!execution_may(e, term_but_not(e->ir, when, condition)))
    return IR_TRUE;
  return execution_may(e, term_and(e->ir, when, condition)) ? condition
                                                            : IR_FALSE;
}

// An address that is wrongly taken to be outside the stack is found out, since
// it is then none that the source accesses.
static Term is_in_region(Execution *e, Term when, uint32_t start, Term address,
                         bool is_suspect) {
  IrBuilder *ir = e->ir;
  return is_suspect || region_is_mentioned(ir, start, address)
             ? decide(e, when, region_has(ir, start, address_of(ir, address)))
             : IR_FALSE;
}

static bool has_lent_memory(const Execution *e) {
  for (const Era *era = e->path->era; era; era = era->earlier)
    if (era->call && era->call->loans.count)
      return true;
  return false;
}

static Term is_in_frame(Execution *e, Term address, unsigned size) {
  IrBuilder *ir = e->ir;
  uint32_t last = e->run->specification->frame_end - size;
  return term_but_not(
      ir, ir_with(ir, IR_ULT, address, last + 1),
      ir_binary(ir, IR_ULT, address, e->path->terms[REGISTER_SP]));
}

Place execution_access(Execution *e, Term when, Term at, unsigned size,
                       bool is_store) {
  IrBuilder *ir = e->ir;
  Span span = {address_of(ir, at), term_word(ir, size)};
  Place place = {span.start,
                 is_in_region(e, when, STACK_START, at, has_lent_memory(e)),
                 is_in_region(e, when, CONSTANTS_START, at, false)};
  fault_if(e, term_and(ir, when, term_misaligned(ir, at, size)),
           "makes a misaligned access", at);
  if (is_store && place.in_stack != IR_FALSE)
    fault_if(e,
             term_but_not(ir, term_and(ir, when, place.in_stack),
                          is_in_frame(e, at, size)),
             "stores outside its frame", at);
  Span constants =
      span_at(ir, CONSTANTS_START, g_bytes_get_size(e->program->constants));
  if (place.in_constants != IR_FALSE)
    fault_if(e,
             term_but_not(ir, term_and(ir, when, place.in_constants),
                          span_has(ir, constants, span.start)),
             "reads past its constants", at);
  if (place.in_stack != IR_TRUE)
    VECTOR_PUSH(
        ir->arena, e->path->era->accesses,
        (Access){
            guard_and(ir, e->path->guard, when), span, place.in_stack,
            decide(e, when, volatiles_include(ir, &e->run->volatiles, span)),
            is_store, .pc = e->pc});
  return place;
}

Term execution_load(Execution *e, const Space *space, Term when, Term address,
                    unsigned size) {
  IrBuilder *ir = e->ir;
  Place place = execution_access(e, when, address, size, false);
  Term stored = space_load(ir, space, place, size, LANE_BITS);
  if (place.in_stack == IR_TRUE)
    return stored;
  Term is_fresh = term_and(ir, when, last_access(e->path)->is_volatile);
  return ir_select(ir, is_fresh,
                   volatile_load(ir, &e->path->space, is_fresh, size), stored);
}

Place execution_note_store(Execution *e, Term when, Term address, Term value) {
  Place place =
      execution_access(e, when, address, ir_width(e->ir, value) / 8, true);
  if (place.in_stack != IR_TRUE)
    last_access(e->path)->value = ir_resize(e->ir, value, 32, false);
  return place;
}

bool execution_find_cell(Execution *e, uint32_t cell, Term index,
                         Place *place) {
  IrBuilder *ir = e->ir;
  const IsaState *state = isa_cell(e->program->isa.catalog, cell).state;
  const Label *label = program_state(e->program, state);
  if (!label)
    return false;
  Address address =
      address_of(ir, ir_with(ir, IR_MUL, ir_resize(ir, index, 32, false), 8));
  *place =
      (Place){.address = address_plus(
                  address, label->address + 8 * (cell - state->first_cell))};
  return true;
}

Term execution_read_cell(Execution *e, const Space *space, Place place) {
  Term low = space_load(e->ir, space, place, 4, LANE_BITS);
  place.address.offset += 4;
  return ir_binary(e->ir, IR_CONCAT,
                   space_load(e->ir, space, place, 4, LANE_BITS), low);
}

void execution_write_cell(Execution *e, Term when, Place place, Term value) {
  IrBuilder *ir = e->ir;
  for (unsigned low = 0; low < 64; low += 32, place.address.offset += 4)
    space_store(ir, &e->path->space, when, place,
                stored_bits(ir, ir_extract(ir, ir_resize(ir, value, 64, false),
                                           low, 32)));
}

// Calls

static void begin_call(Execution *e) {
  Term sp = e->path->terms[REGISTER_SP];
  fault_if(e, term_misaligned(e->ir, sp, ABI_STACK_ALIGNMENT),
           "calls with a misaligned sp", sp);
  fault_if(e, ir_not(e->ir, ir_with(e->ir, IR_ULT, sp, STACK_POINTER + 1)),
           "calls with sp in its caller's frame", sp);
}

// The unknowns that a call leaves are the same in a replay.
static Memory *garbage_of(Execution *e) {
  unsigned depth = e->path->era->depth;
  void *key = GSIZE_TO_POINTER((size_t)depth << 32 | e->pc);
  Memory *garbage = g_hash_table_lookup(e->run->survey->garbage, key);
  if (!garbage)
    g_hash_table_insert(e->run->survey->garbage, key,
                        garbage = memory_unknown(e->ir));
  return garbage;
}

// Spoils what any callee may: registers, and the stack up to the end of its
// arguments. Gives the address that it returns to.
static Term end_call(Execution *e, uint32_t argument_bytes) {
  IrBuilder *ir = e->ir;
  Memory *garbage = garbage_of(e);
  Term *x = e->path->terms, back = x[REGISTER_RA];
  for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
    if (!abi_preserves(reg))
      x[reg] =
          memory_load(ir, garbage, span_at(ir, 4 * reg, 4).start, 4, LANE_BITS);
  Span below = {
      span_at(ir, STACK_START, 0).start,
      ir_with(ir, IR_ADD, x[REGISTER_SP], argument_bytes - STACK_START)};
  e->path->space.stack =
      memory_copy(ir, e->path->space.stack, below, garbage, below.start);
  return back;
}

// Its first and last bytes stand for the block.
static Place access_block(Execution *e, Term start, Term size, bool is_store) {
  IrBuilder *ir = e->ir;
  Term happens = term_nonzero(ir, size);
  Term last = ir_with(ir, IR_SUB, ir_binary(ir, IR_ADD, start, size), 1);
  execution_access(e, happens, last, 1, is_store);
  return execution_access(e, happens, start, 1, is_store);
}

static void run_block_operation(Execution *e, const char *name) {
  IrBuilder *ir = e->ir;
  const Term *a = &e->path->terms[REGISTER_A0];
  Place to = access_block(e, a[0], a[2], true), from = {.address = to.address};
  Memory *bytes =
      memory_filled(ir, stored_bits(ir, ir_extract(ir, a[1], 0, 8)));
  if (!g_str_equal(name, "memset")) {
    from = access_block(e, a[1], a[2], false);
    bytes = space_memory(ir, &e->path->space, from);
  }
  if (g_str_equal(name, "memcpy"))
    fault_if(e, spans_overlap_partly(ir, to.address, from.address, a[2]),
             "gives memcpy blocks that overlap", a[0]);
  space_copy(ir, &e->path->space, to, a[2], bytes, from.address);
}

static Term call_helper(Execution *e, const char *name) {
  Term *x = e->path->terms, result = x[REGISTER_A0];
  begin_call(e);
  if (helper_is_known(name))
    result = helper_compute(e->ir, name, &x[REGISTER_A0]);
  else
    run_block_operation(e, name);
  Term back = end_call(e, 0);
  for (unsigned i = 0; i < ir_width(e->ir, result) / 32; i++)
    x[REGISTER_A0 + i] = ir_extract(e->ir, result, 32 * i, 32);
  return back;
}

static void jump(Execution *e, Term target);

// An earlier call is right, or the proof of its own ending fails.
static void call_out(Execution *e, Term target) {
  const Call *call = next_call(e);
  begin_call(e);
  if (call == e->run->ending->call) {
    execution_stop(e, (Stop){STOP_CALLS, .target = target});
    return;
  }
  Term back = end_call(e, call->argument_bytes);
  for (size_t i = 0; i < call->results.count; i++)
    e->path->terms[call->results.items[i].slot.reg] =
        call->results.items[i].value;
  call_change_memory(e->ir, call, &e->path->space);
  path_begin_era(e->ir, e->path)->call = call;
  jump(e, back);
}

static void call_external(Execution *e, const Label *label) {
  const char *name = label->name;
  LLVMValueRef declared = LLVMGetNamedFunction(
      LLVMGetGlobalParent(e->run->subject->function), name);
  if (helper_is_known(name) || helper_is_block_operation(name))
    jump(e, call_helper(e, name));
  else if (declared && LLVMIsDeclaration(declared))
    call_out(e, term_word(e->ir, label->address));
  else
    give_up(e, arena_print(e->ir->arena,
                           "the machine code calls %s, which is not modelled",
                           name));
}

// Jumps

static void arrive(Execution *e, uint32_t pc) {
  const Label *label = program_entry(e->program, pc);
  if (program_has_code(e->program, pc)) {
    move_to(e, pc);
    paths_add(e->ir, &e->waiting, e->path);
  } else if (label) {
    call_external(e, label);
  } else {
    execution_stop(e, (Stop){pc == RETURN_ADDRESS ? STOP_RETURNS : STOP_STRAYS,
                             .target = term_word(e->ir, pc)});
  }
}

// Follows each value that the target can have.
static void jump(Execution *e, Term target) {
  IrBuilder *ir = e->ir;
  if (e->model || ir_is_constant(ir, target)) {
    arrive(e, (uint32_t)(e->model ? model_value(e->model, target)
                                  : ir_node(ir, target).value));
    return;
  }
  Path *path = e->path;
  Term left = IR_TRUE;
  for (unsigned count = 0; count < MAX_TARGETS; count++) {
    Model *model = NULL;
    Answer answer = solver_find(
        e->run->subject->solver,
        term_and(ir, term_and(ir, e->run->assumed, path->guard->all), left),
        EFFORT_UNLIMITED, &model);
    if (answer == SOLVER_NEVER)
      return;
    if (answer == SOLVER_GAVE_UP)
      break;
    uint32_t pc = (uint32_t)model_value(model, target);
    Term goes_there = ir_with(ir, IR_EQ, target, pc);
    e->path = path_fork(ir, path, goes_there);
    arrive(e, pc);
    left = term_but_not(ir, left, goes_there);
    if (!program_has_code(e->program, pc) && pc != RETURN_ADDRESS &&
        !program_entry(e->program, pc))
      break;
  }
  e->path = path_fork(ir, path, left);
  give_up(e, "a jump with too many targets");
}

void execution_go(Execution *e, const IsaInsn *insn, Term target) {
  IrBuilder *ir = e->ir;
  const Call *call = insn->row->kind == ISA_JUMP ? next_call(e) : NULL;
  if (call && !execution_may(e, term_differs(ir, target, call->callee))) {
    call_out(e, target);
    return;
  }
  IrNode node = ir_node(ir, target);
  uint32_t pc = (uint32_t)node.value;
  bool is_direct = insn->row->kind != ISA_JUMP || isa_target(insn->row);
  if (node.op == IR_CONSTANT && is_direct && !links(insn) && rank_at(e, pc) &&
      rank_at(e, pc) <= e->path->rank) {
    move_to(e, pc);
    paths_repeat(ir, &e->waiting, e->path, GUINT_TO_POINTER(pc));
  } else {
    jump(e, target);
  }
}
