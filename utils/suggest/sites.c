// Sites are found as a mapper for FPGAs finds cones. A cut of a node is a few
// values from which it follows, and the cuts of a node are made of those of its
// inputs. A cut is a site if all that lies above it dies with it.

#include "utils/suggest/sites.h"

#include "utils/suggest/block.h"

enum { MAX_CUTS = 64 }; // of one node

// A block that runs less than this, for each instruction retired, is passed by.
#define MIN_SHARE 2e-6

// Leaves are in order. A constant may be one, or else is part of the cone.
typedef struct {
  int leaves[MAX_SOURCES];
  unsigned count;
  unsigned size; // of the cone
} Cut;

// The nodes above a cut, with inputs before their users.
typedef struct {
  int nodes[MAX_REPLACED];
  unsigned count;
} Cone;

typedef struct {
  Sites *sites;
  const Code *code;
  const Limits *limits;
  double weight;
  const Block *block;
  GArray **cuts; // of Cut, by node
} Finder;

static int find(const int *nodes, unsigned count, int node) {
  for (int i = 0; i < (int)count; i++)
    if (nodes[i] == node)
      return i;
  return NOWHERE;
}

// Fails if the cone is too large, or takes in what it cannot.
static bool gather(const Block *block, const Cut *cut, int index, Cone *cone) {
  const Node *node = block_node(block, index);
  if (find(cut->leaves, cut->count, index) != NOWHERE ||
      find(cone->nodes, cone->count, index) != NOWHERE)
    return true;
  for (unsigned n = 0; n < node->input_count; n++)
    if (!gather(block, cut, node->inputs[n], cone))
      return false;
  if (cone->count == MAX_REPLACED || !node->shape.count)
    return false;
  cone->nodes[cone->count++] = index;
  return true;
}

static bool unite(Cut *cut, const Cut *other, unsigned most) {
  for (unsigned i = 0; i < other->count; i++) {
    int leaf = other->leaves[i];
    if (find(cut->leaves, cut->count, leaf) != NOWHERE)
      continue;
    if (cut->count == most)
      return false;
    unsigned at = cut->count++;
    for (; at && cut->leaves[at - 1] > leaf; at--)
      cut->leaves[at] = cut->leaves[at - 1];
    cut->leaves[at] = leaf;
  }
  return true;
}

static void keep_cut(const Finder *finder, int index, Cut cut) {
  GArray *cuts = finder->cuts[index];
  Cone cone = {0};
  if (!gather(finder->block, &cut, index, &cone))
    return;
  cut.size = cone.count;
  for (guint i = 0; i < cuts->len; i++)
    if (memcmp(&g_array_index(cuts, Cut, i), &cut, sizeof cut) == 0)
      return;
  g_array_append_val(cuts, cut);
}

// Tries each way of going on from `cut`, through the inputs from the nth on.
static void extend_cut(const Finder *finder, int index, unsigned n, Cut cut) {
  const Node *node = block_node(finder->block, index);
  if (n == node->input_count) {
    keep_cut(finder, index, cut);
    return;
  }
  int from = node->inputs[n];
  const Node *input = block_node(finder->block, from);
  const GArray *deeper = finder->cuts[from];
  guint ways = input->escapes && !node_is_constant(input) ? 0 : deeper->len;
  for (guint i = 0; i <= ways; i++) {
    Cut longer = cut;
    if (unite(&longer,
              i < ways ? &g_array_index(deeper, Cut, i) : &(Cut){{from}, 1, 0},
              finder->limits->sources))
      extend_cut(finder, index, n + 1, longer);
  }
}

// Few leaves leave room for users to add theirs.
static int most_promising_first(const void *left, const void *right) {
  const Cut *a = left, *b = right;
  return a->count != b->count ? (int)a->count - (int)b->count
                              : (int)a->size - (int)b->size;
}

static bool dies_in(const Block *block, const Cone *cone, int index) {
  unsigned uses = 0;
  for (unsigned i = 0; i < cone->count; i++) {
    const Node *user = block_node(block, cone->nodes[i]);
    for (unsigned n = 0; n < user->input_count; n++)
      uses += user->inputs[n] == index;
  }
  const Node *node = block_node(block, index);
  return node->insn && !node->escapes && uses == node->uses;
}

static bool compose(const Block *block, const Cut *cut, const Cone *cone,
                    Shape *whole) {
  Shape shape = {0};
  Ref refs[MAX_REPLACED] = {0};
  for (unsigned i = 0; i < cone->count; i++) {
    const Node *node = block_node(block, cone->nodes[i]);
    Ref sources[MAX_INPUTS];
    for (unsigned n = 0; n < node->input_count; n++) {
      int leaf = find(cut->leaves, cut->count, node->inputs[n]);
      sources[n] = leaf != NOWHERE
                       ? shape_source(&shape, leaf)
                       : refs[find(cone->nodes, i, node->inputs[n])];
    }
    refs[i] = shape_apply(&shape, &node->shape, sources);
  }
  *whole = shape_tidy(&shape, refs[cone->count - 1]);
  Term root = shape_root(whole);
  return !shape_is_full(&shape) &&
         (root.op != OP_BRANCH ||
          op_compares(shape_operand(whole, root, 0).op));
}

static void replace(const Finder *finder, Site *site, const Node *node) {
  site->replaced[site->replaced_count++] =
      finder->sites->insn_count + (node->insn - finder->code->insns);
  site->saved += node->cost;
}

static void add_site(const Finder *finder, Site site, const Node *root,
                     Shape shape) {
  Sites *sites = finder->sites;
  shape_fold_idioms(&shape);
  shape_number_sources(&shape);
  if (site.saved <= root->insn->runs || !limits_allow(finder->limits, &shape))
    return;
  site.shape = g_hash_table_lookup(sites->shapes, &shape);
  if (!site.shape) {
    site.shape = g_memdup2(&shape, sizeof shape);
    g_hash_table_add(sites->shapes, (void *)site.shape);
  }
  site.runs = root->insn->runs;
  site.saved -= site.runs;
  site.routine = sites->routines->len - 1;
  site.weight = finder->weight;
  site.trust[0] = site.trust[1] = 1;
  g_array_append_val(sites->list, site);
}

// In a loop, LLVM takes a branch that has no opposite only if it saves more
// than a constant.
static void weigh_branch(Site *site, const Insn *branch, bool only_constants) {
  uint64_t passed = branch[1].entries ? branch->runs / 2 : branch[1].runs;
  uint64_t taken = branch->runs - MIN(passed, branch->runs);
  if (only_constants && branch->in_loop)
    return;
  site->saved_alone = site->saved - branch->runs;
  site->saved_inverted = site->saved_alone - MIN(taken, site->saved_alone);
}

static void try_cut(const Finder *finder, int index, const Cut *cut) {
  const Block *block = finder->block;
  const Node *root = block_node(block, index);
  Cone cone = {0};
  gather(block, cut, index, &cone);
  Site site = {0};
  replace(finder, &site, root);
  bool only_constants = true;
  for (unsigned i = 0; i + 1 < cone.count; i++) {
    const Node *node = block_node(block, cone.nodes[i]);
    if (dies_in(block, &cone, cone.nodes[i]))
      replace(finder, &site, node);
    else if (!node_is_constant(node))
      return;
    only_constants &= node_is_constant(node);
  }
  Shape shape;
  if (site.saved <= root->insn->runs || !compose(block, cut, &cone, &shape))
    return;
  if (shape_root(&shape).op == OP_BRANCH)
    weigh_branch(&site, root->insn, only_constants);
  add_site(finder, site, root, shape);
}

// The input that a node adds to, for a later trip of a loop.
static int stepped_input(const Node *node) {
  return node->succeeds && node->escapes && node->insn->in_loop &&
                 node->shape.count == 3 && shape_root(&node->shape).op == OP_ADD
             ? (int)node->succeeds - 1
             : NOWHERE;
}

// LLVM shapes a loop for such an instruction, so the access may have any offset
// for now, and be on either side of the step.
static void try_step(const Finder *finder, const Node *access, int index) {
  const Node *step = block_node(finder->block, index);
  int stepped = stepped_input(step), base = shape_base(&access->shape);
  if (stepped == NOWHERE || base < 0)
    return;
  Op op = shape_root(&access->shape).op;
  int pointer = access->inputs[access->shape.terms[base].value];
  if (access->input_count != 1u + op_stores(op) ||
      (pointer != index && pointer != step->inputs[stepped]))
    return;
  Shape shape = {0};
  Ref address = shape_source(&shape, 0);
  Ref made = op_stores(op)
                 ? shape_binary(&shape, op, address, shape_source(&shape, 1))
                 : shape_unary(&shape, op, address);
  Ref amount = step->input_count == 2
                   ? shape_source(&shape, 2)
                   : shape_constant(&shape, step->shape.terms[1].value);
  Ref root = shape_binary(&shape, OP_STEP, made, amount);
  Site site = {0};
  replace(finder, &site, access);
  replace(finder, &site, step);
  add_site(finder, site, access, shape_tidy(&shape, root));
}

static void search_node(const Finder *finder, int index) {
  const Node *node = block_node(finder->block, index);
  GArray *cuts = finder->cuts[index];
  if (!node->shape.count)
    return;
  extend_cut(finder, index, 0, (Cut){0});
  g_array_sort(cuts, most_promising_first);
  g_array_set_size(cuts, MIN(cuts->len, MAX_CUTS));
  for (guint i = 0; node->input_count && i < cuts->len; i++)
    try_cut(finder, index, &g_array_index(cuts, Cut, i));
  if (shape_access(&node->shape) == (int)node->shape.count - 1)
    for (int other = 0; other < (int)finder->block->len; other++)
      try_step(finder, node, other);
}

// LLVM sees a count or a reversal as one operation, and nobody would want a
// piece of one as an instruction. This looks at the sites from `first` on.
static void drop_pieces_of_idioms(Sites *sites, guint first) {
  g_autoptr(GHashTable) within = g_hash_table_new(NULL, NULL);
  for (guint i = first; i < sites->list->len; i++) {
    const Site *site = sites_at(sites, i);
    bool is_idiom =
        op_is_idiom(shape_root(site->shape).op) && shape_is_lone(site->shape);
    for (unsigned k = 0; is_idiom && k < site->replaced_count; k++)
      g_hash_table_add(within, GUINT_TO_POINTER(site->replaced[k]));
  }
  for (guint i = sites->list->len; i-- > first;) {
    const Site *site = sites_at(sites, i);
    bool overlaps = false;
    for (unsigned k = 0; k < site->replaced_count; k++)
      overlaps |=
          g_hash_table_contains(within, GUINT_TO_POINTER(site->replaced[k]));
    if (overlaps && !shape_has(site->shape, op_is_idiom))
      g_array_remove_index(sites->list, i);
  }
}

static void search_block(Finder *finder, const Block *block) {
  g_autoptr(GPtrArray) cuts =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint i = 0; i < block->len; i++)
    g_ptr_array_add(cuts, g_array_new(FALSE, FALSE, sizeof(Cut)));
  finder->block = block;
  finder->cuts = (GArray **)cuts->pdata;
  guint first = finder->sites->list->len;
  for (int i = 0; i < (int)block->len; i++)
    search_node(finder, i);
  drop_pieces_of_idioms(finder->sites, first);
}

static int in_order_of_selection(const void *left, const void *right) {
  const Site *a = left, *b = right;
  if (a->replaced[0] != b->replaced[0])
    return a->replaced[0] > b->replaced[0] ? -1 : 1;
  return (a->saved < b->saved) - (a->saved > b->saved);
}

void sites_find(Sites *sites, const Code *code, size_t program, double weight,
                const Limits *limits) {
  Finder finder = {sites, code, limits, .weight = weight};
  uint64_t total = 0;
  for (int i = 0; i < code->count; i++)
    total += code->insns[i].runs;
  const Symbol *function = NULL;
  for (int next = 0; next < code->count;) {
    const Insn *first = &code->insns[next];
    if (!first->is_compiled ||
        (double)first->runs <= MIN_SHARE * (double)total) {
      next++;
      continue;
    }
    if (first->function != function) {
      function = first->function;
      Routine routine = {program, g_utf8_make_valid(function->name, -1), 0};
      g_array_append_val(sites->routines, routine);
    }
    g_autoptr(GArray) block = block_read(code, &next);
    search_block(&finder, block);
  }
  sites->insn_count += code->count;
  g_array_sort(sites->list, in_order_of_selection);
}

static void routine_clear(void *routine) { g_free(((Routine *)routine)->name); }

void sites_init(Sites *sites) {
  *sites = (Sites){
      .list = g_array_new(FALSE, FALSE, sizeof(Site)),
      .routines = g_array_new(FALSE, FALSE, sizeof(Routine)),
      .shapes = g_hash_table_new_full(shape_hash, shapes_equal, g_free, NULL)};
  g_array_set_clear_func(sites->routines, routine_clear);
}

void sites_clear(Sites *sites) {
  g_clear_pointer(&sites->list, g_array_unref);
  g_clear_pointer(&sites->routines, g_array_unref);
  g_clear_pointer(&sites->shapes, g_hash_table_unref);
}
