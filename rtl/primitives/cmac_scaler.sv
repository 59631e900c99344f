// Multiplies by a factor register, rounds to nearest and saturates, in MULTIPLIER_STAGES + STAGES
// stages. The result stays until the next operand has come through.

module cmac_scaler #(
    parameter int IN_BITS           = 22,
    parameter int OUT_BITS          = 18,
    parameter int FACTOR_BITS       = 22,
    parameter int MULTIPLIER_STAGES = 1,  // 0 if the mantissa is one bit
    parameter int STAGES            = 1,  // four can be used
    parameter int INFERRED          = 1,
    parameter int INTERVAL          = 1
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic                   valid_i,
    input  logic [    IN_BITS-1:0] value_i,
    input  logic [FACTOR_BITS-1:0] factor_i,  // steady for all stages
    output logic [   OUT_BITS-1:0] value_o
);
  localparam int MANTISSA_BITS = FACTOR_BITS - 6;
  localparam int PRODUCT_BITS = IN_BITS + (MANTISSA_BITS > 1 ? MANTISSA_BITS : 0);
  // The product in half steps, so that its lowest bit decides the rounding. After the shift by
  // whole bytes, all above the bits that can still reach the result folds into two.
  localparam int KEPT_BITS = OUT_BITS + 10;
  localparam int HALVES_BITS = cmac_pkg::larger(PRODUCT_BITS + 1, KEPT_BITS);

  logic valid_product, valid_coarse, valid_fine, valid_limited, unused_valid;
  logic unused_data, negative, overflows, clips_d, clips, sign;
  logic [PRODUCT_BITS-1:0] product;
  logic signed [HALVES_BITS-1:0] halves;
  logic signed [KEPT_BITS-1:0] coarse, fine_d, fine;
  logic [OUT_BITS:0] unrounded;
  logic [OUT_BITS-1:0] rounded;

  if (MANTISSA_BITS > 1) begin : g_multiply
    cmac_multiplier #(
        .A_BITS(IN_BITS), .B_BITS(MANTISSA_BITS), .SIGNED(1), .STAGES(MULTIPLIER_STAGES),
        .INFERRED(INFERRED), .INTERVAL(INTERVAL)
    ) multiplier (
        .clk_i, .rst_ni, .advance_i, .valid_i, .a_i(value_i), .b_i(factor_i[FACTOR_BITS-1:6]),
        .product_o(product)
    );
  end else begin : g_shift
    assign product = factor_i[6] ? value_i : '0;
  end

  cmac_delay_line #(.DEPTH(MULTIPLIER_STAGES)) to_shift (
      .clk_i, .rst_ni, .advance_i, .valid_i, .data_i(1'b0), .valid_o(valid_product), .data_o(unused_data)
  );

  assign halves = HALVES_BITS'($signed({product, 1'b0})) >>> {factor_i[5:3], 3'd0};
  assign negative = halves[HALVES_BITS-1];
  assign overflows = halves[HALVES_BITS-1:KEPT_BITS-2] != {(HALVES_BITS - KEPT_BITS + 2) {negative}};

  cmac_delay_line #(.WIDTH(KEPT_BITS), .DEPTH(32'(STAGES > 3))) to_fine (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_product), .valid_o(valid_coarse),
      .data_i({negative, negative ^ overflows, halves[KEPT_BITS-3:0]}), .data_o(coarse)
  );

  assign fine_d = coarse >>> factor_i[2:0];

  cmac_delay_line #(.WIDTH(KEPT_BITS), .DEPTH(32'(STAGES > 1))) to_limit (
      .clk_i, .rst_ni, .advance_i,
      .valid_i(valid_coarse), .data_i(fine_d), .valid_o(valid_fine), .data_o(fine)
  );

  // Whether to saturate is decided beside the rounding. The very top would overflow as it rounds.
  assign clips_d = fine[KEPT_BITS-1:OUT_BITS] != {(KEPT_BITS - OUT_BITS) {fine[KEPT_BITS-1]}}
      || fine[OUT_BITS:0] == {1'b0, {OUT_BITS{1'b1}}};

  cmac_delay_line #(.WIDTH(OUT_BITS + 3), .DEPTH(32'(STAGES > 2))) to_round (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_fine), .valid_o(valid_limited),
      .data_i({clips_d, fine[KEPT_BITS-1], fine[OUT_BITS:0]}), .data_o({clips, sign, unrounded})
  );

  assign rounded = clips ? {sign, {(OUT_BITS - 1) {!sign}}} : unrounded[OUT_BITS:1] + OUT_BITS'(unrounded[0]);

  cmac_delay_line #(.WIDTH(OUT_BITS), .DEPTH(cmac_pkg::larger(STAGES - 3, 1))) to_output (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_limited), .data_i(rounded), .valid_o(unused_valid), .data_o(value_o)
  );
endmodule
