// Chooses the next token from the model's scores.

#ifndef LLAMA2_SAMPLER_H
#define LLAMA2_SAMPLER_H

#include <stddef.h>
#include <stdint.h>

struct sampler {
  float temperature; ///< 0 always takes the best token.
  float top_p;       ///< Only the likeliest tokens, up to this probability.
  uint64_t seed;     ///< Not 0. It changes with each draw.
};

/// Overwrites `logits`.
size_t sampler_choose(struct sampler *sampler, float *logits, size_t count);

#endif
