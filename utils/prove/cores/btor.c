// Yosys can make gates too, but it folds their constants only afterwards, and
// so takes minutes over a core with wide shifts. This takes a moment.
//
// A line is "id operator sort operands... name", and uses only earlier ids.

#include "utils/prove/cores/btor.h"

#include "utils/lib/strings.h"
#include "utils/prove/cores/products.h"
#include "utils/prove/cores/words.h"

#define IS(text) g_str_equal(name, text)

enum { REGISTER_BITS = 5 }; // of a register's number

typedef struct {
  char **words;
  Bits *value;      // of a sort, that many zeros; a memory's words are in a row
  unsigned initial; // of a state, the id of its first value, or 0
  bool has_next;
  Bits *flip_flops;
} Line;

typedef struct {
  Aig *aig;
  bool is_rough;
  Bit has_run;   // 0 in the first cycle
  GArray *lines; // by id
  Bits *watched;
  GArray *products; // of WatchedProduct
} Reader;

static void line_clear(void *data) {
  Line *line = data;
  g_strfreev(line->words);
  g_clear_pointer(&line->value, g_array_unref);
  g_clear_pointer(&line->flip_flops, g_array_unref);
}

static unsigned number_at(const Line *line, unsigned word) {
  return strtoul(line->words[word], NULL, 10);
}

static Line *line_at(const Reader *reader, const Line *line, unsigned word) {
  return &g_array_index(reader->lines, Line, number_at(line, word));
}

static Bits *read_state(const Reader *reader, Line *line, unsigned width) {
  Aig *aig = reader->aig;
  const Bits *initial = g_array_index(reader->lines, Line, line->initial).value;
  Bits *value = bits_zeros(width);
  line->flip_flops = bits_zeros(width);
  for (unsigned i = 0; i < width; i++) {
    Bit first = initial ? AT(initial, i % initial->len) : aig_input(aig);
    AT(line->flip_flops, i) = line->has_next ? aig_flip_flop(aig) : first;
    AT(value, i) =
        aig_choose(aig, reader->has_run, AT(line->flip_flops, i), first);
  }
  return value;
}

// What it is in the first cycle, it stays.
static Bits *any_constant(const Reader *reader, unsigned width) {
  Bits *value = bits_any(reader->aig, width);
  for (unsigned i = 0; i < width; i++) {
    Bit kept = aig_flip_flop(reader->aig);
    AT(value, i) = aig_choose(reader->aig, reader->has_run, kept, AT(value, i));
    aig_set_next(reader->aig, kept, AT(value, i));
  }
  return value;
}

// Whether an address is that of the memory's word at `place`.
static Bit selects(const Reader *reader, const Bits *address, unsigned place) {
  Bit is_equal = HIGH;
  for (guint i = 0; i < address->len; i++) {
    Bit wanted = reader->is_rough ? AT(reader->watched, i) : place >> i & 1;
    is_equal = aig_and(reader->aig, is_equal,
                       aig_xor(reader->aig, AT(address, i), wanted) ^ 1);
  }
  return is_equal;
}

static Bits *read_word(const Reader *reader, const Bits *memory,
                       const Bits *address, unsigned width) {
  Bits *word =
      reader->is_rough ? bits_any(reader->aig, width) : bits_zeros(width);
  for (guint i = 0; i < memory->len; i++)
    AT(word, i % width) =
        aig_choose(reader->aig, selects(reader, address, i / width),
                   AT(memory, i), AT(word, i % width));
  return word;
}

static Bits *write_word(const Reader *reader, const Bits *memory,
                        const Bits *address, const Bits *word) {
  Bits *written = bits_zeros(memory->len);
  for (guint i = 0; i < memory->len; i++)
    AT(written, i) =
        aig_choose(reader->aig, selects(reader, address, i / word->len),
                   AT(word, i % word->len), AT(memory, i));
  return written;
}

// Sets *end to the word after its operands.
static Bits *read_value(const Reader *reader, Line *line, unsigned *end) {
  const char *name = line->words[1];
  unsigned width = line_at(reader, line, 2)->value->len;
  *end = 3;
  if (IS("input") && g_strcmp0(line->words[3], "watched_register") == 0)
    return g_array_ref(reader->watched);
  if (IS("state") || IS("input"))
    return read_state(reader, line, width);
  g_autoptr(Bits) value = bits_zeros(width);
  if (IS("const")) {
    for (unsigned i = 0; i < width; i++)
      AT(value, i) = line->words[3][width - 1 - i] == '1';
    *end = 4;
    return g_steal_pointer(&value);
  }

  Bits *a = line_at(reader, line, (*end)++)->value;
  if (IS("slice") || IS("uext") || IS("sext")) {
    unsigned low = IS("slice") ? number_at(line, ++*end) : 0;
    for (unsigned i = 0; i < width; i++)
      AT(value, i) = low + i < a->len ? AT(a, low + i)
                     : IS("sext")     ? bits_top(a)
                                      : LOW;
    ++*end;
    return g_steal_pointer(&value);
  }
  Bits *result = bits_unary(reader->aig, name, a);
  if (result || !line->words[*end])
    return result;
  Bits *b = line_at(reader, line, (*end)++)->value;
  if (reader->is_rough && matches("^(mul|[us]div|[us]rem)$", name) &&
      operands_are_wide(a, b))
    return IS("mul") ? rough_product(reader->aig, reader->products, a, b)
                     : bits_any(reader->aig, width);
  if (IS("read"))
    return read_word(reader, a, b, width);
  if (!IS("ite") && !IS("write"))
    return bits_binary(reader->aig, name, a, b);
  const Bits *c = line_at(reader, line, (*end)++)->value;
  if (IS("write"))
    return write_word(reader, a, b, c);
  for (unsigned i = 0; i < width; i++)
    AT(value, i) = aig_choose(reader->aig, AT(a, 0), AT(b, i), AT(c, i));
  return g_steal_pointer(&value);
}

static bool read_line(const Reader *reader, Line *line, GError **error) {
  const char *name = line->words[1];
  unsigned end = 0;
  if (IS("sort") && g_str_equal(line->words[2], "array")) {
    unsigned words =
        reader->is_rough ? 1 : 1u << line_at(reader, line, 3)->value->len;
    line->value = bits_zeros(words * line_at(reader, line, 4)->value->len);
  } else if (IS("sort")) {
    line->value = bits_zeros(number_at(line, 3));
  } else if (IS("output")) {
    aig_name(reader->aig, line->words[3], line_at(reader, line, 2)->value);
  } else if (IS("next")) {
    const Bits *next = line_at(reader, line, 4)->value;
    for (guint i = 0; i < next->len; i++)
      aig_set_next(reader->aig, AT(line_at(reader, line, 3)->flip_flops, i),
                   AT(next, i));
  } else if (!IS("init")) {
    line->value = read_value(reader, line, &end);
    if (!line->value)
      return FAIL(error, "a proof cannot model the operator %s", name);
  }
  const char *symbol = end ? line->words[end] : NULL;
  if (symbol && g_str_has_prefix(symbol, "core.") && !strchr(symbol, '$'))
    aig_name(reader->aig, symbol, line->value);
  return true;
}

// A state's own line does not say what it is.
static void split_lines(const Reader *reader, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  for (char **next = lines; *next; next++) {
    if (!g_ascii_isdigit(**next))
      continue;
    Line line = {.words = g_strsplit(*next, " ", 0)};
    g_array_set_size(reader->lines, number_at(&line, 0));
    g_array_append_val(reader->lines, line);
    const char *name = line.words[1];
    if (IS("init"))
      line_at(reader, &line, 3)->initial = number_at(&line, 4);
    else if (IS("next"))
      line_at(reader, &line, 3)->has_next = true;
  }
}

// A wire is a line such as "7 uext 2 6 0 name". Gives the ids of the
// multiplications whose wires have that in their names.
static GArray *find_products(const Reader *reader, const char *tag) {
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(unsigned));
  for (guint id = 0; tag && id < reader->lines->len; id++) {
    const Line *line = &g_array_index(reader->lines, Line, id);
    if (line->words && g_str_equal(line->words[1], "uext") && line->words[5] &&
        strstr(line->words[5], tag) &&
        g_str_equal(line_at(reader, line, 3)->words[1], "mul"))
      g_array_append_val(ids, (unsigned){number_at(line, 3)});
  }
  return ids;
}

static const Line *listed_line(const Reader *reader, const GArray *ids,
                               guint place) {
  return &g_array_index(reader->lines, Line,
                        g_array_index(ids, unsigned, place));
}

static void watch_products(const Reader *reader, const GArray *ids) {
  for (guint i = 0; i < ids->len; i++) {
    unsigned width =
        number_at(line_at(reader, listed_line(reader, ids, i), 2), 3);
    WatchedProduct watched = {any_constant(reader, width),
                              any_constant(reader, width),
                              any_constant(reader, width)};
    g_array_append_val(reader->products, watched);
  }
}

// Whatever run breaks a claim, the solver can watch its last cycle's factors.
static void claim_only_watched(const Reader *reader, const GArray *ids) {
  for (guint i = 0; i < ids->len; i++) {
    const Line *line = listed_line(reader, ids, i);
    Bit is_watched = product_has_factors(
        reader->aig, &g_array_index(reader->products, WatchedProduct, i),
        line_at(reader, line, 3)->value, line_at(reader, line, 4)->value);
    aig_restrict(reader->aig, "wrong", is_watched);
    aig_restrict(reader->aig, "wrong_in_program", is_watched);
  }
}

static Aig *read_circuit(const char *path, bool is_rough, const char *products,
                         GError **error) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, error))
    return NULL;
  g_autoptr(Aig) aig = aig_new();
  g_autoptr(GArray) lines = g_array_new(FALSE, TRUE, sizeof(Line));
  g_array_set_clear_func(lines, line_clear);
  g_autoptr(GArray) watched = watched_products_new();
  Reader reader = {aig, is_rough, aig_flip_flop(aig), lines, NULL, watched};
  aig_set_next(aig, reader.has_run, HIGH);
  g_autoptr(Bits) watched_register = any_constant(&reader, REGISTER_BITS);
  reader.watched = watched_register;
  split_lines(&reader, text);
  g_autoptr(GArray) ids = find_products(&reader, products);
  watch_products(&reader, ids);
  for (guint id = 0; id < lines->len; id++) {
    Line *line = &g_array_index(lines, Line, id);
    if (line->words && !read_line(&reader, line, error))
      return NULL;
  }
  claim_only_watched(&reader, ids);
  return g_steal_pointer(&aig);
}

Aig *btor_read(const char *path, GError **error) {
  return read_circuit(path, false, NULL, error);
}

Aig *btor_read_rough(const char *path, const char *products, GError **error) {
  return read_circuit(path, true, products, error);
}
