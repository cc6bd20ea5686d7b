// `--embed NAME=FILE`: data linked into a program that has no host.
//
// Each file becomes the symbols NAME (its bytes, 16-aligned, with a NUL after
// them), NAME_end and NAME_size, where any character that C does not allow in
// a name is '_'. It is also listed in the section riscvi_embed, through which
// the runtime's fopen(NAME) finds it.

#ifndef RISCVI_UTILS_EMBED_H
#define RISCVI_UTILS_EMBED_H

#include "utils/lib/error.h"
#include "utils/lib/strings.h"

// Writes the assembly for all of them to a scratch file, and returns its path.
char *embed_source(const Strings *embeds, GError **error);

#endif
