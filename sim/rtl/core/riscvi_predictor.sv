// Guesses whether a conditional branch is taken.

module riscvi_predictor #(
    parameter bit BHT = 1
) (
    input  logic       clock,
    input  logic       reset,
    input  logic [5:0] index,           // of the branch being decoded
    input  logic       backward,
    output logic       taken,
    input  logic       resolved,        // a branch leaves the execute stage
    input  logic [5:0] resolved_index,
    input  logic       resolved_taken
);

  // A saturating counter for each index. Until a branch has trained it, the
  // static rule applies: loops go round again.
  logic [63:0] trained;
  logic [1:0] counters[64];

  assign taken = BHT && trained[index] ? counters[index][1] : backward;

  logic [1:0] counter;
  assign counter = counters[resolved_index];

  always_ff @(posedge clock)
    if (reset) trained <= '0;
    else if (resolved) trained[resolved_index] <= 1'b1;

  always_ff @(posedge clock)
    if (resolved)
      if (!trained[resolved_index]) counters[resolved_index] <= resolved_taken ? 2'd2 : 2'd1;
      else if (resolved_taken && counter != 2'd3) counters[resolved_index] <= counter + 2'd1;
      else if (!resolved_taken && counter != 2'd0) counters[resolved_index] <= counter - 2'd1;

endmodule
