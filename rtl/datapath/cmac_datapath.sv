// The pipeline from a started command to its sums and its write-back.
//
// Up to the weight reads it is one rigid train of stages, which moves when advance_o is high. The shared
// layout holds it for a bank conflict and while weights are written back, and OVERLAP for a weight that
// is still being learned.

module cmac_datapath #(
    parameter int LANES = 1,
    parameter int BANKS = 1,
    parameter int WEIGHT_BITS = 1,
    parameter int SRAM_LATENCY = 1,
    parameter int SHARED = 1,
    parameter int SINGLE_PORT = 1,
    parameter int BANK_DEPTH = 1,
    parameter int INPUTS = 1,
    parameter int OUTPUTS = 1,
    parameter int NETWORKS = 1,
    parameter int OVERLAYS = 1,
    parameter int CELL_WIDTH = 1,
    parameter int LEVEL_BITS = 1,
    parameter int CELL_BITS = 1,
    parameter int THRESHOLD_BITS = 1,
    parameter int WRAP = 1,
    parameter int HASH_MIXED = 1,
    parameter int HASH_POLYNOMIAL = 1,
    parameter int HASH_REMAINDER = 1,
    parameter int MULTIPLIER = 1,
    parameter int SMOOTHING = 1,
    parameter int BASIS = 1,
    parameter int FROZEN = 1,
    parameter int OVERLAP = 1,
    parameter int DSP = 1,
    parameter int MULTIPLIER_STAGES = 1,
    parameter int QUANTISER_STAGES = 1,
    parameter int ADDRESS_STAGES = 1,
    parameter int HASH_STAGES = 1,
    parameter int SRAM_STAGES = 1,
    parameter int SUMMING_STAGES = 1,
    parameter int NORMALISER_STAGES = 1,
    parameter int UPDATE_STAGES = 1,
    parameter int ADDRESS_BITS = 1,
    parameter int HASH_BITS = 1,
    parameter int PHASE_BITS = 1,
    parameter int SUM_BITS = 1,
    parameter int FACTOR_BITS = 1,
    parameter int DESCRIPTOR_BITS = 1,
    parameter int OVERLAY_BITS = 1,
    parameter int MOST_BEATS = 1,
    parameter int SPLIT_BY_WIRING = 1,
    parameter int INFERRED = 1,
    parameter int LANE_STEPS = 1,
    parameter int TERM_STAGES = 1,
    parameter int TERMS_FOLDED = 1,
    parameter int SUM_INTERVAL = 1,
    parameter int SRAM_CYCLES = 1,
    parameter int SUM_CYCLES = 1,
    parameter int UPDATE_CYCLES = 1,
    parameter int LEARNERS = 1,
    parameter int HISTORY = 1,
    parameter logic [8*INPUTS*OVERLAYS-1:0] FROZEN_OFFSETS = 0,
    parameter WEIGHTS_FILE = ""
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_i,

    input  logic [INPUTS-1:0] write_offsets_i,
    input  logic [INPUTS-1:0] write_thresholds_i,
    input  logic              write_bump_i,
    input  logic [       3:0] table_network_i,
    input  logic [      12:0] table_index_i,
    input  logic [      15:0] table_data_i,

    input  logic                                 direct_read_i,
    input  logic                                 direct_write_i,
    input  logic [                    BANKS-1:0] direct_banks_i,
    input  logic [                  OUTPUTS-1:0] direct_outputs_i,
    input  logic [             ADDRESS_BITS-1:0] direct_row_i,
    input  logic [              WEIGHT_BITS-1:0] direct_data_i,
    output logic [OUTPUTS*BANKS*WEIGHT_BITS-1:0] bank_data_o,

    output logic                        advance_o,
    input  logic                        start_i,
    input  logic                        learns_i,
    input  logic                        has_target_i,
    input  logic [                 3:0] network_i,
    input  logic [                 1:0] route_i,  // handed on with the sums
    input  logic [       INPUTS*16-1:0] codes_i,
    input  logic [OUTPUTS*SUM_BITS-1:0] operands_i,

    output logic                        summed_o,
    output logic [                 1:0] route_o,
    output logic [OUTPUTS*SUM_BITS-1:0] sums_o,
    output logic                        updating_o,

`ifdef CMAC_TRACE
    output logic [5:0] trace_progress_o,
`endif

    output logic                     conflict_o,
    output logic [       INPUTS-1:0] clamped_o,
    output logic [OUTPUTS*LANES-1:0] saturated_o
);
  localparam int BEAT_BITS = MOST_BEATS > 1 ? $clog2(MOST_BEATS) : 1;
  localparam int MASK_STAGES = 32'(SUMMING_STAGES > $clog2(LANES) + 1);

  // What travels with a command, and with a beat. Each name ends in the place where it is valid.
  localparam int TAG_BITS = 8;
  localparam int NETWORK = 0;
  localparam int LEARNS = 4;
  localparam int HAS_TARGET = 5;
  localparam int ROUTE = 6;
  localparam int BEAT_TAG_BITS = TAG_BITS + 1 + BEAT_BITS + LANES;
  logic [TAG_BITS-1:0] tag_levels, tag_split, tag_cells, tag_early, tag_next, tag_read, tag_data, tag_kept;
  logic [TAG_BITS-1:0] tag_ahead;
  logic valid_levels, valid_split, valid_cells, valid_early, valid_next, valid_read, valid_data, valid_kept;
  logic valid_ahead, first_cells, last_cells, last_early, last_next, last_read, last_data, last_kept, learns_summed;
  logic [BEAT_BITS-1:0] beat_cells, beat_early, beat_next, beat_read, beat_data, beat_kept;
  logic [LANES-1:0] lanes_cells, lanes_early, lanes_next, lanes_read, served_read, served_data, served_kept;
  logic [LANES*16-1:0] basis_read, basis_data, basis_kept;

  logic [DESCRIPTOR_BITS-1:0] at_split;
  logic [INPUTS*16-1:0] levels;
  logic [INPUTS*CELL_BITS-1:0] cells;
  logic [LANES*INPUTS-1:0] carries;
  logic [LANES*INPUTS*PHASE_BITS-1:0] positions;
  logic [LANES*ADDRESS_BITS-1:0] addresses_next, addresses, kept_addresses, write_addresses;
  logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] weights_data, weights_kept, write_data;
  logic [OUTPUTS*SUM_BITS-1:0] operands;
  logic [OUTPUTS-1:0] write_outputs;
  logic [LANES-1:0] next_write, write, served_write;
  logic [31:0] update_gain;
  logic [2:0] unused_flags;
  logic advance, held, learns_read, write_waits, last_write;

  assign advance = !held;
  assign advance_o = advance;
  assign learns_read = valid_read && tag_read[LEARNS];

  cmac_quantiser #(
      .INPUTS(INPUTS), .NETWORKS(NETWORKS), .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS),
      .THRESHOLD_BITS(THRESHOLD_BITS), .FROZEN(FROZEN), .DESCRIPTOR_BITS(DESCRIPTOR_BITS),
      .STAGES(QUANTISER_STAGES)
  ) quantiser (
      .clk_i, .rst_ni, .advance_i(advance), .descriptors_i,
      .table_write_i(write_thresholds_i), .table_network_i, .table_index_i, .table_data_i,
      .valid_i(start_i), .network_i, .codes_i, .levels_o(levels), .clamped_o
  );

  cmac_delay_line #(.WIDTH(TAG_BITS), .DEPTH(QUANTISER_STAGES)) to_levels (
      .clk_i, .rst_ni, .advance_i(advance),
      .valid_i(start_i), .data_i({route_i, has_target_i, learns_i, network_i}),
      .valid_o(valid_levels), .data_o(tag_levels)
  );
  cmac_delay_line #(.WIDTH(TAG_BITS), .DEPTH(ADDRESS_STAGES - 1)) to_split (
      .clk_i, .rst_ni, .advance_i(advance),
      .valid_i(valid_levels), .data_i(tag_levels), .valid_o(valid_split), .data_o(tag_split)
  );

  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      for_split (.values_i(descriptors_i), .number_i(tag_split[NETWORK+:4]), .value_o(at_split));

  cmac_sequencer #(
      .LANES(LANES), .OVERLAY_BITS(OVERLAY_BITS), .BEAT_BITS(BEAT_BITS), .TAG_BITS(TAG_BITS)
  ) beats (
      .clk_i, .rst_ni, .advance_i(advance), .start_i(valid_split), .tag_i(tag_split),
      .overlay_count_i(at_split[cmac_pkg::AT_OVERLAY_COUNT+:OVERLAY_BITS]),
      .valid_o(valid_cells), .first_o(first_cells), .last_o(last_cells), .beat_o(beat_cells),
      .lanes_o(lanes_cells), .tag_o(tag_cells)
  );

  cmac_address_generator #(
      .LANES(LANES), .INPUTS(INPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS),
      .CELL_WIDTH(CELL_WIDTH), .CELL_BITS(CELL_BITS), .PHASE_BITS(PHASE_BITS),
      .BEAT_BITS(BEAT_BITS), .FROZEN(FROZEN), .SPLIT_BY_WIRING(SPLIT_BY_WIRING),
      .DESCRIPTOR_BITS(DESCRIPTOR_BITS), .STAGES(ADDRESS_STAGES), .FROZEN_OFFSETS(FROZEN_OFFSETS)
  ) address_generator (
      .clk_i, .rst_ni, .advance_i(advance), .descriptors_i,
      .table_write_i(write_offsets_i), .table_network_i, .table_index_i,
      .table_data_i(table_data_i[PHASE_BITS-1:0]),
      .valid_i(valid_levels), .network_i(tag_levels[NETWORK+:4]), .levels_i(levels),
      .beat_valid_i(valid_cells), .first_i(first_cells), .beat_network_i(tag_cells[NETWORK+:4]),
      .beat_i(beat_cells), .cells_o(cells), .positions_o(positions), .carries_o(carries)
  );

  cmac_hash_unit #(
      .LANES(LANES), .INPUTS(INPUTS), .NETWORKS(NETWORKS), .CELL_BITS(CELL_BITS),
      .BEAT_BITS(BEAT_BITS), .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS), .SHARED(SHARED),
      .WRAP(WRAP), .HASH_MIXED(HASH_MIXED), .HASH_POLYNOMIAL(HASH_POLYNOMIAL),
      .HASH_REMAINDER(HASH_REMAINDER), .FROZEN(FROZEN), .DESCRIPTOR_BITS(DESCRIPTOR_BITS),
      .LOOKS_AHEAD(SHARED | OVERLAP), .LANE_STEPS(LANE_STEPS), .TERMS_FOLDED(TERMS_FOLDED),
      .TERM_STAGES(TERM_STAGES), .STAGES(HASH_STAGES)
  ) hash_unit (
      .clk_i, .rst_ni, .advance_i(advance), .descriptors_i,
      .valid_i(valid_cells), .first_i(first_cells), .network_i(tag_cells[NETWORK+:4]),
      .beat_i(beat_cells), .cells_i(cells), .carries_i(carries), .addresses_o(addresses_next)
  );

  if (BASIS != 0) begin : g_basis
    cmac_basis_unit #(
        .LANES(LANES), .INPUTS(INPUTS), .NETWORKS(NETWORKS), .PHASE_BITS(PHASE_BITS),
        .DESCRIPTOR_BITS(DESCRIPTOR_BITS), .INFERRED(INFERRED),
        .MULTIPLIER_STAGES(MULTIPLIER_STAGES), .STAGES(HASH_STAGES)
    ) basis_unit (
        .clk_i, .rst_ni, .advance_i(advance), .descriptors_i,
        .table_write_i(write_bump_i), .table_network_i,
        .table_index_i(table_index_i[PHASE_BITS-1:0]), .table_data_i,
        .valid_i(valid_cells), .network_i(tag_cells[NETWORK+:4]), .positions_i(positions),
        .basis_o(basis_read)
    );
  end else begin : g_binary
    assign basis_read = '0;
  end

  cmac_delay_line #(.WIDTH(BEAT_TAG_BITS), .DEPTH(HASH_STAGES - 2)) to_early (
      .clk_i, .rst_ni, .advance_i(advance),
      .valid_i(valid_cells), .data_i({tag_cells, last_cells, beat_cells, lanes_cells}),
      .valid_o(valid_early), .data_o({tag_early, last_early, beat_early, lanes_early})
  );
  cmac_delay_line #(.WIDTH(BEAT_TAG_BITS)) to_next (
      .clk_i, .rst_ni, .advance_i(advance),
      .valid_i(valid_early), .data_i({tag_early, last_early, beat_early, lanes_early}),
      .valid_o(valid_next), .data_o({tag_next, last_next, beat_next, lanes_next})
  );
  cmac_delay_line #(.WIDTH(BEAT_TAG_BITS)) to_read (
      .clk_i, .rst_ni, .advance_i(advance),
      .valid_i(valid_next), .data_i({tag_next, last_next, beat_next, lanes_next}),
      .valid_o(valid_read), .data_o({tag_read, last_read, beat_read, lanes_read})
  );

  if (SHARED != 0) begin : g_shared
    logic [LANES-1:0] served;
    logic writes;

    cmac_bank_arbiter #(
        .LANES(LANES), .BANKS(BANKS), .ADDRESS_BITS(ADDRESS_BITS)
    ) arbiter (
        .clk_i, .rst_ni, .lanes_i(next_write | (advance && valid_next ? lanes_next : LANES'(0))),
        .addresses_i(next_write[0] ? kept_addresses : addresses_next), .writes_i(next_write[0]),
        .served_o(served), .addresses_o(addresses), .writes_o(writes), .conflict_o, .holds_o(held)
    );

    assign {served_read, served_write} = writes ? {LANES'(0), served} : {served, LANES'(0)};
    assign {write_addresses, write_waits} = {addresses, conflict_o && writes};
  end else begin : g_partitioned
    always_ff @(posedge clk_i) if (advance && valid_next) addresses <= addresses_next;

    if (OVERLAP != 0) begin : g_overlap
      cmac_hazard_unit #(
          .LANES(LANES), .ADDRESS_BITS(ADDRESS_BITS), .MOST_BEATS(MOST_BEATS),
          .BEAT_BITS(BEAT_BITS), .HISTORY(HISTORY), .SINGLE_PORT(SINGLE_PORT)
      ) hazard_unit (
          .clk_i, .rst_ni, .early_beat_i(beat_early),
          .next_valid_i(valid_next), .next_learns_i(tag_next[LEARNS]), .next_beat_i(beat_next),
          .next_lanes_i(lanes_next), .next_addresses_i(addresses_next),
          .beat_i(beat_read), .learner_ends_i(learns_read && last_read),
          .next_write_i(next_write[0]), .write_i(write[0]), .last_write_i(last_write), .holds_o(held)
      );
    end else begin : g_in_turn
      assign held = 1'b0;
    end

    assign {served_read, served_write} = {valid_read && advance ? lanes_read : LANES'(0), write};
    assign {write_addresses, write_waits, conflict_o} = {kept_addresses, 1'b0, held};
  end

  cmac_weight_sram #(
      .LANES(LANES), .BANKS(BANKS), .BANK_DEPTH(BANK_DEPTH), .OUTPUTS(OUTPUTS),
      .WEIGHT_BITS(WEIGHT_BITS), .ADDRESS_BITS(ADDRESS_BITS), .SRAM_LATENCY(SRAM_LATENCY),
      .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT), .STAGES(SRAM_STAGES), .WEIGHTS_FILE(WEIGHTS_FILE)
  ) weight_sram (
      .clk_i, .rst_ni,
      .read_i(served_read), .read_addresses_i(addresses), .read_data_o(weights_data),
      .write_i(served_write), .write_outputs_i(write_outputs), .write_addresses_i(write_addresses),
      .write_data_i(write_data),
      .direct_read_i, .direct_write_i, .direct_banks_i, .direct_outputs_i, .direct_row_i,
      .direct_data_i, .bank_data_o
  );

  cmac_delay_line #(.WIDTH(BEAT_TAG_BITS + LANES * 16), .DEPTH(SRAM_CYCLES)) to_data (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(valid_read), .valid_o(valid_data),
      .data_i({tag_read, last_read && advance, beat_read, served_read, basis_read}),
      .data_o({tag_data, last_data, beat_data, served_data, basis_data})
  );

  cmac_summing_unit #(
      .LANES(LANES), .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .WEIGHT_BITS(WEIGHT_BITS),
      .SUM_BITS(SUM_BITS), .OVERLAY_BITS(OVERLAY_BITS), .BASIS(BASIS), .DSP(DSP),
      .DESCRIPTOR_BITS(DESCRIPTOR_BITS), .INFERRED(INFERRED), .SUM_INTERVAL(SUM_INTERVAL),
      .MULTIPLIER_STAGES(MULTIPLIER_STAGES), .NORMALISER_STAGES(NORMALISER_STAGES),
      .MASK_STAGES(MASK_STAGES), .STAGES(SUMMING_STAGES)
  ) summing_unit (
      .clk_i, .rst_ni, .descriptors_i,
      .valid_i(valid_data), .last_i(last_data), .network_i(tag_data[NETWORK+:4]),
      .served_i(served_data), .weights_i(weights_data), .basis_i(basis_data),
      .weights_o(weights_kept), .basis_o(basis_kept), .sums_o, .update_gain_o(update_gain)
  );

  cmac_delay_line #(.WIDTH(BEAT_TAG_BITS), .DEPTH(MASK_STAGES)) to_kept (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(valid_data), .data_i({tag_data, last_data, beat_data, served_data}),
      .valid_o(valid_kept), .data_o({tag_kept, last_kept, beat_kept, served_kept})
  );
  cmac_delay_line #(.WIDTH(TAG_BITS), .DEPTH(SUM_CYCLES - MASK_STAGES - 1), .INTERVAL(SUM_INTERVAL)) to_ahead (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(valid_kept && last_kept), .data_i(tag_kept), .valid_o(valid_ahead), .data_o(tag_ahead)
  );
  cmac_delay_line #(.WIDTH(3)) to_sums (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(valid_ahead), .data_i({tag_ahead[ROUTE+:2], tag_ahead[LEARNS]}),
      .valid_o(summed_o), .data_o({route_o, learns_summed})
  );

  cmac_queue #(.WIDTH(OUTPUTS * SUM_BITS), .DEPTH(LEARNERS)) operand_queue (
      .clk_i, .rst_ni, .flush_i(1'b0), .push_i(start_i && learns_i), .data_i(operands_i),
      .full_o(unused_flags[0]), .empty_o(unused_flags[1]), .valid_o(unused_flags[2]),
      .data_o(operands), .pop_i(summed_o && learns_summed)
  );

  cmac_update_unit #(
      .LANES(LANES), .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .WEIGHT_BITS(WEIGHT_BITS),
      .SUM_BITS(SUM_BITS), .FACTOR_BITS(FACTOR_BITS), .ADDRESS_BITS(ADDRESS_BITS),
      .OVERLAY_BITS(OVERLAY_BITS), .BEAT_BITS(BEAT_BITS), .SLOT_BITS(OVERLAP * $clog2(HISTORY + 1)),
      .SHARED(SHARED), .MULTIPLIER(MULTIPLIER), .SMOOTHING(SMOOTHING), .BASIS(BASIS),
      .DESCRIPTOR_BITS(DESCRIPTOR_BITS), .INFERRED(INFERRED),
      .INTERVAL(OVERLAP != 0 ? SUM_INTERVAL : UPDATE_CYCLES), .MULTIPLIER_STAGES(MULTIPLIER_STAGES),
      .STAGES(UPDATE_STAGES)
  ) update_unit (
      .clk_i, .rst_ni, .advance_i(!write_waits), .descriptors_i,
      .keep_addresses_i(learns_read && advance), .last_addresses_i(last_read),
      .address_beat_i(beat_read), .addresses_i(addresses),
      .keep_weights_i(valid_kept && tag_kept[LEARNS] ? served_kept : LANES'(0)), .last_weights_i(last_kept),
      .weight_beat_i(beat_kept), .weights_i(weights_kept), .basis_i(basis_kept),
      .start_i(valid_ahead && tag_ahead[LEARNS]), .network_i(tag_ahead[NETWORK+:4]),
      .has_target_i(tag_ahead[HAS_TARGET]),
      .operands_i(operands), .sums_i(sums_o), .update_gain_i(update_gain),
      .next_write_o(next_write), .write_o(write), .write_outputs_o(write_outputs),
      .write_addresses_o(kept_addresses), .write_data_o(write_data), .saturated_o,
      .last_write_o(last_write), .busy_o(updating_o)
  );

`ifdef CMAC_ASSERTIONS
  // The scheduler keeps reads away from a shared write-back.
  always @(posedge clk_i) if (rst_ni && SHARED != 0) assert (!(valid_read && write[0]));
`endif

`ifdef CMAC_TRACE
  assign trace_progress_o = {
    valid_data && last_data,                  // a command's last weights arrive
    advance && valid_read && last_read,       // its last read is served
    advance && valid_read && beat_read == 0,  // its first addresses leave the hash unit
    advance && first_cells,                   // its first cells enter the hash unit
    held && valid_read,                       // a read has to wait
    held                                      // the front is held
  };
`endif

  logic unused;
  assign unused = ^{at_split, write_bump_i, positions, lanes_read, write, next_write, last_write};
endmodule
