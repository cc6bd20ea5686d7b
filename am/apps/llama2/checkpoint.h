// A Llama 2 model, read from a checkpoint in the format of karpathy/llama2.c:
// seven int32 dimensions, then float32 weights, all little-endian.

#ifndef LLAMA2_CHECKPOINT_H
#define LLAMA2_CHECKPOINT_H

#include <stddef.h>

/// A matrix is stored by rows, one for each output.
struct layer {
  const float *attention_gain;    ///< dim
  const float *query;             ///< dim x dim
  const float *key, *value;       ///< kv_dim x dim
  const float *attention_output;  ///< dim x dim
  const float *feed_forward_gain; ///< dim
  const float *gate, *up;         ///< hidden_dim x dim
  const float *down;              ///< dim x hidden_dim
};

struct model {
  size_t dim, hidden_dim, layer_count, heads, kv_heads, vocab_size, seq_len;
  size_t head_size; ///< dim / heads
  size_t kv_dim;    ///< kv_heads * head_size

  const float *embedding; ///< vocab_size x dim
  struct layer *layers;
  const float *final_gain; ///< dim
  const float *classifier; ///< vocab_size x dim; often the embedding itself.
};

/// Refuses a file whose header is impossible, or disagrees with its length.
struct model checkpoint_load(const char *path);

#endif
