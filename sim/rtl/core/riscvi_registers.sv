// The register file: three reads and one write. A read sees the write of the
// same cycle, which is how a result reaches an instruction three behind.

module riscvi_registers (
    input  logic        clock,
    input  logic [4:0]  rs1,
    input  logic [4:0]  rs2,
    input  logic [4:0]  rs3,
    output logic [31:0] rs1_value,
    output logic [31:0] rs2_value,
    output logic [31:0] rs3_value,
    input  logic [4:0]  rd,         // x0 if nothing is written
    input  logic [31:0] rd_value
);

  logic [31:0] x[32];

  always_ff @(posedge clock) if (rd != 5'd0) x[rd] <= rd_value;

  assign rs1_value = rs1 == 5'd0 ? 32'd0 : rs1 == rd ? rd_value : x[rs1];
  assign rs2_value = rs2 == 5'd0 ? 32'd0 : rs2 == rd ? rd_value : x[rs2];
  assign rs3_value = rs3 == 5'd0 ? 32'd0 : rs3 == rd ? rd_value : x[rs3];

endmodule
