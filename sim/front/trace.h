// A commit as a line of text.

#ifndef RISCVI_SIM_FRONT_TRACE_H
#define RISCVI_SIM_FRONT_TRACE_H

#include "lib/isa/isa.h"
#include "sim/core/riscvi_ref.h"
#include "sim/front/symbols.h"

#include <stdio.h>

// The line that Spike's --log-commits would print: none for a trap.
void trace_spike(FILE *out, const RiscviCommit *commit);

// A line for people: number, address, function, word, assembly and effects.
void trace_readable(FILE *out, const RiscviCommit *commit, const Isa *isa,
                    const Symbols *symbols);

#endif
