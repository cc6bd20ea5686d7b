// Finds the place in a handwritten unit that a fault points to.

#ifndef RISCVI_UTILS_BISECT_UNIT_LINE_H
#define RISCVI_UTILS_BISECT_UNIT_LINE_H

#include "lib/isa/catalog.h"

typedef enum { UNIT_DECODES, UNIT_ANSWERS, UNIT_CHANGES_STATE } UnitPart;

// These give FILE:LINE, or just the unit's one file, or NULL.
char *unit_line_of_row(const IsaRow *row, UnitPart part);
char *unit_line_of_csr(const IsaState *csr);

#endif
