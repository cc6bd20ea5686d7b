// Byte-pair encoding, from a tokenizer file of karpathy/llama2.c: an int32 (the
// longest piece), then for each token a float32 score, an int32 length and
// that many bytes.

#ifndef LLAMA2_TOKENIZER_H
#define LLAMA2_TOKENIZER_H

#include <stddef.h>

enum { TOKEN_BEGIN = 1, TOKEN_FIRST_BYTE = 3 };

struct piece {
  const char *text; ///< Not terminated.
  size_t length;
  float score; ///< Merges that make a higher score happen first.
};

struct tokenizer {
  struct piece *pieces;        ///< By token.
  const struct piece **sorted; ///< By text.
  size_t count;
};

/// Refuses a file that does not hold exactly `vocab_size` tokens.
struct tokenizer tokenizer_load(const char *path, size_t vocab_size);

/// TOKEN_BEGIN and then the tokens of `text`, in memory from malloc.
size_t *tokenizer_encode(const struct tokenizer *tokenizer, const char *text,
                         size_t *count);

/// Prints the text of `token`, which follows `previous`.
void tokenizer_print(const struct tokenizer *tokenizer, size_t previous,
                     size_t token);

#endif
