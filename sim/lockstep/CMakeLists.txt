riscvi_sim_library(riscvi_log_line . SOURCES log_line.c)
