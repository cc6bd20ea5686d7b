// Llama 2's forward pass, a token at a time.

#ifndef LLAMA2_TRANSFORMER_H
#define LLAMA2_TRANSFORMER_H

#include "checkpoint.h"

struct transformer {
  const struct model *model;
  size_t capacity; ///< How many tokens it can be fed.
  size_t position; ///< How many it has been.

  float *keys, *values; ///< layer_count x capacity x kv_dim
  float *residual;      ///< dim; each block adds to it.

  // Scratch.
  float *normalised, *query, *attended, *update; ///< dim
  float *gate, *up;                              ///< hidden_dim
  float *scores;                                 ///< capacity
  float *rotation; ///< head_size: a cosine and a sine for each pair.
  float *logits;   ///< vocab_size
};

struct transformer transformer_new(const struct model *model, size_t capacity);

void transformer_feed(struct transformer *transformer, size_t token);

/// A score for each token that might come next. The caller may overwrite them.
float *transformer_predict(struct transformer *transformer);

/// Turns scores into probabilities, in place.
void softmax(float *scores, size_t count);

#endif
