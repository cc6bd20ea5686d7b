// The architecture of "Llama 2: Open Foundation and Fine-Tuned Chat Models"
// (Touvron et al., 2023): RMS normalisation, grouped-query attention with
// rotary positions, and a SwiGLU feed-forward block.
//
// Sums run in index order in float32, so that the host's hardware and the
// target's software round alike.

#include "transformer.h"

#include "../input.h"

#include <math.h>
#include <string.h>

static float dot(const float *a, const float *b, size_t count) {
  float sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += a[i] * b[i];
  return sum;
}

static void project(float *output, size_t rows, const float *matrix,
                    const float *input, size_t columns) {
  for (size_t row = 0; row < rows; row++)
    output[row] = dot(matrix + row * columns, input, columns);
}

void softmax(float *scores, size_t count) {
  float peak = scores[0];
  for (size_t i = 1; i < count; i++)
    if (scores[i] > peak)
      peak = scores[i];
  float total = 0;
  for (size_t i = 0; i < count; i++) {
    scores[i] = expf(scores[i] - peak);
    total += scores[i];
  }
  for (size_t i = 0; i < count; i++)
    scores[i] /= total;
}

/// The residual, scaled to a root mean square of 1 and then by `gain`.
static const float *normalise(struct transformer *t, const float *gain) {
  size_t dim = t->model->dim;
  float mean_square = dot(t->residual, t->residual, dim) / (float)dim;
  float scale = 1 / sqrtf(mean_square + 1e-5f);
  for (size_t i = 0; i < dim; i++)
    t->normalised[i] = gain[i] * (scale * t->residual[i]);
  return t->normalised;
}

static void add_to_residual(struct transformer *t, const float *matrix,
                            const float *input, size_t columns) {
  project(t->update, t->model->dim, matrix, input, columns);
  for (size_t i = 0; i < t->model->dim; i++)
    t->residual[i] += t->update[i];
}

/// The angles of this position, which every head of every layer shares.
static void prepare_rotation(struct transformer *t) {
  size_t head_size = t->model->head_size;
  for (size_t i = 0; i < head_size; i += 2) {
    float frequency = 1 / powf(10000, (float)i / (float)head_size);
    float angle = (float)t->position * frequency;
    t->rotation[i] = cosf(angle);
    t->rotation[i + 1] = sinf(angle);
  }
}

static void rotate(const struct transformer *t, float *heads, size_t count) {
  for (size_t i = 0; i < count; i += 2) {
    const float *turn = t->rotation + i % t->model->head_size;
    float x = heads[i], y = heads[i + 1];
    heads[i] = x * turn[0] - y * turn[1];
    heads[i + 1] = x * turn[1] + y * turn[0];
  }
}

/// `keys` and `values` are one layer's, from the first position on.
static void attend_with_head(struct transformer *t, size_t head,
                             const float *keys, const float *values) {
  const struct model *model = t->model;
  size_t size = model->head_size;
  size_t shared = head / (model->heads / model->kv_heads) * size;
  size_t seen = t->position + 1;

  float spread = sqrtf((float)size);
  for (size_t past = 0; past < seen; past++) {
    const float *key = keys + past * model->kv_dim + shared;
    t->scores[past] = dot(t->query + head * size, key, size) / spread;
  }
  softmax(t->scores, seen);

  for (size_t i = 0; i < size; i++) {
    float sum = 0;
    for (size_t past = 0; past < seen; past++)
      sum += t->scores[past] * values[past * model->kv_dim + shared + i];
    t->attended[head * size + i] = sum;
  }
}

static void attend(struct transformer *t, size_t index) {
  const struct layer *layer = &t->model->layers[index];
  size_t dim = t->model->dim, kv_dim = t->model->kv_dim;
  float *keys = t->keys + index * t->capacity * kv_dim;
  float *values = t->values + index * t->capacity * kv_dim;
  size_t now = t->position * kv_dim;

  const float *input = normalise(t, layer->attention_gain);
  project(t->query, dim, layer->query, input, dim);
  project(keys + now, kv_dim, layer->key, input, dim);
  project(values + now, kv_dim, layer->value, input, dim);
  rotate(t, t->query, dim);
  rotate(t, keys + now, kv_dim);

  for (size_t head = 0; head < t->model->heads; head++)
    attend_with_head(t, head, keys, values);
  add_to_residual(t, layer->attention_output, t->attended, dim);
}

static void feed_forward(struct transformer *t, const struct layer *layer) {
  size_t dim = t->model->dim, hidden_dim = t->model->hidden_dim;
  const float *input = normalise(t, layer->feed_forward_gain);
  project(t->gate, hidden_dim, layer->gate, input, dim);
  project(t->up, hidden_dim, layer->up, input, dim);
  for (size_t i = 0; i < hidden_dim; i++) {
    float sigmoid = 1 / (1 + expf(-t->gate[i]));
    t->up[i] *= t->gate[i] * sigmoid;
  }
  add_to_residual(t, layer->down, t->up, hidden_dim);
}

void transformer_feed(struct transformer *transformer, size_t token) {
  const struct model *model = transformer->model;
  memcpy(transformer->residual, model->embedding + token * model->dim,
         model->dim * sizeof(float));
  prepare_rotation(transformer);
  for (size_t index = 0; index < model->layer_count; index++) {
    attend(transformer, index);
    feed_forward(transformer, &model->layers[index]);
  }
  transformer->position++;
}

float *transformer_predict(struct transformer *transformer) {
  const struct model *model = transformer->model;
  project(transformer->logits, model->vocab_size, model->classifier,
          normalise(transformer, model->final_gain), model->dim);
  return transformer->logits;
}

static float *new_vector(size_t count) {
  return allocate(count, sizeof(float));
}

struct transformer transformer_new(const struct model *model, size_t capacity) {
  size_t cache_per_token = model->layer_count * model->kv_dim * sizeof(float);
  return (struct transformer){
      .model = model,
      .capacity = capacity,
      .keys = allocate(capacity, cache_per_token),
      .values = allocate(capacity, cache_per_token),
      .residual = new_vector(model->dim),
      .normalised = new_vector(model->dim),
      .query = new_vector(model->dim),
      .attended = new_vector(model->dim),
      .update = new_vector(model->dim),
      .gate = new_vector(model->hidden_dim),
      .up = new_vector(model->hidden_dim),
      .scores = new_vector(capacity),
      .rotation = new_vector(model->head_size),
      .logits = new_vector(model->vocab_size),
  };
}
