// The pipeline from a started command to its sums and its write-back.
//
// Up to the weight reads it is one rigid train of stages, which moves when advance_o is high. Only
// the shared layout ever holds it: for a bank conflict, and while weights are written back.

module datapath #(
    parameter int LANES           = 4,
    parameter int BANKS           = 4,
    parameter int BANK_DEPTH      = 1024,
    parameter int INPUTS          = 4,
    parameter int OUTPUTS         = 1,
    parameter int NETWORKS        = 1,
    parameter int OVERLAYS        = 32,
    parameter int CELL_WIDTH      = 32,
    parameter int WEIGHT_BITS     = 16,
    parameter int LEVEL_BITS      = 8,
    parameter int CELL_BITS       = 4,
    parameter int THRESHOLD_BITS  = 0,
    parameter int SRAM_LATENCY    = 1,
    parameter int SHARED          = 0,
    parameter int SINGLE_PORT     = 0,
    parameter int HASH_MIXED      = 1,
    parameter int HASH_POLYNOMIAL = 0,
    parameter int HASH_REMAINDER  = 0,
    parameter int SMOOTHING       = 0,
    parameter int BASIS           = 0,
    parameter int FROZEN          = 0,
    parameter int ADDRESS_BITS    = 10,
    parameter int HASH_BITS       = 32,
    parameter int PHASE_BITS      = 5,
    parameter int SUM_BITS        = 21,
    parameter int FACTOR_BITS     = 22,
    parameter int OVERLAY_BITS    = 6,
    parameter int COUNT_BITS      = 1,
    parameter int SUMMING_CYCLES  = 4,  // from a command's last weights to its sums
    parameter logic [8*INPUTS*OVERLAYS-1:0] FROZEN_OFFSETS = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic [           NETWORKS*INPUTS-1:0] used_i,
    input  logic [          NETWORKS*OUTPUTS-1:0] outputs_used_i,
    input  logic [     NETWORKS*OVERLAY_BITS-1:0] overlay_count_i,
    input  logic [   NETWORKS*(PHASE_BITS+1)-1:0] width_i,
    input  logic [                NETWORKS*2-1:0] hash_i,
    input  logic [        NETWORKS*HASH_BITS-1:0] polynomial_i,
    input  logic [               NETWORKS*32-1:0] seed_i,
    input  logic [     NETWORKS*ADDRESS_BITS-1:0] base_i,
    input  logic [ NETWORKS*(ADDRESS_BITS+1)-1:0] size_i,
    input  logic [                  NETWORKS-1:0] shaped_i,
    input  logic [      NETWORKS*FACTOR_BITS-1:0] rate_i,
    input  logic [      NETWORKS*FACTOR_BITS-1:0] smoothing_gain_i,
    input  logic [      NETWORKS*FACTOR_BITS-1:0] smoothing_decay_i,
    input  logic [        NETWORKS*INPUTS*16-1:0] origin_i,
    input  logic [         NETWORKS*INPUTS*4-1:0] shift_i,
    input  logic [NETWORKS*INPUTS*LEVEL_BITS-1:0] top_i,
    input  logic [NETWORKS*INPUTS*COUNT_BITS-1:0] threshold_count_i,
    input  logic [ NETWORKS*INPUTS*CELL_BITS-1:0] wrap_cells_i,
    input  logic [ NETWORKS*INPUTS*HASH_BITS-1:0] stride_i,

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
    output logic                        finished_o,  // the cycle after a command's last work

`ifndef SYNTHESIS
    output logic [5:0] trace_progress_o,
`endif

    output logic                     conflict_o,
    output logic [       INPUTS-1:0] clamped_o,
    output logic [OUTPUTS*LANES-1:0] saturated_o
);
  localparam int BEAT_BITS = OVERLAYS > LANES ? $clog2(OVERLAYS) - $clog2(LANES) : 1;
  localparam int QUANTISER_STAGES = 2 + THRESHOLD_BITS;
  localparam int SPLIT_STAGES = 2;
  localparam int HASH_STAGES = 6;

  // What travels with a command. Each name ends in the place where it is valid.
  localparam int TAG_BITS = 8;
  localparam int NETWORK = 0;
  localparam int LEARNS = 4;
  localparam int HAS_TARGET = 5;
  localparam int ROUTE = 6;
  logic [TAG_BITS-1:0] tag_levels, tag_split, tag_cells, tag_read, tag_data, tag_kept, tag_ahead;
  logic valid_levels, valid_split, valid_cells, valid_read, valid_data, valid_kept, valid_ahead;
  logic last_cells, last_read, last_data, last_kept, learns_summed;
  logic [BEAT_BITS-1:0] beat_cells, beat_read, beat_data, beat_kept;
  logic [LANES-1:0] lanes_cells, lanes_read, served_read, served_data, served_kept, write;
  logic [LANES*16-1:0] basis_read, basis_data, basis_kept;

  logic [INPUTS*16-1:0] levels;
  logic [INPUTS*CELL_BITS-1:0] cells;
  logic [LANES*INPUTS-1:0] carries;
  logic [LANES*INPUTS*PHASE_BITS-1:0] positions;
  logic [LANES*ADDRESS_BITS-1:0] addresses, write_addresses;
  logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] weights_data, weights_kept, write_data;
  logic [OUTPUTS*SUM_BITS-1:0] operands;
  logic [OUTPUTS-1:0] write_outputs;
  logic [31:0] update_gain;
  logic advance, written;

  assign advance = SHARED == 0 || !(conflict_o || write[0]);
  assign advance_o = advance;

  quantiser #(
      .INPUTS(INPUTS), .NETWORKS(NETWORKS), .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS),
      .THRESHOLD_BITS(THRESHOLD_BITS), .COUNT_BITS(COUNT_BITS)
  ) quantiser (
      .clk_i, .rst_ni, .advance_i(advance),
      .used_i, .origin_i, .shift_i, .top_i, .threshold_count_i, .wrap_cells_i,
      .table_write_i(write_thresholds_i), .table_network_i, .table_index_i, .table_data_i,
      .valid_i(start_i), .network_i, .codes_i, .levels_o(levels), .clamped_o
  );

  delay_line #(.WIDTH(TAG_BITS), .DEPTH(QUANTISER_STAGES)) to_levels (
      .clk_i, .rst_ni, .advance_i(advance),
      .valid_i(start_i), .data_i({route_i, has_target_i, learns_i, network_i}),
      .valid_o(valid_levels), .data_o(tag_levels)
  );

  delay_line #(.WIDTH(TAG_BITS), .DEPTH(SPLIT_STAGES - 1)) to_split (
      .clk_i, .rst_ni, .advance_i(advance),
      .valid_i(valid_levels), .data_i(tag_levels), .valid_o(valid_split), .data_o(tag_split)
  );

  sequencer #(
      .LANES(LANES), .OVERLAY_BITS(OVERLAY_BITS), .BEAT_BITS(BEAT_BITS), .TAG_BITS(TAG_BITS)
  ) beats (
      .clk_i, .rst_ni, .advance_i(advance), .start_i(valid_split), .tag_i(tag_split),
      .overlay_count_i(overlay_count_i[tag_split[NETWORK+:4]*OVERLAY_BITS+:OVERLAY_BITS]),
      .valid_o(valid_cells), .last_o(last_cells), .beat_o(beat_cells), .lanes_o(lanes_cells),
      .tag_o(tag_cells)
  );

  address_generator #(
      .LANES(LANES), .INPUTS(INPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS),
      .CELL_WIDTH(CELL_WIDTH), .CELL_BITS(CELL_BITS), .PHASE_BITS(PHASE_BITS),
      .BEAT_BITS(BEAT_BITS), .FROZEN(FROZEN), .FROZEN_OFFSETS(FROZEN_OFFSETS)
  ) address_generator (
      .clk_i, .rst_ni, .advance_i(advance), .width_i,
      .table_write_i(write_offsets_i), .table_network_i, .table_index_i,
      .table_data_i(table_data_i[PHASE_BITS-1:0]),
      .valid_i(valid_levels), .network_i(tag_levels[NETWORK+:4]), .levels_i(levels),
      .beat_valid_i(valid_cells), .beat_network_i(tag_cells[NETWORK+:4]), .beat_i(beat_cells),
      .cells_o(cells), .positions_o(positions), .carries_o(carries)
  );

  hash_unit #(
      .LANES(LANES), .INPUTS(INPUTS), .NETWORKS(NETWORKS), .CELL_BITS(CELL_BITS),
      .BEAT_BITS(BEAT_BITS), .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS), .SHARED(SHARED),
      .HASH_MIXED(HASH_MIXED), .HASH_POLYNOMIAL(HASH_POLYNOMIAL), .HASH_REMAINDER(HASH_REMAINDER),
      .FROZEN(FROZEN)
  ) hash_unit (
      .clk_i, .rst_ni, .advance_i(advance),
      .used_i, .hash_i, .polynomial_i, .seed_i, .base_i, .size_i, .stride_i, .wrap_cells_i,
      .valid_i(valid_cells), .network_i(tag_cells[NETWORK+:4]), .beat_i(beat_cells),
      .cells_i(cells), .carries_i(carries), .addresses_o(addresses)
  );

  if (BASIS != 0) begin : g_basis
    basis_unit #(
        .LANES(LANES), .INPUTS(INPUTS), .NETWORKS(NETWORKS), .PHASE_BITS(PHASE_BITS)
    ) basis_unit (
        .clk_i, .rst_ni, .advance_i(advance), .used_i, .shaped_i,
        .table_write_i(write_bump_i), .table_network_i,
        .table_index_i(table_index_i[PHASE_BITS-1:0]), .table_data_i,
        .valid_i(valid_cells), .network_i(tag_cells[NETWORK+:4]), .positions_i(positions),
        .basis_o(basis_read)
    );
  end else begin : g_binary
    assign basis_read = '0;
  end

  delay_line #(.WIDTH(TAG_BITS + 1 + BEAT_BITS + LANES), .DEPTH(HASH_STAGES)) to_read (
      .clk_i, .rst_ni, .advance_i(advance),
      .valid_i(valid_cells), .data_i({tag_cells, last_cells, beat_cells, lanes_cells}),
      .valid_o(valid_read), .data_o({tag_read, last_read, beat_read, lanes_read})
  );

  weight_sram #(
      .LANES(LANES), .BANKS(BANKS), .BANK_DEPTH(BANK_DEPTH), .OUTPUTS(OUTPUTS),
      .WEIGHT_BITS(WEIGHT_BITS), .ADDRESS_BITS(ADDRESS_BITS), .SRAM_LATENCY(SRAM_LATENCY),
      .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT)
  ) weight_sram (
      .clk_i, .rst_ni,
      .read_i(valid_read ? lanes_read : LANES'(0)), .read_addresses_i(addresses),
      .read_served_o(served_read), .read_data_o(weights_data),
      .write_i(write), .write_outputs_i(write_outputs), .write_addresses_i(write_addresses),
      .write_data_i(write_data), .conflict_o,
      .direct_read_i, .direct_write_i, .direct_banks_i, .direct_outputs_i, .direct_row_i,
      .direct_data_i, .bank_data_o
  );

  delay_line #(.WIDTH(TAG_BITS + 1 + BEAT_BITS + LANES * 17), .DEPTH(SRAM_LATENCY)) to_data (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(valid_read), .valid_o(valid_data),
      .data_i({tag_read, last_read && advance, beat_read, served_read, basis_read}),
      .data_o({tag_data, last_data, beat_data, served_data, basis_data})
  );

  summing_unit #(
      .LANES(LANES), .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .WEIGHT_BITS(WEIGHT_BITS),
      .SUM_BITS(SUM_BITS), .OVERLAY_BITS(OVERLAY_BITS), .BASIS(BASIS)
  ) summing_unit (
      .clk_i, .rst_ni, .overlay_count_i, .outputs_used_i,
      .valid_i(valid_data), .last_i(last_data), .network_i(tag_data[NETWORK+:4]),
      .served_i(served_data), .weights_i(weights_data), .basis_i(basis_data),
      .weights_o(weights_kept), .basis_o(basis_kept), .sums_o, .update_gain_o(update_gain)
  );

  delay_line #(.WIDTH(TAG_BITS + 1 + BEAT_BITS + LANES)) to_kept (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(valid_data), .data_i({tag_data, last_data, beat_data, served_data}),
      .valid_o(valid_kept), .data_o({tag_kept, last_kept, beat_kept, served_kept})
  );

  delay_line #(.WIDTH(TAG_BITS), .DEPTH(SUMMING_CYCLES - 2)) to_ahead (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(valid_kept && last_kept), .data_i(tag_kept), .valid_o(valid_ahead), .data_o(tag_ahead)
  );

  delay_line #(.WIDTH(3)) to_sums (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(valid_ahead), .data_i({tag_ahead[ROUTE+:2], tag_ahead[LEARNS]}),
      .valid_o(summed_o), .data_o({route_o, learns_summed})
  );

  operand_relay #(
      .WIDTH(OUTPUTS * SUM_BITS), .STAGES(QUANTISER_STAGES + SPLIT_STAGES + HASH_STAGES)
  ) operand_relay (
      .clk_i, .rst_ni, .advance_i(advance), .valid_i(start_i && learns_i), .operands_i, .operands_o(operands)
  );

  update_unit #(
      .LANES(LANES), .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .WEIGHT_BITS(WEIGHT_BITS),
      .SUM_BITS(SUM_BITS), .FACTOR_BITS(FACTOR_BITS), .ADDRESS_BITS(ADDRESS_BITS),
      .OVERLAY_BITS(OVERLAY_BITS), .BEAT_BITS(BEAT_BITS), .SHARED(SHARED), .SMOOTHING(SMOOTHING),
      .BASIS(BASIS)
  ) update_unit (
      .clk_i, .rst_ni, .advance_i(!(conflict_o && write[0])),
      .overlay_count_i, .outputs_used_i, .rate_i, .smoothing_gain_i, .smoothing_decay_i,
      .keep_addresses_i(valid_read && tag_read[LEARNS]), .address_beat_i(beat_read),
      .addresses_i(addresses),
      .keep_weights_i(valid_kept && tag_kept[LEARNS] ? served_kept : LANES'(0)),
      .weight_beat_i(beat_kept), .weights_i(weights_kept), .basis_i(basis_kept),
      .start_i(valid_ahead && tag_ahead[LEARNS]), .network_i(tag_ahead[NETWORK+:4]),
      .has_target_i(tag_ahead[HAS_TARGET]),
      .operands_i(operands), .sums_i(sums_o), .update_gain_i(update_gain),
      .write_o(write), .write_outputs_o(write_outputs), .write_addresses_o(write_addresses),
      .write_data_o(write_data), .saturated_o, .done_o(written)
  );

  always_ff @(posedge clk_i) finished_o <= rst_ni && (written || (summed_o && !learns_summed));

`ifndef SYNTHESIS
  assign trace_progress_o = {
    valid_data && last_data,                   // a command's last weights arrive
    advance && valid_read && last_read,        // its last read is served
    advance && valid_read && beat_read == 0,   // its first addresses leave the hash unit
    advance && valid_cells && beat_cells == 0, // its first cells enter the hash unit
    conflict_o && !write[0],                   // a read meets a bank conflict
    !advance                                   // the front is held
  };
`endif

  logic unused;
  assign unused = ^{shaped_i, write_bump_i, positions};
endmodule
