// Takes the place of the plain adder trees in a build with higher-order bases, and is 11 cycles
// longer. With basis values b, an output is overlays * Σ(b w) / Σb. An overlay's share of an update
// is b * Σb / Σb², so the rate means what it does with the binary basis.

module weighted_sum #(
    parameter int LANES        = 4,
    parameter int OUTPUTS      = 1,
    parameter int WEIGHT_BITS  = 16,
    parameter int SUM_BITS     = 21,
    parameter int OVERLAY_BITS = 6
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
  localparam int DIVIDER_STAGES = 8;
  localparam int GROWTH = SUM_BITS - WEIGHT_BITS;
  localparam int TOTAL_BITS = 17 + GROWTH;
  localparam int SQUARES_BITS = 32 + GROWTH;
  localparam int PRODUCT_BITS = WEIGHT_BITS + 16;
  localparam int MOMENT_BITS = PRODUCT_BITS + GROWTH;
  localparam int SCALED_BITS = SUM_BITS + 31;

  logic valid_q, last_q, summed;
  logic [LANES*17-1:0] basis_q;
  logic [LANES*32-1:0] squares_q;
  logic [OVERLAY_BITS-1:0] overlay_count;
  logic [TOTAL_BITS-1:0] total, unused_total_remainder;
  logic [SQUARES_BITS-1:0] squares, unused_squares_remainder;
  logic [31:0] output_gain, update_gain;
  logic unused_valid;

  always_ff @(posedge clk_i) begin
    valid_q <= rst_ni && valid_i;
    last_q  <= last_i;
    if (valid_i) begin
      for (int l = 0; l < LANES; l++) begin
        basis_q[l*17+:17]   <= 17'(basis_i[l*16+:16]);
        squares_q[l*32+:32] <= 32'(basis_i[l*16+:16]) * 32'(basis_i[l*16+:16]);
      end
    end
  end

  adder_tree #(.LANES(LANES), .IN_BITS(17), .SUM_BITS(TOTAL_BITS)) total_tree (
      .clk_i, .rst_ni, .valid_i(valid_q), .last_i(last_q), .values_i(basis_q), .sum_o(total)
  );

  adder_tree #(.LANES(LANES), .IN_BITS(32), .SUM_BITS(SQUARES_BITS)) squares_tree (
      .clk_i, .rst_ni, .valid_i(valid_q), .last_i(last_q), .values_i(squares_q), .sum_o(squares)
  );

  delay_line #(.WIDTH(OVERLAY_BITS), .DEPTH($clog2(LANES) + 2)) to_division (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(valid_i && last_i), .data_i(overlay_count_i), .valid_o(summed), .data_o(overlay_count)
  );

  divider #(.QUOTIENT_BITS(32), .DIVISOR_BITS(TOTAL_BITS), .STAGES(DIVIDER_STAGES)) for_output (
      .clk_i, .advance_i(1'b1), .valid_i(summed),
      .dividend_i((TOTAL_BITS + 32)'({overlay_count, 31'd0})), .divisor_i(total),
      .quotient_o(output_gain), .remainder_o(unused_total_remainder)
  );

  divider #(.QUOTIENT_BITS(32), .DIVISOR_BITS(SQUARES_BITS), .STAGES(DIVIDER_STAGES)) for_update (
      .clk_i, .advance_i(1'b1), .valid_i(summed),
      .dividend_i((SQUARES_BITS + 32)'({total, 31'd0})), .divisor_i(squares),
      .quotient_o(update_gain), .remainder_o(unused_squares_remainder)
  );

  delay_line #(.WIDTH(32), .DEPTH(2)) to_update (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(1'b0), .valid_o(unused_valid),
      .data_i(update_gain), .data_o(update_gain_o)
  );

  for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
    logic [LANES*PRODUCT_BITS-1:0] products_q;
    logic [MOMENT_BITS-1:0] moment, moment_late;
    logic [SCALED_BITS-1:0] scaled_q;
    logic divided;

    adder_tree #(.LANES(LANES), .IN_BITS(PRODUCT_BITS), .SUM_BITS(MOMENT_BITS)) moment_tree (
        .clk_i, .rst_ni, .valid_i(valid_q), .last_i(last_q), .values_i(products_q), .sum_o(moment)
    );

    delay_line #(.WIDTH(MOMENT_BITS), .DEPTH(DIVIDER_STAGES)) beside_division (
        .clk_i, .rst_ni, .advance_i(1'b1),
        .valid_i(summed), .data_i(moment), .valid_o(divided), .data_o(moment_late)
    );

    always_ff @(posedge clk_i) begin
      if (valid_i) begin
        for (int l = 0; l < LANES; l++) begin
          products_q[l*PRODUCT_BITS+:PRODUCT_BITS] <=
              $signed(weights_i[(o*LANES+l)*WEIGHT_BITS+:WEIGHT_BITS])
              * $signed({1'b0, basis_i[l*16+:16]});
        end
      end
      if (divided) scaled_q <= $signed(moment_late) * $signed({1'b0, output_gain});
      sums_o[o*SUM_BITS+:SUM_BITS] <= scaled_q[SCALED_BITS-1:31] + SUM_BITS'(scaled_q[30]);
    end

    logic unused_fraction;
    assign unused_fraction = ^scaled_q[29:0];
  end
endmodule
