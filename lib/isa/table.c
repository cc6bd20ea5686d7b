// Expands the .def files into the rows, formats and examples of isa.h.

#include "lib/isa/semantics.h"

#include <string.h>
#include <strings.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define VENDOR_PREFIX "xvi."

#define FIELD(name, kind, min, max, step, ...)                                 \
  static const IsaOperand name = {                                             \
      ISA_##kind,   min, max, step, LENGTH(((IsaSlice[]){__VA_ARGS__})),       \
      {__VA_ARGS__}};
#define FORMAT(name, fixed_bits, syntax, ...)                                  \
  __attribute__((unused)) static const IsaFormat format_##name = {             \
      #name,                                                                   \
      syntax,                                                                  \
      sizeof(syntax) > 1 ? LENGTH(((const IsaOperand *[]){__VA_ARGS__})) : 0,  \
      {__VA_ARGS__}};                                                          \
  enum { MASK_##name = (int32_t)(fixed_bits) };
#include "lib/isa/formats.def"

// The major opcodes, as the specification names them.
enum {
  OPCODE_LOAD = 0x03,
  OPCODE_CUSTOM_0 = 0x0b,
  OPCODE_MISC_MEM = 0x0f,
  OPCODE_OP_IMM = 0x13,
  OPCODE_AUIPC = 0x17,
  OPCODE_STORE = 0x23,
  OPCODE_CUSTOM_1 = 0x2b,
  OPCODE_AMO = 0x2f,
  OPCODE_OP = 0x33,
  OPCODE_LUI = 0x37,
  OPCODE_CUSTOM_2 = 0x5b,
  OPCODE_BRANCH = 0x63,
  OPCODE_JALR = 0x67,
  OPCODE_JAL = 0x6f,
  OPCODE_SYSTEM = 0x73,
  OPCODE_CUSTOM_3 = 0x7b,
};

#define BITS12(funct12, funct3, opcode)                                        \
  ((uint32_t)(funct12) << 20 | (funct3) << 12 | OPCODE_##opcode)
#define BITS(funct7, funct3, opcode) BITS12((funct7) << 5, funct3, opcode)

#define ROW(extension, id, name, format, bits, semantics)                      \
  ISA_DEFINE_SEMANTICS(id, semantics)
#include "lib/isa/vendor_rows.def"
#undef ROW

#define TABLE_ROW(prefix, extension, id, name, format, bits, semantics)        \
  {#extension,                                                                 \
   name,                                                                       \
   prefix name,                                                                \
   &format_##format,                                                           \
   bits,                                                                       \
   (uint32_t)MASK_##format,                                                    \
   ISA_CLASS_##semantics,                                                      \
   sizeof(prefix) > 1,                                                         \
   evaluate_##id},

static const IsaRow rows[] = {
#define ROW(...) TABLE_ROW("", __VA_ARGS__)
#include "lib/isa/standard.def"
#undef ROW
#define ROW(...) TABLE_ROW(VENDOR_PREFIX, __VA_ARGS__)
#include "lib/isa/vendor_rows.def"
#undef ROW
};
_Static_assert(LENGTH(rows) <= ISA_MAX_ROWS, "too many instructions");

static const IsaExample examples[] = {
#define INSN(...)
#define EXAMPLE(text, bits, ...)                                               \
  {.assembly = (text), .word = (bits), __VA_ARGS__},
#include "lib/isa/vendor.def"
};

size_t isa_row_count(void) { return LENGTH(rows); }

const IsaRow *isa_row(size_t index) { return &rows[index]; }

size_t isa_row_index(const IsaRow *row) { return (size_t)(row - rows); }

const IsaRow *isa_find_row(const char *mnemonic) {
  for (size_t i = 0; i < LENGTH(rows); i++)
    if (strcasecmp(rows[i].mnemonic, mnemonic) == 0)
      return &rows[i];
  return NULL;
}

const IsaRow *isa_find_vendor_row(const char *name) {
  for (size_t i = ISA_STANDARD_ROWS; i < LENGTH(rows); i++)
    if (strcasecmp(rows[i].name, name) == 0 ||
        strcasecmp(rows[i].mnemonic, name) == 0)
      return &rows[i];
  return NULL;
}

const IsaOperand *isa_operand(const IsaRow *row, IsaOperandKind kind) {
  for (size_t i = 0; i < row->format->operand_count; i++)
    if (row->format->operands[i]->kind == kind)
      return row->format->operands[i];
  return NULL;
}

static bool first_word_is(const char *text, const char *word) {
  size_t length = strcspn(text, " \t");
  return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

// An example belongs to the row that its assembly names, so that it still
// speaks against a row whose bits are wrong.
const IsaExample *isa_example(const IsaRow *row, size_t index) {
  for (size_t i = 0; row->vendor && i < LENGTH(examples); i++) {
    bool named = first_word_is(examples[i].assembly, row->name) ||
                 first_word_is(examples[i].assembly, row->mnemonic);
    if (named && index-- == 0)
      return &examples[i];
  }
  return NULL;
}
