// Writes a learning command's weights back, a beat a cycle, from five cycles after its sum. The
// addresses and old weights were kept from the read, which leaves the read port to the next command.

module update_unit #(
    parameter int LANES        = 4,
    parameter int OUTPUTS      = 1,
    parameter int NETWORKS     = 1,
    parameter int WEIGHT_BITS  = 16,
    parameter int SUM_BITS     = 21,
    parameter int FACTOR_BITS  = 22,
    parameter int ADDRESS_BITS = 10,
    parameter int OVERLAY_BITS = 6,
    parameter int BEAT_BITS    = 3,
    parameter int SHARED       = 0,
    parameter int SMOOTHING    = 0,
    parameter int BASIS        = 0
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,  // low while a write waits for its bank

    input  logic [NETWORKS*OVERLAY_BITS-1:0] overlay_count_i,
    input  logic [     NETWORKS*OUTPUTS-1:0] outputs_used_i,
    input  logic [ NETWORKS*FACTOR_BITS-1:0] rate_i,
    input  logic [ NETWORKS*FACTOR_BITS-1:0] smoothing_gain_i,
    input  logic [ NETWORKS*FACTOR_BITS-1:0] smoothing_decay_i,

    input  logic                          keep_addresses_i,
    input  logic [         BEAT_BITS-1:0] address_beat_i,
    input  logic [LANES*ADDRESS_BITS-1:0] addresses_i,

    input  logic [                    LANES-1:0] keep_weights_i,
    input  logic [                BEAT_BITS-1:0] weight_beat_i,
    input  logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] weights_i,
    input  logic [                 LANES*16-1:0] basis_i,

    // One cycle before the sums.
    input  logic       start_i,
    input  logic [3:0] network_i,
    input  logic       has_target_i,

    input  logic [OUTPUTS*SUM_BITS-1:0] operands_i,
    input  logic [OUTPUTS*SUM_BITS-1:0] sums_i,
    input  logic [                31:0] update_gain_i,

    output logic [                    LANES-1:0] write_o,
    output logic [                  OUTPUTS-1:0] write_outputs_o,
    output logic [       LANES*ADDRESS_BITS-1:0] write_addresses_o,
    output logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] write_data_o,
    output logic [            OUTPUTS*LANES-1:0] saturated_o,  // one pulse for each such weight
    output logic                                 done_o        // with the last write
);
  localparam int W = WEIGHT_BITS;
  localparam int WEIGHT_FETCH_STAGE = SMOOTHING != 0 ? 0 : 2;

  logic valid_0, last_0, has_target, first_q;
  logic [3:0] network;
  logic [BEAT_BITS-1:0] beat_0;
  logic [LANES-1:0] lanes_0;
  logic [5:0] valid;
  logic [LANES*16-1:0] shares;

  sequencer #(
      .LANES(LANES), .OVERLAY_BITS(OVERLAY_BITS), .BEAT_BITS(BEAT_BITS), .TAG_BITS(5)
  ) beats (
      .clk_i, .rst_ni, .advance_i, .start_i,
      .overlay_count_i(overlay_count_i[network_i*OVERLAY_BITS+:OVERLAY_BITS]),
      .tag_i({network_i, has_target_i}), .tag_o({network, has_target}),
      .valid_o(valid_0), .last_o(last_0), .beat_o(beat_0), .lanes_o(lanes_0)
  );

  always_ff @(posedge clk_i) first_q <= start_i;

  for (genvar s = 0; s < 6; s++) begin : g_stage
    logic last;
    logic [BEAT_BITS-1:0] beat;
    logic [LANES-1:0] lanes;
    delay_line #(.WIDTH(1 + BEAT_BITS + LANES), .DEPTH(s)) later (
        .clk_i, .rst_ni, .advance_i,
        .valid_i(valid_0), .data_i({last_0, beat_0, lanes_0}),
        .valid_o(valid[s]), .data_o({last, beat, lanes})
    );
    logic unused_here;
    assign unused_here = ^{last, beat, lanes};
  end

  assign write_o = valid[5] ? g_stage[5].lanes : '0;
  assign write_outputs_o = outputs_used_i[network*OUTPUTS+:OUTPUTS];
  assign done_o = valid[5] && g_stage[5].last && advance_i;

  lane_buffer #(.LANES(LANES), .WIDTH(ADDRESS_BITS), .BEAT_BITS(BEAT_BITS)) kept_addresses (
      .clk_i,
      .write_i({LANES{keep_addresses_i}}), .write_beat_i(address_beat_i), .write_data_i(addresses_i),
      .read_i(advance_i && valid[4]), .read_beat_i(g_stage[4].beat), .read_data_o(write_addresses_o)
  );

  if (BASIS != 0) begin : g_shares
    logic [LANES*16-1:0] basis, shares_q;
    logic [31:0] gain_q;

    lane_buffer #(.LANES(LANES), .WIDTH(16), .BEAT_BITS(BEAT_BITS), .SHARED(SHARED)) kept_basis (
        .clk_i, .write_i(keep_weights_i), .write_beat_i(weight_beat_i), .write_data_i(basis_i),
        .read_i(advance_i && valid[0]), .read_beat_i(beat_0), .read_data_o(basis)
    );

    always_ff @(posedge clk_i) begin
      if (first_q) gain_q <= update_gain_i;
      if (advance_i && valid[1]) begin
        for (int l = 0; l < LANES; l++) begin
          shares_q[l*16+:16] <= 16'(35'(gain_q) * 35'(basis[l*16+:16]) >> 19);
        end
      end
      if (advance_i && valid[2]) shares <= shares_q;
    end
  end else begin : g_equal_shares
    assign shares = '0;
  end

  for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
    logic [LANES*W-1:0] recalled;
    logic [LANES-1:0] saturated;

    lane_buffer #(.LANES(LANES), .WIDTH(W), .BEAT_BITS(BEAT_BITS), .SHARED(SHARED)) kept_weights (
        .clk_i,
        .write_i(keep_weights_i), .write_beat_i(weight_beat_i),
        .write_data_i(weights_i[o*LANES*W+:LANES*W]),
        .read_i(advance_i && valid[WEIGHT_FETCH_STAGE]),
        .read_beat_i(g_stage[WEIGHT_FETCH_STAGE].beat), .read_data_o(recalled)
    );

    weight_updater #(
        .LANES(LANES), .WEIGHT_BITS(W), .SUM_BITS(SUM_BITS), .FACTOR_BITS(FACTOR_BITS),
        .SMOOTHING(SMOOTHING), .BASIS(BASIS)
    ) updater (
        .clk_i, .advance_i, .valid_i(valid[4:0]), .first_i(first_q), .has_target_i(has_target),
        .rate_i(rate_i[network*FACTOR_BITS+:FACTOR_BITS]),
        .smoothing_gain_i(smoothing_gain_i[network*FACTOR_BITS+:FACTOR_BITS]),
        .smoothing_decay_i(smoothing_decay_i[network*FACTOR_BITS+:FACTOR_BITS]),
        .operand_i(operands_i[o*SUM_BITS+:SUM_BITS]), .sum_i(sums_i[o*SUM_BITS+:SUM_BITS]),
        .recalled_i(recalled), .shares_i(shares),
        .weights_o(write_data_o[o*LANES*W+:LANES*W]), .saturated_o(saturated)
    );

    assign saturated_o[o*LANES+:LANES] = advance_i && write_outputs_o[o] ? saturated & write_o : '0;
  end

  logic unused;
  assign unused = ^{basis_i, update_gain_i};
endmodule
