// One execution of one instruction: every place that it touches, with what that
// holds before and, by the description, after. Steps come from examples, from
// edge values and from real runs, and every probe is made of them.

#ifndef RISCVI_UTILS_STEP_H
#define RISCVI_UTILS_STEP_H

#include "lib/isa/evaluate.h"
#include "utils/lib/extensions.h"

#define PROBE_RAM 0x80000000U
#define PROBE_RAM_SIZE (128U << 20)

typedef enum { PLACE_REGISTER, PLACE_WORD, PLACE_CELL, PLACE_CSR } PlaceKind;

// A register other than x0, an aligned word of memory, or a cell of state. Only
// the steps of interpreter.h have the standard CSRs.
typedef struct {
  uint32_t number; // or address
  uint8_t kind;
  bool read, written;
  uint64_t before, after;
} Place;

// Steps are shared, by counting references, so only a new one may be changed.
typedef struct {
  IsaInsn insn;
  uint32_t word, pc;
  IsaEnding
      ending; // a misaligned access is the only fault, but in interpreter.h
  uint32_t cause, target;
  bool jumps;
  bool squashed; // it follows a taken branch, so it must have no effect
  bool opaque;   // a device, the host or a counter decides what it does
  unsigned place_count;
  Place places[]; // its ports' registers, and then the rest as they are used
} Step;

#define FOR_PLACES(place, step)                                                \
  for (const Place *(place) = (step)->places;                                  \
       (place) < (step)->places + (step)->place_count; (place)++)

// The machine that a step starts in. `read` is asked once for each place.
typedef struct {
  uint32_t pc;
  uint64_t (*read)(void *context, PlaceKind kind, uint32_t number);
  void *context;
} MachineState;

// Evaluates the instruction. `effects` may be NULL.
Step *step_new(const IsaInsn *insn, uint32_t word, const MachineState *state,
               IsaEffects *effects);
// The same for one that is not yet encoded. NULL if it cannot be.
Step *step_encode(IsaInsn insn, const MachineState *state, IsaEffects *effects);
// The same with the registers `x`. The words that it touches hold what those of
// `like` did, wherever they now lie, and so does state. `like` may be NULL.
Step *step_vary(const Step *like, IsaInsn insn, const uint32_t x[32],
                IsaEffects *effects);
// A standard instruction, by its name and the values of its sources.
Step *step_named(const char *name, IsaInsn operands, uint32_t rs1,
                 uint32_t rs2);

// What each node of its behaviour comes to. The caller frees it.
uint64_t *step_node_values(const Step *step);

// Gives a place of a new step, which is replaced by a longer one if need be.
Place *step_touch(Step **step, const MachineState *state, PlaceKind kind,
                  uint32_t number);

Step *step_copy(const Step *step);
Step *step_ref(const Step *step);
void step_unref(Step *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Step, step_unref)

typedef GPtrArray Steps;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Steps, g_ptr_array_unref)

Steps *steps_new(void);
Steps *steps_of_one(const Step *step);
// The first shares the step. The second takes it over, and ignores NULL.
void steps_add(Steps *steps, const Step *step);
void steps_take(Steps *steps, Step *step);

static inline const Step *steps_at(const Steps *steps, guint index) {
  return steps->pdata[index];
}

// These give NULL if it has none.
const Place *step_place(const Step *step, PlaceKind kind, uint32_t number);
const Place *step_first_word(const Step *step);

// What the registers hold before it; those that it does not touch are zero.
void step_register_values(const Step *step, uint32_t x[32]);
// Whether it touches an extension's state, by its behaviour or as a CSR.
bool step_has_state(const Step *step);
// Whether two are one word, and find the same in its registers.
bool steps_have_same_operands(const Step *a, const Step *b);

// A mask of x0 and the registers that it touches, and one that a mask
// lacks, which is then added to it: one of RV32E's, while they last.
uint32_t step_registers(const Step *step);
unsigned take_free_register(uint32_t *used);

// The custom CSR that a place is, or NULL.
const IsaState *place_csr(const Place *place);
// Whether standard instructions can read it, and can give it a value.
bool place_is_visible(const Place *place);
bool place_is_settable(const Place *place);

// "a0", "the word at 0x80100000" or "ACC".
char *place_name(const Place *place);
// "min a0, a1, a2", and the same with the values that it reads.
char *step_assembly(const Step *step);
char *step_describe(const Step *step);

#endif
