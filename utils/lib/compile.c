// One call of clang or GCC compiles and links. Our defaults come first, so
// that the user's arguments override them, and the runtime comes last.

#include "utils/lib/compile.h"

#include "utils/lib/arguments.h"
#include "utils/lib/embed.h"
#include "utils/lib/march.h"
#include "utils/lib/paths.h"

enum { COMPILER_CPU_SECONDS = 120 };

const char *const mode_names[] = {"llvm", "wrapper", "base", NULL};

char *build_march(const Build *build) {
  const char *march = build->march ? build->march : "rv32im";
  return build->mode == MODE_LLVM ? march_with_extension(march)
                                  : march_without_extensions(march);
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
  if (build->compiler == COMPILER_GCC)
    return system_command("riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf",
                          error);
  return toolchain_command(build->toolchain, "clang", error);
}

static void add_defaults(Strings *argv, const Build *build, const char *march) {
  g_autofree char *am = installed_path("share/riscvi/am");
  g_autofree char *include = installed_path("include");
  bool clang = build->compiler == COMPILER_CLANG;
  if (clang)
    strings_add(argv, "--target=riscv32-unknown-elf",
                "--start-no-unused-arguments");
  else
    strings_add(argv, "-misa-spec=2.2"); // where I includes Zicsr and Zifencei
  strings_add_format(argv, "-march=%s", march);
  strings_add(argv, "-mabi=ilp32", "-O2", "-ftls-model=local-exec");
  strings_add_format(argv, "-isystem%s/include", am);
  strings_add(argv, "-isystem", include);
  strings_add_format(argv, "-isystem%s/include", RISCVI_PICOLIBC);
  if (arguments_have_input(build->arguments, INPUT_CXX))
    strings_add(argv, "-fno-exceptions", "-fno-rtti",
                "-fno-threadsafe-statics");
  if (build->mode == MODE_BASE)
    strings_add(argv, "-DXVI_PORTABLE");
  if (build->debug)
    strings_add(argv, "-g");
  if (build->am)
    strings_add_format(argv, "@%s/am.flags", am);
  if (build->insns && build->mode == MODE_LLVM) {
    strings_add(argv, "-mllvm");
    strings_add_format(argv, "-riscv-xvi-insns=%s",
                       *build->insns ? build->insns : "none");
  }
  if (clang)
    strings_add(argv, "--end-no-unused-arguments");
}

// picolibc's mathematics is in libc.a, and lld rejects its libm.a.
static void drop_libm(Strings *argv) {
  for (guint i = argv->len; i-- > 1;) {
    if (g_str_equal(strings_at(argv, i), "-lm"))
      g_ptr_array_remove_index(argv, i);
    else if (g_str_equal(strings_at(argv, i), "m") &&
             g_str_equal(strings_at(argv, i - 1), "-l"))
      g_ptr_array_remove_range(argv, --i, 2);
  }
}

// Under LTO the linker generates the code, and clang does not pass -mllvm on.
static void forward_llvm_options(Strings *argv) {
  for (guint i = 0, end = argv->len; i + 1 < end; i++)
    if (g_str_equal(strings_at(argv, i), "-mllvm") &&
        !g_str_equal(strings_at(argv, i - 1), "-Xlinker")) {
      strings_add(argv, "-Xlinker");
      strings_add_format(argv, "--mllvm=%s", strings_at(argv, i + 1));
    }
}

static bool add_linker(Strings *argv, const Build *build, GError **error) {
  g_autoptr(Strings) lld = toolchain_command(build->toolchain, "ld.lld", error);
  if (!lld)
    return false;
  if (build->compiler == COMPILER_GCC) {
    // lld cannot load GCC's plugin; without it, collect2 drives LTO.
    strings_add(argv, "-fno-use-linker-plugin", "-B", build->toolchain->folder);
  } else {
    if (arguments_find(argv, "-flto"))
      forward_llvm_options(argv);
    strings_add_format(argv, "--ld-path=%s", strings_at(lld, 0));
  }
  strings_add(argv, "-fuse-ld=lld");
  return true;
}

static bool add_runtime(Strings *argv, const Build *build, const char *march,
                        GError **error) {
  const char *multilib = march_multilib(march, error);
  if (!multilib)
    return false;
  g_autofree char *am = installed_path("share/riscvi/am");
  bool bare = strings_contain(argv, "-nostdlib");
  bool start_files = !bare && !strings_contain(argv, "-nostartfiles");
  bool libraries = !bare && !strings_contain(argv, "-nodefaultlibs");

  if (!arguments_find(argv, "-T") && !arguments_find(argv, "-Wl,-T") &&
      !arguments_find(argv, "-Wl,--script"))
    strings_add_format(argv, "-T%s/riscvi.ld", am);
  strings_add(argv, "-nostdlib");
  strings_add_format(argv, "-L%s/lib/%s", am, multilib);
  // picolibc's default build is for size, and copies a byte at a time.
  strings_add_format(argv, "-L" RISCVI_PICOLIBC "/lib/release/%s/ilp32",
                     multilib);
  strings_add_format(argv, "-L" RISCVI_LIBGCC "/%s/ilp32", multilib);
  if (start_files) {
    // Linked as from a library, so that a program's own _start replaces it.
    strings_add(argv, "-Wl,--start-lib", "-Xlinker");
    strings_add_format(argv, "%s/lib/%s/crt0%s.o", am, multilib,
                       build->am ? "-am" : "");
    strings_add(argv, "-Wl,--end-lib");
  }
  if (libraries)
    strings_add(argv, "-Wl,--start-group",
                build->no_csr ? "-lam-nocsr" : "-lam", "-lc", "-lgcc",
                "-Wl,--end-group");
  return true;
}

static bool add_embeds(Strings *argv, const Build *build, GError **error) {
  if (!build->embeds || !build->embeds->len)
    return true;
  g_autofree char *source = embed_source(build->embeds, error);
  if (source)
    strings_add(argv, "-x", "assembler", source);
  return source != NULL;
}

Strings *compile_command(const Build *build, const char *const *extra,
                         GError **error) {
  g_autoptr(Strings) argv = start_command(build, error);
  if (!argv)
    return NULL;
  g_autofree char *march = build_march(build);
  g_autoptr(Strings) given = strings_new();
  strings_add_all(given, build->arguments);
  strings_add_vector(given, extra);
  drop_libm(given);
  bool links = arguments_link(given);

  add_defaults(argv, build, march);
  if (links)
    strings_add(argv, "-Wl,--gc-sections");
  strings_add_all(argv, given);
  if (links &&
      !(add_embeds(argv, build, error) && add_linker(argv, build, error) &&
        add_runtime(argv, build, march, error)))
    return NULL;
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
