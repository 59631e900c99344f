// Writes a learning command's weights back, a beat a cycle, from STAGES after its sum. The addresses
// and old weights were kept from the read, which leaves the read port to the next command.

module cmac_update_unit #(
    parameter int LANES             = 4,
    parameter int OUTPUTS           = 1,
    parameter int NETWORKS          = 1,
    parameter int WEIGHT_BITS       = 16,
    parameter int SUM_BITS          = 21,
    parameter int FACTOR_BITS       = 22,
    parameter int ADDRESS_BITS      = 10,
    parameter int OVERLAY_BITS      = 6,
    parameter int BEAT_BITS         = 3,
    parameter int SLOT_BITS         = 0,  // number the commands that can be between read and write
    parameter int SHARED            = 0,
    parameter int MULTIPLIER        = 1,
    parameter int SMOOTHING         = 0,
    parameter int BASIS             = 0,
    parameter int DESCRIPTOR_BITS   = 1184,
    parameter int INFERRED          = 1,
    parameter int INTERVAL          = 1,  // least cycles between learning commands
    parameter int MULTIPLIER_STAGES = 1,
    parameter int STAGES            = 5
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,  // low while a write waits for its bank

    input  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_i,

    input  logic                          keep_addresses_i,
    input  logic                          last_addresses_i,
    input  logic [         BEAT_BITS-1:0] address_beat_i,
    input  logic [LANES*ADDRESS_BITS-1:0] addresses_i,

    input  logic [                    LANES-1:0] keep_weights_i,
    input  logic                                 last_weights_i,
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

    output logic [                    LANES-1:0] next_write_o,       // a stage before write_o
    output logic [                    LANES-1:0] write_o,
    output logic [                  OUTPUTS-1:0] write_outputs_o,
    output logic [       LANES*ADDRESS_BITS-1:0] write_addresses_o,  // if SHARED, with next_write_o
    output logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] write_data_o,
    output logic [            OUTPUTS*LANES-1:0] saturated_o,        // one pulse for each such weight
    output logic                                 last_write_o,
    output logic                                 busy_o  // from after the sums to after the last write
);
  localparam int W = WEIGHT_BITS;
  localparam int M = MULTIPLIER_STAGES;
  localparam int IN_TURN = 32'(SLOT_BITS == 0);  // a command's step and gain stay until it is written
  localparam int ROW_BITS = SLOT_BITS + BEAT_BITS;
  // The error, the step and the saturated weights each need a stage. The next goes to the moved
  // weights, and the rest to the scaler.
  localparam int SPARE = STAGES - 3 - M * (MULTIPLIER + BASIS);
  localparam int MOVE_STAGES = 32'(SPARE > 0);
  localparam int SCALER_STAGES = 1 + SPARE - MOVE_STAGES;
  // The stages at which things are ready.
  localparam int STEP = 1 + M * MULTIPLIER + SCALER_STAGES;
  localparam int MOVE = STEP + M * BASIS;
  localparam int WEIGHT_FETCH = SMOOTHING != 0 ? 0 : MOVE - 1;
  localparam int SHARING = STEP - M;
  localparam int BASIS_DELAY = 32'(M > 1);
  localparam int BASIS_FETCH = SHARING - 1 - BASIS_DELAY;
  // The arbiter takes addresses a stage early, and has no time for a RAM's delay if it can be helped.
  localparam int ADDRESS_DELAY = 32'(SHARED != 0 && SPARE > 1);
  localparam int ADDRESS_FETCH = STAGES - 1 - SHARED - ADDRESS_DELAY;

  logic valid_0, first_0, last_0, has_target, unused_valid;
  logic [3:0] network;
  logic [BEAT_BITS-1:0] beat_0;
  logic [LANES-1:0] lanes_0;
  logic [STAGES:0] valid;
  logic [3:0] address_slot_q, weight_slot_q, slot_q;
  logic [LANES*ADDRESS_BITS-1:0] addresses;
  logic [LANES*16-1:0] shares;
  logic [DESCRIPTOR_BITS-1:0] at_start, descriptor;
  logic [ROW_BITS-1:0] address_row, weight_row;

  assign address_row = ROW_BITS'({address_slot_q, address_beat_i});
  assign weight_row = ROW_BITS'({weight_slot_q, weight_beat_i});

  // Only commands of one network are ever in here together.
  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      for_start (.values_i(descriptors_i), .number_i(network_i), .value_o(at_start)),
      for_step (.values_i(descriptors_i), .number_i(network), .value_o(descriptor));

  cmac_sequencer #(.LANES(LANES), .OVERLAY_BITS(OVERLAY_BITS), .BEAT_BITS(BEAT_BITS), .TAG_BITS(5)) beats (
      .clk_i, .rst_ni, .advance_i, .start_i,
      .overlay_count_i(at_start[cmac_pkg::AT_OVERLAY_COUNT+:OVERLAY_BITS]),
      .tag_i({network_i, has_target_i}), .tag_o({network, has_target}),
      .valid_o(valid_0), .first_o(first_0), .last_o(last_0), .beat_o(beat_0), .lanes_o(lanes_0)
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {address_slot_q, weight_slot_q, slot_q, busy_o} <= '0;
    end else begin
      if (keep_addresses_i && last_addresses_i) address_slot_q <= address_slot_q + 1'b1;
      if (keep_weights_i != '0 && last_weights_i) weight_slot_q <= weight_slot_q + 1'b1;
      if (valid_0 && last_0) slot_q <= slot_q + 1'b1;
      busy_o <= valid != '0;
    end
  end

  for (genvar s = 0; s <= STAGES; s++) begin : g_stage
    logic filled, last, unused_here;
    logic [ROW_BITS-1:0] row;
    logic [LANES-1:0] lanes;
    if (s == 0) begin : g_input
      assign {filled, last, row, lanes} = {valid_0, last_0, ROW_BITS'({slot_q, beat_0}), lanes_0};
    end else begin : g_later
      always_ff @(posedge clk_i) begin
        if (!rst_ni) {filled, lanes} <= '0;
        else if (advance_i) {filled, lanes} <= {g_stage[s-1].filled, g_stage[s-1].lanes & {LANES{g_stage[s-1].filled}}};
        if (advance_i) {last, row} <= {g_stage[s-1].last, g_stage[s-1].row};
      end
    end
    assign valid[s] = filled;
    assign unused_here = ^{last, row, lanes};
  end

  assign next_write_o = g_stage[STAGES-1].lanes;
  assign write_o = g_stage[STAGES].lanes;
  assign last_write_o = valid[STAGES] && g_stage[STAGES].last && advance_i;

  cmac_lane_buffer #(.LANES(LANES), .WIDTH(ADDRESS_BITS), .ROW_BITS(ROW_BITS)) kept_addresses (
      .clk_i, .write_i({LANES{keep_addresses_i}}), .write_row_i(address_row),
      .write_data_i(addresses_i),
      .read_i(advance_i && valid[ADDRESS_FETCH]), .read_row_i(g_stage[ADDRESS_FETCH].row), .read_data_o(addresses)
  );
  cmac_delay_line #(.WIDTH(LANES * ADDRESS_BITS), .DEPTH(ADDRESS_DELAY)) to_arbiter (
      .clk_i, .rst_ni, .advance_i,
      .valid_i(valid[ADDRESS_FETCH+1]), .data_i(addresses), .valid_o(unused_valid), .data_o(write_addresses_o)
  );

  if (BASIS != 0) begin : g_shares
    logic [LANES*16-1:0] fetched, basis;
    logic [31:0] gain;
    logic shares_valid, unused_gain_valid;

    cmac_lane_buffer #(.LANES(LANES), .WIDTH(16), .ROW_BITS(ROW_BITS), .SHARED(SHARED)) kept_basis (
        .clk_i, .write_i(keep_weights_i), .write_row_i(weight_row),
        .write_data_i(basis_i),
        .read_i(advance_i && valid[BASIS_FETCH]), .read_row_i(g_stage[BASIS_FETCH].row), .read_data_o(fetched)
    );
    cmac_delay_line #(.WIDTH(LANES * 16), .DEPTH(BASIS_DELAY)) after_fetch (
        .clk_i, .rst_ni, .advance_i,
        .valid_i(valid[BASIS_FETCH+1]), .data_i(fetched), .valid_o(shares_valid), .data_o(basis)
    );
    cmac_delay_line #(.WIDTH(32), .DEPTH(IN_TURN != 0 ? 1 : SHARING)) to_shares (
        .clk_i, .rst_ni, .advance_i(1'b1),
        .valid_i(first_0), .data_i(update_gain_i), .valid_o(unused_gain_valid), .data_o(gain)
    );

    for (genvar l = 0; l < LANES; l++) begin : g_lane
      localparam int LANE = l;
      logic [12:0] unused_top;
      logic [18:0] unused_fraction;
      cmac_multiplier #(.A_BITS(32), .STAGES(M), .INFERRED(INFERRED), .STEADY(IN_TURN)) share (
          .clk_i, .rst_ni, .advance_i, .valid_i(shares_valid), .a_i(gain), .b_i(basis[LANE*16+:16]),
          .product_o({unused_top, shares[LANE*16+:16], unused_fraction})
      );
    end
  end else begin : g_equal_shares
    assign shares = '0;
  end

  for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
    localparam int O = o;  // in a port connection here, Icarus 11 takes o for a new net
    logic [LANES*W-1:0] recalled;
    logic [LANES-1:0] saturated;

    cmac_lane_buffer #(.LANES(LANES), .WIDTH(W), .ROW_BITS(ROW_BITS), .SHARED(SHARED)) kept_weights (
        .clk_i, .write_i(keep_weights_i), .write_row_i(weight_row),
        .write_data_i(weights_i[O*LANES*W+:LANES*W]),
        .read_i(advance_i && valid[WEIGHT_FETCH]), .read_row_i(g_stage[WEIGHT_FETCH].row), .read_data_o(recalled)
    );

    cmac_weight_updater #(
        .LANES(LANES), .WEIGHT_BITS(W), .SUM_BITS(SUM_BITS), .FACTOR_BITS(FACTOR_BITS), .SMOOTHING(SMOOTHING),
        .BASIS(BASIS), .INFERRED(INFERRED), .IN_TURN(IN_TURN), .INTERVAL(INTERVAL),
        .RATE_STAGES(M * MULTIPLIER), .SCALER_STAGES(SCALER_STAGES),
        .SHARE_STAGES(M * BASIS), .MOVE_STAGES(MOVE_STAGES)
    ) updater (
        .clk_i, .rst_ni, .advance_i, .valid_i(valid_0), .first_i(first_0), .has_target_i(has_target),
        .rate_i(descriptor[cmac_pkg::AT_RATE+:FACTOR_BITS]),
        .smoothing_gain_i(descriptor[cmac_pkg::AT_SMOOTHING_GAIN+:FACTOR_BITS]),
        .smoothing_decay_i(descriptor[cmac_pkg::AT_SMOOTHING_DECAY+:FACTOR_BITS]),
        .operand_i(operands_i[O*SUM_BITS+:SUM_BITS]), .sum_i(sums_i[O*SUM_BITS+:SUM_BITS]),
        .recalled_i(recalled), .shares_i(shares),
        .weights_o(write_data_o[O*LANES*W+:LANES*W]), .saturated_o(saturated)
    );

    assign write_outputs_o[o] = o == 0 || cmac_pkg::exceeds(descriptor[cmac_pkg::AT_OUTPUT_COUNT+:5], o);
    assign saturated_o[o*LANES+:LANES] = advance_i && write_outputs_o[o] ? saturated & write_o : '0;
  end

  logic unused;
  assign unused = ^{at_start, descriptor, basis_i, update_gain_i};
endmodule
