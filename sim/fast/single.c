// A handler for each row of the tables.

#include "sim/fast/handlers.h"

#define ROW(extension, id, name, format, bits, semantics)                      \
  ISA_DEFINE_SEMANTICS(id, semantics) DEFINE_PERFORM(id, semantics)
#include "lib/isa/vendor_rows.def"
#undef ROW

#define ROW(extension, id, ...) DEFINE_HANDLER(run_##id, perform_##id(at))
#include "lib/isa/standard.def"
#include "lib/isa/vendor_rows.def"
#undef ROW

Handler *single_handler(unsigned row) {
  static Handler *const handlers[] = {
#define ROW(extension, id, ...) run_##id,
#include "lib/isa/standard.def"
#include "lib/isa/vendor_rows.def"
#undef ROW
  };
  return handlers[row];
}

ALWAYS_INLINE bool continue_in_next_block(Cursor *at) {
  count_exit(at, at->slot - 1);
  return enter(at, at->slot->link, at->slot->pc);
}

DEFINE_HANDLER(run_decline, decline(at))
DEFINE_HANDLER(run_continue, continue_in_next_block(at))

Handler *decline_handler(void) { return run_decline; }

Handler *continue_handler(void) { return run_continue; }
