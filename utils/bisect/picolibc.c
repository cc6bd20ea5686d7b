#include "utils/bisect/picolibc.h"

#include "utils/lib/generated.h"
#include "utils/lib/march.h"
#include "utils/lib/paths.h"
#include "utils/probe/interpreter.h"

char *build_with_picolibc(const Build *build, const Machine *machine,
                          const char *flag) {
  g_auto(Toolchain) stock = {0};
  toolchain_open_stock(&stock);
  g_autofree char *march = build_march(build);
  const char *multilib = march_multilib(march, NULL);
  g_autoptr(Strings) argv = driver_command(&stock, COMPILER_GCC, NULL);
  if (!argv || !multilib ||
      !generated_add_flags(argv, build, build->arguments, NULL))
    return NULL;
  g_autofree char *include = installed_path("include");
  g_autofree char *elf = scratch_path("picolibc.elf");
  Board board = board_from_options(machine->options);
  uint32_t base = board.ram_base, half = board.ram_size / 2;
  strings_add_format(argv, "-march=%s", multilib);
  strings_add_format(argv, "-mabi=%s", march_abi(march));
  strings_add(argv, "-O2", "-DXVI_PORTABLE", "-isystem", include,
              "-specs=picolibc.specs", "--oslib=semihost", "--crt0=semihost");
  strings_add_format(argv,
                     "-Wl,--defsym=__flash=%#x,--defsym=__flash_size=%#x,"
                     "--defsym=__ram=%#x,--defsym=__ram_size=%#x,"
                     "--defsym=__stack_size=%#x",
                     base, half, base + half, half, half / 8);
  strings_add_all(argv, build->arguments);
  strings_add(argv, "-w", "-o", elf, flag);
  g_auto(Process) compiler = {0};
  return process_run(argv, NULL, &compiler, NULL) && !compiler.status
             ? g_steal_pointer(&elf)
             : NULL;
}
