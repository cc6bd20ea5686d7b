// Node 0 is false, and a gate comes after its operands.

#include "utils/prove/cores/aig.h"

typedef enum { CONSTANT, INPUT, FLIP_FLOP, GATE } Kind;

typedef struct {
  Bit result, condition, a, b;
} Choice;

typedef struct {
  Kind kind;
  Bit a, b;      // a gate's operands; in `a`, a flip-flop's next value
  Choice choice; // that aig_choose has made it for, if any
} Node;

struct Aig {
  GArray *nodes;
  unsigned inputs;
  GHashTable *gates; // each one's Bit, by its operands
  GTree *signals;    // Bits, by name
};

struct Waves {
  const Aig *aig;
  GPtrArray *cycles; // of a bool for each node
};

static Node *node_at(const Aig *aig, unsigned number) {
  return &g_array_index(aig->nodes, Node, number);
}

// Building

static Bit add_node(Aig *aig, Node node) {
  g_array_append_val(aig->nodes, node);
  return 2 * (aig->nodes->len - 1);
}

static int compare_names(const void *a, const void *b,
                         void *unused G_GNUC_UNUSED) {
  return strcmp(a, b);
}

// GLib's own would leave many pairs of operands alike.
static guint hash_operands(const void *key) {
  return GPOINTER_TO_SIZE(key) * 0x9e3779b97f4a7c15u >> 32;
}

Aig *aig_new(void) {
  Aig *aig = g_new0(Aig, 1);
  aig->nodes = g_array_new(FALSE, FALSE, sizeof(Node));
  aig->gates = g_hash_table_new(hash_operands, NULL);
  aig->signals = g_tree_new_full(compare_names, NULL, g_free,
                                 (GDestroyNotify)g_array_unref);
  add_node(aig, (Node){.kind = CONSTANT});
  return aig;
}

void aig_free(Aig *aig) {
  g_array_unref(aig->nodes);
  g_hash_table_unref(aig->gates);
  g_tree_unref(aig->signals);
  g_free(aig);
}

Bit aig_input(Aig *aig) {
  aig->inputs++;
  return add_node(aig, (Node){.kind = INPUT});
}

Bit aig_flip_flop(Aig *aig) { return add_node(aig, (Node){.kind = FLIP_FLOP}); }

void aig_set_next(Aig *aig, Bit flip_flop, Bit next) {
  node_at(aig, flip_flop / 2)->a = next;
}

Bit aig_and(Aig *aig, Bit a, Bit b) {
  if (a < b)
    return aig_and(aig, b, a);
  if (b == LOW || a == (b ^ 1))
    return LOW;
  if (b == HIGH || a == b)
    return a;
  void *key = GSIZE_TO_POINTER((uint64_t)a << 32 | b);
  Bit gate = GPOINTER_TO_UINT(g_hash_table_lookup(aig->gates, key));
  if (!gate) {
    gate = add_node(aig, (Node){.kind = GATE, .a = a, .b = b});
    g_hash_table_insert(aig->gates, key, GUINT_TO_POINTER(gate));
  }
  return gate;
}

Bit aig_or(Aig *aig, Bit a, Bit b) { return aig_and(aig, a ^ 1, b ^ 1) ^ 1; }

// Whether `bit` is always one of the choice's two values, and when it is `a`.
static bool chooses_alike(const Aig *aig, Bit bit, Choice choice, Bit *is_a) {
  Choice own = node_at(aig, bit / 2)->choice;
  *is_a = bit == choice.a ? HIGH : bit == choice.b ? LOW : own.condition;
  return bit == choice.a || bit == choice.b ||
         (own.result == bit && own.a == choice.a && own.b == choice.b);
}

// Nested choices between the same two values become one. All bits of a word
// then share its condition, so the solver has that to work out only once:
// without this, it takes rvfi_gpr_wdata apart bit by bit, and register by
// register.
Bit aig_choose(Aig *aig, Bit condition, Bit a, Bit b) {
  if (a == b || condition <= HIGH)
    return condition == LOW ? b : a;
  Bit in_a, in_b;
  for (const Bit *arm = (Bit[]){a, b, LOW}; *arm > HIGH; arm++) {
    Choice inner = node_at(aig, *arm / 2)->choice;
    if (inner.result == *arm && chooses_alike(aig, a, inner, &in_a) &&
        chooses_alike(aig, b, inner, &in_b))
      return aig_choose(aig, aig_choose(aig, condition, in_a, in_b), inner.a,
                        inner.b);
  }
  guint known = aig->nodes->len;
  Bit result =
      aig_or(aig, aig_and(aig, condition, a), aig_and(aig, condition ^ 1, b));
  if (result / 2 >= known && a > HIGH && b > HIGH)
    node_at(aig, result / 2)->choice = (Choice){result, condition, a, b};
  return result;
}

Bit aig_xor(Aig *aig, Bit a, Bit b) { return aig_choose(aig, a, b ^ 1, b); }

void aig_name(Aig *aig, const char *name, Bits *signal) {
  g_tree_insert(aig->signals, g_strdup(name), g_array_ref(signal));
}

Bit aig_bit(const Aig *aig, const char *signal, unsigned index) {
  const Bits *bits = g_tree_lookup(aig->signals, signal);
  g_assert(bits && index < bits->len);
  return AT(bits, index);
}

void aig_restrict(Aig *aig, const char *signal, Bit condition) {
  Bits *bits = g_array_copy(g_tree_lookup(aig->signals, signal));
  for (guint i = 0; i < bits->len; i++)
    AT(bits, i) = aig_and(aig, AT(bits, i), condition);
  g_tree_insert(aig->signals, g_strdup(signal), bits);
}

// Writing

static bool *find_cone(const Aig *aig, const Bits *outputs) {
  bool *is_needed = g_new0(bool, aig->nodes->len);
  g_autoptr(Bits) pending = g_array_copy((Bits *)outputs);
  for (guint i = 0; i < pending->len; i++) {
    unsigned number = AT(pending, i) / 2;
    const Node *node = node_at(aig, number);
    if (!is_needed[number])
      g_array_append_vals(pending, (Bit[]){node->a, node->b}, 2);
    is_needed[number] = true;
  }
  return is_needed;
}

// Seven bits to a byte, the lowest first.
static void append_delta(GString *file, unsigned delta) {
  for (; delta >> 7; delta >>= 7)
    g_string_append_c(file, (char)(delta | 0x80));
  g_string_append_c(file, (char)delta);
}

// The file numbers the inputs first, then the flip-flops, and then the gates.
GString *aig_write(const Aig *aig, const Bits *outputs) {
  g_autofree bool *is_needed = find_cone(aig, outputs);
  g_autofree Bit *renamed = g_new0(Bit, aig->nodes->len);
  unsigned counts[GATE + 1] = {0}, total = 0;
  for (Kind kind = INPUT; kind <= GATE; kind++)
    for (guint i = 0; i < aig->nodes->len; i++)
      if (node_at(aig, i)->kind == kind && (is_needed[i] || kind == INPUT)) {
        renamed[i] = 2 * ++total;
        counts[kind]++;
      }
#define RENAMED(bit) (renamed[(bit) / 2] | ((bit) & 1))

  GString *file = g_string_new(NULL);
  g_string_printf(file, "aig %u %u %u %u %u\n", total, counts[INPUT],
                  counts[FLIP_FLOP], outputs->len, counts[GATE]);
  for (guint i = 0; i < aig->nodes->len; i++)
    if (is_needed[i] && node_at(aig, i)->kind == FLIP_FLOP)
      g_string_append_printf(file, "%u\n", RENAMED(node_at(aig, i)->a));
  for (guint i = 0; i < outputs->len; i++)
    g_string_append_printf(file, "%u\n", RENAMED(AT(outputs, i)));
  for (guint i = 0; i < aig->nodes->len; i++) {
    const Node *node = node_at(aig, i);
    if (!is_needed[i] || node->kind != GATE)
      continue;
    Bit a = RENAMED(node->a), b = RENAMED(node->b);
    append_delta(file, renamed[i] - MAX(a, b));
    append_delta(file, MAX(a, b) - MIN(a, b));
  }
  return file;
#undef RENAMED
}

// Running

static bool value_of(const bool *values, Bit bit) {
  return values[bit / 2] ^ (bit & 1);
}

static bool *run_cycle(const Aig *aig, const bool *before, const char *digits) {
  bool *values = g_new0(bool, aig->nodes->len);
  for (guint i = 0; i < aig->nodes->len; i++) {
    const Node *node = node_at(aig, i);
    if (node->kind == INPUT)
      values[i] = *digits++ == '1';
    else if (node->kind == FLIP_FLOP)
      values[i] = before && value_of(before, node->a);
    else
      values[i] = value_of(values, node->a) && value_of(values, node->b);
  }
  return values;
}

Waves *waves_new(const Aig *aig, const char *inputs) {
  if (!*inputs || strlen(inputs) % aig->inputs)
    return NULL;
  Waves waves = {aig, g_ptr_array_new_with_free_func(g_free)};
  for (bool *values = NULL; *inputs; inputs += aig->inputs) {
    values = run_cycle(aig, values, inputs);
    g_ptr_array_add(waves.cycles, values);
  }
  return g_memdup2(&waves, sizeof waves);
}

void waves_free(Waves *waves) {
  g_ptr_array_unref(waves->cycles);
  g_free(waves);
}

unsigned waves_cycles(const Waves *waves) { return waves->cycles->len; }

bool waves_bit(const Waves *waves, unsigned cycle, Bit bit) {
  return value_of(waves->cycles->pdata[cycle], bit);
}

uint32_t waves_bits(const Waves *waves, unsigned cycle, const char *signal,
                    unsigned low, unsigned width) {
  const Bits *bits = g_tree_lookup(waves->aig->signals, signal);
  uint32_t value = 0;
  for (unsigned i = 0; bits && i < width && low + i < bits->len; i++)
    value |= (uint32_t)waves_bit(waves, cycle, AT(bits, low + i)) << i;
  return value;
}

// A signal's code in the file is "s" and its place in the tree.
#define FOR_EACH_SIGNAL(node, place, aig)                                      \
  for (GTreeNode * (node) = g_tree_node_first((aig)->signals); node;           \
       (node) = g_tree_node_next(node), (place)++)

static void dump_cycle(const Waves *waves, unsigned cycle, GString *text) {
  unsigned place = 0;
  FOR_EACH_SIGNAL(node, place, waves->aig) {
    const Bits *bits = g_tree_node_value(node);
    g_string_append_c(text, 'b');
    for (unsigned i = bits->len; i-- > 0;)
      g_string_append_c(text, waves_bit(waves, cycle, AT(bits, i)) ? '1' : '0');
    g_string_append_printf(text, " s%u\n", place);
  }
}

GString *waves_to_vcd(const Waves *waves, unsigned first_cycle) {
  GString *text = g_string_new("$timescale 1ns $end\n$scope module proof $end\n"
                               "$var wire 1 c clock $end\n");
  unsigned place = 0;
  FOR_EACH_SIGNAL(node, place, waves->aig) {
    g_string_append_printf(text, "$var wire %u s%u %s $end\n",
                           ((const Bits *)g_tree_node_value(node))->len, place,
                           (const char *)g_tree_node_key(node));
  }
  g_string_append(text, "$upscope $end\n$enddefinitions $end\n");
  for (unsigned cycle = first_cycle; cycle < waves_cycles(waves); cycle++) {
    unsigned time = 10 * (cycle - first_cycle);
    g_string_append_printf(text, "#%u\n1c\n", time);
    dump_cycle(waves, cycle, text);
    g_string_append_printf(text, "#%u\n0c\n", time + 5);
  }
  return text;
}
