// C for any vendor row, learned from the table alone. Each function returns a
// template in the language of grammar.def.

#ifndef RISCVI_UTILS_GENERATE_ROWS_H
#define RISCVI_UTILS_GENERATE_ROWS_H

#include "lib/isa/isa.h"
#include "utils/generate/random.h"

// An expression that does what the row does: through its wrapper, or else as
// the plain C that a pattern should select. That of a branch says whether it is
// taken. NULL if no operands were found that keep an access in bounds.
char *row_use(const IsaRow *row, bool wrapper, GRand *random);

// What must be declared before the wrapper of a branch is used.
char *row_branch_function(const IsaRow *row);

#endif
