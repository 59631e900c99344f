// The `remainder` hash: Σ cell * stride modulo SIZE. That sum is reduced once for a sample. Each lane
// then adds the step of every input that is carried into the next cell, and reduces what little is over.

module cmac_remainder_hash #(
    parameter int LANES           = 4,
    parameter int INPUTS          = 4,
    parameter int NETWORKS        = 1,
    parameter int CELL_BITS       = 4,
    parameter int BEAT_BITS       = 3,
    parameter int ADDRESS_BITS    = 10,
    parameter int SHARED          = 0,
    parameter int WRAP            = 0,
    parameter int DESCRIPTOR_BITS = 1184,
    parameter int TERM_STAGES     = 3,
    parameter int LANE_STAGES     = 2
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
  localparam int A = ADDRESS_BITS;
  localparam int STEADY = 32'(NETWORKS == 1);
  localparam int LEVELS = $clog2(INPUTS);
  localparam int PRODUCT_BITS = A + CELL_BITS;
  // Steps done after the products, after their sum, after its reduction, and in all.
  localparam int MULTIPLIED = (CELL_BITS + 2) / 3;
  localparam int SUMMED = MULTIPLIED + LEVELS;
  localparam int REDUCED = SUMMED + CELL_BITS + LEVELS;
  localparam int STEPS = REDUCED + WRAP;
  localparam int PRODUCT_STAGES = cmac_pkg::stages_in(0, MULTIPLIED, STEPS, TERM_STAGES);
  localparam int SUM_STAGES = cmac_pkg::stages_in(MULTIPLIED, SUMMED, STEPS, TERM_STAGES);

  logic valid_products, valid_sum, unused_data;
  logic [A:0] size_products, size_sum, size, base;
  logic [INPUTS-1:0] wraps_products;
  logic [CELL_BITS+LEVELS-1:0] unused_quotient;
  logic [INPUTS*(A+1)-1:0] steps;

  cmac_delay_line #(.WIDTH(A + 1 + INPUTS), .DEPTH(PRODUCT_STAGES), .STEADY_BITS(STEADY * (A + 1))) to_products (
      .clk_i, .rst_ni, .advance_i, .valid_i(first_i), .valid_o(valid_products),
      .data_i({at_cells_i[cmac_pkg::AT_SIZE+:A+1], wraps_i}), .data_o({size_products, wraps_products})
  );
  cmac_delay_line #(.WIDTH(A + 2), .DEPTH(SUM_STAGES), .STEADY_BITS(STEADY * (A + 1))) to_sum (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_products), .valid_o(valid_sum),
      .data_i({size_products, 1'b0}), .data_o({size_sum, unused_data})
  );

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    for (genvar n = 0; n << level < INPUTS; n++) begin : g_node
      localparam int N = n;  // in a port connection here, Icarus 11 takes n for a new net
      logic valid;
      logic [PRODUCT_BITS+level-1:0] sum;
      if (level == 0) begin : g_product
        assign valid = valid_products;
        cmac_multiplier #(.A_BITS(A), .B_BITS(CELL_BITS), .STAGES(PRODUCT_STAGES), .INFERRED(0)) multiplier (
            .clk_i, .rst_ni, .advance_i, .valid_i(first_i), .b_i(cells_i[N*CELL_BITS+:CELL_BITS]),
            .a_i(at_cells_i[N*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_STRIDE+:A]), .product_o(sum)
        );
      end else begin : g_sum
        localparam int BELOW = level - 1;
        localparam int DEPTH = cmac_pkg::stages_in(MULTIPLIED + BELOW, MULTIPLIED + level, STEPS, TERM_STAGES);
        logic [PRODUCT_BITS+level-1:0] both;
        if ((2 * n + 1) << BELOW < INPUTS) begin : g_pair
          assign both = {1'b0, g_level[BELOW].g_node[2*N].sum} + {1'b0, g_level[BELOW].g_node[2*N+1].sum};
        end else begin : g_single
          assign both = {1'b0, g_level[BELOW].g_node[2*N].sum};
        end
        cmac_delay_line #(.WIDTH(PRODUCT_BITS + BELOW + 1), .DEPTH(DEPTH)) added (
            .clk_i, .rst_ni, .advance_i,
            .valid_i(g_level[BELOW].g_node[2*N].valid), .data_i(both), .valid_o(valid), .data_o(sum)
        );
      end
      logic unused_here;
      assign unused_here = valid;
    end
  end

  cmac_divider #(
      .QUOTIENT_BITS(CELL_BITS + LEVELS), .DIVISOR_BITS(A + 1), .STEADY(STEADY),
      .STAGES(TERM_STAGES - PRODUCT_STAGES - SUM_STAGES)
  ) reduce_sum (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_sum), .dividend_i({1'b0, g_level[LEVELS].g_node[0].sum}),
      .divisor_i(size_sum), .quotient_o(unused_quotient), .remainder_o(base)
  );

  assign size = at_lanes_i[cmac_pkg::AT_SIZE+:A+1];

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    localparam int I = i;
    logic [A:0] stride;
    assign stride = {1'b0, at_lanes_i[i*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_STRIDE+:A]};

    // From the last cell to the first, the step takes the input's own term away.
    if (WRAP != 0) begin : g_wrap
      localparam int DIVIDING = cmac_pkg::stages_in(MULTIPLIED, REDUCED, STEPS, TERM_STAGES);
      logic valid_term, wraps_term, wraps, unused_valid;
      logic [A:0] term, size_term, back;
      logic [CELL_BITS-1:0] unused_own_quotient;

      cmac_divider #(.QUOTIENT_BITS(CELL_BITS), .DIVISOR_BITS(A + 1), .STEADY(STEADY), .STAGES(DIVIDING)) reduce (
          .clk_i, .rst_ni, .advance_i, .valid_i(valid_products), .dividend_i({1'b0, g_level[0].g_node[I].sum}),
          .divisor_i(size_products), .quotient_o(unused_own_quotient), .remainder_o(term)
      );
      cmac_delay_line #(.WIDTH(A + 2), .DEPTH(DIVIDING), .STEADY_BITS(STEADY * (A + 1))) to_term (
          .clk_i, .rst_ni, .advance_i, .valid_i(valid_products), .valid_o(valid_term),
          .data_i({size_products, wraps_products[I]}), .data_o({size_term, wraps_term})
      );
      cmac_delay_line #(.WIDTH(A + 2), .DEPTH(TERM_STAGES - PRODUCT_STAGES - DIVIDING)) to_lanes (
          .clk_i, .rst_ni, .advance_i, .valid_i(valid_term), .valid_o(unused_valid),
          .data_i({wraps_term, size_term - term}), .data_o({wraps, back})
      );
      assign steps[i*(A+1)+:A+1] = wraps ? back : stride;
    end else begin : g_no_wrap
      assign steps[i*(A+1)+:A+1] = stride;
    end
  end

  // A lane's sum has the base, a step for each input and the overlay: none above SIZE.
  localparam int SPARE_BITS = $clog2(INPUTS + 1 + SHARED);
  localparam int SUM_BITS = A + 1 + SPARE_BITS;
  localparam int ADDED = (INPUTS + 1) / 2 + SHARED;
  localparam int LANE_STEPS = ADDED + SPARE_BITS;
  localparam int SETTINGS_BITS = (INPUTS + 1) * (A + 1);

  // Each step adds two inputs' steps, or in the end the overlay.
  function automatic logic [SUM_BITS-1:0] add_steps(
      input logic [SUM_BITS-1:0] start, input logic [INPUTS*(A+1)-1:0] all,
      input logic [INPUTS-1:0] carries, input int first);
    add_steps = start;
    for (int i = first; i < first + 2 && i < INPUTS; i++) begin
      if (carries[i]) add_steps = add_steps + SUM_BITS'(all[i*(A+1)+:A+1]);
    end
  endfunction

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    localparam int LANE = l;
    logic [SPARE_BITS-1:0] unused_lane_quotient;
    logic unused_top;

    for (genvar s = 0; s <= ADDED; s++) begin : g_step
      logic valid;
      logic [A:0] divisor;
      logic [INPUTS*(A+1)-1:0] addends;
      logic [BEAT_BITS-1:0] beat;
      logic [INPUTS-1:0] carries;
      logic [SUM_BITS-1:0] sum;
      if (s == 0) begin : g_start
        assign {valid, divisor, addends, beat} = {valid_i, size, steps, beat_i};
        assign {carries, sum} = {carries_i[l*INPUTS+:INPUTS], SUM_BITS'(base)};
      end else begin : g_add
        localparam int BEFORE = s - 1;
        logic [SUM_BITS-1:0] more;
        assign more = SHARED != 0 && s == ADDED
            ? g_step[BEFORE].sum + SUM_BITS'(32'(g_step[BEFORE].beat) << $clog2(LANES) | l)
            : add_steps(g_step[BEFORE].sum, g_step[BEFORE].addends, g_step[BEFORE].carries, 2 * BEFORE);
        cmac_delay_line #(
            .WIDTH(SETTINGS_BITS + BEAT_BITS + INPUTS + SUM_BITS),
            .DEPTH(cmac_pkg::stages_in(BEFORE, BEFORE + 1, LANE_STEPS, LANE_STAGES)),
            .STEADY_BITS(STEADY * (WRAP != 0 ? A + 1 : SETTINGS_BITS))
        ) added (
            .clk_i, .rst_ni, .advance_i, .valid_i(g_step[BEFORE].valid), .valid_o(valid),
            .data_i({g_step[BEFORE].divisor, g_step[BEFORE].addends, g_step[BEFORE].beat,
                     g_step[BEFORE].carries, more}),
            .data_o({divisor, addends, beat, carries, sum})
        );
      end
    end

    cmac_divider #(
        .QUOTIENT_BITS(SPARE_BITS), .DIVISOR_BITS(A + 1), .STEADY(STEADY),
        .STAGES(cmac_pkg::stages_in(ADDED, LANE_STEPS, LANE_STEPS, LANE_STAGES))
    ) reduce (
        .clk_i, .rst_ni, .advance_i, .valid_i(g_step[ADDED].valid), .dividend_i(g_step[ADDED].sum),
        .divisor_i(g_step[ADDED].divisor), .quotient_o(unused_lane_quotient),
        .remainder_o({unused_top, words_o[LANE*A+:A]})
    );

    logic unused_here;
    assign unused_here = ^{g_step[ADDED].addends, g_step[ADDED].beat, g_step[ADDED].carries};
  end

  logic unused;
  assign unused = ^{at_cells_i, at_lanes_i, wraps_products};
endmodule
