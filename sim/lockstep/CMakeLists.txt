riscvi_sim_library(riscvi_log_line . SOURCES log_line.c)
riscvi_sim_library(riscvi_lockstep .
  SOURCES checker.c compare.c foresight.c mismatch.c reorder.c replay.c
  LINK riscvi_front riscvi_hart)
