// Checks the runtime, which every route links, so that no agreement among them
// clears it. Its control is picolibc's own start-up code and C library.

#include "utils/bisect/checks.h"

#include "lib/support/image.h"
#include "utils/bisect/directed.h"
#include "utils/bisect/lit.h"
#include "utils/bisect/picolibc.h"
#include "utils/bisect/routes.h"
#include "utils/lib/arguments.h"
#include "utils/lib/paths.h"
#include "utils/lib/qemu.h"

#define LIMIT "--max-inst=50000000"
#define CORE_LIMIT "--max-inst=10000000"

// A directed test of what the runtime promises. It halts with 0, or with the
// line of the promise that is broken.
typedef struct {
  const char *file;
  const char *users; // it matters if the program has run one of these functions
  const char *output;
  // Where picolibc has no such thing, the control is the test with this flag.
  const char *control_flag;
} Promises;

static const Promises all_promises[] = {
    {"start.c", "", "started\nended\n", NULL},
    {"strings.c", "^(mem|st[rp]n?c)", "", NULL},
    {"heap.c", "alloc|^free$", "", NULL},
    {"formats.c", "printf$|scanf$|^strto|^ato", "-12 abc\n", NULL},
    {"streams.c", "^(f(mem)?open|tmpfile|fget|fread|getline|v?asprintf)", "",
     "-DNO_CALLS"},
    {"numbers.c", "^(trunc|ceil|floor|llround|fma|remquo|tgamma)f?$", "", NULL},
    {"am.c", "^(__riscvi_run_am_main|ioe_|putch$)", "am\n", "-DNO_CALLS"},
    {"traps.c", "^cte_init$", "", "-DNO_TRAPS"},
};

static bool has_run(const Bisection *bisection, const char *pattern) {
  for (RouteKind kind = 0; kind < ROUTE_COUNT; kind++) {
    json_t *profile =
        json_object_get(bisection->routes[kind].outcome.report, "profile");
    const char *function;
    json_t *counts;
    json_object_foreach(profile, function, counts) {
      if (matches(pattern, function))
        return true;
    }
  }
  return false;
}

// Promises

static bool keeps_promises(const Promises *promises, const Outcome *outcome) {
  return outcome->finished && !outcome->a0 &&
         g_str_equal(outcome->output, promises->output);
}

// The function whose promise was the last to begin.
static char *find_broken_promise(Bisection *bisection, const Build *build,
                                 const Machine *sim) {
  g_autofree char *elf =
      compile_to_scratch(build, STRINGS("-DANNOUNCE"), "announced.elf", NULL);
  g_auto(Outcome) outcome = {0};
  if (!elf ||
      !machine_run(sim, elf, STRINGS(LIMIT), NULL, &outcome,
                   &bisection->error) ||
      outcome.output_truncated)
    return NULL;
  const char *last = g_strrstr(outcome.output, "<");
  return last ? g_strndup(last + 1, strcspn(last + 1, ">"))
              : g_strdup("_start");
}

static const Experiment *record_promises(Bisection *bisection, const char *name,
                                         const Promises *promises,
                                         const Outcome *outcome) {
  if (!outcome->report)
    return NULL;
  if (keeps_promises(promises, outcome))
    return record(bisection, name, true, "%s passes", promises->file);
  g_autofree char *ending = outcome_describe(outcome);
  bool ended = outcome->finished && !outcome_aborted(outcome);
  return ended && outcome->a0
             ? record(bisection, name, false, "%s fails at line %u",
                      promises->file, outcome->a0)
             : record(bisection, name, false, "%s: %s", promises->file,
                      ended ? "wrong output" : ending);
}

// QEMU completes a misaligned access, so it has no say on one.
static bool passes_on_qemu(Bisection *bisection, const Promises *promises,
                           const char *elf, const Outcome *ours) {
  int64_t cause = outcome_trap_cause(ours);
  g_auto(Process) qemu = {0};
  return cause != CAUSE_MISALIGNED_LOAD && cause != CAUSE_MISALIGNED_STORE &&
         qemu_is_installed() && qemu_run(elf, &qemu, &bisection->error) &&
         !qemu.status && g_str_equal(qemu.out, promises->output);
}

static bool passes_on_core(Bisection *bisection, const Promises *promises,
                           const char *elf, const Machine *sim) {
  Machine core = {.rtl = bisection->core.rtl, .arguments = sim->arguments};
  g_auto(Outcome) outcome = {0};
  return bisection->core_isa.catalog && !bisection->error &&
         machine_run(&core, elf, STRINGS(CORE_LIMIT, "--wave=none"), NULL,
                     &outcome, &bisection->error) &&
         keeps_promises(promises, &outcome);
}

// A test that fails on the simulator accuses the runtime only if the same ELF
// file passes nowhere else.
static Result ask_other_machines(Bisection *bisection, const Promises *promises,
                                 const char *elf, const Machine *sim,
                                 const Outcome *ours,
                                 const Experiment *experiment) {
  bool qemu = passes_on_qemu(bisection, promises, elf, ours);
  bool core = passes_on_core(bisection, promises, elf, sim);
  if (!qemu && !core)
    return cleared(bisection);
  const char *where = !core ? "QEMU" : qemu ? "the core and QEMU" : "the core";
  Suspect suspect = {.verdict = VERDICT_EXECUTE, .experiment = experiment};
  suspect.control = record(bisection, "the same ELF file elsewhere", true,
                           "it passes on %s", where);
  return qemu && core
             ? blame(bisection, suspect,
                     "a directed test of the runtime fails on the simulator "
                     "alone")
             : give_up(bisection, NULL,
                       "a directed test of the runtime fails on the simulator, "
                       "and passes on %s: the fault is in the simulator, or in "
                       "the runtime where it depends on the machine",
                       where);
}

// The reproducer is one file, whose lines count as the test's do.
static void keep_promises(Bisection *bisection, const Promises *promises,
                          const Build *build, const Machine *sim) {
  g_autofree char *header = read_directed(bisection, "promise.h");
  g_autofree char *text = read_directed(bisection, promises->file);
  if (!text)
    return;
  g_autoptr(GString) test = g_string_new(text);
  g_string_replace(test, "#include \"promise.h\"", "", 1);
  g_autoptr(Strings) options = strings_new();
  Build plain = *build;
  plain.arguments = NULL;
  arguments_split(build->arguments, NULL, options);
  add_program_options(options, &plain, sim);
  g_autofree char *words = lit_words(options);
  finding_set_test(
      bisection->finding, "runtime.c",
      "// RUN: %%riscvi run " LIMIT " %%s %s%s\n\n%s\n#line 1\n%s", words,
      *promises->output ? " | FileCheck --match-full-lines %s" : "", header,
      test->str);
}

static Result check_promises(Bisection *bisection, const Promises *promises) {
  g_autofree char *path = directed_path(promises->file);
  g_autoptr(Strings) arguments = strings_new();
  strings_add(arguments, path, "-fno-builtin", "-D_GNU_SOURCE");
  g_autoptr(Strings) words = strings_new();
  if (bisection->sim.arguments && bisection->sim.arguments->len) {
    strings_add(arguments, "-DARGUMENTS");
    strings_add(words, "a", "bc");
  }
  const Build *asked = &bisection->question->build;
  Build build = {.toolchain = &bisection->stock,
                 .mode = MODE_BASE,
                 .march = asked->march,
                 .am = g_str_equal(promises->file, "am.c"),
                 .no_csr = asked->no_csr,
                 .arguments = arguments};
  g_autofree char *elf = compile_to_scratch(&build, NULL, "promises.elf", NULL);
  Machine sim = {
      .sim = bisection->sim.sim, .arguments = words, .may_crash = true};
  const char *const *limit = STRINGS(LIMIT, "--profile");
  g_auto(Outcome) ours = {0};
  if (!elf || !machine_run(&sim, elf, limit, NULL, &ours, &bisection->error))
    return cleared(bisection);
  Suspect suspect = {
      .verdict = VERDICT_RUNTIME,
      .experiment = record_promises(bisection, "the runtime", promises, &ours)};
  json_object_update(bisection->promised,
                     json_object_get(ours.report, "profile"));
  if (suspect.experiment->passed)
    return cleared(bisection);
  Result result = ask_other_machines(bisection, promises, elf, &sim, &ours,
                                     suspect.experiment);
  if (result == RESULT_VERDICT)
    keep_promises(bisection, promises, &build, &sim);
  if (result != RESULT_CLEAR)
    return result;

  g_auto(Outcome) control = {0};
  const char *flag = promises->control_flag;
  g_autofree char *without =
      flag ? compile_to_scratch(&build, STRINGS(flag), "control.elf", NULL)
           : build_with_picolibc(&build, &sim, NULL);
  if (without)
    machine_run(&sim, without, limit, NULL, &control, &bisection->error);
  suspect.control = record_promises(bisection,
                                    flag ? "the same, without those calls"
                                         : "the same, with picolibc alone",
                                    promises, &control);
  result = blame(bisection, suspect,
                 "the runtime breaks a promise that every route relies on");
  if (result == RESULT_VERDICT) {
    bisection->finding->function = find_broken_promise(bisection, &build, &sim);
    keep_promises(bisection, promises, &build, &sim);
  }
  return result != RESULT_CLEAR
             ? result
             : give_up(bisection, NULL,
                       "a directed test of the runtime fails, and its control "
                       "does not pass");
}

static bool links_runtime(const char *elf) {
  Image image;
  bool links = elf && image_read(&image, elf, IMAGE_ELF, &(Error){0}) &&
               image_symbol(&image, "__riscvi_halt").defined;
  if (elf)
    image_free(&image);
  return links;
}

Result check_runtime(Bisection *bisection) {
  const Route *base = &bisection->routes[ROUTE_BASE];
  if (!any_route_fails(bisection) ||
      !links_runtime(base->elf ? base->elf : bisection->subject->elf))
    return RESULT_CLEAR;
  Result result = RESULT_CLEAR;
  for (size_t i = 0; i < G_N_ELEMENTS(all_promises) && result == RESULT_CLEAR;
       i++)
    if (!*all_promises[i].users || has_run(bisection, all_promises[i].users))
      result = check_promises(bisection, &all_promises[i]);
  return result;
}

// The program without the runtime

// Without a report, it cannot be built so.
static Outcome run_without_runtime(Bisection *bisection, const char *flag) {
  Outcome outcome = {0};
  g_autofree char *elf = build_with_picolibc(
      &bisection->routes[ROUTE_BASE].build, &bisection->sim, flag);
  if (elf)
    run_program(bisection, elf, NULL, &outcome, &bisection->error);
  return outcome;
}

// With no route that lacks it, the runtime is cleared only as far as the
// directed tests have run it. A program that fails may end by other ways.
static Result doubt_untested_functions(Bisection *bisection,
                                       const Route *route) {
  g_autofree char *archive =
      installed_path("share/riscvi/am/lib/rv32im/libam.a");
  g_autoptr(Strings) argv =
      toolchain_command(&bisection->stock, "llvm-nm", &bisection->error);
  if (!argv)
    return RESULT_ERROR;
  strings_add(argv, "--defined-only", "--extern-only", "--format=just-symbols",
              archive);
  g_autofree char *listing = process_output(argv, NULL, &bisection->error);
  g_auto(GStrv) names = g_strsplit(listing ? listing : "", "\n", -1);
  const json_t *profile = json_object_get(route->outcome.report, "profile");
  for (char **name = names; *name; name++)
    if (json_object_get(profile, *name) &&
        !json_object_get(bisection->promised, *name) &&
        !matches("trap|assert|abort|fail|kill|getpid|print$|cause_name|^halt$",
                 *name))
      return give_up(
          bisection, NULL,
          "the fault is in the program, or in the runtime's %s, which no "
          "directed test has run",
          *name);
  return cleared(bisection);
}

// Its start-up code reports a trap, and exits.
static bool traps_in_picolibc(const Outcome *outcome) {
  return outcome_trap_cause(outcome) >= 0 ||
         (outcome->finished && strstr(outcome->output, "RISCV fault\n"));
}

// Only the same failure clears the runtime. Each has its own way to trap and to
// abort, and only ours guards the stack.
static bool fail_alike(const Bisection *bisection, const Outcome *ours,
                       const Outcome *theirs) {
  if (g_str_equal(ours->halt_reason, "stack-overflow"))
    return true;
  if (outcome_trap_cause(ours) >= 0)
    return traps_in_picolibc(theirs);
  return outcome_aborted(ours) ? outcome_aborted(theirs)
                               : !outcomes_differ(bisection, ours, theirs);
}

// Undefined behaviour may pass with one library by luck. But it would hardly
// fail with every compiler, and pass with the other library at each level,
// unless it is a misuse of the heap.
Result check_without_runtime(Bisection *bisection) {
  const Route *base = &bisection->routes[ROUTE_BASE];
  if (!base->fails || !links_runtime(base->elf))
    return RESULT_CLEAR;
  g_auto(Outcome) optimised = run_without_runtime(bisection, NULL);
  if (!optimised.report || is_timed(base))
    return doubt_untested_functions(bisection, base);
  Suspect suspect = {.verdict = VERDICT_RUNTIME,
                     .experiment = base->experiment,
                     .control = record_outcome(
                         bisection, "base, with picolibc alone", &optimised)};
  // Unless a result is stated, any that is no trap or abort would pass.
  bool passes = suspect.control->passed &&
                (has_expectation(bisection) || !optimised.a0) &&
                !traps_in_picolibc(&optimised);
  if (!passes && fail_alike(bisection, &base->outcome, &optimised))
    return RESULT_CLEAR;
  if (!passes)
    return give_up(bisection, NULL,
                   "it ends in another way with picolibc in the runtime's "
                   "place: the fault is in the program or in the runtime");
  g_auto(Outcome) plain = run_without_runtime(bisection, "-O0");
  if (!base->outcome.finished || outcome_fails(bisection, &plain) ||
      has_run(bisection, "alloc"))
    return give_up(
        bisection, NULL,
        "it passes with picolibc in the runtime's place: the fault is "
        "in the runtime, or in how the program uses memory");
  bisection->finding->culprit =
      culprit_new(&base->build, base->outcome.retired);
  return blame(bisection, suspect,
               "it fails with every compiler, and passes with picolibc in "
               "the runtime's place");
}

// The runtime too may read what the stack happens to hold. GCC's build has a
// twin that differs in the runtime alone.
Result check_runtime_is_stable(Bisection *bisection) {
  const Route *gcc = &bisection->routes[ROUTE_GCC];
  if (!gcc->fails || !links_runtime(gcc->elf) || is_timed(gcc))
    return RESULT_CLEAR;
  g_auto(Outcome) twin = run_without_runtime(bisection, NULL);
  if (!twin.report)
    return doubt_untested_functions(bisection, gcc);
  return outcome_fails(bisection, &twin)
             ? cleared(bisection)
             : give_up(bisection, NULL,
                       "its result depends on the compiler, but not with "
                       "picolibc in the runtime's place: it reads "
                       "uninitialised or stray memory, or the runtime does");
}
