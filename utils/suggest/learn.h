// Corrects the sites by what a build did with a set.

#ifndef RISCVI_UTILS_SUGGEST_LEARN_H
#define RISCVI_UTILS_SUGGEST_LEARN_H

#include "utils/suggest/lab.h"

// `extension` is the set's, and is loaded.
void learn(const Sites *sites, const Set *set, const Extension *extension,
           const Attempt *attempt);

#endif
