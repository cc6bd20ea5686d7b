// Long division of magnitudes, one bit a cycle. The answer is ready 33 cycles
// after the request, and stays until `clear`.

module riscvi_divider (
    input  logic        clock,
    input  logic        clear,
    input  logic        request,
    input  logic        is_unsigned,
    input  logic        wants_remainder,
    input  logic [31:0] dividend,
    input  logic [31:0] divisor,
    output logic        done,
    output logic [31:0] result
);

  logic dividend_negative, divisor_negative;
  assign dividend_negative = !is_unsigned && dividend[31];
  assign divisor_negative  = !is_unsigned && divisor[31];

  logic started, negate;
  logic [5:0] steps;
  logic [31:0] magnitude, remainder;
  logic [31:0] quotient;  // shifts in as the dividend shifts out

  logic [32:0] difference;
  assign difference = {remainder, quotient[31]} - {1'b0, magnitude};

  always_ff @(posedge clock)
    if (clear) begin
      started <= 1'b0;
      steps   <= 6'd0;
    end else if (request && !started) begin
      started   <= 1'b1;
      magnitude <= divisor_negative ? -divisor : divisor;
      quotient  <= dividend_negative ? -dividend : dividend;
      remainder <= 32'd0;
      // Division by zero gives all ones, whatever the dividend's sign.
      negate <= wants_remainder ? dividend_negative
                                : dividend_negative != divisor_negative && divisor != 32'd0;
    end else if (started && !done) begin
      steps     <= steps + 6'd1;
      quotient  <= {quotient[30:0], !difference[32]};
      remainder <= difference[32] ? {remainder[30:0], quotient[31]} : difference[31:0];
    end

  logic [31:0] answer;
  assign answer = wants_remainder ? remainder : quotient;
  assign result = negate ? -answer : answer;
  assign done   = steps == 6'd32;

endmodule
