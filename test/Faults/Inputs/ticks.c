// Waits for some of AM's timer interrupts.

#include <am.h>

static volatile int ticks;

static Context *count(Event event, Context *context) {
  ticks += event.event == EVENT_IRQ_TIMER;
  return context;
}

int main(void) {
  cte_init(count);
  iset(true);
  for (int i = 0; i < 100 * 1000; i++)
    (void)ticks;
  return !ticks;
}
