// Greedy choice, or nucleus sampling (Holtzman et al., 2020).

#include "sampler.h"

#include "../input.h"
#include "transformer.h"

#include <stdlib.h>

struct candidate {
  float probability;
  size_t token;
};

/// In [0, 1), from the top 24 bits of Vigna's xorshift64*.
static float draw(struct sampler *sampler) {
  uint64_t x = sampler->seed;
  x ^= x >> 12;
  x ^= x << 25;
  x ^= x >> 27;
  sampler->seed = x;
  return (float)(uint32_t)(x * 0x2545f4914f6cdd1dull >> 40) * 0x1p-24f;
}

static size_t best_token(const float *logits, size_t count) {
  size_t best = 0;
  for (size_t token = 1; token < count; token++)
    if (logits[token] > logits[best])
      best = token;
  return best;
}

/// Ties go by token, so that the order does not depend on the library's qsort.
static int likeliest_first(const void *left, const void *right) {
  const struct candidate *a = left, *b = right;
  if (a->probability != b->probability)
    return a->probability > b->probability ? -1 : 1;
  return (a->token > b->token) - (a->token < b->token);
}

/// The index at which the running sum of probabilities first passes `mass`, or
/// else the last. `*sum` gets that sum.
static size_t index_at_mass(const struct candidate *candidates, size_t count,
                            float mass, float *sum) {
  size_t index = 0;
  *sum = candidates[0].probability;
  while (*sum <= mass && index + 1 < count)
    *sum += candidates[++index].probability;
  return index;
}

size_t sampler_choose(struct sampler *sampler, float *logits, size_t count) {
  if (sampler->temperature == 0 || count < 2)
    return best_token(logits, count);

  for (size_t token = 0; token < count; token++)
    logits[token] /= sampler->temperature;
  softmax(logits, count);
  struct candidate *candidates = allocate(count, sizeof *candidates);
  for (size_t token = 0; token < count; token++)
    candidates[token] = (struct candidate){logits[token], token};

  float mass = 1;
  if (sampler->top_p > 0 && sampler->top_p < 1) {
    qsort(candidates, count, sizeof *candidates, likeliest_first);
    count = index_at_mass(candidates, count, sampler->top_p, &mass) + 1;
  }
  size_t chosen = index_at_mass(candidates, count, draw(sampler) * mass, &mass);
  size_t token = candidates[chosen].token;
  free(candidates);
  return token;
}
