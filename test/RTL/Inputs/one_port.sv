// A wrapper as a user would write it: the reference core with one memory port
// for both fetch and data, no interrupts, and its own timer.

`include "rvfi.svh"

module one_port (
    input  logic        clock,
    input  logic        reset,
    input  logic        scan_enable,
    output logic        fetch_valid,
    output logic [31:0] fetch_addr,
    input  logic        fetch_ready,
    input  logic [31:0] fetch_rdata,
    output logic        data_valid,
    output logic [31:0] data_addr,
    output logic [3:0]  data_wmask,
    output logic [31:0] data_wdata,
    input  logic        data_ready,
    input  logic [31:0] data_rdata,
    `RVFI_PORTS()
);

  import "DPI-C" function int timer_period();

  // A store to 0x50000000 restarts the timer, and a load reads it.
  int timer;
  logic wants_data;
  wire inside_core = data_addr == 32'h50000000;
  always_ff @(posedge clock)
    timer <= reset || wants_data && inside_core && data_wmask != 0 ? 0 : timer + 1;

  assign data_valid  = wants_data && !inside_core;
  assign fetch_valid = !data_valid;

  riscvi_core core (
      .clock, .reset, .reset_pc(32'h80000000), .irq_timer(timer > timer_period()),
      .fetch_addr, .fetch_ready, .fetch_rdata,
      .data_valid(wants_data), .data_addr, .data_wmask, .data_wdata,
      .data_ready(data_ready || inside_core), .data_rdata(inside_core ? timer : data_rdata),
      `RVFI_CONNECT
  );

endmodule
