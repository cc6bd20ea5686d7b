// Text starts as a token for each character, or for each byte of a character
// that has none. The pair of neighbours that makes the best-scored piece is
// then merged, until no pair makes a piece.

#include "tokenizer.h"

#include "../input.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int compare_pieces(const void *left, const void *right) {
  const struct piece *a = *(const struct piece *const *)left;
  const struct piece *b = *(const struct piece *const *)right;
  if (a->length != b->length)
    return a->length < b->length ? -1 : 1;
  return memcmp(a->text, b->text, a->length);
}

/// Reads the piece at `*cursor`, and moves past it. False if it is cut short.
static bool parse_piece(const char **cursor, const char *end,
                        struct piece *piece) {
  struct {
    float score;
    uint32_t length;
  } record;
  if ((size_t)(end - *cursor) < sizeof record)
    return false;
  memcpy(&record, *cursor, sizeof record);
  *piece = (struct piece){*cursor + sizeof record, record.length, record.score};
  if ((size_t)(end - piece->text) < piece->length)
    return false;
  *cursor = piece->text + piece->length;
  return true;
}

struct tokenizer tokenizer_load(const char *path, size_t vocab_size) {
  struct input input = input_open(path);
  int32_t longest_piece;
  input_read(&input, &longest_piece, sizeof longest_piece);
  size_t size = input.size - sizeof longest_piece;
  char *records = allocate(size, 1);
  input_read(&input, records, size);
  input_close(&input);

  struct tokenizer tokenizer = {
      .pieces = allocate(vocab_size, sizeof(struct piece)),
      .sorted = allocate(vocab_size, sizeof(struct piece *))};
  for (const char *cursor = records; cursor < records + size;
       tokenizer.count++) {
    struct piece piece;
    if (!parse_piece(&cursor, records + size, &piece))
      refuse("%s is truncated, or is not a tokenizer: token %zu runs past its "
             "end",
             path, tokenizer.count);
    if (tokenizer.count < vocab_size)
      tokenizer.pieces[tokenizer.count] = piece;
  }
  if (tokenizer.count != vocab_size)
    refuse("%s does not match the checkpoint: it has %zu tokens, and the "
           "checkpoint %zu",
           path, tokenizer.count, vocab_size);
  if (vocab_size <= TOKEN_BEGIN)
    refuse("%s has no token to begin a text with", path);

  for (size_t token = 0; token < vocab_size; token++)
    tokenizer.sorted[token] = &tokenizer.pieces[token];
  qsort(tokenizer.sorted, vocab_size, sizeof(struct piece *), compare_pieces);
  return tokenizer;
}

//===--- Encoding ---------------------------------------------------------===//

/// Part of the text being encoded. Merging only ever joins neighbours, so a
/// token's text is always a span of the original.
struct span {
  const char *text;
  size_t length;
  const struct piece *piece;
  bool is_byte; ///< It stands for a byte that has no piece, and never merges.
};

static const struct piece *find_piece(const struct tokenizer *tokenizer,
                                      const char *text, size_t length) {
  const struct piece *wanted = &(struct piece){text, length, 0};
  const struct piece **found =
      bsearch(&wanted, tokenizer->sorted, tokenizer->count,
              sizeof(struct piece *), compare_pieces);
  return found ? *found : NULL;
}

static size_t utf8_length(const char *text) {
  size_t length = 1;
  while (length < 4 && (text[length] & 0xc0) == 0x80)
    length++;
  return length;
}

static const struct piece *byte_piece(const struct tokenizer *tokenizer,
                                      unsigned char byte) {
  size_t token = TOKEN_FIRST_BYTE + (size_t)byte;
  if (token >= tokenizer->count)
    refuse("the tokenizer has no token for the prompt's byte 0x%02x", byte);
  return &tokenizer->pieces[token];
}

static size_t split_characters(const struct tokenizer *tokenizer,
                               const char *text, struct span *spans) {
  size_t count = 0;
  for (size_t length; *text; text += length) {
    length = utf8_length(text);
    const struct piece *piece = find_piece(tokenizer, text, length);
    if (piece)
      spans[count++] = (struct span){text, length, piece, false};
    for (size_t i = 0; !piece && i < length; i++)
      spans[count++] =
          (struct span){text + i, 1, byte_piece(tokenizer, text[i]), true};
  }
  return count;
}

static bool merge_best_pair(const struct tokenizer *tokenizer,
                            struct span *spans, size_t count) {
  struct span *first = NULL;
  const struct piece *best = NULL;
  for (struct span *span = spans; span + 1 < spans + count; span++) {
    if (span[0].is_byte || span[1].is_byte)
      continue;
    const struct piece *piece =
        find_piece(tokenizer, span->text, span[0].length + span[1].length);
    if (piece && (!best || piece->score > best->score)) {
      best = piece;
      first = span;
    }
  }
  if (!best)
    return false;
  first->length = best->length;
  first->piece = best;
  memmove(first + 1, first + 2, (spans + count - (first + 2)) * sizeof *spans);
  return true;
}

size_t *tokenizer_encode(const struct tokenizer *tokenizer, const char *text,
                         size_t *count) {
  // SentencePiece gives the first word a space before it, like every other.
  size_t size = strlen(text) + 2;
  char *spaced = allocate(size, 1);
  snprintf(spaced, size, "%s%s", *text ? " " : "", text);

  struct span *spans = allocate(size, sizeof *spans);
  size_t length = split_characters(tokenizer, spaced, spans);
  while (merge_best_pair(tokenizer, spans, length))
    length--;

  size_t *tokens = allocate(length + 1, sizeof *tokens);
  tokens[0] = TOKEN_BEGIN;
  for (size_t i = 0; i < length; i++)
    tokens[i + 1] = spans[i].piece - tokenizer->pieces;
  *count = length + 1;
  free(spans);
  free(spaced);
  return tokens;
}

//===--- Decoding ---------------------------------------------------------===//

void tokenizer_print(const struct tokenizer *tokenizer, size_t previous,
                     size_t token) {
  struct piece piece = tokenizer->pieces[token];
  if (previous == TOKEN_BEGIN && piece.length > 0 && piece.text[0] == ' ') {
    piece.text++;
    piece.length--;
  }
  char byte; // A byte's own token is spelled like <0x0A>.
  if (piece.length == 6 && memcmp(piece.text, "<0x", 3) == 0 &&
      piece.text[5] == '>') {
    byte = (char)strtoul(piece.text + 3, NULL, 16);
    piece = (struct piece){&byte, 1, 0};
  }
  // As llama2.c does, keep a lone byte that is not text from the terminal.
  unsigned char first = piece.length == 1 ? piece.text[0] : ' ';
  if (isprint(first) || isspace(first))
    fwrite(piece.text, 1, piece.length, stdout);
}
