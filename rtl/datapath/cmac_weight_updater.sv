// The arithmetic of learning, for one output. Stage 0 has the sum and stage 1 the error. The step
// follows from the scaler, then each lane's share of it, the moved weights, and the saturated ones.
// A beat enters stage 0 in each cycle. Only a write stalls, so the step is ready by then.

module cmac_weight_updater #(
    parameter int LANES         = 4,
    parameter int WEIGHT_BITS   = 16,
    parameter int SUM_BITS      = 21,
    parameter int FACTOR_BITS   = 22,
    parameter int SMOOTHING     = 0,
    parameter int BASIS         = 0,
    parameter int INFERRED      = 1,
    parameter int IN_TURN       = 1,
    parameter int INTERVAL      = 1,
    parameter int RATE_STAGES   = 1,
    parameter int SCALER_STAGES = 1,
    parameter int SHARE_STAGES  = 0,
    parameter int MOVE_STAGES   = 1
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic                valid_i,
    input  logic                first_i,
    input  logic                has_target_i,
    input  logic [SUM_BITS-1:0] operand_i,
    input  logic [SUM_BITS-1:0] sum_i,

    // Steady from stage 1 on.
    input  logic [FACTOR_BITS-1:0] rate_i,
    input  logic [FACTOR_BITS-1:0] smoothing_gain_i,
    input  logic [FACTOR_BITS-1:0] smoothing_decay_i,

    input  logic [LANES*WEIGHT_BITS-1:0] recalled_i,  // when they are moved, or in stage 1 with SMOOTHING
    input  logic [         LANES*16-1:0] shares_i,    // with the step; 1.0 is 2^12
    output logic [LANES*WEIGHT_BITS-1:0] weights_o,
    output logic [            LANES-1:0] saturated_o
);
  localparam int W = WEIGHT_BITS;
  localparam int ERROR_BITS = SUM_BITS < 32 ? SUM_BITS + 1 : 32;
  localparam int STEP_BITS = W + 2;
  localparam int MOVED_BITS = STEP_BITS + (BASIS != 0 ? 4 : SMOOTHING != 0 ? 2 : 1);
  localparam int SCALING = RATE_STAGES + SCALER_STAGES;

  logic first_1, valid_1, smooths_1, valid_step, valid_move, unused_saturated;
  logic [1:0] unused_data;
  logic [SUM_BITS:0] difference;
  logic [ERROR_BITS-1:0] error_d, error;
  logic [STEP_BITS-1:0] step, gain;

  assign difference = {operand_i[SUM_BITS-1], operand_i} - (has_target_i ? {sum_i[SUM_BITS-1], sum_i} : '0);

  cmac_saturator #(.IN_BITS(SUM_BITS + 1), .OUT_BITS(ERROR_BITS)) error_limit (
      .value_i(difference), .value_o(error_d), .saturated_o(unused_saturated)
  );
  cmac_delay_line #(.WIDTH(ERROR_BITS)) to_error (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(first_i), .data_i(error_d), .valid_o(first_1), .data_o(error)
  );
  cmac_scaler #(
      .IN_BITS(ERROR_BITS), .OUT_BITS(STEP_BITS), .FACTOR_BITS(FACTOR_BITS), .MULTIPLIER_STAGES(RATE_STAGES),
      .STAGES(SCALER_STAGES), .INFERRED(INFERRED), .INTERVAL(INTERVAL)
  ) by_rate (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(first_1), .value_i(error), .factor_i(rate_i), .value_o(step)
  );

  cmac_delay_line to_beat_1 (
      .clk_i, .rst_ni, .advance_i, .valid_i, .data_i(has_target_i), .valid_o(valid_1), .data_o(smooths_1)
  );
  cmac_delay_line #(.DEPTH(SCALING)) to_step (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_1), .data_i(1'b0), .valid_o(valid_step), .data_o(unused_data[0])
  );
  cmac_delay_line #(.DEPTH(SHARE_STAGES)) to_move (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_step), .data_i(1'b0), .valid_o(valid_move), .data_o(unused_data[1])
  );

  if (SMOOTHING != 0) begin : g_gain
    logic [SUM_BITS-1:0] target_q;
    always_ff @(posedge clk_i) if (first_i) target_q <= has_target_i ? operand_i : '0;
    cmac_scaler #(
        .IN_BITS(SUM_BITS), .OUT_BITS(STEP_BITS), .FACTOR_BITS(FACTOR_BITS), .MULTIPLIER_STAGES(RATE_STAGES),
        .STAGES(SCALER_STAGES + SHARE_STAGES), .INFERRED(INFERRED), .INTERVAL(INTERVAL)
    ) by_gain (
        .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(first_1), .value_i(target_q), .factor_i(smoothing_gain_i),
        .value_o(gain)
    );
  end else begin : g_no_gain
    assign gain = '0;
  end

  function automatic logic [MOVED_BITS-1:0] widen(input logic [STEP_BITS-1:0] value);
    widen = {{(MOVED_BITS - STEP_BITS) {value[STEP_BITS-1]}}, value};
  endfunction

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    localparam int LANE = l;  // in a port connection here, Icarus 11 takes l for a new net
    logic [W-1:0] recalled, kept;
    logic [STEP_BITS-1:0] decay;
    logic [MOVED_BITS-1:0] own_step, moved;
    logic rounds_up, valid_moved, saturated;

    if (SMOOTHING != 0) begin : g_decay
      logic unused_valid;
      cmac_delay_line #(.WIDTH(W), .DEPTH(SCALING + SHARE_STAGES)) beside_decay (
          .clk_i, .rst_ni, .advance_i,
          .valid_i(valid_1), .data_i(recalled_i[LANE*W+:W]), .valid_o(unused_valid), .data_o(recalled)
      );
      cmac_scaler #(
          .IN_BITS(W), .OUT_BITS(STEP_BITS), .FACTOR_BITS(FACTOR_BITS), .MULTIPLIER_STAGES(RATE_STAGES),
          .STAGES(SCALER_STAGES + SHARE_STAGES), .INFERRED(INFERRED)
      ) by_decay (
          .clk_i, .rst_ni, .advance_i, .valid_i(valid_1), .value_i(smooths_1 ? recalled_i[LANE*W+:W] : W'(0)),
          .factor_i(smoothing_decay_i), .value_o(decay)
      );
    end else begin : g_no_decay
      assign {recalled, decay} = {recalled_i[l*W+:W], STEP_BITS'(0)};
    end

    if (BASIS != 0) begin : g_share
      logic [10:0] unused_fraction;
      cmac_multiplier #(
          .A_BITS(STEP_BITS), .SIGNED(1), .STAGES(SHARE_STAGES), .INFERRED(INFERRED), .STEADY(IN_TURN)
      ) share (
          .clk_i, .rst_ni, .advance_i, .valid_i(valid_step), .a_i(step), .b_i(shares_i[LANE*16+:16]),
          .product_o({own_step, rounds_up, unused_fraction})
      );
    end else begin : g_whole
      assign {own_step, rounds_up} = {widen(step), 1'b0};
    end

    cmac_delay_line #(.WIDTH(MOVED_BITS), .DEPTH(MOVE_STAGES)) to_limit (
        .clk_i, .rst_ni, .advance_i, .valid_i(valid_move), .valid_o(valid_moved), .data_o(moved),
        .data_i(widen({{2{recalled[W-1]}}, recalled}) + widen(gain) - widen(decay) + own_step + MOVED_BITS'(rounds_up))
    );
    cmac_saturator #(.IN_BITS(MOVED_BITS), .OUT_BITS(W)) weight_limit (
        .value_i(moved), .value_o(kept), .saturated_o(saturated)
    );

    always_ff @(posedge clk_i) begin
      if (advance_i && valid_moved) {saturated_o[l], weights_o[l*W+:W]} <= {saturated, kept};
    end
  end

  logic unused;
  assign unused = ^{smooths_1, smoothing_gain_i, smoothing_decay_i, shares_i};
endmodule
