// Standard output belongs to the report, and the end of the run to the harness.

#include "sim/rtl/runtime.h"
#include "sim/rtl/model.h"

#include "verilated.h"

const char *verilog_stop_reason;
bool verilog_is_muted;

int verilog_printf(const char *format, ...) {
  if (verilog_is_muted)
    return 0;
  va_list arguments;
  va_start(arguments, format);
  int length = vfprintf(stderr, format, arguments);
  va_end(arguments);
  return length;
}

static void stop(const char *why, const char *file, int line) {
  static char reason[512];
  if (verilog_stop_reason)
    return;
  snprintf(reason, sizeof reason, "%s at %s:%d", why, file, line);
  verilog_stop_reason = reason;
}

void vl_finish(const char *filename, int linenum, const char *) {
  stop("$finish", filename, linenum);
}

void vl_stop(const char *filename, int linenum, const char *) {
  stop("$stop", filename, linenum);
}

// The model cannot go on: it has a combinational loop that never settles, say.
void vl_fatal(const char *filename, int linenum, const char *,
              const char *msg) {
  fprintf(stderr, "%s:%d: %s\n", filename, linenum, msg);
  fflush(nullptr);
  _Exit(2);
}
