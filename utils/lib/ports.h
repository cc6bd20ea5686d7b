// Checks a core's ports against those that the lockstep harness knows.

#ifndef RISCVI_UTILS_PORTS_H
#define RISCVI_UTILS_PORTS_H

#include "sim/lockstep/waivers.h"
#include "utils/lib/error.h"

// A wide port is an input of one, two or four words, and one of RVFI an output.
typedef enum { PORT_IN, PORT_WIDE, PORT_OUT, PORT_RVFI } PortDirection;
// A waivable port must exist, but may go unchecked.
typedef enum { PORT_OPTIONAL, PORT_WAIVABLE, PORT_REQUIRED } PortNeed;

// A line of sim/rtl/ports.def.
typedef struct {
  const char *name;
  PortDirection direction;
  unsigned bits;
  PortNeed need;
} HarnessPort;

extern const HarnessPort harness_ports[];
extern const size_t harness_port_count;

// One that a core has.
typedef struct {
  char name[256];
  bool is_input;
  unsigned bits;
  bool is_known; // to the harness, and not hidden by a waiver
} Port;

// Fails unless a GArray of Port suits the harness, and sets each `is_known`.
// Warns of inputs that nothing will drive.
bool ports_check(const char *top, GArray *ports, const Waivers *waivers,
                 GError **error);

// Gives NULL if there is none of that name.
Port *ports_find(const GArray *ports, const char *name);

// Reads the header that Verilator wrote for module `top`, and appends the
// macros that sim/rtl/model.cpp needs, once its ports have been checked.
bool ports_describe(const char *top, const char *header, const Waivers *waivers,
                    GString *macros, GError **error);

// Adds an RVFI signal, named with or without its prefix, if lockstep can do
// without it.
bool ports_waive(Waivers *waivers, const char *name, GError **error);

#endif
