// One call of clang or GCC compiles and links. Our defaults come first, so
// that the user's arguments override them, and the runtime comes last.

#include "utils/lib/compile.h"

#include "utils/lib/arguments.h"
#include "utils/lib/extensions.h"
#include "utils/lib/generated.h"
#include "utils/lib/languages.h"
#include "utils/lib/link.h"
#include "utils/lib/march.h"
#include "utils/lib/paths.h"

enum { COMPILER_CPU_SECONDS = 120 };

const char *const mode_names[] = {"llvm", "wrapper", "base", NULL};

char *build_isa(const Build *build) {
  const char *march = build->march ? build->march : "rv32im";
  return build->mode == MODE_BASE ? march_without_extensions(march)
                                  : march_with_extension(march);
}

char *build_march(const Build *build) {
  g_autofree char *isa = build_isa(build);
  return build->mode == MODE_LLVM ? march_for_compiler(isa)
                                  : march_without_extensions(isa);
}

void add_portable_flags(Strings *flags, const Isa *isa) {
  for (size_t i = 0; i < isa->catalog->row_count; i++) {
    const IsaRow *row = isa->catalog->rows[i];
    if (!row->vendor || isa_has_row(isa, row) ||
        isa_extension_of(isa->catalog, row)->rivals)
      continue;
    g_autofree char *name = g_ascii_strup(row->id, -1);
    strings_add_format(flags, "-DXVI_PORTABLE_%s", name);
  }
}

// Neither the wrappers nor the patterns give any other instruction.
static void limit_instructions(Strings *argv, const Build *build) {
  const IsaCatalog *catalog = loaded_catalog();
  Isa isa;
  isa_default(&isa, catalog);
  isa_limit_vendor_rows(&isa, build->insns, &(Error){0});
  add_portable_flags(argv, &isa);
  if (build->mode != MODE_LLVM)
    return;
  g_autoptr(Strings) names = strings_new();
  for (size_t i = 0; i < catalog->row_count; i++) {
    const IsaRow *row = catalog->rows[i];
    if (row->vendor && isa_has_row(&isa, row) &&
        compiler_knows(isa_extension_of(catalog, row)))
      strings_add(names, row->mnemonic + strlen(ISA_VENDOR_PREFIX));
  }
  g_autofree char *list = g_strjoinv(",", strings_vector(names));
  strings_add(argv, "-mllvm");
  strings_add_format(argv, "-riscv-xvi-insns=%s", *list ? list : "none");
}

static Strings *start_command(const Build *build, GError **error) {
  if (build->mode == MODE_LLVM && build->compiler == COMPILER_GCC) {
    (void)FAIL(error, "--mode llvm needs clang; GCC takes --mode wrapper or "
                      "--mode base");
    return NULL;
  }
  if (build->mode == MODE_LLVM &&
      !toolchain_require_extension(build->toolchain, error))
    return NULL;
  return driver_command(build->toolchain, build->compiler, error);
}

static void add_defaults(Strings *argv, const Build *build,
                         const Intent *intent) {
  g_autofree char *march = build_march(build);
  g_autofree char *am = installed_path("share/riscvi/am");
  g_autofree char *include = installed_path("include");
  bool clang = build->compiler == COMPILER_CLANG;
  g_autofree char *spelled = clang ? g_strdup(march) : march_for_gcc(march);
  strings_add_format(argv, "-march=%s", spelled);
  strings_add_format(argv, "-mabi=%s", march_abi(march));
  strings_add(argv, "-O2", "-ftls-model=local-exec");
  strings_add_format(argv, "-isystem%s/include", am);
  strings_add(argv, "-isystem", include);
  strings_add_format(argv, "-isystem%s/include", RISCVI_PICOLIBC);
  if (clang && intent->lto && !intent->preprocessed->len) {
    g_autofree char *header = installed_path("share/riscvi/lib/lto-arch.h");
    strings_add_format(argv, "-D__RISCVI_MARCH=\"%s\"", march);
    strings_add(argv, "-include", header);
  }
  if (build->mode == MODE_BASE)
    strings_add(argv, "-DXVI_PORTABLE");
  if (build->debug)
    strings_add(argv, build->debug);
  if (build->am)
    strings_add_format(argv, "@%s/am.flags", am);
  if (build->insns && build->mode != MODE_BASE)
    limit_instructions(argv, build);
}

const Intent *build_intent(const Build *build, GError **error) {
  return driver_ask(build->toolchain, build->compiler, build->arguments, error);
}

// What we add to tell routes apart changes nothing that is asked, and leaving
// it out lets one answer serve them all.
static const Intent *ask_with(const Build *build, const char *const *extra,
                              GError **error) {
  g_autoptr(Strings) arguments = strings_new();
  strings_add_all(arguments, build->arguments);
  arguments_add_except(arguments, (char *const *)extra,
                       "^-([oODRW]|mllvm|f(?!lto))");
  return driver_ask(build->toolchain, build->compiler, arguments, error);
}

Strings *compile_command(const Build *build, const char *const *extra,
                         GError **error) {
  g_autoptr(Strings) argv = start_command(build, error);
  const Intent *intent = argv ? ask_with(build, extra, error) : NULL;
  if (!intent)
    return NULL;
  g_autoptr(Strings) all = strings_new();
  strings_add_all(all, build->arguments);
  strings_add_vector(all, extra);
  g_autoptr(Strings) given = strings_new();
  // Given the file of macros, GNU as would not read a pipe.
  arguments_add_except(given, strings_vector(all),
                       "^--?pipe$|" STANDARD_OPTION);
  bool clang = build->compiler == COMPILER_CLANG;
  strings_add(argv, clang ? "--start-no-unused-arguments" : NULL);
  if (!generated_add_flags(argv, build, given, error) ||
      !languages_add_flags(argv, build->compiler, intent, all, error))
    return NULL;
  add_defaults(argv, build, intent);
  strings_add(argv, clang ? "--end-no-unused-arguments" : NULL);
  if (intent->link != LINK_NONE)
    return link_add_arguments(argv, build, intent, given, error)
               ? g_steal_pointer(&argv)
               : NULL;
  arguments_add_except(argv, strings_vector(given), "^-lm$");
  // -print-file-name and its like search these.
  if (!intent->has_jobs)
    link_add_folders(argv, build, "-B", NULL);
  return g_steal_pointer(&argv);
}

bool compile_try(const Build *build, const char *const *extra, Process *process,
                 GError **error) {
  g_autoptr(Strings) argv = compile_command(build, extra, error);
  if (!argv)
    return false;
  if (build->compiler == COMPILER_CLANG)
    strings_add(argv, "-fno-crash-diagnostics");
  Launch launch = {.libraries = build->toolchain->libraries,
                   .cpu_seconds = build->cpu_seconds ? build->cpu_seconds
                                                     : COMPILER_CPU_SECONDS};
  return process_run(argv, &launch, process, error);
}

char *compile_to_scratch(const Build *build, const char *const *extra,
                         const char *name, GError **error) {
  g_autofree char *output = scratch_path(name);
  g_autoptr(Strings) arguments = strings_new();
  strings_add_vector(arguments, extra);
  strings_add(arguments, "-o", output);
  g_auto(Process) process = {0};
  if (!compile_try(build, (const char *const *)strings_vector(arguments),
                   &process, error))
    return NULL;
  if (process.status == 0)
    return g_steal_pointer(&output);
  g_autofree char *complaint = process_complaint(&process);
  (void)FAIL(error, "cannot build the program: %s", complaint);
  return NULL;
}
