// From programs to the custom instructions that would pay most.
//
//   code, flow   the profiled binary    survey         those four, for a build
//   lift, block  its dataflow           choose         the best set, by a model
//   sites        what could be fused    search, learn  builds correct the model
//   candidates   instructions for that
//
// The model only chooses what to build. Every figure in a Suggestion is
// measured, on what lab.c builds and runs.

#ifndef RISCVI_UTILS_SUGGEST_SUGGEST_H
#define RISCVI_UTILS_SUGGEST_SUGGEST_H

#include "utils/compare/compare.h"
#include "utils/lib/area.h"
#include "utils/suggest/choose.h"

// All is borrowed.
typedef struct {
  const char *name;
  // Its build is the baseline. With machine.rtl, cycles are counted however
  // long that takes.
  Contest contest;
} Workload;

typedef struct {
  const Workload *programs;
  size_t program_count;
  const char *name; // of the extension
  unsigned count;   // of instructions, at most
  unsigned rounds;  // sets that may be built and tried
  Limits limits;
  bool counts_cycles, counts_cells;
  FILE *progress;
} Request;

typedef struct {
  char *where; // "sort.c:12"
  char *function;
  size_t program;
  uint64_t runs;
} ServedLine;

// What the programs retire, or take, with some of the instructions.
typedef struct {
  int64_t total;
  double ratio; // to the baseline: the geometric mean over the programs
} Level;

typedef struct {
  Custom custom;
  char *name, *mnemonic; // "xor_rol", "sensor.xor_rol"
  char *usage, *formula; // "rd, rs1, rs2", "rd = rs1 ^ rs2"
  char *ranges;          // "shamt is 0 to 31", or NULL if it has no field
  uint32_t word;
  // It is the opposite branch of the one before, whose figures are for both.
  bool is_opposite;
  // Its place in the description. LLVM breaks ties by that, so it is the same
  // in whatever order a set is measured.
  unsigned position;

  uint64_t runs;
  int32_t immediates[MAX_FIELDS]; // as it ran most often
  GArray *lines;                  // of ServedLine, the busiest first
  // With it and those before it.
  Level retired, cycles;
  Area area;
  char *standard; // "Zbb has it, as rori", or NULL
} Proposal;

typedef struct {
  const char *name;
  Proposal proposals[MAX_CUSTOMS];
  unsigned count;
} Extension;

typedef struct {
  char *name;
  uint32_t a0;
  Count retired, cycles;
  int64_t library; // retired in the baseline, in code that was not compiled
} Result;

typedef struct {
  char *baseline; // an -march
  // With a failure, the extension is the one that caused it, and has no
  // figures.
  Extension extension;
  char *failure;
  Result *results; // by program
  size_t result_count;
  Level retired, cycles;     // of the baseline
  char *no_cycles, *no_area; // why there are none, or NULL
  unsigned sets_tried;
} Suggestion;

// It leaves the extension loaded.
bool suggest(const Request *request, Suggestion *suggestion, GError **error);
void suggestion_clear(Suggestion *suggestion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suggestion, suggestion_clear)

// What is saved by the proposal at `index`, beside those before it.
int64_t saved_instructions(const Suggestion *suggestion, unsigned index);
int64_t saved_cycles(const Suggestion *suggestion, unsigned index);
// The share of the baseline that is library code, and its mean over the
// programs.
double result_library_share(const Result *result);
double library_share(const Suggestion *suggestion);

// extension.c

// Names and encodes the instructions of a set, beside those of `catalog`.
void extension_init(Extension *extension, const char *name, const Set *set,
                    const IsaCatalog *catalog);
void extension_clear(Extension *extension);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Extension, extension_clear)

// In CoreDSL. `suggestion` is NULL, or gives the comments their figures.
char *extension_describe(const Extension *extension,
                         const Suggestion *suggestion);

// tests.c: a lit test of a proposal, which must be loaded.
char *proposal_test(const Suggestion *suggestion, const Proposal *proposal,
                    const Toolchain *toolchain, GError **error);

// folder.c

// Fails if something of the user's would be lost there, or loaded with ours.
bool folder_check(const char *folder, GError **error);
bool folder_write(const char *folder, const Suggestion *suggestion,
                  const Toolchain *toolchain, GError **error);

// report.c

// "sort.c:12, 14, main.c:7 and 3 more"
char *proposal_lines_text(const Proposal *proposal, unsigned most);
// Rows of Strings, with a label and then figures. The first has the headings.
typedef GPtrArray Table;
Table *tabulate_proposals(const Suggestion *suggestion);
Table *tabulate_results(const Suggestion *suggestion);
// Sentences that say how to read the figures.
Strings *suggestion_notes(const Suggestion *suggestion);
void suggestion_print(const Suggestion *suggestion, FILE *stream);
json_t *suggestion_to_json(const Suggestion *suggestion);

// page.c
bool suggestion_write_page(const Suggestion *suggestion, const char *path,
                           GError **error);

#endif
