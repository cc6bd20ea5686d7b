// Every instruction that a process knows: the built-in ones, and those of the
// descriptions that it has loaded. An Isa says which of them are enabled.

#ifndef RISCVI_LIB_ISA_CATALOG_H
#define RISCVI_LIB_ISA_CATALOG_H

#include "lib/isa/row.h"
#include "lib/support/arena.h"
#include "lib/support/error.h"

enum {
  ISA_MAX_ROWS = 4096,
  ISA_MAX_EXTENSIONS = 64, // so that a set of them is a word of bits
  ISA_TEXT_SIZE = 800,     // holds a disassembly, or an ISA string
};

// What a report's key has before a vendor instruction's name, as its assembly
// has if a standard instruction claims the bare name.
#define ISA_VENDOR_PREFIX "xvi."

typedef struct {
  const char *name; // "zbb", "xdsp"
  const char *file; // its description; NULL if it is built in
  // What was given to isa_load: the folder, with any examples, patterns and
  // unit in it, or the one file. NULL if it is built in.
  const char *path;
  uint64_t implies; // itself, and those that it extends
  // For one that is built in, the loaded ones that claim some of its words or
  // names. It is never enabled beside them.
  uint64_t rivals;
  bool vendor;
} IsaExtension;

// A `register` of a description, or a custom CSR. It is kept in cells of up to
// 64 bits, which are numbered through the whole catalog.
typedef struct {
  const char *name, *extension;
  uint32_t width;
  uint32_t count; // of elements, over all dimensions
  bool is_array;
  int32_t csr; // its number, or -1
  uint32_t first_cell;
} IsaState;

typedef struct {
  const IsaRow *const *rows; // standard, then built in, then loaded
  size_t row_count;
  const IsaExtension *extensions; // likewise
  size_t extension_count;
  const IsaState *states;
  size_t state_count;
  const uint64_t *reset; // what each cell holds at first
  size_t cell_count;

  const char *const *files; // every file that was read
  size_t file_count;
  const char *const *notes; // for any command to show: what was left out
  size_t note_count;
  const char *const *warnings; // for those that check a description
  size_t warning_count;
  Arena arena;
  const char *const *paths; // all that isa_load was given, the list's first
  size_t path_count;
} IsaCatalog;

// It is made when riscvi is built, and costs nothing at start-up.
extern const IsaCatalog isa_builtin;

// Whether it came from --ext. `row` may be NULL.
static inline bool row_is_loaded(const IsaRow *row) {
  return row && row->index >= isa_builtin.row_count;
}

// Adds descriptions to the built-in catalog: those that the colon-separated
// `list` names, which may be NULL, and then `paths`. Each is a file or a folder
// of *.core_desc. A mistake gives NULL, and "file:line:column: cause".
IsaCatalog *isa_load(const char *list, const char *const *paths, size_t count,
                     Error *error);
void isa_catalog_free(IsaCatalog *catalog);
// The environment variable that holds such a list. A colon in a path is "\:".
#define ISA_EXTENSIONS_VARIABLE "RISCVI_EXT"
// It is set for the programs that a command starts once it has shown the notes.
#define ISA_NOTED_VARIABLE "RISCVI_EXT_NOTED"

// The name of a vendor's instruction set, as an ISA string can hold it. XDsp is
// xdsp, S4E_MAC xs4emac, XSha256 xsha256x, and X3d xx3d.
char *isa_vendor_name(Arena *arena, const char *set);

// Finds a row by its key ("min" is Zbb's), in any letter case, or gives NULL.
const IsaRow *isa_find_row(const IsaCatalog *catalog, const char *mnemonic);
// Whether `name` is the row's name, key or identifier, in any letter case.
bool isa_row_is_named(const IsaRow *row, const char *name);
// The first vendor row so named, among the loaded ones if any of those is.
const IsaRow *isa_find_vendor_row(const IsaCatalog *catalog, const char *name);
const IsaExtension *isa_extension_of(const IsaCatalog *catalog,
                                     const IsaRow *row);

static inline unsigned isa_state_limbs(const IsaState *state) {
  return (state->width + 63) / 64;
}

// The cell with bits 64 * limb and up of an element.
static inline uint32_t isa_state_cell(const IsaState *state, uint32_t element,
                                      unsigned limb) {
  return state->first_cell + limb * state->count + element;
}

// The inverse of isa_state_cell, for a cell that exists.
typedef struct {
  const IsaState *state;
  uint32_t element;
  unsigned limb, width;
} IsaCell;
IsaCell isa_cell(const IsaCatalog *catalog, uint32_t cell);

enum { ISA_CELL_NAME_SIZE = 128 };
// Writes "ACC", "BANK[3]" or "KEY[127:64]".
void isa_print_cell(const IsaCatalog *catalog, uint32_t cell,
                    char text[ISA_CELL_NAME_SIZE]);

// The custom CSR with that number, or NULL.
const IsaState *isa_find_csr(const IsaCatalog *catalog, unsigned number);

#endif
