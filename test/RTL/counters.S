// Each lost cycle has one cause. The pipeline takes four to fill.

// REQUIRES: rtl
// DEFINE: %{case} =
// DEFINE: %{check} = %{cc} %s -DCASE=%{case} -o %t.elf && %rtl %t.elf | \
// DEFINE:   tr -d '"\n' | FileCheck %s --check-prefix=CASE%{case}

#include "start.inc"

#if CASE == 1
// REDEFINE: %{case} = 1
// RUN: %{check}
// CASE1: retired_count: 5,{{.*}} cycle_count: 9, ipc_x1000: 555, lsu_access_count: 0,
// CASE1-DAG: stall_flush_count: 4
// CASE1-DAG: stall_load_use_count: 0
  li t0, 1
  MIN t1, t0, t0
  CSEL t2, t0, t1, 6
  CSEL t2, t0, t1, 7

#elif CASE == 2
// A load stalls only the next instruction, whichever operand that needs it for.
// REDEFINE: %{case} = 2
// RUN: %{check}
// CASE2: retired_count: 13,{{.*}} cycle_count: 20,{{.*}} lsu_access_count: 6,
// CASE2: stall_load_use_count: 3
  auipc s0, 1
  lw t0, 0(s0)
  add t1, t0, zero
  LWXS t0, s0, zero, 0
  add t1, zero, t0
  lw t0, 0(s0)
  SWXS t0, s0, zero, 0
  lw t0, 0(s0)
  lui t1, 0x528 // has t0 where rs1 and rs2 would be
  add t1, t0, t0
  lw zero, 0(s0)
  add t1, zero, zero

#elif CASE == 3
// REDEFINE: %{case} = 3
// RUN: %{check}
// CASE3: retired_count: 3,{{.*}} cycle_count: 40,
// CASE3: stall_divide_count: 33
  div t0, t1, t2
  mul t0, t0, t0

#elif CASE == 4
// jal costs a cycle, and jalr two.
// REDEFINE: %{case} = 4
// RUN: %{check}
// CASE4: retired_count: 4,{{.*}} cycle_count: 12,
// CASE4-DAG: branch_mispredict_count: 0
// CASE4-DAG: branch_flush_count: 1
// CASE4-DAG: stall_jump_count: 2
// CASE4-DAG: stall_flush_count: 6
  jal 1f
  j 2f
1:
  ret
2:

#elif CASE == 5
// A loop is missed only at its end.
// REDEFINE: %{case} = 5
// RUN: %{check}
// CASE5: retired_count: 22,{{.*}} cycle_count: 37,
// CASE5-DAG: branch_mispredict_count: 1
// CASE5-DAG: stall_jump_count: 9
  li t0, 10
1:
  addi t0, t0, -1
  bnez t0, 1b

#elif CASE == 6
// The counter CSRs count what the report does.
// REDEFINE: %{case} = 6
// RUN: %{check}
// CASE6: final_a0: 0,
  rdcycle t0
  rdinstret t1
  div t2, t2, t2
  rdcycle t2
  rdinstret t3
  sub t2, t2, t0
  sub t3, t3, t1
  addi t2, t2, -36
  addi t3, t3, -3
  or a0, t2, t3

#elif CASE == 7
// For hazards.test.
  li t0, 10
1:
  addi t0, t0, -1
  bltz t0, 1b
  bnez t0, 1b
#endif
  ebreak
