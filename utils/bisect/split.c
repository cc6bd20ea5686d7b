#include "utils/bisect/split.h"

#include "utils/bisect/routes.h"
#include "utils/lib/arguments.h"
#include "utils/lib/paths.h"

typedef struct {
  Bisection *bisection;
  Build build;        // with `arguments`
  Strings *arguments; // the last is the part that is being tried
  char *module;       // with no local symbols
  char *part;         // one name for all, so that the driver is asked once
} Split;

// Runs one of the system's LLVM tools. It may fail on what we did not foresee.
static bool run_tool(const Split *split, const char *tool,
                     const char *const *arguments) {
  g_autoptr(Strings) argv =
      toolchain_command(&split->bisection->stock, tool, NULL);
  if (!argv)
    return false;
  strings_add_vector(argv, arguments);
  g_autofree char *output = process_output(argv, NULL, NULL);
  return output != NULL;
}

// Deleting nothing still makes every symbol external.
static bool compile_rest(Split *split, const Culprit *culprit) {
  Build plain = split->build;
  plain.insns = "";
  if (!run_tool(split, "llvm-extract",
                STRINGS("--delete", culprit->module, "-o", split->module)))
    return false;
  g_autoptr(Strings) flags = strings_new();
  arguments_split(split->arguments, NULL, flags);
  plain.arguments = flags;
  g_autofree char *object = compile_to_scratch(
      &plain, STRINGS(split->module, "-c", "-w"), "rest.o", NULL);
  if (!object || !run_tool(split, "llvm-objcopy", STRINGS("--weaken", object)))
    return false;
  strings_add(split->arguments, object);
  return true;
}

// Leaves their file at the end of the arguments.
static bool take_functions(Split *split, const Strings *names, guint first,
                           guint count, Route *route) {
  g_autoptr(Strings) arguments = strings_new();
  strings_add(arguments, split->module, "-o", split->part);
  for (guint i = first; i < first + count; i++)
    strings_add_format(arguments, "--func=%s", strings_at(names, i));
  if (!run_tool(split, "llvm-extract", (const char *const *)arguments->pdata))
    return false;
  strings_add(split->arguments, split->part);
  route_clear(route);
  route_take(split->bisection, route, "one function", &split->build, NULL);
  return true;
}

// Gives whether they fail, and leaves the arguments as they were.
static bool functions_fail(Split *split, const Strings *names, guint first,
                           guint count, Route *route) {
  guint length = split->arguments->len;
  bool fails =
      take_functions(split, names, first, count, route) && route->fails;
  g_ptr_array_set_size(split->arguments, (gint)length);
  return fails;
}

// The function that is wrong on its own, if there is one.
static guint halve(Split *split, const Strings *names, Route *route) {
  guint first = 0;
  for (guint count = names->len; count > 1;) {
    guint half = count / 2;
    bool fails = functions_fail(split, names, first, half, route);
    first += fails ? 0 : half;
    count = fails ? half : count - half;
  }
  return first;
}

// The number of functions in the shortest start of the list that fails.
static guint shortest_start(Split *split, const Strings *names, Route *route) {
  guint good = 0, bad = names->len;
  while (bad - good > 1) {
    guint middle = (good + bad) / 2;
    *(functions_fail(split, names, 0, middle, route) ? &bad : &good) = middle;
  }
  return bad;
}

// Where it takes several, as a caller and its callee, the last is given.
static char *find_function(Split *split, const Strings *names, Route *route) {
  guint length = split->arguments->len, alone = halve(split, names, route);
  if (take_functions(split, names, alone, 1, route) && route->fails)
    return g_strdup(strings_at(names, alone));
  g_ptr_array_set_size(split->arguments, (gint)length);
  guint count = shortest_start(split, names, route);
  return take_functions(split, names, 0, count, route) && route->fails
             ? g_strdup(strings_at(names, count - 1))
             : NULL;
}

char *split_off_function(Bisection *bisection, const Culprit *culprit,
                         const Build *build, Strings *arguments, Route *route) {
  g_autofree char *module = scratch_path("external.bc");
  g_autoptr(Strings) names = defined_functions(culprit->module);
  g_autofree char *part = scratch_path("part.bc");
  Split split = {bisection, *build, arguments, module, part};
  split.build.arguments = arguments;
  strings_add_all(arguments, culprit->arguments);
  if (!names->len || !compile_rest(&split, culprit))
    return NULL;
  route_take(bisection, route, "no function", &split.build, NULL);
  return route->fails ? NULL : find_function(&split, names, route);
}
