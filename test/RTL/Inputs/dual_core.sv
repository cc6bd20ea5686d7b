// RV32I with min and max, two instructions a cycle. The second may use the
// first's result, but not memory. In every other cycle the two swap their RVFI
// channels, so that only rvfi_order tells which came first.

module dual_core (
    input  logic             clock,
    input  logic             reset,
    input  logic [31:0]      reset_pc,
    output logic             fetch_valid,
    output logic [31:0]      fetch_addr,
    input  logic             fetch_ready,
    input  logic [2*32-1:0]  fetch_rdata,
    output logic             data_valid,
    output logic [31:0]      data_addr,
    output logic [3:0]       data_wmask,
    output logic [31:0]      data_wdata,
    input  logic             data_ready,
    input  logic [31:0]      data_rdata,
    output logic [1:0]       rvfi_valid,
    output logic [2*64-1:0]  rvfi_order,
    output logic [2*32-1:0]  rvfi_insn,
    output logic [1:0]       rvfi_trap,
    output logic [1:0]       rvfi_halt,
    output logic [2*5-1:0]   rvfi_rd_addr,
    output logic [2*32-1:0]  rvfi_rd_wdata,
    output logic [2*32-1:0]  rvfi_pc_rdata,
    output logic [2*32-1:0]  rvfi_pc_wdata,
    output logic [2*32-1:0]  rvfi_mem_addr,
    output logic [2*4-1:0]   rvfi_mem_rmask,
    output logic [2*4-1:0]   rvfi_mem_wmask,
    output logic [2*32-1:0]  rvfi_mem_rdata,
    output logic [2*32-1:0]  rvfi_mem_wdata,
    output logic             count_pair
);

  logic [31:0] pc, x[32];
  logic [63:0] order;
  logic halted, swap;

  for (genvar i = 0; i < 2; i++) begin : slot
    wire [31:0] insn = fetch_rdata[32*i+:32];
    logic [31:0] rs1, rs2, result, next_pc, address, wdata;
    logic [4:0] rd;
    logic [3:0] wmask;
    logic trap, loads, retires;
    wire accesses = loads || wmask != 0;
    wire [31:0] value = rd == 0 ? 0 : result;

    step #(.MIN_MAX(1)) step (
        .pc(pc + 4 * i), .insn, .rs1, .rs2, .loaded(data_rdata),
        .trap, .rd, .result, .next_pc, .address, .loads, .wmask, .wdata
    );

    // A fault for the tests: `addi zero, zero, 1` repeats an earlier number.
    wire [63:0] number = insn == 32'h00100013 ? order - 1 : order + i;
  end

  assign slot[0].rs1 = x[slot[0].insn[19:15]];
  assign slot[0].rs2 = x[slot[0].insn[24:20]];
  assign slot[1].rs1 = slot[1].insn[19:15] == slot[0].rd ? slot[0].value : x[slot[1].insn[19:15]];
  assign slot[1].rs2 = slot[1].insn[24:20] == slot[0].rd ? slot[0].value : x[slot[1].insn[24:20]];
  assign slot[0].retires = fetch_ready && (!slot[0].accesses || data_ready);
  assign slot[1].retires = slot[0].retires && !slot[0].trap && slot[0].next_pc == pc + 4 &&
                           !slot[1].accesses;

  assign {fetch_valid, fetch_addr} = {!halted, pc};
  assign data_valid = fetch_ready && slot[0].accesses;
  assign {data_addr, data_wmask, data_wdata} = {slot[0].address, slot[0].wmask, slot[0].wdata};
  assign count_pair = &rvfi_valid;
  assign rvfi_halt = rvfi_trap;

  `define RETIRE(i) \
    rvfi_valid[i^swap]              <= slot[i].retires; \
    rvfi_order[64*(i^swap)+:64]     <= slot[i].number; \
    rvfi_insn[32*(i^swap)+:32]      <= slot[i].insn; \
    rvfi_trap[i^swap]               <= slot[i].trap; \
    rvfi_rd_addr[5*(i^swap)+:5]     <= slot[i].rd; \
    rvfi_rd_wdata[32*(i^swap)+:32]  <= slot[i].value; \
    rvfi_pc_rdata[32*(i^swap)+:32]  <= pc + 4 * i; \
    rvfi_pc_wdata[32*(i^swap)+:32]  <= slot[i].next_pc; \
    rvfi_mem_addr[32*(i^swap)+:32]  <= slot[i].address; \
    rvfi_mem_rmask[4*(i^swap)+:4]   <= {4{slot[i].loads}}; \
    rvfi_mem_wmask[4*(i^swap)+:4]   <= slot[i].wmask; \
    rvfi_mem_rdata[32*(i^swap)+:32] <= data_rdata; \
    rvfi_mem_wdata[32*(i^swap)+:32] <= slot[i].wdata; \
    if (slot[i].retires) begin \
      x[slot[i].rd] <= slot[i].value; \
      {pc, halted} <= {slot[i].next_pc, slot[i].trap}; \
      order <= order + i + 1; \
    end

  always_ff @(posedge clock) begin
    `RETIRE(0)
    `RETIRE(1)
    swap <= !swap;
    if (reset) x[0] <= 0;
    if (reset) rvfi_valid <= 0;
    if (reset) {pc, halted, swap, order} <= {reset_pc, 2'b01, 64'd1};
  end

endmodule
