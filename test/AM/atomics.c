// C11's atomics work without the A extension, and no interrupt splits one.

// RUN: %{cc} %s -o %t.elf && %{run} %t.elf
// RUN: %if rtl %{ %{run-rtl} %t.elf %}
// RUN: %riscvi cc --mode base --compiler gcc %s -o %t.elf && %{run} %t.elf

#include "Inputs/expect.h"

#include <am.h>
#include <stdatomic.h>

// The compilers warn that these atomics become calls, which is what is tested.
#ifdef __clang__
#pragma clang diagnostic ignored "-Watomic-alignment"
#endif

static _Atomic uint64_t total;
static volatile unsigned ticks;

static Context *on_tick(Event event, Context *context) {
  ticks += event.event == EVENT_IRQ_TIMER;
  total += 1;
  return context;
}

int main(void) {
  _Atomic uint8_t byte = 0xf0;
  EXPECT(atomic_fetch_or(&byte, 0x11) == 0xf0 && (byte &= 0x3f) == 0x31);
  EXPECT((byte ^= 0xff) == 0xce && (byte -= 0xcf) == 0xff);
  _Atomic int word = 1;
  int expected = 2;
  EXPECT(!atomic_compare_exchange_strong(&word, &expected, 3) && expected == 1);
  EXPECT(atomic_compare_exchange_strong(&word, &expected, 3));
  EXPECT(atomic_exchange(&word, 4) == 3 && word == 4 && !ienabled());

  struct large {
    int a, b, c, d, e;
  } first = {.c = 3}, second = {.c = 6};
  _Atomic struct large shared;
  atomic_store(&shared, first);
  EXPECT(!atomic_compare_exchange_strong(&shared, &second, first));
  EXPECT(second.c == 3);
  first.c = 7;
  EXPECT(atomic_compare_exchange_strong(&shared, &second, first));
  first = atomic_exchange(&shared, second);
  second = atomic_load(&shared);
  EXPECT(first.c == 7 && second.c == 3 && atomic_is_lock_free(&total));

  cte_init(on_tick);
  iset(true);
  unsigned additions = 0;
  for (; ticks < 8; additions++)
    total += 1;
  EXPECT(ienabled());
  iset(false);
  EXPECT(total == additions + ticks);
  return 0;
}
