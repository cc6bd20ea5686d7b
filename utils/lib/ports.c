#include "utils/lib/ports.h"

#include "sim/rtl/model.h"

#include <stdio.h>

#define COUNTER_PREFIX "count_"
#define RVFI_PREFIX "rvfi_"

const HarnessPort harness_ports[] = {
#define PORT(name, direction, bits, need)                                      \
  {#name, PORT_##direction, bits, PORT_##need},
#include "sim/rtl/ports.def"
};
const size_t harness_port_count = G_N_ELEMENTS(harness_ports);

// Each is declared as in "VL_OUT8(&data_wmask,3,0);".
static GArray *read_ports(const char *header) {
  GArray *ports = g_array_new(FALSE, FALSE, sizeof(Port));
  for (const char *at = header; (at = strstr(at, "    VL_")); at++) {
    Port port = {0};
    char macro[16], left[16], right[16];
    if (sscanf(at, " VL_%15[^(](&%255[^,],%15[^,],%15[^,)]", macro, port.name,
               left, right) != 4)
      continue;
    port.is_input = g_str_has_prefix(macro, "IN");
    port.bits = 1 + labs(strtol(left, NULL, 10) - strtol(right, NULL, 10));
    g_array_append_val(ports, port);
  }
  return ports;
}

Port *ports_find(const GArray *ports, const char *name) {
  for (guint i = 0; i < ports->len; i++)
    if (g_str_equal(g_array_index(ports, Port, i).name, name))
      return &g_array_index(ports, Port, i);
  return NULL;
}

static bool check_port(const char *top, const Port *port,
                       const HarnessPort *known, unsigned channels,
                       GError **error) {
  if (port->is_input != (known->direction <= PORT_WIDE))
    return FAIL(error, "%s: %s must be an %s", top, port->name,
                port->is_input ? "output" : "input");
  if (!known->bits)
    return port->bits % channels == 0 ||
           FAIL(error, "%s: %s has %u bits, which %u channels cannot share",
                top, port->name, port->bits, channels);
  unsigned bits = known->bits * (known->direction == PORT_RVFI ? channels : 1);
  if (known->direction == PORT_WIDE)
    return port->bits == bits || port->bits == 2 * bits ||
           port->bits == MAX_FETCH_WORDS * bits ||
           FAIL(error, "%s: %s has %u bits, and must have 32, 64 or 128", top,
                port->name, port->bits);
  return port->bits == bits ||
         FAIL(error, "%s: %s has %u bits, and must have %u", top, port->name,
              port->bits, bits);
}

static unsigned count_channels(const GArray *ports) {
  const Port *valid = ports_find(ports, "rvfi_valid");
  return valid ? valid->bits : 1;
}

static bool check_known(const char *top, GArray *ports, GError **error) {
  unsigned channels = count_channels(ports);
  if (channels > MAX_CHANNELS)
    return FAIL(error, "%s: rvfi_valid has %u channels, and the limit is %d",
                top, channels, MAX_CHANNELS);
  g_autoptr(GString) missing = g_string_new(NULL);
  for (size_t i = 0; i < harness_port_count; i++) {
    const HarnessPort *known = &harness_ports[i];
    Port *port = ports_find(ports, known->name);
    if (port && !check_port(top, port, known, channels, error))
      return false;
    if (port)
      port->is_known = true;
    else if (known->need != PORT_OPTIONAL)
      g_string_append_printf(missing, " %s", known->name);
  }
  return !missing->len ||
         FAIL(error, "%s lacks the ports%s: wrap it in a module that has them",
              top, missing->str);
}

static void describe_known(const GArray *ports, GString *macros) {
  unsigned channels = count_channels(ports);
  const Port *state = ports_find(ports, "rvfi_state");
  g_string_append_printf(
      macros,
      "#define CORE_CHANNELS %u\n#define CORE_STATE_BITS %u\n"
      "#define CORE_ABSENT_PORTS(X)",
      channels, state ? state->bits / channels : 0);
  for (size_t i = 0; i < harness_port_count; i++)
    if (!ports_find(ports, harness_ports[i].name))
      g_string_append_printf(macros, " X(%s)", harness_ports[i].name);
}

static bool describe_counters(const char *top, const GArray *ports,
                              GString *macros, GError **error) {
  unsigned counters = 0;
  g_string_append(macros, "\n#define CORE_COUNTERS(X)");
  for (guint i = 0; i < ports->len; i++) {
    const Port *port = &g_array_index(ports, Port, i);
    if (port->is_input || !g_str_has_prefix(port->name, COUNTER_PREFIX))
      continue;
    if (port->bits > 32 || ++counters > MAX_COUNTERS)
      return FAIL(error, "%s: %s: the limit is %d counters of 32 bits", top,
                  port->name, MAX_COUNTERS);
    g_string_append_printf(macros, " X(%s)",
                           port->name + strlen(COUNTER_PREFIX));
  }
  g_string_append_c(macros, '\n');
  return true;
}

static const HarnessPort *find_field(const char *name) {
  for (size_t i = 0; i < harness_port_count; i++) {
    const HarnessPort *known = &harness_ports[i];
    if (known->direction == PORT_RVFI &&
        (g_ascii_strcasecmp(name, known->name) == 0 ||
         g_ascii_strcasecmp(name, known->name + strlen(RVFI_PREFIX)) == 0))
      return known;
  }
  return NULL;
}

bool ports_waive(Waivers *waivers, const char *name, GError **error) {
  const HarnessPort *known = find_field(name);
  if (!known)
    return FAIL(error, "--unchecked %s: lockstep reads no such RVFI signal",
                name);
  if (known->need == PORT_REQUIRED)
    return FAIL(error, "--unchecked %s: lockstep cannot do without %s", name,
                known->name);
  const char *field = known->name + strlen(RVFI_PREFIX);
  if (!waives_field(waivers, field))
    waivers->fields[waivers->field_count++] = field;
  return true;
}

// An optional signal that is waived is as good as absent.
static void hide_waived(GArray *ports, const Waivers *waivers) {
  for (unsigned i = 0; i < waivers->field_count; i++) {
    const HarnessPort *known = find_field(waivers->fields[i]);
    Port *port = ports_find(ports, known->name);
    if (port && known->need == PORT_OPTIONAL)
      *port->name = '\0';
  }
}

bool ports_check(const char *top, GArray *ports, const Waivers *waivers,
                 GError **error) {
  if (!ports_find(ports, "rvfi_gpr_wmask") !=
      !ports_find(ports, "rvfi_gpr_wdata"))
    return FAIL(error, "%s: rvfi_gpr_wmask and rvfi_gpr_wdata need each other",
                top);
  hide_waived(ports, waivers);
  if (!check_known(top, ports, error))
    return false;
  for (guint i = 0; i < ports->len; i++) {
    const Port *port = &g_array_index(ports, Port, i);
    if (port->is_input && !port->is_known)
      fprintf(stderr, "riscvi: warning: %s: the harness holds %s at 0\n", top,
              port->name);
  }
  return true;
}

bool ports_describe(const char *top, const char *header, const Waivers *waivers,
                    GString *macros, GError **error) {
  g_autoptr(GArray) ports = read_ports(header);
  if (!ports_check(top, ports, waivers, error))
    return false;
  describe_known(ports, macros);
  return describe_counters(top, ports, macros, error);
}
