// A single-cycle RV32I core with no CSRs, that halts on any trap. It takes each
// liberty that the port allows: it has hardly an optional signal, its data
// request and RVFI follow combinationally from the fetch, it reads whole words,
// its registers start as junk, and its stores linger in a buffer.

`include "reset_pc.svh"

module tiny_core #(
    parameter int STORE_DELAY = 0
) (
    input  logic        clock,
    input  logic        reset,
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
`ifdef RISCV_FORMAL
    output logic        rvfi_valid,
`endif
    output logic [31:0] rvfi_insn,
    output logic        rvfi_trap,
    output logic        rvfi_halt,
    output logic [4:0]  rvfi_rs1_addr,
    output logic [4:0]  rvfi_rs2_addr,
    output logic [31:0] rvfi_rs1_rdata,
    output logic [31:0] rvfi_rs2_rdata,
    output logic [4:0]  rvfi_rd_addr,
    output logic [31:0] rvfi_rd_wdata,
    output logic [31:0] rvfi_pc_rdata,
    output logic [31:0] rvfi_mem_addr,
    output logic [3:0]  rvfi_mem_rmask,
    output logic [3:0]  rvfi_mem_wmask,
    output logic [31:0] rvfi_mem_rdata,
    output logic [31:0] rvfi_mem_wdata
);

  logic [31:0] pc, next_pc, result, x[32];
  logic halted, loads;

  assign {fetch_valid, fetch_addr} = {!halted, pc};
  assign {rvfi_pc_rdata, rvfi_insn} = {pc, fetch_rdata};
  assign {rvfi_rs2_addr, rvfi_rs1_addr} = fetch_rdata[24:15];
  assign {rvfi_rs2_rdata, rvfi_rs1_rdata} = {x[rvfi_rs2_addr], x[rvfi_rs1_addr]};
  assign rvfi_rd_wdata = rvfi_rd_addr == 0 ? 0 : result;
  assign {rvfi_mem_rmask, rvfi_mem_rdata} = {{4{loads}}, data_rdata};
  assign rvfi_halt = rvfi_trap;

  step step (
      .pc, .insn(fetch_rdata), .rs1(rvfi_rs1_rdata), .rs2(rvfi_rs2_rdata), .loaded(data_rdata),
      .trap(rvfi_trap), .rd(rvfi_rd_addr), .result, .next_pc,
      .address(rvfi_mem_addr), .loads, .wmask(rvfi_mem_wmask), .wdata(rvfi_mem_wdata)
  );

  logic [31:0] buffered_address;
  int age;
  wire buffered = data_wmask != 0;
  wire stores = rvfi_mem_wmask != 0;
  assign data_valid = buffered ? age >= STORE_DELAY : fetch_ready && loads;
  assign data_addr  = buffered ? buffered_address : rvfi_mem_addr;

  wire retires = fetch_ready && (loads ? data_ready && !buffered : !(stores && buffered));
`ifdef RISCV_FORMAL
  assign rvfi_valid = retires;
`endif

  always_ff @(posedge clock) begin
    age <= age + 1;
    if (data_ready) data_wmask <= 0;
    if (retires) begin
      {pc, halted} <= {next_pc, rvfi_trap};
      x[rvfi_rd_addr] <= rvfi_rd_wdata;
      if (stores) begin
        {buffered_address, data_wmask, data_wdata} <= {rvfi_mem_addr, rvfi_mem_wmask, rvfi_mem_wdata};
        age <= 0;
      end
      if (rvfi_trap) $display("tiny_core: halted");
    end
    if (reset) begin
      {pc, halted, data_wmask} <= {`RESET_PC, 5'd0};
      for (int i = 0; i < 32; i++) x[i] <= i * 32'h01234567;
    end
  end

endmodule
