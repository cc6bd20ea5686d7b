#include "sim/fast/handlers.h"

void fuse_slots(Slot *slots, size_t count) { (void)slots, (void)count; }
