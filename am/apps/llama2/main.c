// Llama 2 text generation, with the command line of karpathy/llama2.c. It is
// ordinary C, and prints nothing that depends on time: the host, the simulator
// and the RTL must all give the same bytes.

#include "../input.h"
#include "checkpoint.h"
#include "sampler.h"
#include "tokenizer.h"
#include "transformer.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define USAGE                                                                  \
  "usage: llama2 CHECKPOINT [-z TOKENIZER] [-t TEMPERATURE] [-p TOP_P] "       \
  "[-s SEED] [-n STEPS] [-i PROMPT] [--tokens]"

struct options {
  const char *checkpoint, *tokenizer, *prompt;
  size_t steps;      ///< Tokens to print, the prompt's included; 0 for all.
  bool print_tokens; ///< Their numbers instead of their text.
  struct sampler sampler;
};

static float parse_real(const char *option, const char *text) {
  char *end;
  float value = strtof(text, &end);
  if (end == text || *end || !(value >= 0))
    refuse("%s takes a number from 0 up, not '%s'", option, text);
  return value;
}

static size_t parse_count(const char *option, const char *text) {
  char *end;
  long long value = strtoll(text, &end, 10);
  if (end == text || *end || value < 0 || value > UINT32_MAX)
    refuse("%s takes a whole number from 0 to 2^32 - 1, not '%s'", option,
           text);
  return (size_t)value;
}

static void set_option(struct options *options, const char *option,
                       const char *value) {
  if (strlen(option) != 2 || !strchr("zitpsn", option[1]))
    refuse("unknown option %s; " USAGE, option);
  if (!value)
    refuse("%s needs a value; " USAGE, option);
  // clang-format off
  switch (option[1]) {
  case 'z': options->tokenizer = value; break;
  case 'i': options->prompt = value; break;
  case 't': options->sampler.temperature = parse_real(option, value); break;
  case 'p': options->sampler.top_p = parse_real(option, value); break;
  case 's': options->sampler.seed = parse_count(option, value); break;
  default: options->steps = parse_count(option, value); break;
  }
  // clang-format on
}

/// With no arguments, as on a board, the two files are found by their default
/// names.
static struct options parse_options(int argc, char **argv) {
  struct options options = {.tokenizer = "tokenizer.bin",
                            .prompt = "",
                            .steps = 256,
                            .sampler = {.temperature = 1, .top_p = 0.9f}};
  for (int i = 1; i < argc; i++) {
    const char *word = argv[i];
    if (strcmp(word, "--tokens") == 0)
      options.print_tokens = true;
    else if (word[0] == '-')
      set_option(&options, word, argv[++i]);
    else if (!options.checkpoint)
      options.checkpoint = word;
    else
      refuse("'%s' is a second checkpoint; " USAGE, word);
  }
  if (!options.checkpoint)
    options.checkpoint = "model.bin";
  if (options.sampler.seed == 0)
    options.sampler.seed = 1;
  return options;
}

static void generate(struct options *options, const struct model *model,
                     const struct tokenizer *tokenizer) {
  size_t steps = options->steps;
  if (steps == 0 || steps > model->seq_len)
    steps = model->seq_len;
  size_t prompt_length;
  size_t *prompt = tokenizer_encode(tokenizer, options->prompt, &prompt_length);
  struct transformer transformer = transformer_new(model, steps);

  size_t token = prompt[0];
  for (size_t step = 1; step <= steps; step++) {
    transformer_feed(&transformer, token);
    size_t next = step < prompt_length
                      ? prompt[step]
                      : sampler_choose(&options->sampler,
                                       transformer_predict(&transformer),
                                       model->vocab_size);
    if (next == TOKEN_BEGIN) // The model has finished, and would start anew.
      break;
    if (options->print_tokens)
      printf(step == 1 ? "%zu" : " %zu", next);
    else
      tokenizer_print(tokenizer, token, next);
    fflush(stdout);
    token = next;
  }
  putchar('\n');
  free(prompt);
}

int main(int argc, char **argv) {
  struct options options = parse_options(argc, argv);
  struct model model = checkpoint_load(options.checkpoint);
  struct tokenizer tokenizer =
      tokenizer_load(options.tokenizer, model.vocab_size);
  generate(&options, &model, &tokenizer);
  return 0;
}
