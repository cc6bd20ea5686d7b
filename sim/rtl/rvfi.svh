// For a module that wraps a core for `riscvi rtl-build`, which puts this file
// on the include path. `RVFI_PORTS declares the wrapper's RVFI outputs, and
// `RVFI_CONNECT joins them to the core's. rs3 is left for you to add.

`ifndef RISCVI_RVFI_SVH
`define RISCVI_RVFI_SVH

`define RVFI_PORTS(channels = 1) \
  output logic [channels-1:0] rvfi_valid, rvfi_trap, rvfi_halt, rvfi_intr, \
  output logic [channels*2-1:0] rvfi_mode, \
  output logic [channels*4-1:0] rvfi_mem_rmask, rvfi_mem_wmask, \
  output logic [channels*5-1:0] rvfi_rs1_addr, rvfi_rs2_addr, rvfi_rd_addr, \
  output logic [channels*32-1:0] rvfi_insn, rvfi_pc_rdata, rvfi_pc_wdata, \
    rvfi_rs1_rdata, rvfi_rs2_rdata, rvfi_rd_wdata, \
    rvfi_mem_addr, rvfi_mem_rdata, rvfi_mem_wdata, \
  output logic [channels*64-1:0] rvfi_order

`define RVFI_CONNECT \
  .rvfi_valid, .rvfi_trap, .rvfi_halt, .rvfi_intr, .rvfi_mem_rmask, .rvfi_mem_wmask, \
  .rvfi_rs1_addr, .rvfi_rs2_addr, .rvfi_rd_addr, .rvfi_insn, .rvfi_pc_rdata, .rvfi_pc_wdata, \
  .rvfi_rs1_rdata, .rvfi_rs2_rdata, .rvfi_rd_wdata, \
  .rvfi_mem_addr, .rvfi_mem_rdata, .rvfi_mem_wdata, .rvfi_mode, .rvfi_order

`endif
