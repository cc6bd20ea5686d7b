// Finds the outside programs that riscvi runs.

#ifndef RISCVI_UTILS_TOOLCHAIN_H
#define RISCVI_UTILS_TOOLCHAIN_H

#include "utils/lib/process.h"

// A folder of LLVM tools.
typedef struct {
  char *folder;
  char *libraries; // for Launch, so that a stock libLLVM cannot slip in
  bool extended;   // false for the system's LLVM, which has no RISC-VI
} Toolchain;

// Opens the tools in `folder`. NULL means ours, or the system's where riscvi
// was built without the extension.
bool toolchain_open(Toolchain *toolchain, const char *folder, GError **error);

// Opens the system's LLVM.
void toolchain_open_stock(Toolchain *toolchain);

void toolchain_clear(Toolchain *toolchain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Toolchain, toolchain_clear)

// Fails, saying what to do, unless the toolchain knows RISC-VI.
bool toolchain_require_extension(const Toolchain *toolchain, GError **error);

// Starts an argument list with one of the toolchain's programs.
Strings *toolchain_command(const Toolchain *toolchain, const char *tool,
                           GError **error);

// Starts an argument list with a program on PATH, which Debian has in
// `package`.
Strings *system_command(const char *program, const char *package,
                        GError **error);

#endif
