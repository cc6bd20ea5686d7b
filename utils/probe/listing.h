// A snippet that has been laid out, as an image to run and as assembly to read.

#ifndef RISCVI_UTILS_PROBE_LISTING_H
#define RISCVI_UTILS_PROBE_LISTING_H

#include "utils/lib/machine.h"
#include "utils/probe/step.h"

enum { NOP_WORD = 0x13 };

typedef struct {
  GByteArray *image; // from the start of RAM
  char *assembly;    // the same as text
  Steps *path;       // all that it executes
  Steps *steps;      // the snippet's, with the values that they now have
  uint32_t a0;       // with which it halts if all is well
  bool halts;        // otherwise the steps end in a loop, which left no way out
  bool predictable;  // no step is opaque, so a0 means something
} Listing;

void listing_clear(Listing *listing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

// An instruction at its address. One of the subject is written as a number.
typedef struct {
  uint32_t word;
  const char *label;
  bool is_subject;
} Slot;

// A tree of Slot, by address.
GTree *slots_new(void);
void slots_insert(GTree *slots, uint32_t address, Slot slot);

// Gives the listing its image and assembly.
void listing_write(Listing *listing, GTree *slots, uint32_t ram_base);

// The machine's options that make a right run of the listing pass.
Strings *listing_options(const Listing *listing);

// `options` may be NULL.
bool listing_run(const Listing *listing, const Machine *machine,
                 const char *const *options, Outcome *outcome, GError **error);

#endif
