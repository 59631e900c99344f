// The part of a hash over GF(2) that a sample's overlays share. A virtual address is Σ cell * stride,
// so every overlay's is `base`, plus an input's `step` where that input is carried into the next cell.
// Both come from Horner's rule, a bit of the cells at a time, and stay until the next sample's.

module cmac_binary_terms #(
    parameter int INPUTS    = 4,
    parameter int CELL_BITS = 4,
    parameter int HASH_BITS = 32,
    parameter int FROZEN    = 0,
    parameter int STEADY    = 1,  // one network, so its settings need not travel with the sample
    parameter int FOLDED    = 0,  // samples are CELL_BITS apart, and one step's logic does all
    parameter int STAGES    = 2
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic                        valid_i,
    input  logic [INPUTS*CELL_BITS-1:0] cells_i,
    input  logic [INPUTS*CELL_BITS-1:0] flips_i,       // the bits in which the next cell differs
    input  logic [       HASH_BITS-1:0] highest_i,     // the top bit of a term
    input  logic [       HASH_BITS-1:0] polynomial_i,
    input  logic [INPUTS*HASH_BITS-1:0] strides_i,

    output logic [       HASH_BITS-1:0] base_o,
    output logic [INPUTS*HASH_BITS-1:0] steps_o
);
  localparam int H = HASH_BITS;
  localparam int TERMS_BITS = (1 + INPUTS) * H;
  localparam int NUMBERS_BITS = 2 * INPUTS * CELL_BITS;
  localparam int SETTINGS_BITS = (2 + INPUTS) * H;
  localparam int LAST = FOLDED != 0 ? 1 : STAGES;

  // Takes in bits `high` - 1 down to `low` of the cells and the flips.
  function automatic logic [TERMS_BITS-1:0] horner(
      input logic [TERMS_BITS-1:0] start, input logic [NUMBERS_BITS-1:0] numbers,
      input logic [SETTINGS_BITS-1:0] settings, input int high, input int low);
    logic [H-1:0] highest, polynomial, term, stride;
    horner = start;
    {highest, polynomial} = settings[INPUTS*H+:2*H];
    for (int b = high - 1; b >= low; b--) begin
      for (int t = 0; t <= INPUTS; t++) begin
        term = horner[t*H+:H];
        horner[t*H+:H] = (term & ~highest) << 1 ^ (polynomial & {H{(term & highest) != '0}});
      end
      for (int i = 0; i < INPUTS; i++) begin
        stride = settings[i*H+:H];
        horner[0+:H] = horner[0+:H] ^ (stride & {H{numbers[i*CELL_BITS+b]}});
        horner[(1+i)*H+:H] = horner[(1+i)*H+:H] ^ (stride & {H{numbers[(INPUTS+i)*CELL_BITS+b]}});
      end
    end
  endfunction

  for (genvar s = 0; s <= LAST; s++) begin : g_stage
    logic valid;
    logic [TERMS_BITS-1:0] terms;
    logic [NUMBERS_BITS-1:0] numbers;
    logic [SETTINGS_BITS-1:0] settings;

    if (s == 0) begin : g_input
      assign {valid, numbers, settings} = {valid_i, flips_i, cells_i, highest_i, polynomial_i, strides_i};
      assign terms = '0;
    end else if (FOLDED != 0) begin : g_folded
      logic load, enable, unused_data;
      logic [TERMS_BITS-1:0] work_q;

      cmac_folding #(.STAGES(CELL_BITS), .INTERVAL(CELL_BITS)) folding (
          .clk_i, .rst_ni, .advance_i, .valid_i, .load_o(load), .enable_o(enable)
      );
      cmac_delay_line #(.DEPTH(CELL_BITS)) to_end (
          .clk_i, .rst_ni, .advance_i, .valid_i, .data_i(1'b0), .valid_o(valid), .data_o(unused_data)
      );

      always_ff @(posedge clk_i) begin
        if (enable) begin
          numbers <= load ? g_stage[0].numbers : numbers << 1;
          work_q  <= load ? '0 : horner(work_q, numbers, settings, CELL_BITS, CELL_BITS - 1);
        end
        if (advance_i && valid) terms <= horner(work_q, numbers, settings, CELL_BITS, CELL_BITS - 1);
      end
    end else begin : g_unrolled
      // The bits that are left before and after the stage. With a stage to spare, the first only takes its
      // operands in. Constant strides leave so little logic that the last does it all, which saves registers.
      localparam int HIGH = FROZEN != 0 ? CELL_BITS : CELL_BITS - CELL_BITS * (s - 1) / STAGES;
      localparam int LOW = FROZEN != 0 && s < STAGES ? CELL_BITS : CELL_BITS - CELL_BITS * s / STAGES;
      always_ff @(posedge clk_i) begin
        if (!rst_ni) valid <= 1'b0;
        else if (advance_i) valid <= g_stage[s-1].valid;
        if (advance_i && g_stage[s-1].valid) begin
          numbers <= g_stage[s-1].numbers;
          terms   <= horner(g_stage[s-1].terms, g_stage[s-1].numbers, g_stage[s-1].settings, HIGH, LOW);
        end
      end
    end

    if (s != 0 && STEADY != 0) begin : g_steady
      assign settings = g_stage[0].settings;
    end else if (s != 0) begin : g_travelling
      always_ff @(posedge clk_i) if (advance_i && g_stage[s-1].valid) settings <= g_stage[s-1].settings;
    end
  end

  assign {steps_o, base_o} = g_stage[LAST].terms;

  logic unused;
  assign unused = ^{g_stage[0].valid, g_stage[0].terms, g_stage[LAST].valid,
                    g_stage[LAST].numbers, g_stage[LAST].settings};
endmodule
