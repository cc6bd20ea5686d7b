#include "utils/lib/arguments.h"

InputKind input_kind(const char *path) {
  static const char *const suffixes[INPUT_OTHER][8] = {
      [INPUT_C] = {".c", ".i"},
      [INPUT_CXX] = {".cc", ".cpp", ".cxx", ".c++", ".C", ".CPP", ".ii"},
      [INPUT_IR] = {".ll", ".bc"},
      [INPUT_ASSEMBLY] = {".s", ".S"},
      [INPUT_OBJECT] = {".o", ".obj", ".a"},
  };
  const char *suffix = strrchr(path, '.');
  for (InputKind kind = 0; suffix && kind < INPUT_OTHER; kind++)
    if (g_strv_contains(suffixes[kind], suffix))
      return kind;
  return INPUT_OTHER;
}

unsigned option_length(const char *argument) {
  static const char *const with_value[] = {
      "-o",           "-I",          "-D",       "-U",        "-L",
      "-l",           "-T",          "-x",       "-e",        "-u",
      "-z",           "-B",          "-MF",      "-MT",       "-MQ",
      "-MJ",          "-include",    "-imacros", "-isystem",  "-iquote",
      "-idirafter",   "-isysroot",   "-mllvm",   "-Xclang",   "-Xlinker",
      "-target",      "-Xassembler", "--param",  "--sysroot", "-Xpreprocessor",
      "-include-pch", NULL};
  if (argument[0] != '-' || !argument[1])
    return 0;
  return g_strv_contains(with_value, argument) ? 2 : 1;
}

void arguments_split(const Strings *arguments, Strings *inputs,
                     Strings *flags) {
  unsigned left = 0; // of the current option
  for (guint i = 0; i < arguments->len; i++) {
    const char *argument = strings_at(arguments, i);
    if (!left)
      left = option_length(argument);
    Strings *list = left ? flags : inputs;
    if (list)
      strings_add(list, argument);
    if (left)
      left--;
  }
}

bool arguments_have_input(const Strings *arguments, InputKind kind) {
  g_autoptr(Strings) inputs = strings_new();
  arguments_split(arguments, inputs, NULL);
  for (guint i = 0; i < inputs->len; i++)
    if (input_kind(strings_at(inputs, i)) == kind)
      return true;
  return false;
}

const char *arguments_find(const Strings *arguments, const char *prefix) {
  for (guint i = arguments->len; i-- > 0;)
    if (g_str_has_prefix(strings_at(arguments, i), prefix))
      return strings_at(arguments, i);
  return NULL;
}

const char *arguments_output(const Strings *arguments) {
  const char *output = NULL;
  for (guint i = 0; i < arguments->len;) {
    const char *argument = strings_at(arguments, i);
    if (g_str_has_prefix(argument, "-o"))
      output = argument[2] ? argument + 2 : strings_at(arguments, i + 1);
    i += MAX(1, option_length(argument));
  }
  return output;
}

bool arguments_link(const Strings *arguments) {
  const char *const *stops =
      STRINGS("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "-r");
  for (; *stops; stops++)
    if (strings_contain(arguments, *stops))
      return false;
  g_autoptr(Strings) inputs = strings_new();
  arguments_split(arguments, inputs, NULL);
  return inputs->len > 0;
}
