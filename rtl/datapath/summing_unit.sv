// From the weights that the banks return to each command's sums: one cycle to register them, then
// the adder trees. It runs on through stalls, and adds whichever lanes were served in each cycle.

module summing_unit #(
    parameter int LANES        = 4,
    parameter int OUTPUTS      = 1,
    parameter int NETWORKS     = 1,
    parameter int WEIGHT_BITS  = 16,
    parameter int SUM_BITS     = 21,
    parameter int OVERLAY_BITS = 6,
    parameter int BASIS        = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic [NETWORKS*OVERLAY_BITS-1:0] overlay_count_i,
    input  logic [     NETWORKS*OUTPUTS-1:0] outputs_used_i,

    input  logic                                 valid_i,
    input  logic                                 last_i,
    input  logic [                          3:0] network_i,
    input  logic [                    LANES-1:0] served_i,
    input  logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] weights_i,
    input  logic [                 LANES*16-1:0] basis_i,

    // One cycle later, with 0 in the lanes that were not served.
    output logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] weights_o,
    output logic [                 LANES*16-1:0] basis_o,

    output logic [OUTPUTS*SUM_BITS-1:0] sums_o,
    output logic [                31:0] update_gain_o
);
  localparam int W = WEIGHT_BITS;

  logic valid_q, last_q;
  logic [3:0] network_q;
  logic [OUTPUTS-1:0] outputs_used;

  assign outputs_used = outputs_used_i[network_i*OUTPUTS+:OUTPUTS];

  delay_line #(.WIDTH(5)) to_trees (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i, .data_i({last_i, network_i}), .valid_o(valid_q), .data_o({last_q, network_q})
  );

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    always_ff @(posedge clk_i) begin
      if (valid_i) basis_o[l*16+:16] <= served_i[l] ? basis_i[l*16+:16] : '0;
    end
    for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
      always_ff @(posedge clk_i) begin
        if (valid_i) begin
          weights_o[(o*LANES+l)*W+:W] <=
              served_i[l] && outputs_used[o] ? weights_i[(o*LANES+l)*W+:W] : '0;
        end
      end
    end
  end

  if (BASIS != 0) begin : g_weighted
    weighted_sum #(
        .LANES(LANES), .OUTPUTS(OUTPUTS), .WEIGHT_BITS(W), .SUM_BITS(SUM_BITS),
        .OVERLAY_BITS(OVERLAY_BITS)
    ) weighted_sum (
        .clk_i, .rst_ni, .valid_i(valid_q), .last_i(last_q),
        .overlay_count_i(overlay_count_i[network_q*OVERLAY_BITS+:OVERLAY_BITS]),
        .basis_i(basis_o), .weights_i(weights_o), .sums_o, .update_gain_o
    );
  end else begin : g_plain
    assign update_gain_o = '0;
    for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
      adder_tree #(.LANES(LANES), .IN_BITS(W), .SUM_BITS(SUM_BITS)) adder_tree (
          .clk_i, .rst_ni, .valid_i(valid_q), .last_i(last_q),
          .values_i(weights_o[o*LANES*W+:LANES*W]), .sum_o(sums_o[o*SUM_BITS+:SUM_BITS])
      );
    end
  end

  logic unused;
  assign unused = ^{overlay_count_i, network_q};
endmodule
