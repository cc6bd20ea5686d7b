#include "utils/prove/prover/module.h"

#include "lib/support/text.h"
#include "utils/prove/prover/interpreter.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/IRReader.h>

#define FOR_EACH_DEFINITION(function, module)                                  \
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;         \
       (function) = LLVMGetNextFunction(function))                             \
    if (!LLVMIsDeclaration(function) &&                                        \
        LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage)

static const char features_key[] = "target-features";

static LLVMModuleRef parse(const char *path, const char *text, size_t size,
                           GError **error) {
  LLVMModuleRef module = NULL;
  char *message = NULL;
  if (LLVMParseIRInContext(
          LLVMContextCreate(),
          LLVMCreateMemoryBufferWithMemoryRangeCopy(text, size, path), &module,
          &message))
    (void)FAIL(error, "%.*s", (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
  return module;
}

// The parser needs the layout, for the alignments that the text leaves out. A
// message is of the text without it, whose first line has the user's columns.
static LLVMModuleRef parse_with_layout(const char *path, GError **error) {
  g_autofree char *bytes = NULL;
  gsize size = 0;
  if (!g_file_get_contents(path, &bytes, &size, error))
    return NULL;
  size_t mark = byte_order_mark_length(bytes, size);
  g_autoptr(GString) text = g_string_new(
      g_str_has_prefix(bytes, "BC\xc0\xde")
          ? NULL
          : "target datalayout = \"e-m:e-p:32:32-i64:64-n32-S128\" ");
  g_string_append_len(text, bytes + mark, (gssize)(size - mark));
  LLVMModuleRef module = parse(path, text->str, text->len, NULL);
  return module ? module : parse(path, bytes + mark, size - mark, error);
}

LLVMModuleRef module_read(const char *path, GError **error) {
  LLVMModuleRef module = parse_with_layout(path, error);
  char *message = NULL;
  if (module && LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
    (void)FAIL(error, "%s is not valid IR: %.*s", path,
               (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
  return *error ? NULL : module;
}

static LLVMValueRef first_instruction(LLVMValueRef function) {
  return LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
}

static LLVMValueRef next_instruction(LLVMValueRef instruction) {
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  LLVMBasicBlockRef block =
      LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
  return next || !block ? next : LLVMGetFirstInstruction(block);
}

// Lines

// Gives the first line after `line` that matches, from 1; or `line` itself.
static unsigned find_line(char **lines, unsigned line, const GRegex *regex) {
  for (unsigned i = line; lines[i]; i++)
    if (g_regex_match(regex, lines[i], 0, NULL))
      return i + 1;
  return line;
}

// The parser keeps no lines, so they are found again by what begins them.
static void add_lines(LLVMDIBuilderRef builder, LLVMMetadataRef file,
                      LLVMValueRef function, char **lines) {
  g_autofree char *name = g_regex_escape_string(name_of(function), -1);
  g_autofree char *head =
      g_strdup_printf("^[^;]*define[^;]*@\"?%s\"?\\(", name);
  g_autoptr(GRegex) defines = g_regex_new(head, G_REGEX_RAW, 0, NULL);
  g_autoptr(GRegex) instructs = g_regex_new(
      "^\\s*([-\\w.$]+:\\s*)?(%\\S+\\s*=|(\\w*tail|call|store|br|switch|ret|"
      "unreachable|fence|callbr|indirectbr|invoke|resume)(\\s|$))",
      G_REGEX_RAW, 0, NULL);
  unsigned line = find_line(lines, 0, defines);
  LLVMMetadataRef scope = LLVMDIBuilderCreateFunction(
      builder, file, "", 0, "", 0, file, line,
      LLVMDIBuilderCreateSubroutineType(builder, file, NULL, 0, 0), false, true,
      line, 0, true);
  LLVMSetSubprogram(function, scope);
  for (LLVMValueRef i = first_instruction(function); i;
       i = next_instruction(i)) {
    if (line && !strchr(lines[line - 1], '}'))
      line = find_line(lines, line, instructs);
    LLVMInstructionSetDebugLoc(
        i, LLVMDIBuilderCreateDebugLocation(LLVMGetTypeContext(LLVMTypeOf(i)),
                                            line, 1, scope, NULL));
  }
}

static void add_debug_info(LLVMModuleRef module, const char *path) {
  g_autofree char *text = NULL;
  if (LLVMGetModuleDebugMetadataVersion(module) ||
      !g_file_get_contents(path, &text, NULL, NULL))
    return;
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  LLVMDIBuilderRef builder = LLVMCreateDIBuilder(module);
  LLVMMetadataRef file =
      LLVMDIBuilderCreateFile(builder, path, strlen(path), "", 0);
  LLVMDIBuilderCreateCompileUnit(builder, LLVMDWARFSourceLanguageC, file, "", 0,
                                 true, "", 0, 0, "", 0, LLVMDWARFEmissionNone,
                                 0, false, false, "", 0, "", 0);
  FOR_EACH_DEFINITION(function, module) {
    add_lines(builder, file, function, lines);
  }
  LLVMDIBuilderFinalize(builder);
  LLVMDisposeDIBuilder(builder);
  const char key[] = "Debug Info Version";
  LLVMTypeRef word = LLVMInt32TypeInContext(LLVMGetModuleContext(module));
  LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorWarning, key, strlen(key),
                    LLVMValueAsMetadata(
                        LLVMConstInt(word, LLVMDebugMetadataVersion(), false)));
}

// Features

static const char *features_of(LLVMValueRef function) {
  LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(
      function, LLVMAttributeFunctionIndex, features_key, strlen(features_key));
  unsigned length = 0;
  return attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
}

static void add_features(LLVMValueRef function, const Isa *isa) {
  g_autoptr(GString) features = g_string_new(features_of(function));
  if (!features->len) // It takes the command line's.
    return;
  for (size_t i = 0; i < isa->catalog->extension_count; i++)
    if (isa->extensions >> i & 1)
      g_string_append_printf(features, ",+%s",
                             isa->catalog->extensions[i].name);
  LLVMAddTargetDependentFunctionAttr(function, features_key, features->str);
}

bool module_adopt(LLVMModuleRef module, const char *path, const Isa *isa,
                  GError **error) {
  const char *triple = LLVMGetTarget(module);
  if (*triple && !g_str_has_prefix(triple, "riscv32"))
    return FAIL(error, "%s is for %s, not riscv32", path, triple);
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(module);
  if (LLVMPointerSize(layout) != 4 || LLVMByteOrder(layout) != LLVMLittleEndian)
    return FAIL(error, "%s has a datalayout that is not riscv32's", path);
  FOR_EACH_DEFINITION(function, module) { add_features(function, isa); }
  add_debug_info(module, path);
  return true;
}

void module_extend_isa(LLVMModuleRef module, Isa *isa) {
  FOR_EACH_DEFINITION(function, module) {
    const char *own = features_of(function);
    g_auto(GStrv) features = g_strsplit(own ? own : "", ",", -1);
    for (char **feature = features; *feature; feature++) {
      g_autofree char *march = g_strconcat("rv32i_", *feature + 1, NULL);
      if (**feature == '+' && isa_find_extension(isa->catalog, *feature + 1))
        isa_add_known(isa, march, &(Error){0});
    }
  }
}

// Functions

static bool has_assembly(LLVMValueRef function) {
  for (LLVMValueRef i = first_instruction(function); i; i = next_instruction(i))
    if ((LLVMIsACallInst(i) || LLVMIsACallBrInst(i)) &&
        LLVMIsAInlineAsm(
            LLVMGetOperand(i, (unsigned)LLVMGetNumOperands(i) - 1)))
      return true;
  return false;
}

// The optimiser may have fitted it to its callers, so that it is no longer the
// C function of its name. Their proofs follow the calls.
static bool is_only_called(LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use;
       use = LLVMGetNextUse(use))
    if (!LLVMIsACallInst(LLVMGetUser(use)) ||
        LLVMGetCalledValue(LLVMGetUser(use)) != function)
      return false;
  return LLVMGetLinkage(function) == LLVMInternalLinkage;
}

json_t *module_describe(LLVMModuleRef module, bool is_from_c) {
  bool has_wrappers = false;
  FOR_EACH_DEFINITION(function, module) {
    has_wrappers |= is_from_c && has_assembly(function);
  }
  json_t *functions = json_array();
  FOR_EACH_DEFINITION(function, module) {
    if (has_wrappers && is_only_called(function))
      continue;
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(function, &length);
    g_autofree char *source = g_strdup_printf("%.*s:%u", (int)length, file,
                                              LLVMGetDebugLocLine(function));
    json_array_append_new(
        functions, json_pack("{so so*}", "name", json_text(name_of(function)),
                             "source", length ? json_text(source) : NULL));
  }
  return json_pack("{so sb}", "functions", functions, "assembly", has_wrappers);
}
