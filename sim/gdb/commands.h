// What GDB's packets ask, apart from how they travel.

#ifndef RISCVI_SIM_GDB_COMMANDS_H
#define RISCVI_SIM_GDB_COMMANDS_H

#include "sim/gdb/debugger.h"
#include "sim/gdb/packet.h"

typedef struct {
  Debugger debugger;
  bool (*interrupted)(void *context); // by Ctrl-C in GDB
  void *context;
  Stop stop; // the latest
  bool over; // GDB has detached or killed the program, or that has ended
} Conversation;

// Obeys one packet, and fills an empty `reply`. One that is not understood gets
// the empty reply, as the protocol asks. Gives false if none is to be sent.
bool gdb_answer(Conversation *conversation, const char *request, Packet *reply);

#endif
