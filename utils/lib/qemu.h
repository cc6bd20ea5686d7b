// QEMU's virt machine, of which our platform is a subset: a witness that shares
// nothing with this project. It knows no vendor instruction.

#ifndef RISCVI_UTILS_QEMU_H
#define RISCVI_UTILS_QEMU_H

#include "utils/lib/process.h"

bool qemu_is_installed(void);

// Runs an ELF file. The UART is in process->out, and the test finisher's code
// is the status. A run that does not end is killed, and has status -1.
bool qemu_run(const char *elf, Process *process, GError **error);

#endif
