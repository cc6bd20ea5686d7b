// The checks of bisect.c, by the file that has them. Each may rely on those
// that come before it there.

#ifndef RISCVI_UTILS_BISECT_CHECKS_H
#define RISCVI_UTILS_BISECT_CHECKS_H

#include "utils/bisect/bisection.h"

Check take_routes, check_build;             // survey.c
Check ask_qemu, ask_core;                   // witnesses.c
Check check_description, check_encoding;    // description.c
Check check_decoder;                        // decoder.c
Check follow_logs;                          // logs.c
Check check_simulator;                      // simulator.c
Check check_core_as_witness, check_core;    // core.c
Check check_wrappers, check_wrapper_route;  // wrapper.c
Check check_runtime, check_without_runtime; // runtime.c
Check check_runtime_is_stable;              // runtime.c
Check check_program, conclude_ok;           // program.c
Check check_codegen;                        // codegen.c
Check check_selection;                      // selection.c

#endif
