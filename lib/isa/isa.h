// The instruction set as data.
//
// Every instruction is a row of standard.def or vendor.def. This library lets
// a caller walk the rows, and encode, decode, print and evaluate any of them
// without knowing which exist. It keeps no state and needs only libc. This
// header does not include the tables, so a new row rebuilds none of its users.

#ifndef RISCVI_LIB_ISA_ISA_H
#define RISCVI_LIB_ISA_ISA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  ISA_MAX_ROWS = 255, // so that a byte holds any row's index, or ISA_NO_ROW
  ISA_NO_ROW = 255,
  ISA_MAX_EXTENSIONS = 64,
  ISA_MAX_OPERANDS = 4,
  ISA_TEXT_SIZE = 256, // holds a disassembly, an ISA string or an error
};

// Formats

typedef enum {
  ISA_RD,
  ISA_RS1,
  ISA_RS2,
  ISA_RS3,
  ISA_SCALE,
  ISA_IMMEDIATE,
  ISA_TARGET, // a byte offset from the instruction
  ISA_CSR_NUMBER,
} IsaOperandKind;

// `width` bits of a value from bit `from` sit in the word from bit `at`.
typedef struct {
  uint8_t at, width, from;
} IsaSlice;

typedef struct {
  IsaOperandKind kind;
  int32_t min, max, step; // it takes min, min + step, ... max
  uint8_t slice_count;
  IsaSlice slices[4];
} IsaOperand;

typedef struct {
  const char *name;
  const char *syntax; // a digit stands for that operand: "0, 1(2)"
  size_t operand_count;
  const IsaOperand *operands[ISA_MAX_OPERANDS]; // in assembly order
} IsaFormat;

static inline bool isa_is_register(IsaOperandKind kind) {
  return kind <= ISA_RS3;
}

// Rows

// A vendor row is one of the first four.
typedef enum {
  ISA_ALU,
  ISA_LOAD,
  ISA_STORE,
  ISA_BRANCH,
  ISA_JUMP,
  ISA_AMO,
  ISA_LOAD_RESERVED,
  ISA_STORE_CONDITIONAL,
  ISA_CSR_SWAP,   // always writes the CSR
  ISA_CSR_UPDATE, // writes it unless the source field is zero
  ISA_FENCE,
  ISA_ECALL,
  ISA_EBREAK,
  ISA_MRET,
  ISA_WFI,
} IsaClass;

// All that an instruction's semantics may read.
typedef struct {
  uint32_t pc, rs1, rs2, rs3;
  uint32_t imm; // the immediate, scale or target offset
  uint32_t old; // what the memory or CSR holds; no address depends on it
} IsaInputs;

// What it does. Members that do not apply to its class are zero.
typedef struct {
  uint32_t result;  // for rd; a jump's link is left to the caller
  uint32_t address; // of the memory access
  uint32_t data;    // for the memory or CSR, cut to the access's width
  uint32_t target;  // of a branch or jump
  bool taken;
} IsaEffect;

typedef IsaEffect IsaSemantics(IsaInputs in);

typedef struct {
  const char *extension; // "m", "xvi32r"
  const char *name;      // "min"
  const char *mnemonic;  // unique, and the key in reports: "xvi.min"
  const IsaFormat *format;
  uint32_t match, mask; // a word is this row if (word & mask) == match
  IsaClass kind;
  uint8_t memory_size; // bytes accessed, or 0
  bool vendor;         // from vendor.def
  IsaSemantics *evaluate;
} IsaRow;

// Standard rows come first. Indices hold only within one build.
size_t isa_row_count(void);
const IsaRow *isa_row(size_t index);
size_t isa_row_index(const IsaRow *row);

// Finds a row by mnemonic ("min" is Zbb's), in any letter case, or gives NULL.
const IsaRow *isa_find_row(const char *mnemonic);
// The same among vendor rows, with or without "xvi." ("min" is ours).
const IsaRow *isa_find_vendor_row(const char *name);

// Gives the row's operand of that kind, or NULL.
const IsaOperand *isa_operand(const IsaRow *row, IsaOperandKind kind);

// Examples

// What a vendor instruction must do, stated apart from its row.
typedef struct {
  const char *assembly; // a branch target is a byte offset
  uint32_t word;
  uint32_t rs1, rs2, rs3; // the sources' values
  uint32_t result;        // ALU, load: what rd receives
  uint32_t address;       // load, store
  uint32_t memory;        // load: the bytes there; store: the bytes written
  bool taken;             // branch
} IsaExample;

// Gives the row's examples in turn, then NULL.
const IsaExample *isa_example(const IsaRow *row, size_t index);

// ISAs

// A set of extensions, and the decoder's index of the rows that they enable.
// A plain value: copy it freely, and change it only through these functions.
typedef struct {
  uint64_t extensions;
  bool enabled[ISA_MAX_ROWS];
  uint8_t first[32];          // by major opcode, the first enabled row
  uint8_t next[ISA_MAX_ROWS]; // the next one with the same major opcode
  bool compressed, counters;  // it has C; it has Zicntr
} Isa;

// Extensions in canonical order, vendors last; NULL past the end.
const char *isa_extension_name(size_t index);

// Reads "rv32r", "riscvi32r" or an ISA string, in any letter case, with or
// without versions. A name may go on as a string does: "riscvi32r_zba".
bool isa_parse(Isa *isa, const char *text, char error[ISA_TEXT_SIZE]);
// riscvi32r, and every other extension in vendor.def.
void isa_default(Isa *isa);
// Adds those extensions of an ISA string that exist here, ignoring the rest.
void isa_add_known(Isa *isa, const char *text);
// Leaves only the vendor instructions in `names` ("min,max"; "" for none).
bool isa_limit_vendor_rows(Isa *isa, const char *names,
                           char error[ISA_TEXT_SIZE]);
// Writes "rv32r" or "riscvi32r" if it is just that, or else an ISA string.
void isa_print(const Isa *isa, char text[ISA_TEXT_SIZE]);

bool isa_has_extension(const Isa *isa, const char *name);
bool isa_has_row(const Isa *isa, const IsaRow *row);

// Instructions

// A row with its operands. Those that the row lacks are zero.
typedef struct {
  const IsaRow *row;
  uint8_t rd, rs1, rs2, rs3;
  uint16_t csr;
  uint8_t length; // in bytes
  int32_t imm;    // the immediate as written in assembly, scale or target
} IsaInsn;

int32_t isa_get_operand(const IsaInsn *insn, IsaOperandKind kind);
void isa_set_operand(IsaInsn *insn, IsaOperandKind kind, int32_t value);

static inline unsigned isa_word_length(uint32_t word) {
  return (word & 3) == 3 ? 4 : 2;
}

// Fails if the word is illegal. A compressed instruction, in the low half of
// `word`, decodes to the row that it stands for, with length 2.
bool isa_decode(const Isa *isa, uint32_t word, IsaInsn *insn);
// Gives the 32-bit form. Fails if an operand is out of range.
bool isa_encode(const IsaInsn *insn, uint32_t *word);

// The name by which an assembler for `isa` knows the row: it has "xvi." only
// where a standard instruction claims the bare name.
const char *isa_assembly_name(const Isa *isa, const IsaRow *row);
// Writes "lwxs a0, a1, a2, 2", with no pseudo-instructions. A target is an
// address if `pc` is given, and a signed offset if it is NULL.
void isa_print_insn(const Isa *isa, const IsaInsn *insn, const uint32_t *pc,
                    char text[ISA_TEXT_SIZE]);
// Decodes and prints; an illegal word gives false and ".word 0x...".
bool isa_disassemble(const Isa *isa, uint32_t word, const uint32_t *pc,
                     char text[ISA_TEXT_SIZE]);

// "a0" for 10.
const char *isa_register_name(unsigned number);
// "mtvec" for 0x305; NULL for a CSR that the reference hart lacks.
const char *isa_csr_name(unsigned number);

#ifdef __cplusplus
}
#endif

#endif
