// The real GDB, against --gdb.

// RUN: %{cc} -g -O1 %s -o %t.elf
// DEFINE: %{debug} = sh %S/Inputs/debug.sh %t %sim %t.elf

// RUN: %{debug} -x %S/Inputs/session.gdb | FileCheck %s
// CHECK:      _start ()
// CHECK:      Breakpoint 1, add (amount={{.*}}3) at {{.*}}gdb.c
// CHECK:      #1 {{.*}} in main ()
// CHECK:      Breakpoint 1, add (amount={{.*}}4)
// CHECK:      total 3, a0 4, mtvec 1, mscratch 0x1234
// CHECK:      Hardware watchpoint 2: total
// CHECK:      Old value = 100
// CHECK-NEXT: New value = 110
// CHECK:      Hardware read watchpoint 3: limit
// CHECK:      Value = 5
// CHECK:      the branch went 8 bytes
// CHECK:      called: 111
// CHECK:      Cannot access memory at address 0x10000000
// CHECK:      Program received signal SIGINT
// CHECK:      exited with code 0157
// CHECK:      status 1
// CHECK:      "halt_reason": "ebreak",
// CHECK-NEXT: "exit_code": 111,

// A trap that nothing handles stops where it happened, and then ends the run.
// RUN: %{debug} -ex 'tbreak main' -ex continue -ex 'set var cell = 16' -ex continue \
// RUN:   -ex backtrace -ex continue | FileCheck %s --check-prefix=CRASH
// CRASH: Program received signal SIGSEGV
// CRASH: #0 {{.*}}add (
// CRASH: #1 {{.*}}main (
// CRASH: Program terminated with signal SIGSEGV
// CRASH: "halt_reason": "trap",

// RUN: %{debug} -ex 'tbreak main' -ex continue -ex 'set var waiting = 0' -ex detach \
// RUN:   | FileCheck %s --check-prefix=DETACH
// DETACH: "exit_code": 7,

// RUN: %{debug} -ex 'stepi 3' -ex kill | FileCheck %s --check-prefix=KILL
// KILL: interrupted at {{.*}}: killed from GDB
// KILL: "retired_count": 3,

int total;
int *volatile cell = &total;
volatile int limit = 5, waiting = 1;

__attribute__((noinline)) int add(int amount) { return *cell += amount; }

int main(void) {
  for (int i = 3; i < limit; i++)
    add(i);
  // A bchkltu that is taken, which GDB cannot decode.
  __asm__ volatile("check: .word 0x0000740b; unimp");
  *(volatile char *)0x10000000 = 'w';
  while (waiting)
    ;
  return total;
}
