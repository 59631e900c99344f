// Takes the place of the plain adder trees in a build with higher-order bases, and is STAGES longer.
// With basis values b, an output is overlays * Σ(b w) / Σb. An overlay's share of an update is
// b * Σb / Σb², so the rate means what it does with the binary basis.
//
// The divisions and the last product come once for a command, so they fold into INTERVAL cycles.

module cmac_normaliser #(
    parameter int LANES             = 4,
    parameter int OUTPUTS           = 1,
    parameter int WEIGHT_BITS       = 16,
    parameter int SUM_BITS          = 21,
    parameter int OVERLAY_BITS      = 6,
    parameter int DSP               = 0,
    parameter int INFERRED          = 1,
    parameter int STEADY            = 1,  // the overlay count never changes under way
    parameter int INTERVAL          = 1,
    parameter int MULTIPLIER_STAGES = 1,
    parameter int TREE_STAGES       = 3,
    parameter int STAGES            = 20
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic                                 valid_i,
    input  logic                                 last_i,
    input  logic [             OVERLAY_BITS-1:0] overlay_count_i,
    input  logic [                 LANES*16-1:0] basis_i,
    input  logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] weights_i,

    output logic [OUTPUTS*SUM_BITS-1:0] sums_o,
    output logic [                31:0] update_gain_o  // Σb / Σb², times 2^31
);
  localparam int W = WEIGHT_BITS;
  localparam int M = MULTIPLIER_STAGES;
  localparam int SCALING_STAGES = DSP != 0 ? M : (STAGES - M - 1) / 2;
  localparam int DIVIDER_STAGES = STAGES - M - SCALING_STAGES - 1;
  localparam int GROWTH = SUM_BITS - W;
  // A basis value is at most 2^15. The adder trees are signed, so these two have a spare bit.
  localparam int TOTAL_BITS = 17 + GROWTH;
  localparam int SQUARES_BITS = 32 + GROWTH;
  localparam int PRODUCT_BITS = W + 15;
  localparam int MOMENT_BITS = PRODUCT_BITS + GROWTH;

  logic multiplied, last_multiplied, summed, divided, scaled, unused_valid, unused_summed_data;
  logic [1:0] unused_data;
  logic [LANES*17-1:0] basis;
  logic [LANES*32-1:0] squares;
  logic [OVERLAY_BITS-1:0] overlay_count;
  logic [TOTAL_BITS-1:0] total, total_early;
  logic [SQUARES_BITS-1:0] sum_of_squares;
  logic [31:0] output_gain, update_gain;
  logic unused_total_valid, total_valid, unused_total_data;

  cmac_delay_line #(.DEPTH(M)) beside_products (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i, .data_i(last_i), .valid_o(multiplied), .data_o(last_multiplied)
  );
  cmac_delay_line #(
      .WIDTH(OVERLAY_BITS + 1), .DEPTH(M + TREE_STAGES), .STEADY_BITS(STEADY * OVERLAY_BITS)
  ) to_division (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(valid_i && last_i), .valid_o(summed),
      .data_i({overlay_count_i, 1'b0}), .data_o({overlay_count, unused_summed_data})
  );
  cmac_delay_line #(.DEPTH(DIVIDER_STAGES)) to_scaling (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(summed), .data_i(1'b0), .valid_o(divided), .data_o(unused_data[0])
  );
  cmac_delay_line #(.DEPTH(SCALING_STAGES)) to_rounding (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(divided), .data_i(1'b0), .valid_o(scaled), .data_o(unused_data[1])
  );

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    localparam int LANE = l;  // in a port connection here, Icarus 11 takes l for a new net
    assign basis[l*17+:17] = 17'(basis_i[l*16+:16]);
    cmac_multiplier #(.STAGES(M), .INFERRED(INFERRED)) square (
        .clk_i, .rst_ni, .advance_i(1'b1), .valid_i, .a_i(basis_i[LANE*16+:16]), .b_i(basis_i[LANE*16+:16]),
        .product_o(squares[LANE*32+:32])
    );
  end

  // The total needs no product, so it is added first and then waits, which takes fewer registers.
  cmac_adder_tree #(.LANES(LANES), .IN_BITS(17), .SUM_BITS(TOTAL_BITS), .STAGES(TREE_STAGES)) total_tree (
      .clk_i, .rst_ni, .valid_i, .last_i, .values_i(basis), .sum_o(total_early)
  );
  cmac_delay_line #(.DEPTH(TREE_STAGES)) to_total (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(valid_i && last_i), .data_i(1'b0), .valid_o(total_valid), .data_o(unused_total_data)
  );
  cmac_delay_line #(.WIDTH(TOTAL_BITS), .DEPTH(M), .INTERVAL(INTERVAL)) total_beside_squares (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(total_valid), .data_i(total_early), .valid_o(unused_total_valid), .data_o(total)
  );

  cmac_adder_tree #(.LANES(LANES), .IN_BITS(32), .SUM_BITS(SQUARES_BITS), .STAGES(TREE_STAGES)) squares_tree (
      .clk_i, .rst_ni, .valid_i(multiplied), .last_i(last_multiplied), .values_i(squares), .sum_o(sum_of_squares)
  );

  cmac_fraction #(.BITS(TOTAL_BITS - 1), .STAGES(DIVIDER_STAGES), .INTERVAL(INTERVAL)) for_output (
      .clk_i, .rst_ni, .valid_i(summed), .numerator_i((TOTAL_BITS - 1)'(overlay_count)),
      .divisor_i(total[TOTAL_BITS-2:0]), .fraction_o(output_gain)
  );
  cmac_fraction #(.BITS(SQUARES_BITS - 1), .STAGES(DIVIDER_STAGES), .INTERVAL(INTERVAL)) for_update (
      .clk_i, .rst_ni, .valid_i(summed), .numerator_i((SQUARES_BITS - 1)'(total)),
      .divisor_i(sum_of_squares[SQUARES_BITS-2:0]), .fraction_o(update_gain)
  );

  cmac_delay_line #(.WIDTH(32), .DEPTH(SCALING_STAGES + 1), .INTERVAL(INTERVAL)) to_update (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(divided), .data_i(update_gain), .valid_o(unused_valid), .data_o(update_gain_o)
  );

  for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
    logic [LANES*PRODUCT_BITS-1:0] products;
    logic [MOMENT_BITS-1:0] moment, moment_late;
    logic [MOMENT_BITS+31:0] sum;
    logic unused_here, unused_fraction;

    for (genvar l = 0; l < LANES; l++) begin : g_lane
      localparam int LANE = l;
      localparam int SLOT = o * LANES + l;
      logic unused_top;
      cmac_multiplier #(.A_BITS(W), .SIGNED(1), .STAGES(M), .INFERRED(INFERRED)) weigh (
          .clk_i, .rst_ni, .advance_i(1'b1), .valid_i, .a_i(weights_i[SLOT*W+:W]), .b_i(basis_i[LANE*16+:16]),
          .product_o({unused_top, products[LANE*PRODUCT_BITS+:PRODUCT_BITS]})
      );
    end

    cmac_adder_tree #(.LANES(LANES), .IN_BITS(PRODUCT_BITS), .SUM_BITS(MOMENT_BITS), .STAGES(TREE_STAGES)) moment_tree (
        .clk_i, .rst_ni, .valid_i(multiplied), .last_i(last_multiplied), .values_i(products), .sum_o(moment)
    );

    cmac_delay_line #(.WIDTH(MOMENT_BITS), .DEPTH(DIVIDER_STAGES), .INTERVAL(INTERVAL)) beside_division (
        .clk_i, .rst_ni, .advance_i(1'b1),
        .valid_i(summed), .data_i(moment), .valid_o(unused_here), .data_o(moment_late)
    );

    cmac_multiplier #(
        .A_BITS(MOMENT_BITS), .B_BITS(32), .SIGNED(1), .STAGES(SCALING_STAGES), .INFERRED(DSP), .INTERVAL(INTERVAL)
    ) scale (
        .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(divided), .a_i(moment_late), .b_i(output_gain), .product_o(sum)
    );

    always_ff @(posedge clk_i) if (scaled) sums_o[o*SUM_BITS+:SUM_BITS] <= sum[31+:SUM_BITS] + SUM_BITS'(sum[30]);

    assign unused_fraction = ^sum;
  end

  logic unused;
  assign unused = sum_of_squares[SQUARES_BITS-1];
endmodule
