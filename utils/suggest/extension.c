// A set of instructions as an extension: their names, and their description.

#include "utils/suggest/suggest.h"

#include "utils/lib/template.h"
#include "utils/suggest/spell.h"

enum { COMMENTED_LINES = 3 };

static bool is_named(const Extension *extension, const char *name) {
  for (unsigned i = 0; i < extension->count; i++)
    if (g_str_equal(extension->proposals[i].name, name))
      return true;
  return false;
}

static char *unique_name(const Extension *extension, const Custom *custom) {
  g_autofree char *plain = custom_name(custom);
  char *name = g_strdup(plain);
  for (unsigned n = 2; is_named(extension, name); n++) {
    g_free(name);
    name = g_strdup_printf("%s_%u", plain, n);
  }
  return name;
}

// Each operand is written by one of the two formats.
static char *list_operands(const Custom *custom, bool is_described) {
  g_autoptr(Strings) operands = strings_new();
  if (shape_writes_rd(&custom->shape))
    strings_add(operands, is_described ? "{name(rd)}" : "rd");
  for (unsigned n = 1; n <= shape_count(&custom->shape, OP_SOURCE); n++)
    strings_add_format(operands, is_described ? "{name(rs%u)}" : "rs%u", n);
  for (unsigned i = 0; i < custom->field_count; i++)
    strings_add_format(operands, is_described ? "{%s}" : "%s",
                       custom_field_name(custom, i));
  if (shape_root(&custom->shape).op == OP_BRANCH)
    strings_add(operands, is_described ? "{target}" : "target");
  return g_strjoinv(", ", strings_vector(operands));
}

static char *describe_ranges(const Custom *custom) {
  g_autoptr(Strings) ranges = strings_new();
  for (unsigned i = 0; i < custom->field_count; i++) {
    Field field = custom->fields[i];
    uint32_t lowest = field.is_signed << (field.bits - 1);
    uint32_t highest = lowest ^ ir_mask(field.bits);
    g_autofree char *step =
        field.low && field.bits > 1
            ? g_strdup_printf(" in steps of %d", 1 << field.low)
            : NULL;
    strings_add_format(ranges, "%s is %d %s %d%s", custom_field_name(custom, i),
                       field_immediate(field, lowest),
                       field.bits > 1 ? "to" : "or",
                       field_immediate(field, highest), step ? step : "");
  }
  return ranges->len ? g_strjoinv(", and ", strings_vector(ranges)) : NULL;
}

static unsigned position_of(const Set *set, const Candidate *candidate) {
  unsigned position = 0;
  for (unsigned i = 0; i < set->count; i++)
    position += set->members[i]->number < candidate->number
                    ? set->members[i]->count
                    : 0;
  return position;
}

static void add_proposal(Extension *extension, const Custom *custom,
                         uint32_t word, unsigned position, bool is_opposite) {
  g_autofree char *prefix = template_fill("@prefix@", extension->name);
  g_autoptr(Strings) statements = spell_custom(custom, DIALECT_FORMULA, NULL);
  char *name = unique_name(extension, custom);
  extension->proposals[extension->count++] =
      (Proposal){.custom = *custom,
                 .name = name,
                 .mnemonic = g_strdup_printf("%s.%s", prefix, name),
                 .usage = list_operands(custom, false),
                 .formula = g_strjoinv("; ", strings_vector(statements)),
                 .ranges = describe_ranges(custom),
                 .word = word,
                 .is_opposite = is_opposite,
                 .position = position};
}

void extension_init(Extension *extension, const char *name, const Set *set,
                    const IsaCatalog *catalog) {
  *extension = (Extension){.name = name};
  const Custom *customs[MAX_CUSTOMS];
  uint32_t words[MAX_CUSTOMS];
  customs_encode(customs, set_customs(set, customs), 0, catalog, words);
  for (unsigned i = 0; i < set->count; i++)
    for (unsigned k = 0; k < set->members[i]->count; k++)
      add_proposal(extension, &set->members[i]->customs[k],
                   words[extension->count],
                   position_of(set, set->members[i]) + k, k > 0);
}

void extension_clear(Extension *extension) {
  for (Proposal *p = extension->proposals;
       p < extension->proposals + extension->count; p++) {
    g_free(p->name);
    g_free(p->mnemonic);
    g_free(p->usage);
    g_free(p->formula);
    g_free(p->ranges);
    g_free(p->standard);
    g_clear_pointer(&p->lines, g_array_unref);
  }
  extension->count = 0;
}

static void describe_functions(GString *text, const Extension *extension) {
  g_autoptr(GString) functions = g_string_new(NULL);
  const Custom *customs[MAX_CUSTOMS];
  for (unsigned i = 0; i < extension->count; i++)
    customs[i] = &extension->proposals[i].custom;
  spell_functions(functions, customs, extension->count, DIALECT_COREDSL);
  if (functions->len)
    g_string_append_printf(text, "  functions {\n%s  }\n\n", functions->str);
}

static void describe_merits(GString *text, const Suggestion *suggestion,
                            unsigned index) {
  const Proposal *proposal = &suggestion->extension.proposals[index];
  g_autofree char *lines = proposal_lines_text(proposal, COMMENTED_LINES);
  if (proposal->is_opposite)
    g_string_append_printf(text, "    // LLVM needs this to turn %s round.\n",
                           proposal[-1].mnemonic);
  else
    g_string_append_printf(
        text, "    // Instructions saved: %s, at %s.\n",
        figure_number(saved_instructions(suggestion, index)).text, lines);
  if (proposal->standard)
    g_string_append_printf(text, "    // %s.\n", proposal->standard);
}

static void describe_instruction(GString *text, const Proposal *proposal) {
  const Custom *custom = &proposal->custom;
  g_autofree char *name = g_ascii_strup(proposal->name, -1);
  g_autofree char *encoding = custom_encoding_text(custom, proposal->word);
  g_autofree char *operands = list_operands(custom, true);
  g_autoptr(Strings) statements = spell_custom(custom, DIALECT_COREDSL, NULL);
  g_autofree char *body = g_strjoinv(";\n        ", strings_vector(statements));
  g_string_append_printf(text,
                         "    %s {\n"
                         "      encoding: %s;\n"
                         "      assembly: {\"%s\", \"%s\"};\n",
                         name, encoding, proposal->mnemonic, operands);
  g_string_append_printf(
      text,
      statements->len == 1 ? "      behavior: %s;\n    }\n"
                           : "      behavior: {\n        %s;\n      }\n    }\n",
      body);
}

char *extension_describe(const Extension *extension,
                         const Suggestion *suggestion) {
  g_autofree char *head = template_fill(
      "// The extension @name@, as `riscvi suggest` proposed it. It is yours "
      "to edit:\n"
      "// `riscvi compare --ext` measures a change, and `riscvi lit` runs the "
      "tests.\n\n"
      "import \"RISCVBase.core_desc\"\n\n"
      "InstructionSet @Name@ extends RISCVBase {\n",
      extension->name);
  GString *text = g_string_new(head);
  describe_functions(text, extension);
  g_string_append(text, "  instructions {\n");
  for (unsigned position = 0; position < extension->count; position++) {
    unsigned i = 0;
    while (extension->proposals[i].position != position)
      i++;
    g_string_append(text, position ? "\n" : "");
    if (suggestion)
      describe_merits(text, suggestion, i);
    describe_instruction(text, &extension->proposals[i]);
  }
  g_string_append(text, "  }\n}\n");
  return g_string_free(text, FALSE);
}
