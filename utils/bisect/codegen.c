// Narrows a wrong build down to one function, and one use of one instruction.
//
// The compiler names each use FUNCTION:WHAT:N in a remark, and can be told to
// make only some of them. WHAT is an instruction, or a rewrite for one. A
// binary search finds the first use that, with those before it, breaks the
// program: first among FUNCTION:WHAT groups, then by N.

#include "utils/bisect/checks.h"

#include "lib/support/image.h"
#include "utils/bisect/description.h"
#include "utils/bisect/patterns.h"
#include "utils/bisect/routes.h"
#include "utils/bisect/split.h"
#include "utils/probe/compiler.h"

// A compiler that crashes has not listed its uses; they are at most this many.
enum { MAX_UNLISTED_USES = 256 };

typedef struct {
  Bisection *bisection;
  const Route *listed; // the smallest build that fails, with every use made
  char *function;      // the one that makes it fail, if that is known
  bool skips;          // it names the uses that are off, not those that are on
  // What has been found.
  Suspect suspect;
  char *use, *group;
} Search;

// Builds with the first `count` of the uses, and adds that to the evidence if
// it is given a name.
static const Experiment *try_uses(Search *search, const Strings *uses,
                                  guint count, const char *name, bool *fails) {
  // A hyphen is no function's name.
  g_autoptr(GString) option = g_string_new(
      search->skips ? "-riscv-xvi-skip-uses=-" : "-riscv-xvi-uses=-");
  for (guint i = 0; i < uses->len; i++)
    if ((i < count) != search->skips)
      g_string_append_printf(option, ",%s", strings_at(uses, i));
  g_auto(Route) route = {0};
  route_take(search->bisection, &route, name, &search->listed->build,
             STRINGS("-mllvm", option->str));
  *fails = route.fails;
  return name ? route_record(search->bisection, &route) : NULL;
}

static bool prefix_fails(Search *search, const Strings *uses, guint count) {
  bool fails = false;
  try_uses(search, uses, count, NULL, &fails);
  return fails;
}

// The index of the use that completes the shortest failing prefix. The first
// `good` uses are known not to fail, and the first `bad` are taken to.
static guint first_guilty(Search *search, const Strings *uses, guint good,
                          guint bad) {
  while (bad - good > 1) {
    guint middle = (good + bad) / 2;
    *(prefix_fails(search, uses, middle) ? &bad : &good) = middle;
  }
  return bad - 1;
}

static char *first_match(const char *pattern, const char *text) {
  g_autoptr(Strings) found = strings_new();
  strings_add_matches(found, pattern, text);
  return found->len ? g_strdup(strings_at(found, 0)) : NULL;
}

static char *group_of(const Remark *remark) {
  return g_strndup(remark->use, strrchr(remark->use, ':') - remark->use);
}

static void add_once(Strings *list, const char *string) {
  if (!strings_contain(list, string))
    strings_add(list, string);
}

// Rewrites come first: the numbers of the instructions depend on them.
static Strings *list_groups(const Search *search) {
  const Route *listed = search->listed;
  Strings *groups = strings_new();
  for (int selected = false; selected <= true; selected++)
    for (guint i = 0; i < listed->remarks->len; i++) {
      g_autofree char *group = group_of(remarks_at(listed->remarks, i));
      if (remarks_at(listed->remarks, i)->selected == selected)
        add_once(groups, group);
    }
  const IsaCatalog *catalog = loaded_catalog();
  for (size_t i = 0; !listed->elf && search->function && i < catalog->row_count;
       i++)
    if (catalog->rows[i]->vendor &&
        toolchain_has_row(listed->build.toolchain, catalog->rows[i]))
      strings_add_format(groups, "%s:%s", search->function,
                         catalog->rows[i]->name);
  return groups;
}

static void add_uses(const Search *search, Strings *uses) {
  guint before = uses->len;
  const Remarks *remarks = search->listed->remarks;
  for (guint i = 0; i < remarks->len; i++) {
    g_autofree char *own = group_of(remarks_at(remarks, i));
    if (g_str_equal(own, search->group))
      add_once(uses, remarks_at(remarks, i)->use);
  }
  for (unsigned n = 0; before + n == uses->len && n < MAX_UNLISTED_USES; n++)
    strings_add_format(uses, "%s:%u", search->group, n + 1);
}

// The experiment and its control differ in that one use alone.
static bool flips(Search *search, const Strings *uses, guint index) {
  g_autofree char *name = g_strconcat("with ", strings_at(uses, index), NULL);
  bool fails = false, control_fails = true;
  const Experiment *experiment =
      try_uses(search, uses, index + 1, name, &fails);
  const Experiment *control =
      fails ? try_uses(search, uses, index, "the same, without it",
                       &control_fails)
            : NULL;
  if (control_fails)
    return false;
  search->suspect.experiment = experiment;
  search->suspect.control = control;
  return true;
}

static void narrow_to_use(Search *search) {
  g_autoptr(Strings) groups = list_groups(search);
  if (!groups->len)
    return;
  // A pattern may match only while a use is on that it then takes the place of.
  search->skips =
      search->listed->elf && !prefix_fails(search, groups, groups->len);
  guint group = first_guilty(search, groups, 0, groups->len);
  search->group = g_strdup(strings_at(groups, group));
  g_autoptr(Strings) uses = strings_new();
  for (guint i = 0; i < group; i++)
    strings_add(uses, strings_at(groups, i));
  add_uses(search, uses);
  guint end = uses->len;
  for (guint i = group + 1; i < groups->len; i++)
    strings_add(uses, strings_at(groups, i));
  guint use = first_guilty(search, uses, group, end);
  if (flips(search, uses, use))
    search->use = g_strdup(strings_at(uses, use));
  else if (!flips(search, groups, group))
    g_clear_pointer(&search->group, g_free);
}

static const Experiment *try_insns(Search *search, const char *insns,
                                   bool if_failing) {
  Build build = search->listed->build;
  build.insns = insns;
  g_autofree char *name =
      g_strconcat("--insns ", *insns ? insns : "none", NULL);
  g_auto(Route) route = {0};
  route_take(search->bisection, &route, name, &build, NULL);
  return route.fails || !if_failing ? route_record(search->bisection, &route)
                                    : NULL;
}

// A fault may lie in what allowing an instruction does to the rest of the code.
static void narrow_to_instruction(Search *search) {
  const IsaCatalog *catalog = loaded_catalog();
  Suspect *suspect = &search->suspect;
  suspect->control = try_insns(search, "", false);
  for (size_t i = 0; suspect->control && suspect->control->passed &&
                     !suspect->row && i < catalog->row_count;
       i++) {
    const IsaRow *row = catalog->rows[i];
    const Experiment *experiment =
        row->vendor && isa_has_row(&search->bisection->board.isa, row) &&
                toolchain_has_row(search->listed->build.toolchain, row)
            ? try_insns(search, row_label(row), true)
            : NULL;
    if (experiment) {
      suspect->experiment = experiment;
      suspect->row = row;
    }
  }
}

// Naming the place

// Copies of one use may lie on several lines, and the first is given.
static void name_use(Search *search) {
  Finding *finding = search->bisection->finding;
  const char *instruction = strrchr(search->group, ':') + 1;
  const Remarks *remarks = search->listed->remarks;
  for (guint i = remarks->len; i-- > 0;) {
    const Remark *remark = remarks_at(remarks, i);
    g_autofree char *own = group_of(remark);
    if (!g_str_equal(search->use ? remark->use : own,
                     search->use ? search->use : search->group))
      continue;
    instruction = remark->instruction;
    if (remark->source) {
      g_free(finding->source);
      finding->source = g_strdup(remark->source);
    }
  }
  finding->use = g_strdup(search->use);
  search->suspect.row = isa_find_vendor_row(loaded_catalog(), instruction);
  g_free(search->function);
  search->function = first_match("^(.+):[^:]+$", search->group);
}

// Where no use has a line, the function's own is given.
static void name_function(Search *search) {
  Bisection *bisection = search->bisection;
  // Linking modules tells static functions of one name apart by a suffix.
  char *name = first_match("^(.+?)(?:\\.\\d+)?$", search->function);
  bisection->finding->function = name;
  const char *elf = search->listed->elf ? search->listed->elf
                                        : bisection->routes[ROUTE_BASE].elf;
  Image image = {0};
  if (elf && image_read(&image, elf, IMAGE_ELF, &(Error){0}))
    locate(bisection, elf,
           image_symbol(&image, search->listed->elf ? search->function : name)
               .address);
  image_free(&image);
}

// A handwritten pattern and a description are one witness each.
static Result weigh_pattern(Search *search) {
  Bisection *bisection = search->bisection;
  const IsaRow *row = search->suspect.row;
  char *pattern = find_wrong_pattern(bisection, &search->listed->build, row);
  bisection->finding->definition = pattern;
  const Step *step = pattern ? find_unvouched_step(bisection, row) : NULL;
  g_autofree char *text = step ? step_describe(step) : NULL;
  return step
             ? give_up(bisection, row,
                       "the pattern and the description of %s disagree, and no "
                       "example decides: add one for %s",
                       row->name, text)
             : cleared(bisection);
}

static Result narrow(Search *search) {
  Bisection *bisection = search->bisection;
  narrow_to_use(search);
  if (search->group)
    name_use(search);
  else
    narrow_to_instruction(search);
  const Suspect *suspect = &search->suspect;
  if (!suspect->control || !suspect->control->passed)
    return cleared(bisection);
  if (search->function)
    name_function(search);
  Result result = suspect->row ? weigh_pattern(search) : RESULT_CLEAR;
  if (result != RESULT_CLEAR)
    return result;
  if (!search->listed->elf)
    return blame(bisection, *suspect,
                 "the compiler fails on a program that builds without custom "
                 "instructions");
  if (bisection->finding->definition &&
      !core_vouches_for(bisection, suspect->row))
    return blame(
        bisection, *suspect,
        "the pattern does not compute what the description of %s says, "
        "and the examples agree with the description",
        suspect->row->name);
  return blame(bisection, *suspect,
               "every instruction works and the baselines are clean, but the "
               "build with patterns is wrong");
}

// One module builds faster than the sources, and is what gets reduced.
static Result blame_compiler(Bisection *bisection, const Route *route) {
  g_autoptr(Culprit) culprit =
      culprit_new(&route->build, bisection->routes[ROUTE_BASE].outcome.retired);
  g_autoptr(Strings) arguments = strings_new();
  g_auto(Route) smaller = {0};
  Search search = {
      bisection, route,
      .suspect = {.verdict = VERDICT_CODEGEN, .experiment = route->experiment}};
  if (culprit)
    search.function = split_off_function(bisection, culprit, &route->build,
                                         arguments, &smaller);
  if (search.function && !smaller.elf == !route->elf) {
    search.listed = &smaller;
  } else {
    g_free(search.function);
    search.function =
        first_match("on function '@([^']+)'", route->compiler.err);
  }
  Result result = narrow(&search);
  if (culprit && bisection->finding->verdict == VERDICT_CODEGEN)
    bisection->finding->culprit = g_steal_pointer(&culprit);
  g_free(search.function);
  g_free(search.use);
  g_free(search.group);
  return result;
}

// With no instruction selected, what is left of the build is its macros.
static Result blame_macros(Bisection *bisection, const Route *route) {
  const Route *base = &bisection->routes[ROUTE_BASE];
  g_autoptr(Strings) macros = strings_new();
  for (size_t i = 0; i < loaded_catalog()->extension_count; i++)
    if (loaded_catalog()->extensions[i].vendor)
      strings_add_format(macros, "-D__riscv_%s=1000000",
                         loaded_catalog()->extensions[i].name);
  g_auto(Route) defined = {0};
  if (base->elf)
    route_take(bisection, &defined, "base, with the extensions' macros",
               &base->build, (const char *const *)macros->pdata);
  if (!route->elf && !defined.elf) {
    g_autofree char *complaint = process_complaint(&route->compiler);
    return give_up(bisection, NULL, "cannot build the program: %s", complaint);
  }
  if (base->elf && !defined.elf)
    return give_up(
        bisection, NULL,
        "it fails with no instruction selected, in code that only a "
        "build with the extensions has: look at its inline assembly, "
        "and the operands and clobbers of that");
  // Programs often say which extensions they were built for.
  if (defined.elf && fails_only_by_baseline(bisection, &defined.outcome) &&
      !outcomes_differing_file(&defined.outcome, &base->outcome,
                               bisection->ignored)) {
    route_record(bisection, &defined);
    return give_up(bisection, NULL,
                   "the code that it has for the extensions prints other than "
                   "the rest: give --ignore-output if it should, and "
                   "--expect-output if not");
  }
  return blame(bisection,
               (Suspect){.verdict = VERDICT_PROGRAM,
                         .experiment = defined.elf
                                           ? route_record(bisection, &defined)
                                           : NULL,
                         .control = base->experiment},
               "the code that it has for the extensions is wrong");
}

Result check_codegen(Bisection *bisection) {
  const Route *llvm = &bisection->routes[ROUTE_LLVM];
  if (!llvm->fails)
    return RESULT_CLEAR;
  if (!llvm->elf && matches("unsupported non-standard user-level extension|"
                            "Unknown command line argument '-riscv-xvi",
                            llvm->compiler.err)) {
    g_autofree char *complaint = process_complaint(&llvm->compiler);
    if (!bisection->question->expected_insn)
      (void)FAIL(&bisection->error, "the clang in %s lacks the extension: %s",
                 llvm->build.toolchain->folder, complaint);
    return cleared(bisection);
  }
  Result result = blame_compiler(bisection, llvm);
  return result == RESULT_CLEAR ? blame_macros(bisection, llvm) : result;
}
