// Insertion sort, whose inner loop moves words by index: `lwxs` and `swxs`.

#include "../compare-sort.h"

KERNEL void sort_insert(int32_t *keys, unsigned count) {
  for (unsigned i = 1; i < count; i++) {
    int32_t key = keys[i];
    unsigned place = i;
    for (; place > 0 && keys[place - 1] > key; place--)
      keys[place] = keys[place - 1];
    keys[place] = key;
  }
}

int main(void) {
  return report("sort_insert", sorted_checksum(sort_insert), SORTED_CHECKSUM);
}
