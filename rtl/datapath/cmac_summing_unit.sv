// From the weights that the banks return to each command's sums, STAGES after its last weights, and
// NORMALISER_STAGES more with BASIS. It runs on through stalls, and adds whichever lanes were served.

module cmac_summing_unit #(
    parameter int LANES             = 4,
    parameter int OUTPUTS           = 1,
    parameter int NETWORKS          = 1,
    parameter int WEIGHT_BITS       = 16,
    parameter int SUM_BITS          = 21,
    parameter int OVERLAY_BITS      = 6,
    parameter int BASIS             = 0,
    parameter int DSP               = 0,
    parameter int DESCRIPTOR_BITS   = 1184,
    parameter int INFERRED          = 1,
    parameter int SUM_INTERVAL      = 1,
    parameter int MULTIPLIER_STAGES = 1,
    parameter int NORMALISER_STAGES = 20,
    parameter int MASK_STAGES       = 1,  // of STAGES, before the adders
    parameter int STAGES            = 4
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_i,

    input  logic                                 valid_i,
    input  logic                                 last_i,
    input  logic [                          3:0] network_i,
    input  logic [                    LANES-1:0] served_i,
    input  logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] weights_i,
    input  logic [                 LANES*16-1:0] basis_i,

    // MASK_STAGES later, with 0 in the lanes that were not served.
    output logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] weights_o,
    output logic [                 LANES*16-1:0] basis_o,

    output logic [OUTPUTS*SUM_BITS-1:0] sums_o,
    output logic [                31:0] update_gain_o
);
  localparam int W = WEIGHT_BITS;

  logic valid, last;
  logic [DESCRIPTOR_BITS-1:0] descriptor;
  logic [OVERLAY_BITS-1:0] overlay_count;

  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      for_weights (.values_i(descriptors_i), .number_i(network_i), .value_o(descriptor));

  cmac_delay_line #(
      .WIDTH(OVERLAY_BITS + 1), .DEPTH(MASK_STAGES), .STEADY_BITS(NETWORKS == 1 ? OVERLAY_BITS : 0)
  ) to_trees (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i, .valid_o(valid),
      .data_i({descriptor[cmac_pkg::AT_OVERLAY_COUNT+:OVERLAY_BITS], last_i}), .data_o({overlay_count, last})
  );

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    localparam int LANE = l;  // in a port connection here, Icarus 11 takes l for a new net
    logic unused_valid;

    cmac_delay_line #(.WIDTH(16), .DEPTH(MASK_STAGES)) masked_basis (
        .clk_i, .rst_ni, .advance_i(1'b1), .valid_i, .valid_o(unused_valid),
        .data_i(served_i[LANE] ? basis_i[LANE*16+:16] : 16'd0), .data_o(basis_o[LANE*16+:16])
    );

    for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
      localparam int SLOT = o * LANES + l;
      logic counts, unused_here;
      assign counts = served_i[l] && (o == 0 || cmac_pkg::exceeds(descriptor[cmac_pkg::AT_OUTPUT_COUNT+:5], o));
      cmac_delay_line #(.WIDTH(W), .DEPTH(MASK_STAGES)) masked_weight (
          .clk_i, .rst_ni, .advance_i(1'b1), .valid_i, .valid_o(unused_here),
          .data_i(counts ? weights_i[SLOT*W+:W] : W'(0)), .data_o(weights_o[SLOT*W+:W])
      );
    end
  end

  if (BASIS != 0) begin : g_weighted
    cmac_normaliser #(
        .LANES(LANES), .OUTPUTS(OUTPUTS), .WEIGHT_BITS(W), .SUM_BITS(SUM_BITS), .OVERLAY_BITS(OVERLAY_BITS),
        .DSP(DSP), .INFERRED(INFERRED), .STEADY(32'(NETWORKS == 1)), .INTERVAL(SUM_INTERVAL),
        .MULTIPLIER_STAGES(MULTIPLIER_STAGES), .TREE_STAGES(STAGES - MASK_STAGES), .STAGES(NORMALISER_STAGES)
    ) normaliser (
        .clk_i, .rst_ni, .valid_i(valid), .last_i(last), .overlay_count_i(overlay_count),
        .basis_i(basis_o), .weights_i(weights_o), .sums_o, .update_gain_o
    );
  end else begin : g_plain
    assign update_gain_o = '0;
    for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
      localparam int O = o;
      cmac_adder_tree #(.LANES(LANES), .IN_BITS(W), .SUM_BITS(SUM_BITS), .STAGES(STAGES - MASK_STAGES)) adder_tree (
          .clk_i, .rst_ni, .valid_i(valid), .last_i(last),
          .values_i(weights_o[O*LANES*W+:LANES*W]), .sum_o(sums_o[O*SUM_BITS+:SUM_BITS])
      );
    end
  end

  logic unused;
  assign unused = ^{descriptor, overlay_count};
endmodule
