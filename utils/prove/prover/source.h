// Executes a function of LLVM IR symbolically, and says what its machine code
// must do: for each way in which it can end, the conditions and the results.
//
// What is not modelled exactly errs both ways. An input is left out of a proof
// only if it is certainly undefined, and it is no counterexample if there is a
// doubt that it may be.

#ifndef RISCVI_UTILS_PROVER_SOURCE_H
#define RISCVI_UTILS_PROVER_SOURCE_H

#include "utils/prove/prover/abi.h"
#include "utils/prove/prover/paths.h"
#include "utils/prove/prover/program.h"
#include "utils/prove/prover/solver.h"

#include <llvm-c/Types.h>

// An argument or result. Only the bits that `care` has need be right.
typedef struct {
  Slot slot;
  Term value, care, origin;
} Word;
typedef VECTOR(Word) Words;

// An alloca that a callee can see.
typedef struct {
  Span span;
  Term lives;
} Loan;

// Of a function that the file does not define, or defines as weak.
typedef struct Call {
  const char *name; // NULL if it is through a pointer
  Term callee;
  Words arguments;
  uint32_t argument_bytes; // on the stack
  VECTOR(Loan) loans;
  Words results;
  Memory *shared; // as it leaves that; NULL if it writes nothing
  Memory *stack;  // what it leaves in the loans
} Call;

void call_change_memory(IrBuilder *ir, const Call *call, Space *space);

// A callee need not return, so each call is an ending too.
typedef enum { ENDS_BY_RETURN, ENDS_BY_CALL, ENDS_BY_TRAP } EndingKind;

typedef struct {
  EndingKind kind;
  const Era *era;
  const Guard *guard;
  Space space;
  Words results;
  const Call *call;
} Ending;

typedef enum {
  OBJECT_UNKNOWN, // only the first is
  OBJECT_ARGUMENT,
  OBJECT_GLOBAL,
  OBJECT_EXTERNAL, // its size is a guess
  OBJECT_ALLOCA,
} ObjectKind;

// What a pointer is based on. Its origin is the object's index.
typedef struct {
  ObjectKind kind;
  LLVMValueRef value;
  uint32_t start, size, alignment;
  bool is_read_only, is_noalias;
  bool is_held;    // its address is stored in an alloca
  bool is_exposed; // a pointer of unknown origin may be based on it
  bool is_placed;  // an alloca that is where the machine code has it
  const char *doubt;
  const IsaState *state; // that it holds for portable C
} Object;

// Where the machine code has an alloca.
typedef struct {
  size_t object;
  uint32_t start;
} Placement;

typedef struct {
  IrBuilder *ir;
  Solver *solver;
  const Program *program;
  LLVMValueRef function;
  // The code was not made from this IR but from the same C, with the wrappers
  // as instructions and through the optimiser.
  bool is_portable;
  unsigned bound; // on a loop's trips
  VECTOR(Placement) placements;
} Subject;

typedef struct {
  const char *name;
  Term value;
} Argument;

typedef struct {
  // The machine at the entry.
  Term x[REGISTER_COUNT];
  Space space;
  uint32_t frame_end; // of the arguments on the stack
  VECTOR(Argument) arguments;

  VECTOR(Ending) endings;
  VECTOR(Object) objects;
  bool is_bounded;        // some paths were not followed to their end
  bool may_return;        // it has a ret
  const char *call_doubt; // about what any callee may do to memory
  const char *refusal;    // what is not modelled; the rest then means nothing
  bool met_assembly;      // that is the refusal
} Specification;

// It lives in the builder's arena.
Specification *source_specify(const Subject *subject);

// The inputs that reach the ending, and are not known to be undefined.
Term source_reaches(IrBuilder *ir, const Era *era, const Guard *guard);

// aliasing.c: gives the further inputs that are undefined by noalias and !tbaa,
// and adds any doubts. There may be a term for each pair of accesses.
Term source_aliases(IrBuilder *ir, const Specification *specification,
                    const Ending *ending, Findings *doubts);

#endif
