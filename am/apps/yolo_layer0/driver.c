// The CPU sleeps in wfi while the accelerator works. AM's timer events wake it
// too, and are the watchdog.

#include "driver.h"

#include "../input.h"
#include "registers.h"

#include <am.h>

enum { TIMEOUT_MILLISECONDS = 100 };

// Written by the interrupt handler.
static volatile bool step_done;
static volatile unsigned milliseconds;

static volatile uint32_t *reg(unsigned offset) {
  return (volatile uint32_t *)((char *)ACCELERATOR_BASE + offset);
}

static Context *on_event(Event event, Context *context) {
  if (event.event == EVENT_IRQ_IODEV) {
    step_done = true;
    *reg(COMMAND) = 0;
  } else if (event.event == EVENT_IRQ_TIMER) {
    milliseconds++;
  } else if (event.ref - ACCELERATOR_BASE < ACCELERATOR_SIZE) {
    refuse("no accelerator at %#x: load its model with --device",
           ACCELERATOR_BASE);
  }
  return context;
}

void accelerator_open(void) {
  if (!cte_init(on_event))
    refuse("the accelerator needs interrupts, which --no-csr leaves out");
  *reg(DMA_TO_DEVICE + DMA_CONTROL) = DMA_RUN;
  *reg(DMA_FROM_DEVICE + DMA_CONTROL) = DMA_RUN;
}

/// Interrupts are off between the test and the wfi, so that none slips in and
/// leaves the CPU asleep; wfi wakes on a pending one all the same.
static void await_interrupt(void) {
  while (!step_done && milliseconds < TIMEOUT_MILLISECONDS) {
    __asm__ volatile("wfi");
    iset(true);
    iset(false);
  }
}

void accelerator_step(uint32_t command, const void *buffer, size_t length) {
  step_done = false;
  milliseconds = 0;
  __asm__ volatile("fence" : : : "memory"); // The DMA reads what we wrote.
  if (buffer) {
    unsigned channel = command & SEND ? DMA_FROM_DEVICE : DMA_TO_DEVICE;
    *reg(channel + DMA_ADDRESS) = (uintptr_t)buffer;
    *reg(channel + DMA_LENGTH) = length;
  }
  *reg(COMMAND) = command;
  await_interrupt();
  __asm__ volatile("fence" : : : "memory"); // And we read what it wrote.
  if (!step_done)
    refuse("the accelerator did not finish command %#lx in %d ms",
           (unsigned long)command, TIMEOUT_MILLISECONDS);
}

static void run_group(const struct image *image, struct pooled_row *pooled) {
  unsigned sent = 0;
  for (unsigned top = 0; sent < POOLED_SIDE; top += TILE_ROWS - TILE_OVERLAP) {
    bool last = top + TILE_ROWS >= SIDE;
    unsigned rows = last ? SIDE - top : TILE_ROWS;
    uint32_t place = top == 0 ? FIRST_TILE : last ? LAST_TILE : MIDDLE_TILE;
    uint32_t tile = TILE | place | (rows - 1) << TILE_ROWS_SHIFT;
    accelerator_step(tile | RECEIVE, &image->rows[top],
                     rows * sizeof(struct row));
    accelerator_step(tile | CONVOLVE, NULL, 0);

    // A tile's bottom row waits for the next tile, as does an unpaired row.
    unsigned ready = (last ? SIDE : top + rows - 1) / 2;
    accelerator_step(SEND, pooled + sent, (ready - sent) * sizeof *pooled);
    sent = ready;
  }
}

void run_on_accelerator(const struct parameters *parameters,
                        const struct image *image, struct result *result) {
  accelerator_open();
  *reg(OUTPUT) = parameters->shift << 24 | parameters->zero_point << 8;
  accelerator_step(RECEIVE | BIASES, parameters->biases,
                   sizeof parameters->biases);
  accelerator_step(RECEIVE | TABLE, parameters->table,
                   sizeof parameters->table);
  accelerator_step(RECEIVE | WEIGHTS, parameters->weights,
                   sizeof parameters->weights);
  for (unsigned group = 0; group < GROUPS; group++) {
    *reg(SCALE) = parameters->multiplier << 16 | group << 8 | group;
    run_group(image, result->groups[group]);
  }
}
