// a times an unsigned b. The product is there STAGES advances after them, for one at least.

module cmac_multiplier #(
    parameter int A_BITS   = 16,
    parameter int B_BITS   = 16,
    parameter int SIGNED   = 0,  // a is
    parameter int STAGES   = 1,
    parameter int INFERRED = 1,  // synthesis makes the multiplier, in DSP blocks if it has them
    parameter int STEADY   = 0,  // a never changes under way
    parameter int INTERVAL = 1   // least advances between operands
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic                     valid_i,
    input  logic [       A_BITS-1:0] a_i,
    input  logic [       B_BITS-1:0] b_i,
    output logic [A_BITS+B_BITS-1:0] product_o
);
  localparam int BITS = A_BITS + B_BITS;
  localparam logic FOLDED = INTERVAL > 1 && STAGES > 1;
  localparam int FOLDED_ROWS = FOLDED ? (B_BITS + STAGES - 2) / (STAGES - 1) : 0;
  localparam int LOW_BITS = FOLDED ? FOLDED_ROWS * (STAGES - 1) : B_BITS;
  localparam int WORK_BITS = A_BITS + LOW_BITS;

  // b shifts out below as the product comes in from above. A choice after the adder fits in the
  // adder's own lookup tables, so a row costs an FPGA one cell for each bit.
  function automatic logic [WORK_BITS-1:0] add_rows(input logic [WORK_BITS-1:0] start,
                                                    input logic [A_BITS-1:0] a, input int rows);
    logic [A_BITS:0] high;
    add_rows = start;
    for (int row = 0; row < rows; row++) begin
      high = {SIGNED != 0 && add_rows[WORK_BITS-1], add_rows[WORK_BITS-1:LOW_BITS]};
      if (add_rows[0]) high = high + {SIGNED != 0 && a[A_BITS-1], a};
      add_rows = add_rows >> 1;
      add_rows[WORK_BITS-1:LOW_BITS-1] = high;
    end
  endfunction

  if (INFERRED != 0 && STAGES == 1) begin : g_whole
    always_ff @(posedge clk_i) begin
      if (advance_i && valid_i) product_o <= $signed({SIGNED != 0 && a_i[A_BITS-1], a_i}) * $signed({1'b0, b_i});
    end
  end else if (INFERRED != 0) begin : g_tiled
    // Unsigned tiles of 16 by 16 bits, each with its register, fit any DSP block.
    localparam int A_TILES = (A_BITS + 15) / 16;
    localparam int B_TILES = (B_BITS + 15) / 16;
    logic [16*A_TILES-1:0] a;
    logic [16*B_TILES-1:0] b;
    logic [B_BITS-1:0] surplus_q;  // from taking a's sign bit as positive
    logic valid_q, unused_valid;

    assign a = (16 * A_TILES)'({{16{SIGNED != 0 && a_i[A_BITS-1]}}, a_i});
    assign b = (16 * B_TILES)'(b_i);

    always_ff @(posedge clk_i) begin
      if (advance_i) valid_q <= valid_i;
      if (advance_i && valid_i) surplus_q <= SIGNED != 0 && a_i[A_BITS-1] ? b_i : '0;
    end

    for (genvar t = 0; t <= A_TILES * B_TILES; t++) begin : g_tile
      logic [BITS-1:0] sum;
      if (t == 0) begin : g_start
        assign sum = -(BITS'(surplus_q) << 16 * A_TILES);
      end else begin : g_product
        localparam int A_LSB = 16 * ((t - 1) % A_TILES);
        localparam int B_LSB = 16 * ((t - 1) / A_TILES);
        logic [31:0] product_q;
        always_ff @(posedge clk_i) if (advance_i && valid_i) product_q <= a[A_LSB+:16] * b[B_LSB+:16];
        assign sum = g_tile[t-1].sum + BITS'(128'(product_q) << (A_LSB + B_LSB));
      end
    end

    localparam int TILES = A_TILES * B_TILES;
    cmac_delay_line #(.WIDTH(BITS), .DEPTH(STAGES - 1)) after_sum (
        .clk_i, .rst_ni, .advance_i,
        .valid_i(valid_q), .data_i(g_tile[TILES].sum), .valid_o(unused_valid), .data_o(product_o)
    );
  end else if (STAGES == 0) begin : g_at_once
    assign product_o = add_rows(WORK_BITS'(b_i), a_i, B_BITS);
  end else if (FOLDED) begin : g_folded
    localparam int UNITS = (STAGES + INTERVAL - 1) / INTERVAL;
    logic [UNITS-1:0] load, enable;

    cmac_folding #(.STAGES(STAGES), .INTERVAL(INTERVAL)) folding (
        .clk_i, .rst_ni, .advance_i, .valid_i, .load_o(load), .enable_o(enable)
    );

    for (genvar u = 0; u <= UNITS; u++) begin : g_unit
      logic [WORK_BITS-1:0] work;
      logic [A_BITS-1:0] a;
      if (u == 0) begin : g_input
        assign {work, a} = {WORK_BITS'(b_i), a_i};
      end else begin : g_register
        always_ff @(posedge clk_i) begin
          if (enable[u-1]) begin
            // The first stage only loads.
            work <= load[u-1] ? add_rows(g_unit[u-1].work, g_unit[u-1].a, u > 1 ? FOLDED_ROWS : 0)
                              : add_rows(work, a, FOLDED_ROWS);
            if (load[u-1]) a <= g_unit[u-1].a;
          end
        end
      end
    end

    assign product_o = g_unit[UNITS].work[BITS-1:0];
  end else begin : g_pipelined
    // With no enable of their own, the stages pack more tightly in an FPGA.
    for (genvar s = 0; s <= STAGES; s++) begin : g_stage
      logic [WORK_BITS-1:0] work;
      logic [A_BITS-1:0] a;
      if (s == 0) begin : g_input
        assign {work, a} = {WORK_BITS'(b_i), a_i};
      end else begin : g_register
        localparam int ROWS = cmac_pkg::steps_in(s, B_BITS, STAGES);
        logic [WORK_BITS-1:0] added;
        assign added = add_rows(g_stage[s-1].work, STEADY != 0 ? a_i : g_stage[s-1].a, ROWS);
        always_ff @(posedge clk_i) if (advance_i) {work, a} <= {added, g_stage[s-1].a};
      end
    end

    logic unused_a;
    assign {product_o, unused_a} = {g_stage[STAGES].work, ^g_stage[STAGES].a};
  end

  logic unused;
  assign unused = ^{clk_i, rst_ni, advance_i, valid_i};
endmodule
