// Values as the calling convention has them: at the function's entry and
// return, and at its calls of what the file does not define. Such a callee may
// return anything, and may change any memory that it can see.

#include "utils/lib/strings.h"
#include "utils/prove/prover/helpers.h"
#include "utils/prove/prover/interpreter.h"

// What a scalar's attributes say of the rest of its registers.
typedef enum { GARBAGE, ZEROS, SIGNS } Padding;

static Padding padding_of(Attributes attributes) {
  return attribute_named(attributes, "signext")   ? SIGNS
         : attribute_named(attributes, "zeroext") ? ZEROS
                                                  : GARBAGE;
}

// fastcc differs only in having more registers for arguments.
static void check_convention(Interpreter *in, unsigned convention,
                             Assignment taken) {
  if (convention != LLVMCCallConv &&
      (convention != LLVMFastCallConv || taken.stack))
    refuse(in, "a calling convention other than C's");
}

static void check_results(Interpreter *in, Assignment taken) {
  if (taken.registers > ABI_RESULTS)
    refuse(in, "a result of more than two words");
}

// Adds the words that must hold the value.
static void send(Interpreter *in, const Scalars *value, Padding padding,
                 bool is_variadic, Assignment *taken, Words *words) {
  IrBuilder *ir = in->ir;
  for (const Value *v = value->values; v < value->values + value->count; v++) {
    Slot slots[2];
    unsigned count =
        abi_assign(taken, ir_width(ir, v->bits), is_variadic, slots);
    Term bits = ir_resize(ir, v->bits, 32 * count, padding == SIGNS);
    Term care =
        ir_resize(ir, ir_not(ir, v->undef), 32 * count, padding != GARBAGE);
    care = ir_select(ir, v->poison, term_zero(ir, care), care);
    for (unsigned i = 0; i < count; i++)
      VECTOR_PUSH(ir->arena, *words,
                  (Word){slots[i], ir_extract(ir, bits, 32 * i, 32),
                         ir_extract(ir, care, 32 * i, 32), v->origin});
  }
}

// Gives the value any bits, and adds the words that hold those.
static void receive(Interpreter *in, Scalars *value, Padding padding,
                    Assignment *taken, Words *words) {
  IrBuilder *ir = in->ir;
  for (size_t k = 0; k < value->count; k++) {
    Slot slots[2];
    unsigned count = abi_assign(taken, value->parts[k].width, false, slots);
    Term bits = term_input(ir, 32);
    if (count == 2)
      bits = ir_binary(ir, IR_CONCAT, term_input(ir, 32), bits);
    value->values[k].bits = ir_extract(ir, bits, 0, value->parts[k].width);
    if (padding != GARBAGE)
      bits = ir_resize(ir, value->values[k].bits, 32 * count, padding == SIGNS);
    for (unsigned i = 0; i < count; i++)
      VECTOR_PUSH(ir->arena, *words,
                  (Word){slots[i], .value = ir_extract(ir, bits, 32 * i, 32)});
  }
}

static void start_spaces(Interpreter *in) {
  IrBuilder *ir = in->ir;
  Space *source = &in->path->space, *machine = &in->specification->space;
  *source = *machine = (Space){
      .stack = memory_unknown(ir),
      .shared = memory_unknown(ir),
      .device = memory_unknown(ir),
      .volatiles_read = term_word(ir, 0),
      .lives = memory_filled(ir, stored_bits(ir, ir_constant(ir, 8, 0)))};
  lay_out_constants(in, &source->constants, &machine->constants);
}

static void start_machine(Interpreter *in, const Words *words) {
  IrBuilder *ir = in->ir;
  Specification *specification = in->specification;
  for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
    specification->x[reg] = reg ? term_input(ir, 32) : term_word(ir, 0);
  specification->x[REGISTER_RA] = term_word(ir, RETURN_ADDRESS);
  specification->x[REGISTER_SP] = term_word(ir, STACK_POINTER);
  for (const Word *w = words->items; w < words->items + words->count; w++) {
    Address home = span_at(ir, STACK_POINTER + w->slot.offset, 4).start;
    if (w->slot.reg)
      specification->x[w->slot.reg] = w->value;
    else
      specification->space.stack = memory_store(
          ir, specification->space.stack, home, stored_bits(ir, w->value));
  }
}

static void add_argument(Interpreter *in, unsigned index, Attributes attributes,
                         Scalars *value) {
  IrBuilder *ir = in->ir;
  const char *name = name_of(LLVMGetParam(in->subject->function, index));
  name = *name ? name : arena_print(ir->arena, "%u", index);
  for (size_t k = 0; k < value->count; k++) {
    Value *scalar = &value->values[k];
    VECTOR_PUSH(ir->arena, in->specification->arguments,
                (Argument){value->count > 1
                               ? arena_print(ir->arena, "%s.%zu", name, k)
                               : name,
                           scalar->bits});
    if (!value->parts[k].is_pointer)
      continue;
    Object object = {.kind = OBJECT_ARGUMENT,
                     .is_noalias = attribute_named(attributes, "noalias"),
                     .is_read_only = attribute_named(attributes, "read")};
    scalar->origin = add_object(in, object);
    undefined_if(in, region_has(ir, STACK_START, address_of(ir, scalar->bits)));
    if (object.is_noalias)
      in->specification->call_doubt = "noalias, across a call";
  }
}

Scalars *enter_function(Interpreter *in) {
  LLVMValueRef function = in->subject->function;
  unsigned count = LLVMCountParams(function);
  Scalars *arguments = ARENA_NEW(in->ir->arena, Scalars, count);
  Assignment taken = {0};
  Words words = {0};
  start_spaces(in);
  for (unsigned i = 0; i < count; i++) {
    Attributes attributes = attributes_of(in, function, i + 1);
    arguments[i] = scalars_of(in, LLVMTypeOf(LLVMGetParam(function, i)));
    receive(in, &arguments[i], padding_of(attributes), &taken, &words);
    add_argument(in, i, attributes, &arguments[i]);
  }
  check_convention(in, LLVMGetFunctionCallConv(function), taken);
  in->specification->frame_end = STACK_POINTER + taken.stack;
  start_machine(in, &words);
  return arguments;
}

void leave_function(Interpreter *in, const Scalars *result) {
  Ending ending = {.kind = ENDS_BY_RETURN};
  Assignment taken = {0};
  Attributes attributes =
      attributes_of(in, in->subject->function, LLVMAttributeReturnIndex);
  send(in, result, padding_of(attributes), false, &taken, &ending.results);
  check_results(in, taken);
  for (size_t i = 0; i < result->count; i++)
    expose(in, result->values[i]);
  add_ending(in, ending);
}

Scalars evaluate_argument(Interpreter *in, unsigned index) {
  Scalars value = evaluate(in, LLVMGetOperand(in->instruction, index));
  apply_attributes(in, attributes_of(in, in->instruction, index + 1), &value);
  return value;
}

// An alloca is exposed once it is placed.
static void expose_argument(Interpreter *in, const Scalars *argument) {
  for (size_t k = 0; k < argument->count; k++) {
    for (size_t i = 0; i < in->specification->objects.count; i++) {
      Object *object = &in->specification->objects.items[i];
      object->is_exposed |= object->kind != OBJECT_ALLOCA &&
                            is_based_on(in, argument->values[k], i) != IR_FALSE;
    }
  }
}

static void send_arguments(Interpreter *in, Call *call) {
  LLVMValueRef instruction = in->instruction;
  unsigned fixed = LLVMCountParamTypes(LLVMGetCalledFunctionType(instruction));
  Assignment taken = {0};
  for (unsigned i = 0; i < LLVMGetNumArgOperands(instruction); i++) {
    Scalars argument = evaluate_argument(in, i);
    send(in, &argument, padding_of(attributes_of(in, instruction, i + 1)),
         i >= fixed, &taken, &call->arguments);
    expose_argument(in, &argument);
  }
  check_convention(in, LLVMGetInstructionCallConv(instruction), taken);
  call->argument_bytes = taken.stack;
}

// A tail call promises to touch none of its caller's.
static void lend_allocas(Interpreter *in, Call *call) {
  if (LLVMIsTailCall(in->instruction) && !in->frame->caller)
    return;
  for (size_t i = 0; i < in->specification->objects.count; i++) {
    const Object *object = &in->specification->objects.items[i];
    if (object->is_placed)
      VECTOR_PUSH(in->ir->arena, call->loans,
                  (Loan){span_at(in->ir, object->start, object->size),
                         object_lives(in, i)});
  }
  if (call->loans.count)
    expose_held(in);
}

static Term find_address(Interpreter *in, LLVMValueRef callee) {
  IrBuilder *ir = in->ir;
  if (callee && helper_is_known(name_of(callee)))
    refuse(in, "a call of %s by name", name_of(callee));
  Term address = value_require(
      in, evaluate(in, LLVMGetCalledValue(in->instruction)).values[0]);
  if (callee)
    return address;
  undefined_if(in, term_or(ir, ir_with(ir, IR_EQ, address, 0),
                           term_misaligned(
                               ir, address,
                               in->subject->program->isa.compressed ? 2 : 4)));
  doubt_if(in,
           span_has(ir,
                    span_at(ir, RETURN_ADDRESS, PROGRAM_END - RETURN_ADDRESS),
                    address_of(ir, address)),
           "a call through a pointer to one of the file's functions");
  return address;
}

// What may let the compiler move the call, drop it, or see past it.
static void doubt_call(Interpreter *in, const Call *call,
                       Attributes attributes) {
  if (call->name &&
      g_strv_contains(STRINGS("memcmp", "bcmp", "mempcpy"), call->name))
    doubt_if(in, IR_TRUE, "what the backend knows of a callee");
  if (attribute_named(attributes, "memory(") ||
      attribute_named(attributes, "willreturn"))
    doubt_if(in, IR_TRUE, "a callee's memory or willreturn attribute");
  if (in->subject->is_portable && !attribute_named(attributes, "noreturn"))
    doubt_if(in, IR_TRUE, "what the optimiser knows of a callee");
}

static Scalars receive_result(Interpreter *in, Call *call) {
  LLVMValueRef instruction = in->instruction;
  Attributes attributes =
      attributes_of(in, instruction, LLVMAttributeReturnIndex);
  Scalars result = scalars_of(in, LLVMTypeOf(instruction));
  Assignment taken = {0};
  receive(in, &result, padding_of(attributes), &taken, &call->results);
  check_results(in, taken);
  if (attribute_named(attributes, "noalias"))
    doubt_if(in, IR_TRUE, "a noalias result");
  for (unsigned i = 0; i < LLVMGetNumArgOperands(instruction); i++) {
    if (!attribute_named(attributes_of(in, instruction, i + 1), "returned"))
      continue;
    Value same = evaluate_operand(in, instruction, i);
    undefined_if(in, term_differs(in->ir, result.values[0].bits, same.bits));
    result.values[0] = same;
  }
  return result;
}

void call_change_memory(IrBuilder *ir, const Call *call, Space *space) {
  if (!call->shared)
    return;
  space->shared = call->shared;
  for (size_t i = 0; i < call->loans.count; i++) {
    Loan loan = call->loans.items[i];
    space->stack = memory_select(
        ir, loan.lives,
        memory_copy(ir, space->stack, loan.span, call->stack, loan.span.start),
        space->stack);
  }
}

Scalars run_external_call(Interpreter *in, LLVMValueRef callee) {
  IrBuilder *ir = in->ir;
  Attributes attributes =
      attributes_of(in, in->instruction, LLVMAttributeFunctionIndex);
  Call *call = ARENA_NEW(ir->arena, Call, 1);
  *call =
      (Call){.name = callee ? name_of(callee) : NULL,
             .callee = find_address(in, callee),
             .shared = writes_nothing(attributes) ? NULL : memory_unknown(ir),
             .stack = memory_unknown(ir)};
  if (LLVMGetNumOperandBundles(in->instruction))
    refuse(in, "an operand bundle");
  send_arguments(in, call);
  lend_allocas(in, call);
  doubt_call(in, call, attributes);
  add_ending(in, (Ending){.kind = ENDS_BY_CALL, .call = call});

  Era *era = path_begin_era(ir, in->path);
  era->call = call;
  era->guard = in->path->guard;
  call_change_memory(ir, call, &in->path->space);
  return receive_result(in, call);
}
