// Multiplies by a factor register, rounds to nearest and saturates, in two stages. The result
// stays until the next operand has come through.

module scaler #(
    parameter int IN_BITS     = 22,
    parameter int OUT_BITS    = 18,
    parameter int FACTOR_BITS = 22
) (
    input  logic clk_i,
    input  logic advance_i,

    input  logic                   valid_i,
    input  logic [    IN_BITS-1:0] value_i,
    input  logic [FACTOR_BITS-1:0] factor_i,  // steady for both stages
    output logic [   OUT_BITS-1:0] value_o
);
  localparam int SHIFT_BITS = 6;
  localparam int MANTISSA_BITS = FACTOR_BITS - SHIFT_BITS;
  // The product in half steps, so that its lowest bit decides the rounding.
  localparam int HALVES_BITS = (IN_BITS > OUT_BITS ? IN_BITS : OUT_BITS) + MANTISSA_BITS + 1;

  logic [SHIFT_BITS-1:0] shift;
  logic [MANTISSA_BITS-1:0] mantissa;
  logic signed [HALVES_BITS-1:0] operand, first_q, halves;
  logic [OUT_BITS:0] limited;
  logic valid_q, at_top, unused_saturated;

  assign {mantissa, shift} = factor_i;
  assign operand = HALVES_BITS'($signed({value_i, 1'b0}));

  if (MANTISSA_BITS > 1) begin : g_multiply
    always_ff @(posedge clk_i) begin
      if (advance_i && valid_i) first_q <= operand * $signed({1'b0, mantissa});
    end
    assign halves = first_q >>> shift;
  end else begin : g_shift
    always_ff @(posedge clk_i) begin
      if (advance_i && valid_i) begin
        if (mantissa) first_q <= operand >>> shift;
        else first_q <= '0;
      end
    end
    assign halves = first_q;
  end

  // Saturating first keeps the adder short. Only the very top can then overflow as it rounds.
  saturator #(.IN_BITS(HALVES_BITS), .OUT_BITS(OUT_BITS + 1)) limit (
      .value_i(halves), .value_o(limited), .saturated_o(unused_saturated)
  );
  assign at_top = limited[OUT_BITS:1] == {1'b0, {(OUT_BITS - 1) {1'b1}}};

  always_ff @(posedge clk_i) begin
    if (advance_i) valid_q <= valid_i;
    if (advance_i && valid_q) begin
      value_o <= at_top ? limited[OUT_BITS:1] : limited[OUT_BITS:1] + OUT_BITS'(limited[0]);
    end
  end
endmodule
