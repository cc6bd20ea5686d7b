// Turns "this program, by this route" into a compiler's command line.

#ifndef RISCVI_UTILS_COMPILE_H
#define RISCVI_UTILS_COMPILE_H

#include "lib/isa/isa.h"
#include "utils/lib/driver.h"

// How an extension's instructions get into the program.
typedef enum {
  MODE_LLVM,    // patterns select them; <xvi.h> gives mnemonics
  MODE_WRAPPER, // only through <xvi.h>, as .word
  MODE_BASE,    // not at all; <xvi.h> is portable C
} Mode;

// As --mode spells them, and then NULL.
extern const char *const mode_names[];

// A build borrows all that it points to. For another route to the same
// program, copy it and change a field.
typedef struct {
  const Toolchain *toolchain;
  Mode mode;
  Compiler compiler;
  // NULL is rv32im. It gets our extensions unless it names one of them.
  const char *march;
  const char *insns; // comma-separated; NULL allows all
  bool am;
  bool no_csr;
  unsigned cpu_seconds;     // until a compiler counts as looping; 0 is 120
  const char *debug;        // such as -g, unless the arguments say otherwise
  const Strings *embeds;    // NAME=FILE
  const Strings *arguments; // the user's inputs and flags, less -march
} Build;

// The ISA that the program is built for, and the part of that which the
// compiler is given as -march.
char *build_isa(const Build *build);
char *build_march(const Build *build);

// Adds the flags that make the wrappers portable C, but for those of this ISA.
void add_portable_flags(Strings *flags, const Isa *isa);

// What the compiler will do with the build's arguments.
const Intent *build_intent(const Build *build, GError **error);

// The whole command. `extra` follows the user's arguments, and may be NULL.
Strings *compile_command(const Build *build, const char *const *extra,
                         GError **error);

// Runs the compiler and captures its messages. As with process_run, a
// compiler that fails is a result. One that loops is killed.
bool compile_try(const Build *build, const char *const *extra, Process *process,
                 GError **error);

// Compiles to a new scratch file, and returns its path. Failure is an error
// that quotes the compiler.
char *compile_to_scratch(const Build *build, const char *const *extra,
                         const char *name, GError **error);

#endif
