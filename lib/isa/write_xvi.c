// write-xvi OUTPUT < TEMPLATE: writes <xvi.h> from the vendor rows.
//
// A wrapper's parameters are its row's operands in assembly order, less rd.
// It is a function where it can be. An immediate or a label must reach the asm
// statement as written, even at -O0, so those wrappers are macros.

#include "lib/isa/isa.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// The semantics column as text.
typedef struct {
  const char *type, *expression, *stored;
} Source;

#define SOURCE_ALU(type, result) {#type, #result, NULL}
#define SOURCE_BRANCH(type, condition) {#type, #condition, NULL}
#define SOURCE_LOAD(type, address) {#type, #address, NULL}
#define SOURCE_STORE(type, address, value) {#type, #address, #value}

static const Source sources[] = {
#define ROW(extension, id, name, format, bits, semantics) SOURCE_##semantics,
#include "lib/isa/vendor_rows.def"
};

typedef struct {
  FILE *out;
  const IsaRow *row;
  const Source *source;
  const IsaOperand *parameters[ISA_MAX_OPERANDS];
  size_t parameter_count;
  const IsaOperand *constant; // the scale or immediate, if there is one
  char upper_name[64];
} Wrapper;

#define PRINT(...) fprintf(w->out, __VA_ARGS__)

static const char *operand_name(const IsaOperand *operand) {
  static const char *const names[] = {
      [ISA_RD] = "rd",       [ISA_RS1] = "rs1",     [ISA_RS2] = "rs2",
      [ISA_RS3] = "rs3",     [ISA_SCALE] = "scale", [ISA_IMMEDIATE] = "imm",
      [ISA_TARGET] = "label"};
  return names[operand->kind];
}

static const char *parameter_type(const Wrapper *w, const IsaOperand *operand) {
  if (!w->row->memory_size)
    return w->source->type;
  if (operand->kind != ISA_RS1)
    return "uint32_t";
  return w->row->kind == ISA_LOAD ? "const volatile void *" : "volatile void *";
}

static const char *return_type(const Wrapper *w) {
  if (w->row->kind == ISA_BRANCH)
    return "int";
  return w->row->kind == ISA_STORE ? "void" : w->source->type;
}

// Prints "(rs1, rs2)", a macro's parameters.
static void print_names(const Wrapper *w, bool with_label) {
  PRINT("(");
  for (size_t i = 0; i < w->parameter_count; i++)
    PRINT("%s%s", i ? ", " : "", operand_name(w->parameters[i]));
  PRINT("%s)", with_label ? ", label" : "");
}

// With the casts that the asm statement has, so that every form takes the same.
static void print_arguments(const Wrapper *w) {
  PRINT("(");
  for (size_t i = 0; i < w->parameter_count; i++)
    PRINT("%s(%s)(%s)", i ? ", " : "", parameter_type(w, w->parameters[i]),
          operand_name(w->parameters[i]));
  PRINT(")");
}

// In the portable form of a memory instruction, rs1 is the number that the
// semantics use, and `base` is the pointer.
static void print_signature(const Wrapper *w, const char *prefix) {
  PRINT("XVI_INLINE_ %s %s%s(", return_type(w), prefix, w->row->name);
  for (size_t i = 0; i < w->parameter_count; i++) {
    const char *type = parameter_type(w, w->parameters[i]);
    bool pointer = strchr(type, '*');
    PRINT("%s%s%s%s", i ? ", " : "", type, pointer ? "" : " ",
          pointer ? "base" : operand_name(w->parameters[i]));
  }
  PRINT(") {\n");
}

static bool mentions(const Source *source, const char *name) {
  return strstr(source->expression, name) ||
         (source->stored && strstr(source->stored, name));
}

// Semantics that name an operand which the format lacks are wrong, but the
// header must compile for a test to show it. They see what the simulator gives.
static void print_absent_operands(const Wrapper *w) {
  const char *constant = w->constant ? operand_name(w->constant) : "0";
  for (IsaOperand absent = {.kind = ISA_RS1}; absent.kind <= ISA_IMMEDIATE;
       absent.kind++)
    if (!isa_operand(w->row, absent.kind) &&
        mentions(w->source, operand_name(&absent)))
      PRINT("  %s %s = %s;\n", parameter_type(w, &absent),
            operand_name(&absent),
            isa_is_register(absent.kind) ? "0" : constant);
}

static void print_portable_function(const Wrapper *w) {
  const Source *source = w->source;
  print_signature(w, "xvi_portable_");
  print_absent_operands(w);
  if (!w->row->memory_size) {
    PRINT("  return (%s)(%s);\n}\n", return_type(w), source->expression);
    return;
  }
  // An offset from `base` also works where pointers are wider than rs1.
  PRINT("  typedef volatile %s __attribute__((may_alias)) cell;\n"
        "  uint32_t rs1 = (uint32_t)(uintptr_t)base;\n"
        "  int32_t offset = (int32_t)((%s) - rs1);\n",
        source->type, source->expression);
  if (source->stored)
    PRINT("  *(cell *)((volatile char *)base + offset) = (%s)(%s);\n}\n",
          source->type, source->stored);
  else
    PRINT(
        "  return *(const cell *)((const volatile char *)base + offset);\n}\n");
}

static void print_mnemonic_text(const Wrapper *w) {
  const IsaRow *row = w->row;
  PRINT("\"%s ", isa_find_row(row->name) ? row->mnemonic : row->name);
  for (const char *c = row->format->syntax; *c; c++) {
    if (!isdigit((unsigned char)*c)) {
      PRINT("%c", *c);
      continue;
    }
    const IsaOperand *operand = row->format->operands[*c - '0'];
    if (operand->kind == ISA_TARGET)
      PRINT("%%l%zu", w->parameter_count);
    else
      PRINT("%%%s[%s_]", isa_is_register(operand->kind) ? "z" : "",
            operand_name(operand));
  }
  PRINT("\"\n");
}

static void print_word_text(const Wrapper *w) {
  const IsaFormat *format = w->row->format;
  PRINT("XVI_REGISTERS_ \\\n");
  if (w->row->kind == ISA_BRANCH)
    PRINT("  XVI_BRANCH_TO_(\"%%l%zu\") \\\n", w->parameter_count);
  PRINT("  \".word 0x%08x\"", w->row->match);
  for (size_t i = 0; i < format->operand_count; i++) {
    const IsaOperand *operand = format->operands[i];
    if (isa_is_register(operand->kind))
      PRINT(" \\\n  \" | (.Lxvi_%%z[%s_] << %d)\"", operand_name(operand),
            operand->slices[0].at);
    for (size_t s = 0; operand == w->constant && s < operand->slice_count;
         s++) {
      IsaSlice slice = operand->slices[s];
      PRINT(" \\\n  \" | ((((%%[%s_]) >> %d) & 0x%x) << %d)\"",
            operand_name(operand), slice.from, (1u << slice.width) - 1,
            slice.at);
    }
  }
  PRINT("\n");
}

// Prints the asm statement, with `newline` between its lines.
static void print_asm(const Wrapper *w, const char *newline) {
  bool branch = w->row->kind == ISA_BRANCH, memory = w->row->memory_size;
  bool writes_rd = isa_operand(w->row, ISA_RD);
  if (writes_rd)
    PRINT("  %s xvi_rd_;%s", memory ? "int32_t" : return_type(w), newline);
  PRINT("  __asm__ __inline__%s(XVI_ASM_%s_%s",
        branch   ? " goto"
        : memory ? " __volatile__"
                 : "",
        w->upper_name, newline);
  PRINT("    :%s%s    :", writes_rd ? " [rd_] \"=r\"(xvi_rd_)" : "", newline);
  for (size_t i = 0; i < w->parameter_count; i++) {
    const IsaOperand *operand = w->parameters[i];
    const char *name = operand_name(operand);
    bool constant = operand == w->constant;
    PRINT("%s%s%s [%s_] \"%s\"((%s)(%s))", i ? "," : "", i ? newline : "",
          i ? "     " : "", name, constant ? "n" : "rJ",
          constant ? "int32_t" : parameter_type(w, operand), name);
  }
  if (memory)
    PRINT("%s    : \"memory\"", newline);
  if (branch)
    PRINT("%s    : : label", newline);
  PRINT(");%s", newline);
}

static void open_macro(const Wrapper *w) {
  bool branch = w->row->kind == ISA_BRANCH;
  PRINT("#define %s%s", branch ? "XVI_" : "xvi_",
        branch ? w->upper_name : w->row->name);
  print_names(w, branch);
  PRINT(" %s \\\n", branch ? "do {" : "__extension__({");
  if (w->constant)
    PRINT("  XVI_CHECK_RANGE_(%s, %d, %d); \\\n", operand_name(w->constant),
          w->constant->min, w->constant->max);
}

static void close_macro(const Wrapper *w) {
  PRINT("%s\n", w->row->kind == ISA_BRANCH ? "} while (0)" : "})");
}

static bool needs_macro(const Wrapper *w) {
  return w->constant || w->row->kind != ISA_ALU;
}

static void print_portable_form(const Wrapper *w) {
  bool branch = w->row->kind == ISA_BRANCH, macro = needs_macro(w);
  if (macro)
    open_macro(w);
  else
    print_signature(w, "xvi_");
  PRINT("  %sxvi_portable_%s",
        branch  ? "if ("
        : macro ? ""
                : "return ",
        w->row->name);
  print_arguments(w);
  PRINT("%s;%s", branch ? ") goto label" : "", macro ? " \\\n" : "\n}\n");
  if (macro)
    close_macro(w);
}

static void print_asm_form(const Wrapper *w) {
  PRINT("#ifdef __riscv_%s\n#define XVI_ASM_%s_ ", w->row->extension,
        w->upper_name);
  print_mnemonic_text(w);
  PRINT("#else\n#define XVI_ASM_%s_ ", w->upper_name);
  print_word_text(w);
  PRINT("#endif\n");
  if (!needs_macro(w)) {
    print_signature(w, "xvi_");
    print_asm(w, "\n");
    PRINT("  return xvi_rd_;\n}\n");
    return;
  }
  open_macro(w);
  print_asm(w, " \\\n");
  if (isa_operand(w->row, ISA_RD))
    PRINT("  (%s)xvi_rd_; \\\n", return_type(w));
  close_macro(w);
}

static void print_wrapper(FILE *out, const IsaRow *row, const Source *source) {
  Wrapper wrapper = {.out = out, .row = row, .source = source}, *w = &wrapper;
  for (size_t i = 0; row->name[i] && i + 1 < sizeof w->upper_name; i++)
    w->upper_name[i] = (char)toupper((unsigned char)row->name[i]);
  for (size_t i = 0; i < row->format->operand_count; i++) {
    const IsaOperand *operand = row->format->operands[i];
    if (operand->kind == ISA_RD || operand->kind == ISA_TARGET)
      continue;
    w->parameters[w->parameter_count++] = operand;
    if (!isa_is_register(operand->kind))
      w->constant = operand;
  }

  PRINT("\n// %s (%s)\n\n", row->name, row->extension);
  print_portable_function(w);
  PRINT("#if defined(XVI_IN_C_) || defined(XVI_PORTABLE_%s)\n", w->upper_name);
  print_portable_form(w);
  PRINT("#else\n");
  print_asm_form(w);
  PRINT("#endif\n");
}

static void print_header(FILE *template, FILE *out) {
  char line[256];
  while (fgets(line, sizeof line, template)) {
    if (!strstr(line, "@WRAPPERS@")) {
      fputs(line, out);
      continue;
    }
    const Source *source = sources;
    for (size_t i = 0; i < isa_row_count(); i++)
      if (isa_row(i)->vendor)
        print_wrapper(out, isa_row(i), source++);
  }
}

int main(int argc, char **argv) {
  if (argc != 2 || !freopen(argv[1], "w", stdout)) {
    fprintf(stderr, "usage: write-xvi OUTPUT < TEMPLATE\n");
    return 2;
  }
  print_header(stdin, stdout);
  return fclose(stdout) == 0 ? 0 : 2;
}
