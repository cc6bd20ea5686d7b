// A stream while it is being written. stream.c draws its instructions, and
// traps.c its exceptions and interrupts.

#ifndef RISCVI_UTILS_GENERATE_STREAM_H
#define RISCVI_UTILS_GENERATE_STREAM_H

#include "utils/generate/generate.h"
#include "utils/generate/model.h"
#include "utils/generate/random.h"

enum { POOL = 6, ATTEMPTS = 24 };

typedef enum {
  LINE_EXACT, // the model runs it, and it must not trap
  LINE_FAULT, // the model must find that it traps, with that cause
  LINE_BLIND, // the model passes over it: the result depends only on its toll
} LineKind;

typedef struct {
  LineKind kind;
  IsaInsn insn; // without a row, it is the illegal `word`
  uint32_t word, cause;
  uint32_t toll; // what it adds to the signature, itself or by the handler
} Line;

// The registers that only blind lines may touch, once there is a handler.
typedef struct {
  uint8_t first, second; // the handler's own
  uint8_t awaited;       // the interrupts that are raised and not yet taken
  uint8_t loose;         // for values that a core or the clock may choose
} Reserved;

typedef struct {
  GRand *random;
  const Isa *isa;
  bool no_csr;
  GPtrArray *rows; // to draw from; a row may be there several times
  GArray *code;    // of Line
  GArray *csrs;    // their numbers
  Model *model;    // at the end of the code, or past it after a jump
  uint32_t floor;  // no jump may go back before it
  uint32_t others; // results outside the pool, not yet summed up
  bool strays;     // some row may use registers outside the pool
  uint8_t pool[POOL], recent[3], counter, signature;

  Traps traps;
  Reserved reserved;
  bool enabled; // mstatus.MIE
} Stream;

#define INSN(name, ...)                                                        \
  (IsaInsn) { .row = isa_find_row(loaded_catalog(), name), __VA_ARGS__ }
#define APPEND(...) stream_append(stream, (Line){.insn = INSN(__VA_ARGS__)})

// stream.c

uint32_t stream_end(const Stream *stream);
// Appends the line, if the stream then still runs to its end.
bool stream_append(Stream *stream, Line line);

const IsaRow *stream_any_row(Stream *stream);
IsaInsn stream_any_insn(Stream *stream, const IsaRow *row);
uint8_t stream_any_source(Stream *stream);

void stream_add_alu(Stream *stream);
// One instruction with what it needs, or a loop of them.
void stream_add_work(Stream *stream);

// traps.c

// The handler, which must come first, and a jump over it.
void traps_add_handler(Stream *stream);
// Between these two, a trap goes to that handler and is no failure.
void traps_begin(Stream *stream);
void traps_end(Stream *stream);
// An exception, or an access to a CSR of the handler. It may be in a loop.
void traps_add_line(Stream *stream);
// Something longer, such as an interrupt with work to fall into.
void traps_add_episode(Stream *stream);
// Misaligned accesses of loaded instructions, which only lockstep can judge. Of
// the registers, they keep just the counter.
void traps_add_coda(Stream *stream);
// A whole program, which passes if the core has that kind of trap at all.
void traps_add_probe(Stream *stream, Trap trap);

#endif
