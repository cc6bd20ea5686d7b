// What becomes of a replay that has been found: evidence, and a reproducer.

#ifndef RISCVI_UTILS_BISECT_REPLAY_EVIDENCE_H
#define RISCVI_UTILS_BISECT_REPLAY_EVIDENCE_H

#include "utils/bisect/replay.h"

// Adds both runs to the evidence, as those of a suspect in that ELF file.
Suspect replay_record(Replay *replay, Verdict verdict, const char *elf);
// Makes the replay the finding's reproducer.
void replay_keep(const Replay *replay);

// Has QEMU, or the core without its reference, run the same checks. NULL if it
// cannot.
const Experiment *replay_on_qemu(const Replay *replay);
const Experiment *replay_on_core(const Replay *replay);

// Whether QEMU fails a core's replay in the very way that the core does.
bool qemu_sides_with_core(const Replay *replay);
// Whether it fails otherwise, or not at all, when flip-flops start otherwise.
bool replay_depends_on_start(const Replay *replay);

#endif
