// LLVM writes one YAML document for each remark:
//
//   --- !Passed
//   Name:     Selected
//   DebugLoc: { File: sort.c, Line: 12, Column: 9 }
//   Function: sort
//   Args:
//     - Instruction: lwxs
//     - Use:         'sort:lwxs:3'

#include "utils/lib/remarks.h"

#include "utils/lib/paths.h"

#include <yaml.h>

void remarks_request(Strings *arguments, const char *linker_folder) {
  // The driver's own option would have each source overwrite the one file.
  strings_add(arguments, "-Xclang", "-opt-record-file", "-Xclang", "-",
              "-Xclang", "-opt-record-passes", "-Xclang", "xvi");
  if (!linker_folder)
    return;
  strings_add(arguments, "-Wl,--opt-remarks-passes,xvi,--opt-remarks-filename",
              "-Xlinker");
  strings_add_format(arguments, "%s/records", linker_folder);
}

// The text under `key`, at any depth of the record, or NULL.
static const char *find_field(yaml_document_t *record, const char *key) {
  for (yaml_node_t *node = record->nodes.start; node < record->nodes.top;
       node++) {
    if (node->type != YAML_MAPPING_NODE)
      continue;
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
      const yaml_node_t *name = yaml_document_get_node(record, pair->key);
      const yaml_node_t *value = yaml_document_get_node(record, pair->value);
      if (name->type == YAML_SCALAR_NODE && value->type == YAML_SCALAR_NODE &&
          g_str_equal(name->data.scalar.value, key))
        return (const char *)value->data.scalar.value;
    }
  }
  return NULL;
}

static void add_record(void *remarks, yaml_document_t *record) {
  const char *use = find_field(record, "Use");
  const char *function = find_field(record, "Function");
  const char *instruction = find_field(record, "Instruction");
  const char *file = find_field(record, "File");
  const char *line = find_field(record, "Line");
  if (!use || !function || !instruction)
    return;
  bool has_line = file && line && !g_str_equal(line, "0");
  Remark remark = {
      .use = g_strdup(use),
      .function = g_strdup(function),
      .instruction = g_strdup(instruction),
      .source = has_line ? g_strconcat(file, ":", line, NULL) : NULL,
      .selected = g_strcmp0(find_field(record, "Name"), "Selected") == 0};
  g_array_append_val(remarks, remark);
}

static void read_records(const char *text,
                         void visit(void *, yaml_document_t *), void *data) {
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)text,
                               strlen(text));
  yaml_document_t record;
  for (bool more = true; more && yaml_parser_load(&parser, &record);) {
    more = yaml_document_get_root_node(&record) != NULL;
    visit(data, &record);
    yaml_document_delete(&record);
  }
  yaml_parser_delete(&parser);
}

static void remark_clear(void *data) {
  Remark *remark = data;
  g_free(remark->use);
  g_free(remark->function);
  g_free(remark->instruction);
  g_free(remark->source);
}

Remarks *remarks_read(const char *printed, const char *linker_folder) {
  Remarks *remarks = g_array_new(FALSE, FALSE, sizeof(Remark));
  g_array_set_clear_func(remarks, remark_clear);
  read_records(printed, add_record, remarks);
  // ThinLTO writes a file for each module.
  g_autoptr(Strings) paths =
      linker_folder ? list_folder(linker_folder, "") : strings_new();
  for (char **path = strings_vector(paths); *path; path++) {
    g_autofree char *text = NULL;
    if (g_file_get_contents(*path, &text, NULL, NULL))
      read_records(text, add_record, remarks);
  }
  return remarks;
}

typedef struct {
  const char *instruction;
  int64_t likeness;
  char *text;
} Miss;

static void keep_nearest(void *data, yaml_document_t *record) {
  Miss *nearest = data;
  const char *reason = find_field(record, "Reason");
  const char *field = find_field(record, "Likeness");
  int64_t likeness = field ? g_ascii_strtoll(field, NULL, 10) : 0;
  if (!reason ||
      g_strcmp0(find_field(record, "Instruction"), nearest->instruction) != 0 ||
      (nearest->text && likeness <= nearest->likeness))
    return;
  g_free(nearest->text);
  nearest->likeness = likeness;
  nearest->text =
      g_strdup_printf("in %s, %s", find_field(record, "Function"), reason);
}

char *remarks_nearest_miss(const char *printed, const char *instruction) {
  Miss nearest = {.instruction = instruction};
  read_records(printed, keep_nearest, &nearest);
  return nearest.text;
}

bool remarks_select(const Remarks *remarks, const char *instruction) {
  for (guint i = 0; remarks && i < remarks->len; i++) {
    const Remark *remark = remarks_at(remarks, i);
    if (remark->selected && g_str_equal(remark->instruction, instruction))
      return true;
  }
  return false;
}
