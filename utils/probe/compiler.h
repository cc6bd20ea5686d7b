// Asks the compiler's side about one vendor instruction: its assembler, its
// patterns, and the forms of its wrapper.

#ifndef RISCVI_UTILS_PROBE_COMPILER_H
#define RISCVI_UTILS_PROBE_COMPILER_H

#include "utils/lib/compile.h"
#include "utils/lib/machine.h"
#include "utils/probe/step.h"

// "rv32im_xvi32r" for a row of xvi32r.
char *row_march(const IsaRow *row);

typedef struct {
  char *problem; // NULL if the assembler agrees with the table
  bool unknown;  // it has no such feature or mnemonic at all
  Step step;     // the one that it disagrees on
  uint32_t word; // what it gave, or 0
} EncodingResult;

void encoding_result_clear(EncodingResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EncodingResult, encoding_result_clear)

// Assembles the examples, each bit of each field, and the steps of this row in
// `observed`, which may be NULL.
bool probe_encoding(const Toolchain *toolchain, const IsaRow *row,
                    const Steps *observed, EncodingResult *result,
                    GError **error);

// With neither member set, LLVM has nothing to say about the row.
typedef struct {
  bool selects;        // just this instruction, with operands that fit the row
  char *contradiction; // other operands, or another of its extension
} PatternResult;

void pattern_result_clear(PatternResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PatternResult, pattern_result_clear)

// Compiles the row's own C semantics.
bool probe_pattern(const Toolchain *toolchain, const IsaRow *row,
                   PatternResult *result, GError **error);

// A wrapper's arguments are its operands in assembly order, less rd: variables
// named after them, and `constant` for an immediate.
char *wrapper_arguments(const IsaRow *row, int32_t constant);

// Those of a build's flags that can change which <xvi.h> it gets, or how.
Strings *wrapper_flags(const Build *build);

// Runs the wrapper on examples, edge values and `observed`, in the form that
// the toolchain, mode and compiler of `build` give it. *problem is NULL if it
// works. Otherwise *program, unless that is NULL, is a C program that fails.
bool probe_wrapper(const Build *build, const Machine *machine,
                   const IsaRow *row, const Steps *observed, char **problem,
                   char **program, GError **error);

#endif
