// The clocks agree with each other, and with the instructions retired.

// RUN: %{cc} %s -o %t.elf
// RUN: %{run} %t.elf | FileCheck %s --check-prefixes=CHECK,SIM
// RUN: %if rtl %{ %{run-rtl} %t.elf | FileCheck %s %}

#include <stdio.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int main(void) {
  // 200,000 instructions, at 100 to the microsecond.
  clock_t start = clock();
  int count = 100000;
  __asm__ volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(count));
  // SIM: loop: 200{{[0-9]}} us
  printf("loop: %lu us\n", clock() - start);

  struct timeval before;
  struct timespec after;
  gettimeofday(&before, NULL);
  usleep(1000);
  clock_gettime(CLOCK_MONOTONIC, &after);
  // CHECK: slept: 10{{[0-9][0-9]}} us
  printf("slept: %ld us\n", after.tv_nsec / 1000 - before.tv_usec);

  struct timespec later;
  timespec_get(&later, TIME_UTC);
  // CHECK: later: 1
  printf("later: %d\n", later.tv_nsec > after.tv_nsec);

  time_t now = time(NULL);
  // CHECK: Thu Jan  1 00:00:00 1970
  fputs(ctime(&now), stdout);
  return 0;
}
