#include "utils/lib/process.h"

#include "utils/lib/input.h"
#include "utils/lib/paths.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

// Signal handlers can reach only globals.
static volatile sig_atomic_t interrupted;
static volatile sig_atomic_t interactive_child;

static void on_interrupt(int signal, siginfo_t *info,
                         void *context G_GNUC_UNUSED) {
  interrupted = true;
  // The terminal signals the whole process group; kill(1) signals only us.
  // Programs tidy up after SIGINT, and few after SIGHUP.
  if (interactive_child && signal == SIGHUP)
    kill(interactive_child, SIGINT);
  else if (interactive_child && info->si_code == SI_USER)
    kill(interactive_child, signal);
}

void process_catch_interrupts(void) {
  struct sigaction action = {.sa_sigaction = on_interrupt,
                             .sa_flags = SA_SIGINFO | SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // as under nohup
    sigaction(SIGHUP, &action, NULL);
  signal(SIGPIPE, SIG_IGN); // it becomes a failed write
}

bool process_interrupted(void) { return interrupted; }

bool process_check_not_interrupted(GError **error) {
  if (!interrupted)
    return true;
  g_clear_error(error);
  g_set_error(error, RISCVI_ERROR, RISCVI_ERROR_INTERRUPTED, "interrupted");
  return false;
}

// Runs in the child, just before exec.
static void set_up_child(void *data) {
  const Launch *launch = data;
  signal(SIGPIPE, SIG_DFL); // exec would keep it ignored
  if (launch->output_to_stderr)
    dup2(STDERR_FILENO, STDOUT_FILENO);
  if (launch->cpu_seconds) {
    struct rlimit limit = {launch->cpu_seconds, launch->cpu_seconds + 1};
    setrlimit(RLIMIT_CPU, &limit);
  }
}

static GSubprocessFlags stream_flags(const Launch *launch) {
  if (launch->interactive)
    return launch->input_path ? G_SUBPROCESS_FLAGS_NONE
                              : G_SUBPROCESS_FLAGS_STDIN_INHERIT;
  return G_SUBPROCESS_FLAGS_STDERR_PIPE |
         (launch->output_path ? 0 : G_SUBPROCESS_FLAGS_STDOUT_PIPE);
}

static GSubprocess *start(const Strings *argv, const Launch *launch,
                          GError **error) {
  // Descriptors are inherited for make's job server and the shell's <(...).
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
      stream_flags(launch) | (launch->interactive || launch->inherits_files
                                  ? G_SUBPROCESS_FLAGS_INHERIT_FDS
                                  : 0));
  g_subprocess_launcher_set_child_setup(launcher, set_up_child, (void *)launch,
                                        NULL);
  if (launch->input_path)
    g_subprocess_launcher_set_stdin_file_path(launcher, launch->input_path);
  if (launch->bait)
    g_subprocess_launcher_take_stdin_fd(
        launcher, fcntl(*launch->bait, F_DUPFD_CLOEXEC, 0));
  if (launch->output_path)
    g_subprocess_launcher_set_stdout_file_path(launcher, launch->output_path);
  if (launch->folder)
    g_subprocess_launcher_set_cwd(launcher, launch->folder);
  if (scratch_root()) // so that a program which is killed leaves nothing
    g_subprocess_launcher_setenv(launcher, "TMPDIR", scratch_root(), TRUE);
  const char *libraries = g_getenv("LD_LIBRARY_PATH");
  if (launch->libraries && libraries) {
    g_autofree char *path = g_strjoin(":", launch->libraries, libraries, NULL);
    g_subprocess_launcher_setenv(launcher, "LD_LIBRARY_PATH", path, TRUE);
  }
  return g_subprocess_launcher_spawnv(
      launcher, (const char *const *)strings_vector(argv), error);
}

static char *text_of(GBytes *bytes) {
  gsize size = 0;
  const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
  return g_string_free(g_string_new_len(data, (gssize)size), FALSE);
}

static bool wait_interactive(GSubprocess *child, GError **error) {
  const char *pid = g_subprocess_get_identifier(child);
  interactive_child = pid ? (int)g_ascii_strtoll(pid, NULL, 10) : 0;
  bool ended = g_subprocess_wait(child, NULL, error);
  interactive_child = 0;
  return ended;
}

typedef struct {
  GSubprocess *child;
  gint64 deadline;
  const Launch *launch;
  GCancellable *give_up;
  GAsyncResult *result;
} Capture;

static void on_captured(GObject *child G_GNUC_UNUSED, GAsyncResult *result,
                        void *capture) {
  ((Capture *)capture)->result = g_object_ref(result);
}

static gboolean on_tick(void *data) {
  Capture *capture = data;
  const Launch *launch = capture->launch;
  if (interrupted || g_get_monotonic_time() > capture->deadline ||
      (launch->stop && *launch->stop) ||
      (launch->bait && input_is_taken(*launch->bait)))
    g_subprocess_force_exit(capture->child);
  // The child's own children may hold its pipes open.
  if (interrupted)
    g_cancellable_cancel(capture->give_up);
  return G_SOURCE_CONTINUE;
}

static bool capture(GSubprocess *child, const Launch *launch, GBytes **out,
                    GBytes **err, GError **error) {
  g_autoptr(GCancellable) give_up = g_cancellable_new();
  Capture state = {.child = child,
                   .deadline = G_MAXINT64,
                   .launch = launch,
                   .give_up = give_up};
  if (launch->wall_seconds)
    state.deadline =
        g_get_monotonic_time() + launch->wall_seconds * G_TIME_SPAN_SECOND;
  g_autoptr(GMainContext) context = g_main_context_new();
  g_autoptr(GSource) ticks = g_timeout_source_new(50);
  g_source_set_callback(ticks, on_tick, &state, NULL);
  g_source_attach(ticks, context);

  g_main_context_push_thread_default(context);
  g_subprocess_communicate_async(child, NULL, give_up, on_captured, &state);
  while (!state.result)
    g_main_context_iteration(context, TRUE);
  g_main_context_pop_thread_default(context);
  g_source_destroy(ticks);

  g_autoptr(GAsyncResult) result = state.result;
  bool ended = g_subprocess_communicate_finish(child, result, out, err, error);
  return process_check_not_interrupted(error) && ended;
}

bool process_run(const Strings *argv, const Launch *launch, Process *process,
                 GError **error) {
  static const Launch plain;
  launch = launch ? launch : &plain;
  *process = (Process){.status = -1};
  if (!process_check_not_interrupted(error))
    return false;
  if (launch->interactive)
    fflush(stdout);

  g_autoptr(GSubprocess) child = start(argv, launch, error);
  if (!child)
    return false;
  g_autoptr(GBytes) out = NULL;
  g_autoptr(GBytes) err = NULL;
  if (launch->interactive ? !wait_interactive(child, error)
                          : !capture(child, launch, &out, &err, error))
    return false;

  if (g_subprocess_get_if_exited(child))
    process->status = g_subprocess_get_exit_status(child);
  else
    process->signal = g_subprocess_get_term_sig(child);
  process->out = text_of(out);
  process->out_size = out ? g_bytes_get_size(out) : 0;
  process->err = text_of(err);
  return true;
}

char *process_output(const Strings *argv, const Launch *launch,
                     GError **error) {
  g_auto(Process) process = {0};
  if (!process_run(argv, launch, &process, error))
    return NULL;
  if (process.status == 0)
    return g_steal_pointer(&process.out);
  g_autofree char *name = g_path_get_basename(strings_at(argv, 0));
  g_autofree char *complaint = process_complaint(&process);
  (void)FAIL(error, "%s failed: %s", name, complaint);
  return NULL;
}

char *process_complaint(const Process *process) {
  g_auto(GStrv) lines = g_strsplit(process->err, "\n", -1);
  const char *first = NULL;
  for (char **line = lines; *line; line++) {
    if (strstr(*line, "error:") || strstr(*line, "ERROR:"))
      return g_strdup(*line);
    if (!first && **line)
      first = *line;
  }
  if (process->signal)
    return g_strdup(g_strsignal(process->signal));
  return first ? g_strdup(first)
               : g_strdup_printf("exit status %d", process->status);
}

void process_clear(Process *process) {
  g_clear_pointer(&process->out, g_free);
  g_clear_pointer(&process->err, g_free);
}
