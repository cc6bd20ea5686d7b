// Checks a core's RVFI against libriscvi_ref, through DPI. Copy this file and
// riscvi_checker.c into a test bench of your own.

module riscvi_checker (
    input  logic        clock,
    input  logic        rvfi_valid,
    input  logic [31:0] rvfi_pc_rdata,
    input  logic [31:0] rvfi_insn,
    input  logic        rvfi_trap,
    input  logic [4:0]  rvfi_rd_addr,
    input  logic [31:0] rvfi_rd_wdata,
    input  logic [31:0] rvfi_mem_addr,   // of the first byte
    input  logic [3:0]  rvfi_mem_wmask,
    input  logic [31:0] rvfi_mem_wdata,
    output logic        halted,
    output logic        failed
);

  typedef enum int {AGREES, HALTS, DIFFERS} verdict_t;

  import "DPI-C" function chandle checker_open(string elf);
  import "DPI-C" function int checker_step(
    chandle hart, int unsigned pc, int unsigned insn, int unsigned trap,
    int unsigned rd, int unsigned rd_value,
    int unsigned address, int unsigned wmask, int unsigned wdata);

  chandle hart;
  string elf;
  int verdict = AGREES;

  initial begin
    if ($value$plusargs("elf=%s", elf)) hart = checker_open(elf);
    if (hart == null) $fatal(1, "name the program with +elf=FILE");
  end

  always @(posedge clock)
    if (rvfi_valid && verdict == AGREES)
      verdict <= checker_step(hart, rvfi_pc_rdata, rvfi_insn, 32'(rvfi_trap),
                              32'(rvfi_rd_addr), rvfi_rd_wdata,
                              rvfi_mem_addr, 32'(rvfi_mem_wmask), rvfi_mem_wdata);

  assign halted = verdict == HALTS;
  assign failed = verdict == DIFFERS;

endmodule
