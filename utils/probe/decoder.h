// Asks a simulator how it decodes one word, and compares that with the table.

#ifndef RISCVI_UTILS_DECODER_H
#define RISCVI_UTILS_DECODER_H

#include "lib/isa/isa.h"
#include "utils/lib/machine.h"

// *problem is NULL if legality, name and fields are the table's under `isa`.
bool probe_decoder(const Machine *machine, const Isa *isa, uint32_t word,
                   char **problem, GError **error);

#endif
