// From cells to weight addresses, in six stages: two for the shared terms, one to combine them for
// each lane, two to mix or reduce, and one to add the start of the overlay's region.

module hash_unit #(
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
    parameter int HASH_REMAINDER  = 0,
    parameter int FROZEN          = 0
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic [          NETWORKS*INPUTS-1:0] used_i,
    input  logic [               NETWORKS*2-1:0] hash_i,
    input  logic [       NETWORKS*HASH_BITS-1:0] polynomial_i,
    input  logic [              NETWORKS*32-1:0] seed_i,
    input  logic [    NETWORKS*ADDRESS_BITS-1:0] base_i,
    input  logic [NETWORKS*(ADDRESS_BITS+1)-1:0] size_i,
    input  logic [NETWORKS*INPUTS*HASH_BITS-1:0] stride_i,
    input  logic [NETWORKS*INPUTS*CELL_BITS-1:0] wrap_cells_i,

    input  logic                          valid_i,
    input  logic [                   3:0] network_i,
    input  logic [         BEAT_BITS-1:0] beat_i,
    input  logic [  INPUTS*CELL_BITS-1:0] cells_i,      // with the first beat
    input  logic [      LANES*INPUTS-1:0] carries_i,    // stage 2
    output logic [LANES*ADDRESS_BITS-1:0] addresses_o   // stage 6
);
  localparam int SIZE_BITS = ADDRESS_BITS + 1;
  // An unreduced sum has a term and a step for each input, and the overlay: none above SIZE.
  localparam int SPARE_BITS = $clog2(2 * INPUTS + 2);
  localparam int TERM_BITS = HASH_MIXED != 0 ? 32 : ADDRESS_BITS + SPARE_BITS;

  for (genvar s = 0; s < 6; s++) begin : g_stage
    logic valid, first, mixed, modular;
    logic [3:0] tag, network;
    logic [BEAT_BITS-1:0] beat;
    logic [1:0] hash;
    logic [SIZE_BITS-1:0] size;

    delay_line #(.WIDTH(4 + BEAT_BITS), .DEPTH(s)) beats (
        .clk_i, .rst_ni, .advance_i,
        .valid_i, .data_i({network_i, beat_i}), .valid_o(valid), .data_o({tag, beat})
    );

    assign network = NETWORKS > 1 ? tag : '0;
    assign first = valid && beat == '0;
    assign size = size_i[network*SIZE_BITS+:SIZE_BITS];
    assign hash = hash_i[network*2+:2];
    // A build with one hash needs no choice.
    assign mixed = HASH_MIXED != 0
        && (HASH_POLYNOMIAL + HASH_REMAINDER == 0 || 32'(hash) == cmac_pkg::HASH_IS_MIXED);
    assign modular = HASH_REMAINDER != 0
        && (HASH_POLYNOMIAL + HASH_MIXED == 0 || 32'(hash) == cmac_pkg::HASH_IS_REMAINDER);

    logic unused_here;
    assign unused_here = ^{first, mixed, modular, size};
  end

  logic [TERM_BITS-1:0] base;
  logic [INPUTS*TERM_BITS-1:0] steps;

  hash_terms #(
      .INPUTS(INPUTS), .CELL_BITS(CELL_BITS), .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS),
      .TERM_BITS(TERM_BITS), .FROZEN(FROZEN)
  ) terms (
      .clk_i, .advance_i,
      .valid_i({g_stage[1].first, g_stage[0].first}),
      .mixed_i({g_stage[1].mixed, g_stage[0].mixed}),
      .modular_i({g_stage[1].modular, g_stage[0].modular}),
      .size_i({g_stage[1].size, g_stage[0].size}),
      .polynomial_i({polynomial_i[g_stage[1].network*HASH_BITS+:HASH_BITS],
                     polynomial_i[network_i*HASH_BITS+:HASH_BITS]}),
      .strides_i({stride_i[g_stage[1].network*INPUTS*HASH_BITS+:INPUTS*HASH_BITS],
                  stride_i[network_i*INPUTS*HASH_BITS+:INPUTS*HASH_BITS]}),
      .cells_i,
      .wrap_cells_i(wrap_cells_i[network_i*INPUTS*CELL_BITS+:INPUTS*CELL_BITS]),
      .used_i(used_i[g_stage[1].network*INPUTS+:INPUTS]),
      .base_o(base), .steps_o(steps)
  );

  function automatic logic [TERM_BITS-1:0] combine(
      input logic [TERM_BITS-1:0] start, input logic [TERM_BITS-1:0] overlay,
      input logic [INPUTS-1:0] carries, input logic modular);
    logic [TERM_BITS-1:0] sum, parity, step;
    sum    = start + overlay;
    parity = start ^ overlay;
    for (int i = 0; i < INPUTS; i++) begin
      step   = steps[i*TERM_BITS+:TERM_BITS] & {TERM_BITS{carries[i]}};
      sum    = sum + step;
      parity = parity ^ step;
    end
    combine = modular ? sum : parity;
  endfunction

  function automatic logic [31:0] mix(input logic [31:0] value, input int up, input int down);
    mix = value + (value << up);
    mix = mix ^ (mix >> down);
  endfunction

  logic [ADDRESS_BITS-1:0] first_region, region_q;

  assign first_region = base_i[g_stage[4].network*ADDRESS_BITS+:ADDRESS_BITS];

  always_ff @(posedge clk_i) begin
    if (advance_i && g_stage[4].first) begin
      region_q <= first_region;
    end else if (advance_i && g_stage[4].valid && SHARED == 0) begin
      region_q <= region_q + g_stage[4].size[ADDRESS_BITS-1:0];
    end
  end

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    logic [31:0] overlay, overlay_term, round_q;
    logic [TERM_BITS-1:0] linear_q;
    logic [ADDRESS_BITS-1:0] hashed_q;
    logic [SIZE_BITS-1:0] remainder;
    logic [SPARE_BITS-1:0] unused_quotient;

    assign overlay = 32'(g_stage[2].beat) << $clog2(LANES) | l;
    assign overlay_term = g_stage[2].mixed ? overlay ^ seed_i[g_stage[2].network*32+:32]
                        : SHARED != 0 ? overlay : '0;

    always_ff @(posedge clk_i) begin
      if (advance_i && g_stage[2].valid) begin
        linear_q <= combine(base, overlay_term[TERM_BITS-1:0], carries_i[l*INPUTS+:INPUTS],
                            g_stage[2].modular);
      end
      if (advance_i && g_stage[3].valid) begin
        round_q <= g_stage[3].mixed ? mix(32'(linear_q), 7, 15) : 32'(linear_q);
      end
      if (advance_i && g_stage[4].valid) begin
        hashed_q <= ADDRESS_BITS'(g_stage[4].mixed ? mix(round_q, 11, 13) & (32'(g_stage[4].size) - 1)
                                                   : round_q);
      end
      if (advance_i && g_stage[5].valid) begin
        addresses_o[l*ADDRESS_BITS+:ADDRESS_BITS] <=
            region_q + (g_stage[5].modular ? remainder[ADDRESS_BITS-1:0] : hashed_q);
      end
    end

    if (HASH_REMAINDER != 0) begin : g_reduce
      divider #(.QUOTIENT_BITS(SPARE_BITS), .DIVISOR_BITS(SIZE_BITS)) reduce (
          .clk_i, .advance_i, .valid_i(g_stage[3].valid),
          .dividend_i({1'b0, linear_q[ADDRESS_BITS+SPARE_BITS-1:0]}), .divisor_i(g_stage[3].size),
          .quotient_o(unused_quotient), .remainder_o(remainder)
      );
    end else begin : g_no_reduction
      assign {unused_quotient, remainder} = '0;
    end

    logic unused_here;
    assign unused_here = ^{overlay_term, remainder};
  end
endmodule
