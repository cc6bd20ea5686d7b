// The reference core under Verilator, with and without the reference beside it.

#include "utils/bench/bench.h"

#include "utils/lib/paths.h"

enum { LOCKSTEP, ALONE, SHORT, COMMANDS, RUNS = 5 };

static char *build_branchy(const char *rounds, GError **error) {
  g_autofree char *llvm = installed_path("llvm/bin");
  bool extended = g_file_test(llvm, G_FILE_TEST_IS_DIR);
  return build_example("examples/branchy.c",
                       STRINGS("--mode", extended ? "llvm" : "base", rounds),
                       error);
}

bool bench_rtl(json_t *figures, GError **error) {
  g_autofree char *rtl = installed_path("bin/riscvi32r-rtl");
  if (!g_file_test(rtl, G_FILE_TEST_EXISTS))
    return FAIL(error,
                "the core was not built: configure with -DRISCVI_RTL=ON");
  g_autofree char *brief = build_branchy("-DROUNDS=2", error);
  g_autofree char *elf = brief ? build_branchy("-DROUNDS=20", error) : NULL;
  g_autofree char *path = scratch_path("report.json");
  const char *const *commands[] = {[LOCKSTEP] =
                                       STRINGS(rtl, "--json", path, elf),
                                   [ALONE] = STRINGS(rtl, "--no-lockstep", elf),
                                   [SHORT] = STRINGS(rtl, brief)};
  Cost costs[COMMANDS];
  if (!elf || !measure_medians(commands, COMMANDS, RUNS, costs, error))
    return false;
  g_autoptr(json_t) report = json_read(path, error);
  if (!report)
    return false;

  double millions = (double)json_get_integer(report, "cycle_count") / 1e6;
  figure(figures, "cycles_m", "examples/branchy.c takes", millions, "M cycles");
  figure(figures, "alone_mhz", "the RTL alone", millions / costs[ALONE].cpu,
         "M/s");
  figure_at_least(figures, "lockstep_mhz", "in lockstep",
                  millions / costs[LOCKSTEP].cpu, "M/s", 2);
  figure_at_most(figures, "lockstep_over_alone",
                 "CPU time in lockstep over the RTL alone",
                 costs[LOCKSTEP].cpu / costs[ALONE].cpu, "", 1.3);
  figure(figures, "short_memory_mib", "peak memory, in a tenth of that run",
         costs[SHORT].memory, "MiB");
  figure(figures, "memory_mib", "peak memory, in all of it",
         costs[LOCKSTEP].memory, "MiB");
  return true;
}
