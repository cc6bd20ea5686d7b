// Constructors, atexit handlers and destructors, and the exits that skip them.

// RUN: %{cc} %s -o %t.elf
// RUN: %{run} --expect-a0 3 %t.elf | FileCheck %s --check-prefixes=START,END
// RUN: %if rtl %{ %{run-rtl} --expect-a0 3 %t.elf | FileCheck %s --check-prefixes=START,END %}
// RUN: %{run} --expect-a0 4 %t.elf -- exit | FileCheck %s --check-prefixes=START,END
// RUN: %{run} --expect-a0 5 %t.elf -- halt | FileCheck %s --check-prefixes=START,ABRUPT
// RUN: %{run} --expect-a0 6 %t.elf -- quick | FileCheck %s --check-prefixes=START,QUICK,ABRUPT
// RUN: %{run} --expect-a0 134 %t.elf -- assert | FileCheck %s --check-prefixes=START,ASSERT,ABRUPT
// RUN: %riscvi cc --mode base --compiler gcc %s -o %t.elf
// RUN: %{run} --expect-a0 3 %t.elf | FileCheck %s --check-prefixes=START,END

// START:      early constructor
// START-NEXT: constructor
// START-NEXT: main
// END-NEXT:   second handler
// END-NEXT:   first handler
// END-NEXT:   destructor
// QUICK-NEXT: first handler
// ASSERT:     assertion "argc == 1" failed: file "{{.*}}lifetime.c"
// ABRUPT-NOT: {{handler|destructor}}

#include <am.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((constructor)) static void construct(void) {
  puts("constructor");
}
__attribute__((constructor(200))) static void construct_early(void) {
  puts("early constructor");
}
__attribute__((destructor)) static void destruct(void) { puts("destructor"); }

static void first(void) { puts("first handler"); }
static void second(void) { puts("second handler"); }

int main(int argc, char **argv) {
  puts("main");
  atexit(first);
  atexit(second);
  if (argc > 1 && strcmp(argv[1], "exit") == 0)
    exit(4);
  if (argc > 1 && strcmp(argv[1], "halt") == 0)
    halt(5);
  if (argc > 1 && strcmp(argv[1], "quick") == 0 && at_quick_exit(first) == 0)
    quick_exit(6);
  assert(argc == 1);
  return 3;
}
