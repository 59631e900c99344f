// From cells to weight addresses. TERM_STAGES work out what a sample's overlays share. In the others
// each lane finds its word, and adds the start of the overlay's region.
//
// The last of the STAGES is the register of the read stage, which is outside: the addresses come
// in the stage before it. With LOOKS_AHEAD, time is left there to compare them.

module cmac_hash_unit #(
    parameter int LANES           = 4,
    parameter int INPUTS          = 4,
    parameter int NETWORKS        = 1,
    parameter int CELL_BITS       = 4,
    parameter int BEAT_BITS       = 3,
    parameter int ADDRESS_BITS    = 10,
    parameter int HASH_BITS       = 32,
    parameter int SHARED          = 0,
    parameter int WRAP            = 0,
    parameter int HASH_MIXED      = 1,
    parameter int HASH_POLYNOMIAL = 0,
    parameter int HASH_REMAINDER  = 0,
    parameter int FROZEN          = 0,
    parameter int DESCRIPTOR_BITS = 1184,
    parameter int LOOKS_AHEAD     = 0,
    parameter int LANE_STEPS      = 4,
    parameter int TERMS_FOLDED    = 0,
    parameter int TERM_STAGES     = 2,
    parameter int STAGES          = 6
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_i,

    input  logic                          valid_i,
    input  logic                          first_i,
    input  logic [                   3:0] network_i,
    input  logic [         BEAT_BITS-1:0] beat_i,
    input  logic [  INPUTS*CELL_BITS-1:0] cells_i,    // with the first beat
    input  logic [      LANES*INPUTS-1:0] carries_i,  // a stage after the beat
    output logic [LANES*ADDRESS_BITS-1:0] addresses_o
);
  localparam int A = ADDRESS_BITS;
  localparam int LANE_STAGES = STAGES - TERM_STAGES;
  localparam int WORD_STAGES = cmac_pkg::stages_in(0, LANE_STEPS - 1 - LOOKS_AHEAD, LANE_STEPS, LANE_STAGES);
  localparam int HAS_BINARY = HASH_MIXED | HASH_POLYNOMIAL;

  logic valid_1, valid_lanes, valid_words, first_1, first_lanes, first_words, unused_valid, modular;
  logic [3:0] network_1, network_lanes, network_words;
  logic [BEAT_BITS-1:0] beat_1, beat_lanes;
  logic [LANES*INPUTS-1:0] carries_used, carries;
  logic [DESCRIPTOR_BITS-1:0] at_cells, at_carries, at_lanes, at_words;
  logic [INPUTS-1:0] wraps, used;
  logic [LANES*A-1:0] binary_words, remainder_words, addresses;

  cmac_delay_line #(.WIDTH(5 + BEAT_BITS)) to_carries (
      .clk_i, .rst_ni, .advance_i,
      .valid_i, .data_i({first_i, network_i, beat_i}), .valid_o(valid_1), .data_o({first_1, network_1, beat_1})
  );
  cmac_delay_line #(.WIDTH(5 + BEAT_BITS + LANES * INPUTS), .DEPTH(TERM_STAGES - 1)) to_lanes (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_1), .valid_o(valid_lanes),
      .data_i({first_1, network_1, beat_1, carries_used}), .data_o({first_lanes, network_lanes, beat_lanes, carries})
  );
  cmac_delay_line #(.WIDTH(5), .DEPTH(WORD_STAGES)) to_words (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_lanes), .valid_o(valid_words),
      .data_i({first_lanes, network_lanes}), .data_o({first_words, network_words})
  );

  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      for_cells (.values_i(descriptors_i), .number_i(network_i), .value_o(at_cells)),
      for_carries (.values_i(descriptors_i), .number_i(network_1), .value_o(at_carries)),
      for_lanes (.values_i(descriptors_i), .number_i(network_lanes), .value_o(at_lanes)),
      for_words (.values_i(descriptors_i), .number_i(network_words), .value_o(at_words));

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    logic [CELL_BITS-1:0] cell_count;
    assign cell_count = at_cells[i*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_WRAP_CELLS+:CELL_BITS];
    assign wraps[i] = cell_count != '0 && cells_i[i*CELL_BITS+:CELL_BITS] + 1'b1 == cell_count;
    assign used[i] = cmac_pkg::exceeds(at_carries[cmac_pkg::AT_INPUT_COUNT+:5], i);
  end

  assign carries_used = carries_i & {LANES{used}};

  if (HAS_BINARY != 0) begin : g_binary
    cmac_binary_hash #(
        .LANES(LANES), .INPUTS(INPUTS), .NETWORKS(NETWORKS), .CELL_BITS(CELL_BITS), .BEAT_BITS(BEAT_BITS),
        .ADDRESS_BITS(A), .HASH_BITS(HASH_BITS), .SHARED(SHARED), .HASH_MIXED(HASH_MIXED),
        .HASH_POLYNOMIAL(HASH_POLYNOMIAL), .FROZEN(FROZEN), .DESCRIPTOR_BITS(DESCRIPTOR_BITS),
        .TERMS_FOLDED(TERMS_FOLDED), .TERM_STAGES(TERM_STAGES), .LANE_STAGES(WORD_STAGES)
    ) binary_hash (
        .clk_i, .rst_ni, .advance_i, .first_i, .at_cells_i(at_cells), .cells_i, .wraps_i(wraps),
        .valid_i(valid_lanes), .at_lanes_i(at_lanes), .beat_i(beat_lanes), .carries_i(carries),
        .words_o(binary_words)
    );
  end else begin : g_no_binary
    assign binary_words = '0;
  end

  if (HASH_REMAINDER != 0) begin : g_remainder
    cmac_remainder_hash #(
        .LANES(LANES), .INPUTS(INPUTS), .NETWORKS(NETWORKS), .CELL_BITS(CELL_BITS), .BEAT_BITS(BEAT_BITS),
        .ADDRESS_BITS(A), .SHARED(SHARED), .WRAP(WRAP), .DESCRIPTOR_BITS(DESCRIPTOR_BITS),
        .TERM_STAGES(TERM_STAGES), .LANE_STAGES(WORD_STAGES)
    ) remainder_hash (
        .clk_i, .rst_ni, .advance_i, .first_i, .at_cells_i(at_cells), .cells_i, .wraps_i(wraps),
        .valid_i(valid_lanes), .at_lanes_i(at_lanes), .beat_i(beat_lanes), .carries_i(carries),
        .words_o(remainder_words)
    );
  end else begin : g_no_remainder
    assign remainder_words = '0;
  end

  assign modular = HASH_REMAINDER != 0
      && (HAS_BINARY == 0 || 32'(at_words[cmac_pkg::AT_HASH+:2]) == cmac_pkg::HASH_IS_REMAINDER);

  logic [A-1:0] region, next_region_q;

  assign region = first_words || SHARED != 0 ? at_words[cmac_pkg::AT_BASE+:A] : next_region_q;

  always_ff @(posedge clk_i) begin
    if (advance_i && valid_words) next_region_q <= region + at_words[cmac_pkg::AT_SIZE+:A];
  end

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    assign addresses[l*A+:A] = region + (modular ? remainder_words[l*A+:A] : binary_words[l*A+:A]);
  end

  cmac_delay_line #(.WIDTH(LANES * A), .DEPTH(LANE_STAGES - WORD_STAGES - 1)) to_output (
      .clk_i, .rst_ni, .advance_i,
      .valid_i(valid_words), .data_i(addresses), .valid_o(unused_valid), .data_o(addresses_o)
  );

  logic unused;
  assign unused = ^{at_carries, at_words};
endmodule
