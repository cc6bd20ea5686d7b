#include "sim/lockstep/reorder.h"

#include <stddef.h>

const Retirement *reorder_add(Reorder *reorder, const Retirement *retired,
                              unsigned count) {
  for (unsigned i = 0; !reorder->started && i < count; i++)
    if (i == 0 || retired[i].order < reorder->next)
      reorder->next = retired[i].order;
  reorder->started |= count > 0;

  for (const Retirement *one = retired; one < retired + count; one++) {
    size_t slot = one->order % REORDER_WINDOW;
    if (one->order - reorder->next >= REORDER_WINDOW || reorder->filled[slot])
      return one;
    reorder->early[slot] = *one;
    reorder->filled[slot] = true;
    reorder->waiting++;
  }
  return NULL;
}

const Retirement *reorder_take(Reorder *reorder) {
  size_t slot = reorder->next % REORDER_WINDOW;
  if (!reorder->filled[slot])
    return NULL;
  reorder->filled[slot] = false;
  reorder->waiting--;
  reorder->next++;
  return &reorder->early[slot];
}
