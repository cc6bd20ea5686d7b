// The parts from which a reproducer's lit test is written.

#ifndef RISCVI_UTILS_BISECT_LIT_H
#define RISCVI_UTILS_BISECT_LIT_H

#include "utils/bisect/finding.h"
#include "utils/probe/interpreter.h"

// Starts a command whose tool may never stop.
#define TIME_LIMIT "timeout -s KILL 30 "

// The arguments as words of a RUN line, quoted so that each stays as it is. The
// second puts those that load the extensions before them.
char *lit_words(const Strings *arguments);
char *lit_options(const Strings *options);

// Appends OPTION=VALUE, unless the value is NULL.
void add_option(Strings *list, const char *option, const char *value);

// These append the options of riscvi that name the layers in use, and then
// those that rebuild and rerun the program. The latter end with `-- ARGS`.
void add_layer_options(Strings *list, const Build *build,
                       const Machine *machine);
void add_program_options(Strings *list, const Build *build,
                         const Machine *machine);

// Makes check-isa on one row the reproducer.
void set_table_test(Finding *finding, const IsaRow *row);

// Makes the simulator's --decode of one word the reproducer.
void set_decode_test(Finding *finding, const Strings *options, uint32_t word,
                     const char *text);

// A test of assembly, which depends on no layer but the machine. Its run must
// pass or, if `ending` is not NULL, have a halt_reason that this matches.
char *assembly_test(const Machine *machine, const Board *board,
                    const Strings *options, const char *ending,
                    const char *text);
// Makes that the reproducer.
void set_assembly_test(Finding *finding, const Machine *machine,
                       const Board *board, const Strings *options,
                       const char *ending, const char *text);

// The reproducer is that the simulator ends alike with and without a log.
void set_stepping_test(Finding *finding, const Machine *machine,
                       const Board *board, const Strings *options,
                       const char *text);

// Gives `out`, or a folder beneath it, in which tests use these layers unless
// `riscvi lit` is given others. `toolchain` may be NULL.
char *lit_prepare_folder(const char *out, const Toolchain *toolchain,
                         const Machine *machine, GError **error);

#endif
