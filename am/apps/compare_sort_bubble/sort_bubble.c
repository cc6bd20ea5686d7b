// Bubble sort, whose compare-and-exchange is a `min` and a `max`.

#include "../compare-sort.h"

KERNEL void sort_bubble(int32_t *keys, unsigned count) {
  for (unsigned unsorted = count; unsorted > 1; unsorted--)
    for (unsigned i = 1; i < unsorted; i++) {
      int32_t a = keys[i - 1], b = keys[i];
      keys[i - 1] = a < b ? a : b;
      keys[i] = a < b ? b : a;
    }
}

int main(void) {
  return report("sort_bubble", sorted_checksum(sort_bubble), SORTED_CHECKSUM);
}
