// Shapes that differ only in their constants are a family. From each of its
// heaviest members come instructions that keep all of the member's constants,
// or have fields for one or two, as wide as its kin need and the word allows.
//
// What such an instruction serves is then found by function, not by family: for
// each value of its fields, its fingerprint is looked up among the sites'. So
// one with a shift also serves where there is none, as it will in LLVM.

#include "utils/suggest/candidates.h"

enum {
  MAX_FAMILIES = 400,
  MAX_SEEDS = 4, // of a family
  // LLVM derives a pattern for each value of the fields, up to so many bits.
  MAX_FIELD_BITS = 10,
};

// Shares of the runs.
#define PRICE_OF_TERM 2e-5
#define PRICE_OF_OPCODE 3e-3

typedef struct {
  const Shape *shape;
  double gain; // of all its sites
  GArray *sites;
} Member;

typedef struct {
  Shape skeleton;
  double gain;
  GPtrArray *members;
} Family;

typedef struct {
  const Sites *sites;
  const Limits *limits;
  GHashTable *by_fingerprint; // lists of members
  GHashTable *tried;          // the bytes of each Custom
  GHashTable *by_covers;      // the cheapest candidate with those
  GPtrArray *candidates;
} Search;

static void member_free(void *member) {
  g_array_unref(((Member *)member)->sites);
  g_free(member);
}

static void family_free(void *family) {
  g_ptr_array_unref(((Family *)family)->members);
  g_free(family);
}

static void candidate_free(void *candidate) {
  g_array_unref(((Candidate *)candidate)->covers);
  g_free(candidate);
}

static int descending(double a, double b) { return (a < b) - (a > b); }

static int heaviest_member_first(const void *a, const void *b) {
  return descending((*(Member **)a)->gain, (*(Member **)b)->gain);
}

static int heaviest_family_first(const void *a, const void *b) {
  return descending((*(Family **)a)->gain, (*(Family **)b)->gain);
}

static int highest_bound_first(const void *a, const void *b) {
  return descending((*(Candidate **)a)->bound, (*(Candidate **)b)->bound);
}

// Families

static GPtrArray *list_members(const Sites *sites) {
  GPtrArray *members = g_ptr_array_new_with_free_func(member_free);
  g_autoptr(GHashTable) by_shape = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < sites->list->len; i++) {
    const Site *site = sites_at(sites, i);
    Member *member = g_hash_table_lookup(by_shape, site->shape);
    if (!member) {
      member = g_new(Member, 1);
      *member = (Member){site->shape, 0, g_array_new(FALSE, FALSE, sizeof i)};
      g_hash_table_insert(by_shape, (void *)site->shape, member);
      g_ptr_array_add(members, member);
    }
    member->gain += (double)site->saved * site->weight;
    g_array_append_val(member->sites, i);
  }
  g_ptr_array_sort(members, heaviest_member_first);
  return members;
}

static GPtrArray *list_families(const GPtrArray *members) {
  GPtrArray *families = g_ptr_array_new_with_free_func(family_free);
  g_autoptr(GHashTable) by_skeleton =
      g_hash_table_new(shape_hash, shapes_equal);
  for (guint i = 0; i < members->len; i++) {
    Member *member = members->pdata[i];
    Shape skeleton = *member->shape;
    for (Term *t = skeleton.terms; t < skeleton.terms + skeleton.count; t++)
      t->value = t->op == OP_CONSTANT ? 0 : t->value;
    Family *family = g_hash_table_lookup(by_skeleton, &skeleton);
    if (!family) {
      family = g_new(Family, 1);
      *family = (Family){skeleton, 0, g_ptr_array_new()};
      g_hash_table_insert(by_skeleton, &family->skeleton, family);
      g_ptr_array_add(families, family);
    }
    family->gain += member->gain;
    g_ptr_array_add(family->members, member);
  }
  g_ptr_array_sort(families, heaviest_family_first);
  return families;
}

// What a candidate serves

static void index_member(Search *search, Member *member) {
  for (unsigned i = 0; i < SOURCE_ORDERS; i++) {
    uint64_t key = shape_fingerprint(member->shape, NULL, source_orders[i]);
    GPtrArray *list = g_hash_table_lookup(search->by_fingerprint, &key);
    if (!list) {
      list = g_ptr_array_new();
      g_hash_table_insert(search->by_fingerprint, g_memdup2(&key, sizeof key),
                          list);
    }
    if (!list->len || list->pdata[list->len - 1] != member)
      g_ptr_array_add(list, member);
  }
}

typedef enum { SERVES, SERVES_ALONE, SERVES_INVERTED } Service;

static void cover_member(const Search *search, const Member *member,
                         Service service, GArray *covers) {
  for (guint i = 0; i < member->sites->len; i++) {
    Cover cover = {g_array_index(member->sites, guint, i), 0};
    const Site *site = sites_at(search->sites, cover.site);
    cover.saved = service == SERVES         ? site->saved
                  : service == SERVES_ALONE ? site->saved_alone
                                            : site->saved_inverted;
    if (cover.saved)
      g_array_append_val(covers, cover);
  }
}

static void cover_custom(const Search *search, const Custom *custom,
                         Service service, GArray *covers) {
  const Field *fields = custom->fields;
  for (uint32_t bits = 0; bits >> (fields[0].bits + fields[1].bits) == 0;
       bits++) {
    uint32_t own[] = {bits & ir_mask(fields[0].bits), bits >> fields[0].bits};
    uint32_t constants[MAX_FIELDS] = {0};
    for (unsigned i = 0; i < custom->field_count; i++)
      constants[i] =
          field_constant(fields[i], field_immediate(fields[i], own[i]));
    uint64_t key =
        shape_fingerprint(&custom->shape, constants, source_orders[0]);
    const GPtrArray *members =
        g_hash_table_lookup(search->by_fingerprint, &key);
    for (guint i = 0; members && i < members->len; i++)
      cover_member(search, members->pdata[i], service, covers);
  }
}

static int by_site(const void *left, const void *right) {
  const Cover *a = left, *b = right;
  return (a->site > b->site) - (a->site < b->site);
}

static void appraise(const Search *search, Candidate *candidate) {
  GArray *covers = candidate->covers;
  g_array_sort(covers, by_site);
  guint kept = 0;
  for (guint i = 0; i < covers->len; i++) {
    Cover cover = g_array_index(covers, Cover, i);
    if (kept && g_array_index(covers, Cover, kept - 1).site == cover.site)
      continue;
    g_array_index(covers, Cover, kept++) = cover;
    candidate->bound +=
        (double)cover.saved * sites_at(search->sites, cover.site)->weight;
  }
  g_array_set_size(covers, kept);
  const Custom *custom = candidate->customs;
  unsigned bits = custom_operand_bits(custom);
  unsigned terms =
      custom->shape.count + custom->fields[0].bits + custom->fields[1].bits;
  candidate->price =
      candidate->count * (PRICE_OF_TERM * terms +
                          PRICE_OF_OPCODE / (1 << (MAX_OPERAND_BITS - bits)));
}

static GBytes *covers_key(const Candidate *candidate) {
  GByteArray *key = g_byte_array_new();
  for (guint i = 0; i < candidate->covers->len; i++) {
    Cover cover = g_array_index(candidate->covers, Cover, i);
    uint64_t pair[] = {cover.site, cover.saved};
    g_byte_array_append(key, (const guint8 *)pair, sizeof pair);
  }
  return g_byte_array_free_to_bytes(key);
}

// Takes the candidate over. Of several that serve alike, the cheapest stays.
static void consider(Search *search, Candidate *candidate) {
  appraise(search, candidate);
  g_autoptr(GBytes) key = covers_key(candidate);
  Candidate *twin = g_hash_table_lookup(search->by_covers, key);
  if (!twin && candidate->bound > candidate->price) {
    g_hash_table_insert(search->by_covers, g_bytes_ref(key), candidate);
    g_ptr_array_add(search->candidates, candidate);
    return;
  }
  if (twin && candidate->price < twin->price) {
    Candidate dearer = *twin;
    *twin = *candidate;
    *candidate = dearer;
  }
  candidate_free(candidate);
}

static void try_custom(Search *search, const Custom *custom) {
  if (custom_operand_bits(custom) > MAX_OPERAND_BITS ||
      !limits_allow(search->limits, &custom->shape) ||
      !g_hash_table_add(search->tried, g_bytes_new(custom, sizeof *custom)))
    return;
  bool branches = shape_root(&custom->shape).op == OP_BRANCH;
  for (unsigned count = 1; count <= 1u + branches; count++) {
    Candidate *candidate = g_new(Candidate, 1);
    *candidate =
        (Candidate){{*custom, *custom},
                    count,
                    search->sites,
                    .covers = g_array_new(FALSE, FALSE, sizeof(Cover))};
    bool is_alone = branches && count == 1;
    cover_custom(search, custom, is_alone ? SERVES_ALONE : SERVES,
                 candidate->covers);
    if (branches) {
      candidate->customs[1].shape = shape_opposite(&custom->shape);
      cover_custom(search, &candidate->customs[1],
                   is_alone ? SERVES_INVERTED : SERVES, candidate->covers);
    }
    consider(search, candidate);
  }
}

// Fields

// The immediates that a field must hold.
typedef struct {
  int32_t min, max;
  uint32_t ones; // the bits that are set in any
} Range;

// A constant of a family that is to be a field.
typedef struct {
  Ref term;
  FieldForm form;
} Hole;

static bool widen(Range *range, FieldForm form, uint32_t constant) {
  int32_t immediate = form == FIELD_NUMBER ? (int32_t)constant
                      : form == FIELD_MASK ? __builtin_popcount(constant)
                                           : g_bit_nth_lsf(constant, -1);
  *range = (Range){MIN(range->min, immediate), MAX(range->max, immediate),
                   range->ones | immediate};
  return form == FIELD_NUMBER ||
         (form == FIELD_MASK ? is_low_mask(constant) && immediate < 32
                             : __builtin_popcount(constant) == 1);
}

static Field field_for(Range range, FieldForm form) {
  unsigned low = range.ones ? __builtin_ctz(range.ones) : 0;
  bool is_signed = range.min < 0;
  uint32_t magnitude = (uint32_t)MAX(range.max, ~range.min) >> low;
  unsigned bits =
      (magnitude ? g_bit_storage(magnitude) : !is_signed) + is_signed;
  return (Field){form, bits, low, is_signed};
}

static bool is_kin(const Shape *seed, const Shape *other, const Hole *holes,
                   unsigned count) {
  Shape same = *other;
  for (unsigned i = 0; i < count; i++)
    same.terms[holes[i].term] = seed->terms[holes[i].term];
  return shapes_equal(seed, &same);
}

// Widens the fields to hold a member's constants too, if the bits allow.
static bool admit(Custom *custom, Range *ranges, const Hole *holes,
                  const Shape *member, unsigned bits) {
  Range wider[MAX_FIELDS] = {ranges[0], ranges[1]};
  Field fields[MAX_FIELDS] = {0};
  for (unsigned i = 0; i < custom->field_count; i++) {
    if (!widen(&wider[i], holes[i].form, member->terms[holes[i].term].value))
      return false;
    fields[i] = field_for(wider[i], holes[i].form);
    if (fields[i].low + fields[i].bits > 30)
      return false;
  }
  if (fields[0].bits + fields[1].bits > bits)
    return false;
  memcpy(ranges, wider, sizeof wider);
  memcpy(custom->fields, fields, sizeof fields);
  return true;
}

static void try_fields(Search *search, const Family *family, const Shape *seed,
                       const Hole *holes, unsigned count) {
  Custom plain = {*seed, count, {{0}}};
  for (unsigned i = 0; i < count; i++)
    plain.shape.terms[holes[i].term] = (Term){OP_FIELD, .value = i};
  unsigned fixed = custom_operand_bits(&plain);
  for (unsigned most = MAX(USUAL_OPERAND_BITS, fixed); most <= MAX_OPERAND_BITS;
       most++) {
    Custom custom = plain;
    Range ranges[MAX_FIELDS] = {0};
    unsigned bits = MIN(most - fixed, MAX_FIELD_BITS);
    if (!admit(&custom, ranges, holes, seed, bits))
      continue;
    for (guint i = 0; i < family->members->len; i++) {
      const Member *member = family->members->pdata[i];
      if (is_kin(seed, member->shape, holes, count))
        admit(&custom, ranges, holes, member->shape, bits);
    }
    try_custom(search, &custom);
  }
}

// A mask may also be given by its width, or by the place of its one bit.
static unsigned list_holes(const Shape *shape, Hole *holes) {
  unsigned count = 0;
  for (uint32_t i = 0; i < shape->count; i++) {
    if (shape->terms[i].op != OP_CONSTANT)
      continue;
    holes[count++] = (Hole){i, FIELD_NUMBER};
    bool masks = false;
    for (uint32_t user = i + 1; user < shape->count; user++)
      masks |= shape->terms[user].op == OP_AND &&
               shape->terms[user].operands[1] == i;
    if (masks && shape_uses(shape, i) == 1) {
      holes[count++] = (Hole){i, FIELD_MASK};
      holes[count++] = (Hole){i, FIELD_BIT};
    }
  }
  return count;
}

static void try_seed(Search *search, const Family *family, const Shape *seed) {
  try_custom(search, &(Custom){.shape = *seed});
  Hole holes[3 * MAX_TERMS];
  unsigned count = list_holes(seed, holes);
  for (unsigned i = 0; i < count; i++) {
    try_fields(search, family, seed, &holes[i], 1);
    for (unsigned k = i + 1; k < count; k++)
      if (holes[k].term != holes[i].term)
        try_fields(search, family, seed, (Hole[]){holes[i], holes[k]}, 2);
  }
}

static GHashTable *new_table_by_bytes(void) {
  return g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                               (GDestroyNotify)g_bytes_unref, NULL);
}

GPtrArray *candidates_find(const Sites *sites, const Limits *limits,
                           unsigned first) {
  g_autoptr(GPtrArray) members = list_members(sites);
  g_autoptr(GPtrArray) families = list_families(members);
  g_autoptr(GHashTable) by_fingerprint = g_hash_table_new_full(
      g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GHashTable) tried = new_table_by_bytes();
  g_autoptr(GHashTable) by_covers = new_table_by_bytes();
  Search search = {
      sites, limits,    by_fingerprint,
      tried, by_covers, g_ptr_array_new_with_free_func(candidate_free)};
  for (guint i = 0; i < members->len; i++)
    index_member(&search, members->pdata[i]);
  for (guint i = 0; i < MIN(families->len, MAX_FAMILIES); i++) {
    const Family *family = families->pdata[i];
    for (guint k = 0; k < MIN(family->members->len, MAX_SEEDS); k++)
      try_seed(&search, family, ((Member *)family->members->pdata[k])->shape);
  }
  g_ptr_array_sort(search.candidates, highest_bound_first);
  for (guint i = 0; i < search.candidates->len; i++)
    ((Candidate *)search.candidates->pdata[i])->number = first + i;
  return search.candidates;
}
