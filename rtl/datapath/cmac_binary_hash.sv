// The `mixed` and `polynomial` hashes. After the shared terms, each lane combines those that its
// carries choose and, for `mixed`, takes the sum through two rounds.

module cmac_binary_hash #(
    parameter int LANES           = 4,
    parameter int INPUTS          = 4,
    parameter int NETWORKS        = 1,
    parameter int CELL_BITS       = 4,
    parameter int BEAT_BITS       = 3,
    parameter int ADDRESS_BITS    = 10,
    parameter int HASH_BITS       = 32,
    parameter int SHARED          = 0,
    parameter int HASH_MIXED      = 1,
    parameter int HASH_POLYNOMIAL = 0,
    parameter int FROZEN          = 0,
    parameter int DESCRIPTOR_BITS = 1184,
    parameter int TERMS_FOLDED    = 0,
    parameter int TERM_STAGES     = 2,
    parameter int LANE_STAGES     = 3
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic                        first_i,
    input  logic [ DESCRIPTOR_BITS-1:0] at_cells_i,
    input  logic [INPUTS*CELL_BITS-1:0] cells_i,
    input  logic [          INPUTS-1:0] wraps_i,  // the next cell is cell 0

    // TERM_STAGES later
    input  logic                       valid_i,
    input  logic [DESCRIPTOR_BITS-1:0] at_lanes_i,
    input  logic [      BEAT_BITS-1:0] beat_i,
    input  logic [   LANES*INPUTS-1:0] carries_i,

    output logic [LANES*ADDRESS_BITS-1:0] words_o  // in the region, LANE_STAGES after that
);
  localparam int H = HASH_BITS;
  localparam int A = ADDRESS_BITS;
  localparam int STEADY = 32'(NETWORKS == 1);
  localparam int STEPS = HASH_MIXED != 0 ? 3 : 1;

  function automatic logic is_mixed(input logic [1:0] hash);
    is_mixed = HASH_MIXED != 0 && (HASH_POLYNOMIAL == 0 || 32'(hash) == cmac_pkg::HASH_IS_MIXED);
  endfunction

  logic [INPUTS*CELL_BITS-1:0] flips;
  logic [INPUTS*H-1:0] strides, steps;
  logic [H-1:0] base, highest, start;
  logic mixed;

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    logic [CELL_BITS-1:0] number;
    assign number = cells_i[i*CELL_BITS+:CELL_BITS];
    for (genvar b = 0; b < CELL_BITS; b++) begin : g_bit
      assign flips[i*CELL_BITS+b] = wraps_i[i] ? number[b] : (~number & ~({CELL_BITS{1'b1}} << b)) == '0;
    end
    assign strides[i*H+:H] = at_cells_i[i*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_STRIDE+:H];
  end

  assign highest = is_mixed(at_cells_i[cmac_pkg::AT_HASH+:2]) ? H'(1) << (H - 1)
                                                              : H'(at_cells_i[cmac_pkg::AT_SIZE+1+:A]);

  cmac_binary_terms #(
      .INPUTS(INPUTS), .CELL_BITS(CELL_BITS), .HASH_BITS(H), .FROZEN(FROZEN), .STEADY(STEADY),
      .FOLDED(TERMS_FOLDED), .STAGES(TERM_STAGES)
  ) shared_terms (
      .clk_i, .rst_ni, .advance_i, .valid_i(first_i), .cells_i, .flips_i(flips), .highest_i(highest),
      .polynomial_i(at_cells_i[cmac_pkg::AT_POLYNOMIAL+:H]), .strides_i(strides),
      .base_o(base), .steps_o(steps)
  );

  function automatic logic [H-1:0] chosen(input logic [INPUTS*H-1:0] all, input logic [INPUTS-1:0] carries);
    chosen = '0;
    for (int i = 0; i < INPUTS; i++) chosen = chosen ^ (all[i*H+:H] & {H{carries[i]}});
  endfunction

  function automatic logic [31:0] mix(input logic [31:0] value, input int up, input int down);
    mix = value + (value << up);
    mix = mix ^ (mix >> down);
  endfunction

  assign mixed = is_mixed(at_lanes_i[cmac_pkg::AT_HASH+:2]);
  assign start = mixed ? base ^ at_lanes_i[cmac_pkg::AT_SEED+:H] : base;

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    localparam int LANE = l;  // in a port connection here, Icarus 11 takes l for a new net
    logic [H-1:0] overlay, linear;
    logic [A:0] size;
    logic valid_linear, mixed_linear;

    assign overlay = mixed || SHARED != 0 ? H'(32'(beat_i) << $clog2(LANES) | l) : '0;

    cmac_delay_line #(
        .WIDTH(2 + A + H), .DEPTH(cmac_pkg::stages_in(0, 1, STEPS, LANE_STAGES)), .STEADY_BITS(STEADY * (2 + A))
    ) combined (
        .clk_i, .rst_ni, .advance_i, .valid_i, .valid_o(valid_linear), .data_o({mixed_linear, size, linear}),
        .data_i({mixed, at_lanes_i[cmac_pkg::AT_SIZE+:A+1],
                 start ^ overlay ^ chosen(steps, carries_i[LANE*INPUTS+:INPUTS])})
    );

    if (HASH_MIXED != 0) begin : g_rounds
      logic [31:0] round;
      logic [A-1:0] mask_d, mask, word;
      logic valid_round, mixed_round, unused_valid;

      assign mask_d = A'(size - 1'b1);
      assign word = mixed_round ? A'(mix(round, 11, 13)) & mask : round[A-1:0];

      cmac_delay_line #(
          .WIDTH(33 + A), .DEPTH(cmac_pkg::stages_in(1, 2, STEPS, LANE_STAGES)), .STEADY_BITS(STEADY * (1 + A))
      ) first_round (
          .clk_i, .rst_ni, .advance_i, .valid_i(valid_linear), .valid_o(valid_round),
          .data_i({mixed_linear, mask_d, mixed_linear ? mix(linear, 7, 15) : linear}),
          .data_o({mixed_round, mask, round})
      );

      cmac_delay_line #(.WIDTH(A), .DEPTH(cmac_pkg::stages_in(2, 3, STEPS, LANE_STAGES))) second_round (
          .clk_i, .rst_ni, .advance_i, .valid_i(valid_round), .valid_o(unused_valid),
          .data_i(word), .data_o(words_o[LANE*A+:A])
      );
    end else begin : g_linear
      logic unused_here;
      assign words_o[l*A+:A] = linear;
      assign unused_here = ^{valid_linear, mixed_linear, size};
    end
  end

  logic unused;
  assign unused = ^{at_cells_i, at_lanes_i};
endmodule
