// Turns a load or store into requests for aligned words: one, or two if it is
// misaligned and straddles them.

module riscvi_lsu (
    input  logic               clock,
    input  logic               request,     // held until `done`
    input  logic               write,
    input  riscvi_pkg::width_t width,
    input  logic [31:0]        address,
    input  logic [31:0]        store_data,
    output logic [3:0]         bytes,       // a bit for each that it moves
    output logic               misaligned,
    output logic               done,
    output logic               fault,
    output logic [31:0]        load_data,

    output logic        data_valid,
    output logic [31:0] data_addr,
    output logic [3:0]  data_rmask,
    output logic [3:0]  data_wmask,
    output logic [31:0] data_wdata,
    input  logic        data_ready,
    input  logic        data_error,
    input  logic [31:0] data_rdata
);

  always_comb
    case (width)
      riscvi_pkg::BYTE, riscvi_pkg::BYTE_U: bytes = 4'b0001;
      riscvi_pkg::HALF, riscvi_pkg::HALF_U: bytes = 4'b0011;
      default:                              bytes = 4'b1111;
    endcase

  assign misaligned = (address[1:0] & bytes[2:1]) != 2'd0;

  logic [4:0] shift;
  logic [3:0] first_lanes, second_lanes, lanes;
  logic on_second;
  assign shift = {address[1:0], 3'd0};
  assign {second_lanes, first_lanes} = {4'd0, bytes} << address[1:0];
  assign lanes = on_second ? second_lanes : first_lanes;

  assign data_valid = request;
  assign data_addr  = {address[31:2] + {29'd0, on_second}, 2'd0};
  assign data_rmask = write ? 4'd0 : lanes;
  assign data_wmask = write ? lanes : 4'd0;
  assign data_wdata = store_data << shift | store_data >> -shift;

  assign fault = request && data_ready && data_error;
  assign done  = data_ready && (data_error || on_second || second_lanes == 4'd0);

  logic [31:0] first_word;
  always_ff @(posedge clock)
    if (!request || done) on_second <= 1'b0;
    else if (data_ready) begin
      on_second  <= 1'b1;
      first_word <= data_rdata;
    end

  logic [31:0] raw;
  assign raw = on_second ? first_word >> shift | data_rdata << -shift : data_rdata >> shift;

  always_comb
    case (width)
      riscvi_pkg::BYTE:   load_data = {{24{raw[7]}}, raw[7:0]};
      riscvi_pkg::HALF:   load_data = {{16{raw[15]}}, raw[15:0]};
      riscvi_pkg::BYTE_U: load_data = {24'd0, raw[7:0]};
      riscvi_pkg::HALF_U: load_data = {16'd0, raw[15:0]};
      default:            load_data = raw;
    endcase

endmodule
