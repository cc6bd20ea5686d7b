#include "sim/front/illegal.h"
#include "sim/core/decoder.h"
#include "sim/core/privileged.h"

#include <stdio.h>
#include <string.h>

// `csrrw zero, cycle, zero` and a zero halfword are both spelled `unimp`.
#define UNIMP 0xc0001073u
#define C_UNIMP 0u

static bool may_raise_illegal(const IsaRow *row) {
  const IrNode *nodes = row->behavior.nodes;
  for (size_t i = 0; i < row->behavior.count; i++)
    if (nodes[i].op == IR_RAISE &&
        (nodes[nodes[i].b].op != IR_CONSTANT ||
         nodes[nodes[i].b].value == CAUSE_ILLEGAL_INSTRUCTION))
      return true;
  return false;
}

// Gives an instruction with no row if no ISA has the word.
static IsaInsn decode_in_any_isa(const Isa *isa, uint32_t word) {
  const IsaCatalog *catalog = isa->catalog;
  IsaInsn insn;
  Isa other = *isa;
  other.register_count = 32;
  if (isa_decode(&other, word, &insn))
    return insn;
  for (size_t i = catalog->extension_count; i-- > 0;) {
    char text[ISA_TEXT_SIZE];
    snprintf(text, sizeof text, "rv32i_zbb_zcb_%s",
             catalog->extensions[i].name);
    if (isa_parse(&other, catalog, text, &(Error){0}) &&
        isa_decode(&other, word, &insn))
      break;
  }
  return insn;
}

const IsaRow *row_in_any_isa(const Isa *isa, uint32_t word) {
  return decode_in_any_isa(isa, word).row;
}

static unsigned bits(uint32_t word, unsigned low, unsigned width) {
  return word >> low & ((1u << width) - 1);
}

static const char *opcode_remark(unsigned opcode) {
  switch (opcode) {
  case 0x0b:
    return " (custom-0)";
  case 0x2b:
    return " (custom-1)";
  case 0x5b:
    return " (custom-2)";
  case 0x7b:
    return " (custom-3)";
  default:
    return "";
  }
}

static void describe_fields(uint32_t word, Error *why) {
  if (isa_word_length(word) == 2)
    error_set(why, "nothing decodes quadrant %u, funct3 %u", bits(word, 0, 2),
              bits(word, 13, 3));
  else
    error_set(why,
              "nothing decodes opcode 0x%02x%s, funct3 %u, funct7 0x%02x, rd "
              "%s, rs1 %s, rs2 %s",
              bits(word, 0, 7), opcode_remark(bits(word, 0, 7)),
              bits(word, 12, 3), bits(word, 25, 7),
              isa_register_name(bits(word, 7, 5)),
              isa_register_name(bits(word, 15, 5)),
              isa_register_name(bits(word, 20, 5)));
}

// The first that the instruction needs and the ISA lacks, or NULL.
static const char *missing_extension(const Isa *isa, uint32_t word,
                                     const IsaRow *row) {
  if (isa_word_length(word) == 2) {
    Isa c;
    isa_parse(&c, isa->catalog, "rv32ic", &(Error){0});
    const char *spelling = isa_decode(&c, word, &(IsaInsn){0}) ? "c" : "zcb";
    if (!isa_has_extension(isa, spelling))
      return spelling;
  }
  return isa_has_row(isa, row) || isa_has_extension(isa, row->extension)
             ? NULL
             : row->extension;
}

static void describe_known(const Isa *isa, const char *elf_isa, uint32_t word,
                           const IsaInsn *insn, Error *why) {
  const IsaRow *row = insn->row;
  char name[ISA_TEXT_SIZE];
  isa_print(isa, name);
  Isa named = {.catalog = isa->catalog};
  isa_add_known(&named, elf_isa, &(Error){0});
  const char *extension = missing_extension(isa, word, row);
  if (extension)
    error_set(why, "--isa %s has no %s%s", name, extension,
              isa_has_extension(&named, extension) ? ", which the ELF names"
                                                   : "");
  else if (!isa_has_row(isa, row))
    error_set(why, "--insns leaves it out");
  else if (!isa_has_registers(isa, insn))
    error_set(why, "RV32E has no register beyond x15");
  else if (may_raise_illegal(row))
    error_set(why, "its description raises that");
  else if (row->kind == ISA_CSR_SWAP || row->kind == ISA_CSR_UPDATE)
    error_set(why, "CSR 0x%03x is absent or read-only in %s", word >> 20, name);
  else
    error_set(why, "the core trapped on it");
}

// What else may be behind a word that the ISA does not decode.
static void suggest_extension(const Isa *isa, const char *elf_isa,
                              uint32_t word, const IsaRow *row, Error *why) {
  char unknown[ISA_TEXT_SIZE];
  isa_list_unknown(isa->catalog, elf_isa, unknown);
  Error cause = *why;
  if (*unknown)
    error_set(why, "%s; the ELF names %s, which the reference lacks",
              cause.text, unknown);
  else if (!row && isa_word_length(word) == 4 &&
           *opcode_remark(bits(word, 0, 7)) && !isa->catalog->file_count)
    error_set(why, "%s; --ext PATH loads an extension", cause.text);
}

void describe_illegal(const Isa *isa, const Isa *core, const char *elf_isa,
                      uint32_t word, const char *place, Error *failure) {
  IsaInsn insn = decode_in_any_isa(isa, word);
  const IsaRow *row = insn.row;
  const char *name = row ? row->name : NULL;
  Error why;
  if (word == UNIMP || word == C_UNIMP) {
    name = "unimp";
    error_set(&why, "a deliberate trap, such as __builtin_trap()%s",
              word == C_UNIMP ? ", or memory that holds no code" : "");
  } else if (row && row_is_loaded(row) && core && !isa_has_row(core, row)) {
    error_set(&why, "it is in the loaded extension %s, which this core lacks",
              row->extension);
  } else {
    if (row)
      describe_known(isa, elf_isa, word, &insn, &why);
    else
      describe_fields(word, &why);
    suggest_extension(isa, elf_isa, word, row, &why);
  }
  error_set(failure, "illegal instruction 0x%08x%s%s%s at %s: %s", word,
            name ? " (" : "", name ? name : "", name ? ")" : "", place,
            why.text);
}
