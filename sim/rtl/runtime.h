// Comes before each file of Verilator's runtime, and turns its output and its
// ways of ending the process over to runtime.cpp.

#ifndef RISCVI_SIM_RTL_RUNTIME_H
#define RISCVI_SIM_RTL_RUNTIME_H

#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_FATAL
#define VL_PRINTF verilog_printf

__attribute__((format(printf, 1, 2))) int verilog_printf(const char *format,
                                                         ...);

#endif
