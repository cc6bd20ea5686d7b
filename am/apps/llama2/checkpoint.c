// The header is checked against the file's length before any weight is read,
// so a wrong file is refused at once, even on RTL.

#include "checkpoint.h"

#include "../input.h"

#include <stdbool.h>
#include <stdint.h>

struct header {
  int32_t dim, hidden_dim, layers, heads, kv_heads;
  int32_t vocab_size; ///< Negative if the classifier has weights of its own.
  int32_t seq_len;
};

/// Above any real model's, and low enough for sizes to fit in 64 bits.
enum { MAX_DIMENSION = 1 << 18 };

/// What llama2.c's later formats, the quantised one among them, begin with.
enum { VERSIONED_MAGIC = 0x616b3432 };

static size_t dimension(const char *path, const char *name, int64_t value) {
  if (value < 1 || value > MAX_DIMENSION)
    refuse("%s is not a Llama 2 checkpoint: its %s is %ld", path, name,
           (long)value);
  return (size_t)value;
}

static struct model read_shape(const char *path, const struct header *header) {
  if (header->dim == VERSIONED_MAGIC)
    refuse("%s has a versioned header: export it with --version 0", path);
  int64_t vocab_size = header->vocab_size;
  struct model model = {0};
  model.dim = dimension(path, "dim", header->dim);
  model.hidden_dim = dimension(path, "hidden_dim", header->hidden_dim);
  model.layer_count = dimension(path, "layers", header->layers);
  model.heads = dimension(path, "heads", header->heads);
  model.kv_heads = dimension(path, "kv_heads", header->kv_heads);
  model.vocab_size =
      dimension(path, "vocab_size", vocab_size < 0 ? -vocab_size : vocab_size);
  model.seq_len = dimension(path, "seq_len", header->seq_len);
  // Rotary embedding turns a head's elements in pairs.
  if (model.dim % (2 * model.heads) != 0 || model.heads % model.kv_heads != 0)
    refuse("%s is not a Llama 2 checkpoint: dim %zu cannot be split into %zu "
           "heads with %zu kv_heads",
           path, model.dim, model.heads, model.kv_heads);
  model.head_size = model.dim / model.heads;
  model.kv_dim = model.kv_heads * model.head_size;
  return model;
}

static uint64_t count_weights(const struct model *model, bool own_classifier) {
  uint64_t dim = model->dim;
  uint64_t layer_rows = 2 + 2 * dim + 2 * (uint64_t)model->kv_dim +
                        3 * (uint64_t)model->hidden_dim;
  uint64_t vocab_rows = (own_classifier ? 2ull : 1ull) * model->vocab_size;
  return (model->layer_count * layer_rows + vocab_rows + 1) * dim +
         (uint64_t)model->seq_len * model->head_size;
}

/// The file has one kind of tensor for every layer, then the next kind.
static void place_weights(struct model *model, const float *next,
                          bool own_classifier) {
  size_t dim = model->dim;
  model->embedding = next;
  next += model->vocab_size * dim;

#define PLACE(tensor, rows)                                                    \
  for (size_t i = 0; i < model->layer_count; i++, next += (rows) * dim)        \
  model->layers[i].tensor = next
  PLACE(attention_gain, 1);
  PLACE(query, dim);
  PLACE(key, model->kv_dim);
  PLACE(value, model->kv_dim);
  PLACE(attention_output, dim);
  PLACE(feed_forward_gain, 1);
  PLACE(gate, model->hidden_dim);
  PLACE(down, model->hidden_dim);
  PLACE(up, model->hidden_dim);
#undef PLACE

  model->final_gain = next;
  // Tables of rotation angles follow, which we compute instead.
  next += dim + model->seq_len * model->head_size;
  model->classifier = own_classifier ? next : model->embedding;
}

struct model checkpoint_load(const char *path) {
  struct input input = input_open(path);
  struct header header;
  input_read(&input, &header, sizeof header);
  struct model model = read_shape(path, &header);

  bool own_classifier = header.vocab_size < 0;
  uint64_t count = count_weights(&model, own_classifier);
  uint64_t size = sizeof header + count * sizeof(float);
  if (size != (uint64_t)input.size)
    refuse("%s %s: its header calls for %.0f bytes, and it has %ld", path,
           size > (uint64_t)input.size ? "is truncated" : "is too long",
           (double)size, input.size);

  float *weights = allocate(count, sizeof *weights);
  input_read(&input, weights, count * sizeof *weights);
  input_close(&input);
  model.layers = allocate(model.layer_count, sizeof *model.layers);
  place_weights(&model, weights, own_classifier);
  return model;
}
