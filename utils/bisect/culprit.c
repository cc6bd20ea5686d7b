#include "utils/bisect/culprit.h"

#include "utils/bisect/picolibc.h"
#include "utils/lib/arguments.h"
#include "utils/lib/paths.h"

static bool is_preprocessor_option(const char *option) {
  return g_regex_match_simple("^-([IDU]|include|isystem|iquote|std=|W[^l])",
                              option, 0, 0);
}

static void keep_link_arguments(Culprit *culprit, const Strings *flags) {
  for (char **flag = strings_vector(flags); *flag;) {
    bool keep = !is_preprocessor_option(*flag) &&
                !g_regex_match_simple("^-(o|-output|x)", *flag, 0, 0);
    for (unsigned left = MAX(option_length(flag), 1); left; left--, flag++)
      if (keep)
        strings_add(culprit->arguments, *flag);
  }
  strings_add(culprit->arguments, CODEGEN_ONLY);
}

static bool link_module(Culprit *culprit, const Build *build) {
  g_autoptr(Strings) inputs = strings_new();
  g_autoptr(Strings) flags = strings_new();
  arguments_split(build->arguments, inputs, flags);
  keep_link_arguments(culprit, flags);

  g_auto(Toolchain) stock = {0};
  toolchain_open_stock(&stock);
  g_autoptr(Strings) link = toolchain_command(&stock, "llvm-link", NULL);
  const Intent *intent = build_intent(build, NULL);
  if (!link || !intent)
    return false;
  strings_add(link, "-S", "-o", culprit->module);
  Build one = *build;
  one.arguments = flags;
  for (guint i = 0; i < inputs->len; i++) {
    const char *input = strings_at(inputs, i);
    if (intent_input_kind(intent, input) > INPUT_IR) {
      strings_add(culprit->arguments, input);
      continue;
    }
    char *part = compile_to_scratch(
        &one, STRINGS(input, "-c", "-emit-llvm", "-Wno-error"), "part.bc",
        NULL);
    if (!part)
      return false;
    g_ptr_array_add(link, part);
  }
  g_autofree char *linked = process_output(link, NULL, NULL);
  return linked != NULL;
}

Culprit *culprit_new(const Build *build, uint64_t retired) {
  Culprit *culprit = g_new(Culprit, 1);
  *culprit = (Culprit){.module = scratch_path("module.ll"),
                       .arguments = strings_new(),
                       .retired = retired,
                       .compiler_seconds = build->cpu_seconds};
  if (link_module(culprit, build))
    return culprit;
  culprit_free(culprit);
  return NULL;
}

void culprit_free(Culprit *culprit) {
  g_free(culprit->module);
  g_ptr_array_unref(culprit->arguments);
  g_free(culprit);
}

Strings *defined_functions(const char *module) {
  g_autofree char *text = NULL;
  Strings *names = strings_new();
  if (g_file_get_contents(module, &text, NULL, NULL))
    strings_add_matches(names, "^define [^@]*@([\\w.$]+)\\(", text);
  return names;
}

static char *link_with_picolibc(const Symptom *symptom, const char *module,
                                const char *level) {
  g_autoptr(Strings) inputs = strings_new();
  g_autoptr(Strings) flags = strings_new();
  Build build = symptom->build;
  arguments_split(build.arguments, inputs, flags);
  build.arguments = flags;
  g_autofree char *object = compile_to_scratch(
      &build, STRINGS(module, "-c", level), "module.o", NULL);
  build.arguments = inputs;
  return object ? build_with_picolibc(&build, &symptom->machine, object) : NULL;
}

// Builds and runs the module, with the suspect or without. Without a report,
// the build failed.
static Outcome run_module(const Symptom *symptom, const char *module,
                          bool suspect, const char *level) {
  Build build = symptom->build;
  if (!suspect)
    build.insns = "";
  g_autofree char *elf =
      symptom->runtime && !suspect
          ? link_with_picolibc(symptom, module, level)
          : compile_to_scratch(&build, STRINGS(module, level), "module.elf",
                               NULL);
  Outcome outcome = {0};
  if (elf)
    machine_run(&symptom->machine, elf, STRINGS("--profile"), NULL, &outcome,
                NULL);
  return outcome;
}

static bool same_ending(const Symptom *symptom, const Outcome *a,
                        const Outcome *b) {
  return a->finished && b->finished && a->a0 == b->a0 &&
         (!symptom->compare_output || outcomes_print_alike(a, b, NULL));
}

static bool compiles(const Build *build, const char *module) {
  g_autofree char *object =
      compile_to_scratch(build, STRINGS(module, "-c"), "module.o", NULL);
  return object != NULL;
}

bool symptom_shows(const Symptom *symptom, const char *module,
                   Outcome *expected) {
  if (symptom->crash) {
    Build without = symptom->build;
    without.insns = "";
    return !compiles(&symptom->build, module) && compiles(&without, module);
  }
  g_auto(Outcome) base = run_module(symptom, module, false, NULL);
  if (!base.finished || outcome_aborted(&base))
    return false;
  g_auto(Outcome) extended = run_module(symptom, module, true, NULL);
  if (!extended.report || same_ending(symptom, &base, &extended))
    return false;
  // Garbage in a register or on the stack is not the same garbage at -O0.
  g_auto(Outcome) unoptimised = run_module(symptom, module, false, "-O0");
  if (!same_ending(symptom, &base, &unoptimised))
    return false;
  if (expected)
    *expected = outcome_take(&base);
  return true;
}
