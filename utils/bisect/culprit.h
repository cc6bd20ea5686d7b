// A program that the compiler or the runtime gets wrong, as one module of
// optimised LLVM IR.

#ifndef RISCVI_UTILS_CULPRIT_H
#define RISCVI_UTILS_CULPRIT_H

#include "utils/lib/compile.h"
#include "utils/lib/machine.h"

// With this, clang only generates code, and leaves a module as it is.
#define CODEGEN_ONLY "-Xclang", "-disable-llvm-passes"

typedef struct {
  char *module;
  Strings *arguments; // all that the build needs besides the module
  uint64_t retired;   // by the baseline
  unsigned compiler_seconds;
} Culprit;

// Compiles and links the C, C++ and IR of a build into a module. NULL if it
// cannot be done.
Culprit *culprit_new(const Build *build, uint64_t retired);
void culprit_free(Culprit *culprit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Culprit, culprit_free)

// The names of the functions that a module defines.
Strings *defined_functions(const char *module);

// What a reduction must preserve. `build` and `machine` are as for the whole
// program, except that the build lacks the module.
typedef struct {
  Build build;
  Machine machine;
  bool crash;          // the compiler fails; else the program does
  bool runtime;        // with ours, and not with picolibc in its place
  bool compare_output; // and not only a0
} Symptom;

// Whether a module still shows it, and has no undefined behaviour that could
// pass for it. `expected`, unless NULL, receives the run that is right.
bool symptom_shows(const Symptom *symptom, const char *module,
                   Outcome *expected);

#endif
