// ABC's own time limit is checked only between cycles, and then it counts one
// too many. So it is killed instead, and has said how far it got.

#include "utils/prove/cores/search.h"

#include "utils/lib/paths.h"
#include "utils/lib/process.h"
#include "utils/prove/cores/monitor.h"

#include <signal.h>

void search_clear(Search *search) { g_clear_pointer(&search->run, waves_free); }

// ABC takes no circuit that lacks a flip-flop.
static bool are_all_low(const Bits *outputs) {
  for (guint i = 0; i < outputs->len; i++)
    if (AT(outputs, i) != LOW)
      return false;
  return true;
}

// Runs `engine` in `folder`, with the number of cycles as an option.
static bool run_abc(const Aig *aig, const Bits *outputs, SearchLimits limits,
                    const char *engine, const char *folder, Process *abc,
                    GError **error) {
  g_autofree char *path = g_build_filename(folder, "circuit", NULL);
  g_autoptr(GString) circuit = aig_write(aig, outputs);
  g_autoptr(GString) script = g_string_new(engine);
  g_autofree char *cycles = g_strdup_printf("%u", RESET_CYCLES + limits.depth);
  g_string_replace(script, "CYCLES", cycles, 1);
  g_autoptr(Strings) argv = strings_new();
  strings_add(argv, "stdbuf", "-oL", "yosys-abc", "-s", "-c", script->str);
  Launch launch = {
      .folder = folder, .cpu_seconds = limits.seconds, .stop = limits.stop};
  return make_folder(folder, error) &&
         g_file_set_contents(path, circuit->str, (gssize)circuit->len, error) &&
         process_run(argv, &launch, abc, error);
}

// It prints a line for each cycle that it is through with.
static bool read_depth(const Process *abc, SearchLimits limits, unsigned *depth,
                       GError **error) {
  g_autoptr(Strings) cleared = strings_new();
  strings_add_matches(cleared, "^ *(\\d+) \\+ :", abc->out);
  *depth = MAX(cleared->len, RESET_CYCLES) - RESET_CYCLES;
  g_autofree char *complaint = process_complaint(abc);
  return *depth == limits.depth || abc->signal == SIGXCPU || *limits.stop ||
         FAIL(error, "ABC has given up: %s", complaint);
}

// ABC writes the flip-flops' first values on one line, and then the inputs on a
// line for each cycle. Running them again shows that we read both files as ABC
// meant.
static bool read_run(const Aig *aig, const Bits *outputs, const char *folder,
                     Search *search, GError **error) {
  g_autofree char *path = g_build_filename(folder, "run", NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, error))
    return false;
  g_autoptr(GString) inputs = g_string_new(NULL);
  for (const char *at = text + strcspn(text, "\n"); *at && *at != '#'; at++)
    if (*at != '\n')
      g_string_append_c(inputs, *at);
  Waves *run = search->run = waves_new(aig, inputs->str);
  for (guint i = 0; run && i < outputs->len; i++)
    if (waves_bit(run, waves_cycles(run) - 1, AT(outputs, i))) {
      search->output = i;
      search->depth = waves_cycles(run) - 1 - RESET_CYCLES;
      return true;
    }
  return FAIL(error, "ABC's run does not do what it says");
}

bool search_for_any(const Aig *aig, const Bits *outputs, SearchLimits limits,
                    Search *search, GError **error) {
  search_clear(search);
  search->depth = limits.depth;
  if (are_all_low(outputs))
    return true;
  g_autofree char *folder = scratch_path("abc");
  g_auto(Process) abc = {0};
  if (!run_abc(aig, outputs, limits,
               "read_aiger circuit; &get; &bmcs -g -e -v -F CYCLES; "
               "write_cex -a run",
               folder, &abc, error))
    return false;
  if (!strstr(abc.out, "was asserted in frame"))
    return read_depth(&abc, limits, &search->depth, error);
  search->depth = 0; // if its time was up before it had written the run
  return abc.status != 0 || read_run(aig, outputs, folder, search, error);
}

bool search_for(const Aig *aig, const char *port, unsigned bit,
                SearchLimits limits, Search *search, GError **error) {
  g_autoptr(Bits) outputs = g_array_new(FALSE, FALSE, sizeof(Bit));
  g_array_append_val(outputs, (Bit){aig_bit(aig, port, bit)});
  return search_for_any(aig, outputs, limits, search, error);
}

// This engine is slower to prove, but quicker to start, and goes on after a
// run. Without -x, it crashes on a run that meets two outputs.
bool search_for_each(const Aig *aig, const Bits *outputs, SearchLimits limits,
                     bool *is_met, unsigned *depth, GError **error) {
  *depth = limits.depth;
  if (are_all_low(outputs))
    return true;
  g_autofree char *folder = scratch_path("abc");
  g_auto(Process) abc = {0};
  if (!run_abc(aig, outputs, limits,
               "read_aiger circuit; bmc3 -a -x -g -v -F CYCLES", folder, &abc,
               error))
    return false;
  g_autoptr(Strings) met = strings_new();
  strings_add_matches(met, "Output +(\\d+) was asserted in frame", abc.out);
  for (char **place = strings_vector(met); *place; place++)
    is_met[strtoul(*place, NULL, 10)] = true;
  return met->len == outputs->len || read_depth(&abc, limits, depth, error);
}
