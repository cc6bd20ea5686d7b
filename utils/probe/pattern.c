// LLVM as a witness for a row's semantics: what does it select for the row's
// own C, and would that code, by the description, compute the same?

#include "utils/probe/compiler.h"

#include "lib/isa/tablegen/tablegen.h"
#include "sim/core/privileged.h"
#include "utils/lib/llvm_extensions.h"
#include "utils/lib/paths.h"
#include "utils/probe/operands.h"
#include "utils/probe/prepare.h"

enum { ARGUMENT_REGISTERS = 8 };

bool row_can_have_pattern(const IsaRow *row) {
  g_auto(Wrapper) wrapper;
  plan_wrapper(&wrapper, loaded_catalog(), row);
  bool can = !wrapper.refusal && !row_has_state(row) &&
             wrapper.parameter_count <= ARGUMENT_REGISTERS;
  for (size_t i = 0; i < wrapper.parameter_count; i++)
    can &= !wrapper.parameters[i].is_result;
  return can;
}

// The wrapper's instruction, with immediates that are not trivial.
static IsaInsn probed_insn(const Wrapper *wrapper) {
  IsaInsn insn = wrapper->example;
  for (size_t i = 0; i < insn.row->operand_count; i++) {
    const IsaOperand *operand = &insn.row->operands[i];
    if (operand->kind == ISA_IMMEDIATE)
      insn.slots[operand->slot] = MIN(2 * operand->step, operand->max);
  }
  return insn;
}

// A function that takes the sources in a0 and up.
static char *pattern_program(const Wrapper *wrapper) {
  IsaInsn insn = probed_insn(wrapper);
  g_autoptr(Strings) parameters = strings_new();
  g_autoptr(Strings) arguments = strings_new();
  for (size_t i = 0; i < wrapper->parameter_count; i++) {
    const Parameter *parameter = &wrapper->parameters[i];
    if (parameter->shown) {
      strings_add_format(arguments, "%" G_GINT64_FORMAT,
                         parameter_constant(parameter, &insn));
      continue;
    }
    strings_add_format(parameters, "uint32_t x%zu", i);
    strings_add_format(arguments, "(%s)x%zu", parameter->type, i);
  }
  g_autofree char *takes = g_strjoinv(", ", strings_vector(parameters));
  g_autofree char *gives = g_strjoinv(", ", strings_vector(arguments));
  bool branch = insn.row->jumps;
  return g_strdup_printf("#include <xvi.h>\nvoid fail(void);\n"
                         "%s f(%s) { %s(xvi_portable_%s(%s)%s; }\n",
                         wrapper->returned ? wrapper->return_type : "void",
                         *takes ? takes : "void",
                         branch              ? "if (__builtin_expect"
                         : wrapper->returned ? "return "
                                             : "",
                         insn.row->id, gives, branch ? ", 0)) fail()" : ")");
}

// Reads a vendor instruction whose registers are arguments. A label is 0.
static bool parse_insn(const char *mnemonic, const char *operands,
                       IsaInsn *insn) {
  *insn = (IsaInsn){.row = isa_find_vendor_row(loaded_catalog(), mnemonic)};
  g_auto(GStrv) words = g_regex_split_simple("[^\\w.-]+", operands, 0, 0);
  char **word = words + (words[0] && !*words[0]);
  if (!insn->row)
    return false;
  for (const IsaSyntax *shown = insn->row->syntax; shown->operand;
       shown++, word++) {
    bool is_register = shown->operand->kind == ISA_REGISTER;
    if (!*word || is_register != g_regex_match_simple("^a[0-7]$", *word, 0, 0))
      return false;
    int64_t value = is_register ? REGISTER_A0 + (*word)[1] - '0'
                                : g_ascii_strtoll(*word, NULL, 0);
    insn->slots[shown->operand->slot] =
        (int32_t)((value - shown->bias) / shown->scale);
  }
  return true;
}

static bool same_stores(const Step *a, const Step *b) {
  FOR_PLACES(place, a) {
    const Place *other = step_place(b, place->kind, place->number);
    if (place->kind == PLACE_WORD && (!other || other->after != place->after))
      return false;
  }
  return true;
}

// Whether `insn`, given the sources of `wanted` as arguments, does the same.
static bool computes(const IsaInsn *insn, const Wrapper *wrapper,
                     const Step *wanted) {
  uint32_t values[32], x[32] = {0};
  step_register_values(wanted, values);
  for (size_t i = 0, next = REGISTER_A0; i < wrapper->parameter_count; i++)
    if (wrapper->parameters[i].port)
      x[next++] =
          values[isa_port_register(&wanted->insn, wrapper->parameters[i].port)];
  g_autoptr(Step) got = step_vary(wanted, *insn, x, NULL);
  if (!got || !same_stores(got, wanted) || !same_stores(wanted, got))
    return false;
  const Place *result =
      step_place(wanted, PLACE_REGISTER,
                 isa_port_register(&wanted->insn, wrapper->returned));
  const Place *a0 = step_place(got, PLACE_REGISTER, REGISTER_A0);
  return !result || result->after == (a0 ? a0->after : x[REGISTER_A0]);
}

static bool computes_row(const IsaInsn *insn, const Wrapper *wrapper) {
  g_autoptr(Steps) steps = steps_new();
  add_wrapper_steps(steps, wrapper->row, NULL);
  for (guint i = 0; i < steps->len; i++) {
    uint32_t x[32];
    step_register_values(steps_at(steps, i), x);
    g_autoptr(Step) step =
        step_vary(steps_at(steps, i), probed_insn(wrapper), x, NULL);
    g_autoptr(Step) wanted = step_move_accesses(step);
    if (wanted && wanted->ending == ISA_COMPLETED &&
        !computes(insn, wrapper, wanted))
      return false;
  }
  return true;
}

static void judge_listing(const char *listing, const Wrapper *wrapper,
                          PatternResult *result) {
  const IsaRow *row = wrapper->row;
  // The function opens with the instruction, and what is no branch ends there.
  g_autofree char *shape =
      g_strconcat("^f:.*\\n(?:\\s*[#.].*\\n)*\\t(\\S+)\\t([^#\\n]*).*\\n",
                  row->jumps ? "" : "\\tret\\n", NULL);
  g_autoptr(GRegex) regex = g_regex_new(shape, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(regex, listing, 0, &match))
    return;
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  IsaInsn insn;
  if (!parse_insn(parts[1], parts[2], &insn) ||
      !g_str_equal(insn.row->extension, row->extension))
    return;
  // Which way a branch goes depends on the layout.
  result->selects =
      insn.row == row && (row->jumps || computes_row(&insn, wrapper));
  // Two instructions may do the same for these immediates.
  if (!result->selects && (row->jumps || !computes_row(&insn, wrapper)))
    result->contradiction =
        g_strdup_printf("the row's own C, on a0 and up, compiles to `%s %s`",
                        parts[1], g_strchomp(parts[2]));
}

static char *compile_to_listing(const Toolchain *toolchain, const IsaRow *row,
                                const char *name, const char *text,
                                PatternResult *result, GError **error) {
  g_free(result->source);
  const char *source = result->source = scratch_write(name, text, error);
  g_autofree char *march = g_strconcat("rv32im_", row->extension, NULL);
  g_autoptr(Strings) arguments = strings_new();
  Build build = {
      .toolchain = toolchain, .march = march, .arguments = arguments};
  g_auto(Process) compiler = {0};
  return source && compile_try(&build, STRINGS(source, "-S", "-o", "-"),
                               &compiler, error)
             ? g_steal_pointer(&compiler.out)
             : NULL;
}

static bool probe_c(const Toolchain *toolchain, const IsaRow *row,
                    PatternResult *result, GError **error) {
  g_auto(Wrapper) wrapper;
  plan_wrapper(&wrapper, loaded_catalog(), row);
  g_autofree char *text = pattern_program(&wrapper);
  g_autofree char *listing =
      compile_to_listing(toolchain, row, "pattern.c", text, result, error);
  if (listing)
    judge_listing(listing, &wrapper, result);
  return listing != NULL;
}

// A row's C spells out what programs have as one operation, such as a count of
// bits, and returns a second result through memory. Its IR does neither.
static bool probe_ir(const Toolchain *toolchain, const IsaRow *row,
                     PatternResult *result, GError **error) {
  g_autofree char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  tablegen_write_samples(out, loaded_catalog(), row);
  fclose(out);
  g_autofree char *listing =
      compile_to_listing(toolchain, row, "pattern.ll", text, result, error);
  g_autofree char *name = g_regex_escape_string(row->name, -1);
  g_autofree char *line = g_strdup_printf("^\\t(xvi\\.)?%s\\t", name);
  result->selects =
      listing && g_regex_match_simple(line, listing, G_REGEX_MULTILINE, 0);
  return listing != NULL;
}

bool probe_pattern(const Toolchain *toolchain, const IsaRow *row,
                   PatternResult *result, GError **error) {
  *result = (PatternResult){0};
  if (!toolchain_has_row(toolchain, row))
    return true;
  if (row_can_have_pattern(row) && !probe_c(toolchain, row, result, error))
    return false;
  if (result->selects || result->contradiction || !row_is_loaded(row))
    return true;
  g_autofree char *why_not = llvm_extensions_why_not(row);
  return why_not || probe_ir(toolchain, row, result, error);
}

void pattern_result_clear(PatternResult *result) {
  g_clear_pointer(&result->contradiction, g_free);
  g_clear_pointer(&result->source, g_free);
}
