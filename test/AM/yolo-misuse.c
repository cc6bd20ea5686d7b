// A driver that misprograms the accelerator is told how, and never hangs.

// RUN: %{cc} -I %{source} %s %{apps}/yolo_layer0/driver.c %{apps}/input.c -o %t.elf
// DEFINE: %{steps} = --device %{accelerator} %t.elf --

// The published commands work: biases, then a first tile and its pooled rows.
// RUN: %{run} %{steps} 0x21 64 0x101181 29952 0x101184 0 0x2 6656

// RUN: %{status 1} %{run} %{steps} 0x21 60 2>&1 | FileCheck %s --check-prefix=SHORT
// RUN: %if rtl %{ %{status 1} %{run-rtl} %{steps} 0x21 60 2>&1 | FileCheck %s --check-prefix=SHORT %}
// SHORT: YOLO accelerator: command 0x21 moves 64 bytes, but the DMA's length is 60

// RUN: %{status 1} %{run} %{steps} 0x41581 9984 0x41584 0 0x2 6656 2>&1 | FileCheck %s --check-prefix=LONG
// LONG: command 0x2 moves 1664 bytes, but the DMA's length is 6656

// RUN: %{status 1} %{run} %{steps} 0x21 0 2>&1 | FileCheck %s --check-prefix=NO-DMA
// NO-DMA: error: the accelerator did not finish command 0x21 in 100 ms

// RUN: %{status 1} %{run} %{steps} 0x121181 33280 2>&1 | FileCheck %s --check-prefix=TALL
// TALL: 0x121181 is not a command

// RUN: %{status 1} %{run} %{steps} 0x101184 0 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: command 0x101184 convolves a tile that was not received

// RUN: %{status 1} %{run} %{steps} 0x101181 29952 0x101184 0 0x101184 0 2>&1 | FileCheck %s --check-prefix=UNSENT
// UNSENT: command 0x101184 comes before the last tile's rows were sent

#include "am/apps/yolo_layer0/driver.h"

#include <stdlib.h>

/// The arguments are pairs: a command, and the length of its DMA or 0 for none.
int main(int argc, char **argv) {
  char buffer[40000];
  accelerator_open();
  for (int i = 1; i + 1 < argc; i += 2) {
    size_t length = strtoul(argv[i + 1], NULL, 0);
    accelerator_step(strtoul(argv[i], NULL, 0), length ? buffer : NULL, length);
  }
  return 0;
}
