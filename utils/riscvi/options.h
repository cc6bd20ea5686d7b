// The options that mean the same in every subcommand.

#ifndef RISCVI_UTILS_OPTIONS_H
#define RISCVI_UTILS_OPTIONS_H

#include "utils/lib/files.h"
#include "utils/lib/machine.h"

enum {
  OPTIONS_LLVM = 1 << 0,      // --llvm
  OPTIONS_MACHINE = 1 << 1,   // --sim, --rtl
  OPTIONS_INSNS = 1 << 2,     // --insns
  OPTIONS_JSON = 1 << 3,      // --json
  OPTIONS_BUILD = 1 << 4,     // FILES and the options of `riscvi cc`
  OPTIONS_SIMULATOR = 1 << 5, // the simulator's own options, and -- ARGS
  OPTIONS_OUTPUT = 1 << 6,    // it compares several runs: --ignore-output
  OPTIONS_OTHERS = 1 << 7,    // unknown options are kept, for another program
  // All that a command which builds and runs FILES takes.
  OPTIONS_PROGRAM = OPTIONS_LLVM | OPTIONS_MACHINE | OPTIONS_INSNS |
                    OPTIONS_JSON | OPTIONS_BUILD | OPTIONS_SIMULATOR,
};

typedef struct {
  const char *operands; // as --help shows them
  const char *summary;
  unsigned groups;
  // The command's own options, or NULL. They have long names only, since short
  // ones belong to the compiler, and take the place of a shared one's name.
  const GOptionEntry *entries;
  char *const *input, *const *output; // where one of those leaves a file's path
} Usage;

typedef struct {
  Toolchain toolchain;
  Build build;
  Machine machine; // with --rtl, machine.rtl is set
  const char *llvm;
  const char *json;
  GRegex *ignored_output;
  Strings *arguments;  // whatever no option took
  Strings *inputs;     // with OPTIONS_BUILD, the files among those
  const char *image;   // or the one that is a program already
  const char *output;  // the program that the user asks to have linked, if any
  Files *files;        // all that the options say will be read or written
  Strings *extensions; // the paths of --ext
  // What the fields above point to.
  Strings *embeds, *machine_options, *program_arguments;
  GStringChunk *text;
} Options;

// Parses a subcommand's arguments, loads its extensions, and checks that the
// files and layers that they name exist, and that no output may overwrite what
// it must not. --help prints the help and exits.
bool options_read(Options *options, const Usage *usage, char **argv,
                  GError **error);

// For a command's own entries: adds the option to machine_options.
gboolean options_forward(const char *name, const char *value, void *data,
                         GError **error);

// Finds the index of an option's value among `choices`, in any letter case.
bool options_choose(const char *option, const char *value,
                    const char *const *choices, int *index, GError **error);

// A copy of the text that lasts as long as the options.
const char *options_keep(Options *options, const char *text);

// For a command that runs the program more than once: each run starts from
// --dir as it is now, leaves it so, and has the same input. Without --stdin,
// that is our own. It refuses a trace or other log, which is of one run.
bool options_isolate_runs(Options *options, GError **error);

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

// Whether standard output must hold the JSON report and nothing else.
bool options_json_to_stdout(const Options *options);

// Fails unless the arguments build a program that can run.
bool options_require_program(const Options *options, GError **error);

#endif
