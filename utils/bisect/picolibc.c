#include "utils/bisect/picolibc.h"

#include "utils/lib/generated.h"
#include "utils/lib/machine_options.h"
#include "utils/lib/march.h"
#include "utils/lib/paths.h"
#include "utils/probe/step.h"

static uint32_t size_option(const Machine *machine, const char *name,
                            uint32_t size) {
  const char *value = option_value(machine->options, name);
  if (value)
    machine_parse_bytes(value, &size);
  return size;
}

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
  uint32_t base = size_option(machine, "--ram-base", PROBE_RAM),
           half = size_option(machine, "--ram-size", PROBE_RAM_SIZE) / 2;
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
