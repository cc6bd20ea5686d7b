// A program that the compiler gets wrong, as one module of optimised LLVM IR.

#ifndef RISCVI_UTILS_CULPRIT_H
#define RISCVI_UTILS_CULPRIT_H

#include "utils/bisect/bisect.h"

// With this, clang only generates code, and leaves a module as it is.
#define CODEGEN_ONLY "-Xclang", "-disable-llvm-passes"

struct Culprit {
  char *module;
  Strings *arguments; // all that the build needs besides the module
  uint64_t retired;   // by the baseline
  unsigned compiler_seconds;
};

// Compiles and links the C, C++ and IR of a build into a module. NULL if it
// cannot be done.
Culprit *culprit_new(const Build *build);
void culprit_free(Culprit *culprit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Culprit, culprit_free)

// What a reduction must preserve. `build` and `machine` are as for the whole
// program, except that the build lacks the module.
typedef struct {
  Build build;
  Machine machine;
  bool crash;          // the compiler fails; else the program does
  bool compare_output; // and not only a0
} Symptom;

// Whether a module still shows it, and has no undefined behaviour that could
// pass for it. `expected`, unless NULL, receives the run without RISC-VI.
bool symptom_shows(const Symptom *symptom, const char *module,
                   Outcome *expected);

// The text of a smaller module that shows the symptom, which the module given
// must. `function` is the guilty one, or NULL. This takes up to `seconds`.
char *reduce_module(const Symptom *symptom, const char *module,
                    const char *function, unsigned seconds, GError **error);

#endif
