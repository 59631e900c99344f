// The arithmetic of learning, for one output. Stage 0 has the sum, 1 the error, 3 the step,
// 4 the moved weights and 5 the saturated ones. A beat enters stage 0 in each cycle.

module weight_updater #(
    parameter int LANES       = 4,
    parameter int WEIGHT_BITS = 16,
    parameter int SUM_BITS    = 21,
    parameter int FACTOR_BITS = 22,
    parameter int SMOOTHING   = 0,
    parameter int BASIS       = 0
) (
    input  logic clk_i,
    input  logic advance_i,
    input  logic [4:0] valid_i,  // by stage
    input  logic       first_i,  // stage 0

    input  logic                   has_target_i,
    input  logic [FACTOR_BITS-1:0] rate_i,
    input  logic [FACTOR_BITS-1:0] smoothing_gain_i,
    input  logic [FACTOR_BITS-1:0] smoothing_decay_i,
    input  logic [   SUM_BITS-1:0] operand_i,  // stage 0
    input  logic [   SUM_BITS-1:0] sum_i,      // stage 0

    input  logic [LANES*WEIGHT_BITS-1:0] recalled_i,  // stage 3, or 1 with SMOOTHING
    input  logic [         LANES*16-1:0] shares_i,    // stage 3; 1.0 is 2^12
    output logic [LANES*WEIGHT_BITS-1:0] weights_o,
    output logic [            LANES-1:0] saturated_o
);
  localparam int W = WEIGHT_BITS;
  localparam int ERROR_BITS = SUM_BITS < 32 ? SUM_BITS + 1 : 32;
  localparam int STEP_BITS = W + 2;
  localparam int MOVED_BITS = STEP_BITS + (BASIS != 0 ? 4 : SMOOTHING != 0 ? 2 : 1);

  logic first_q, unused_saturated;
  logic [SUM_BITS:0] difference;
  logic [ERROR_BITS-1:0] error, error_q;
  logic [STEP_BITS-1:0] step, gain;

  assign difference = {operand_i[SUM_BITS-1], operand_i}
                    - (has_target_i ? {sum_i[SUM_BITS-1], sum_i} : '0);

  saturator #(.IN_BITS(SUM_BITS + 1), .OUT_BITS(ERROR_BITS)) error_limit (
      .value_i(difference), .value_o(error), .saturated_o(unused_saturated)
  );

  always_ff @(posedge clk_i) begin
    first_q <= first_i;
    if (first_i) error_q <= error;
  end

  scaler #(.IN_BITS(ERROR_BITS), .OUT_BITS(STEP_BITS), .FACTOR_BITS(FACTOR_BITS)) by_rate (
      .clk_i, .advance_i(1'b1), .valid_i(first_q), .value_i(error_q), .factor_i(rate_i),
      .value_o(step)
  );

  if (SMOOTHING != 0) begin : g_gain
    scaler #(.IN_BITS(SUM_BITS), .OUT_BITS(STEP_BITS), .FACTOR_BITS(FACTOR_BITS)) by_gain (
        .clk_i, .advance_i(1'b1), .valid_i(first_i), .value_i(operand_i),
        .factor_i(has_target_i ? smoothing_gain_i : '0), .value_o(gain)
    );
  end else begin : g_no_gain
    assign gain = '0;
  end

  function automatic logic [MOVED_BITS-1:0] widen(input logic [STEP_BITS-1:0] value);
    widen = {{(MOVED_BITS - STEP_BITS) {value[STEP_BITS-1]}}, value};
  endfunction

  function automatic logic [MOVED_BITS-1:0] share_of(input logic [STEP_BITS-1:0] whole,
                                                     input logic [15:0] share);
    // verilator lint_off UNUSEDSIGNAL
    logic [STEP_BITS+15:0] product;
    // verilator lint_on UNUSEDSIGNAL
    product  = $signed(whole) * $signed({1'b0, share});
    share_of = product[12+:MOVED_BITS] + MOVED_BITS'(product[11]);
  endfunction

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    logic [W-1:0] recalled, kept;
    logic [STEP_BITS-1:0] decay;
    logic [MOVED_BITS-1:0] moved_q;
    logic saturated;

    if (SMOOTHING != 0) begin : g_decay
      logic [W-1:0] recalled_q;
      always_ff @(posedge clk_i) begin
        if (advance_i) {recalled, recalled_q} <= {recalled_q, recalled_i[l*W+:W]};
      end
      scaler #(.IN_BITS(W), .OUT_BITS(STEP_BITS), .FACTOR_BITS(FACTOR_BITS)) by_decay (
          .clk_i, .advance_i, .valid_i(valid_i[1]), .value_i(recalled_i[l*W+:W]),
          .factor_i(has_target_i ? smoothing_decay_i : '0), .value_o(decay)
      );
    end else begin : g_no_decay
      assign {recalled, decay} = {recalled_i[l*W+:W], STEP_BITS'(0)};
    end

    saturator #(.IN_BITS(MOVED_BITS), .OUT_BITS(W)) weight_limit (
        .value_i(moved_q), .value_o(kept), .saturated_o(saturated)
    );

    always_ff @(posedge clk_i) begin
      if (advance_i && valid_i[3]) begin
        moved_q <= widen({{2{recalled[W-1]}}, recalled}) + widen(gain) - widen(decay)
                 + (BASIS != 0 ? share_of(step, shares_i[l*16+:16]) : widen(step));
      end
      if (advance_i && valid_i[4]) {saturated_o[l], weights_o[l*W+:W]} <= {saturated, kept};
    end
  end

  logic unused;
  assign unused = ^{valid_i, smoothing_gain_i, smoothing_decay_i};
endmodule
