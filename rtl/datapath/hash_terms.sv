// The part of the hash that a sample's overlays share, in two stages. A virtual address is
// Σ cell * stride, so every overlay's is `base`, plus an input's `step` where that input is carried
// into the next cell. The arithmetic is over GF(2), or modulo SIZE for the remainder hash, whose
// sums the lanes reduce.

module hash_terms #(
    parameter int INPUTS       = 4,
    parameter int CELL_BITS    = 4,
    parameter int ADDRESS_BITS = 10,
    parameter int HASH_BITS    = 32,
    parameter int TERM_BITS    = 32,
    parameter int FROZEN       = 0
) (
    input  logic clk_i,
    input  logic advance_i,

    // The lower half of each port belongs to the first stage, the upper half to the second.
    input  logic [                   1:0] valid_i,
    input  logic [                   1:0] mixed_i,
    input  logic [                   1:0] modular_i,
    input  logic [2*(ADDRESS_BITS+1)-1:0] size_i,
    input  logic [       2*HASH_BITS-1:0] polynomial_i,
    input  logic [2*INPUTS*HASH_BITS-1:0] strides_i,

    input  logic [INPUTS*CELL_BITS-1:0] cells_i,
    input  logic [INPUTS*CELL_BITS-1:0] wrap_cells_i,
    input  logic [          INPUTS-1:0] used_i,  // second stage
    output logic [       TERM_BITS-1:0] base_o,
    output logic [INPUTS*TERM_BITS-1:0] steps_o
);
  localparam int SIZE_BITS = ADDRESS_BITS + 1;
  // Constant strides leave so little logic that one stage does it all, and saves the registers.
  localparam int LATE_BITS = FROZEN != 0 ? CELL_BITS : CELL_BITS / 2;

  // Horner's rule over bits high - 1 down to low of `number`.
  function automatic logic [HASH_BITS-1:0] multiply(
      input logic [HASH_BITS-1:0] start, input logic [CELL_BITS-1:0] number, input int high,
      input int low, input logic [HASH_BITS-1:0] stride, input logic mixed, input logic modular,
      input logic [SIZE_BITS-1:0] size, input logic [HASH_BITS-1:0] polynomial);
    logic [SIZE_BITS:0] sum;
    logic [HASH_BITS:0] doubled, leading;
    multiply = start;
    leading  = mixed ? {1'b1, HASH_BITS'(0)} : (HASH_BITS + 1)'(size);
    for (int b = high - 1; b >= low; b--) begin
      if (modular) begin
        sum = {1'b0, multiply[ADDRESS_BITS-1:0], 1'b0}
            + (number[b] ? (SIZE_BITS + 1)'(stride[ADDRESS_BITS-1:0]) : '0);
        if (sum >= {size, 1'b0}) sum = sum - {size, 1'b0};
        else if (sum >= {1'b0, size}) sum = sum - {1'b0, size};
        multiply = HASH_BITS'(sum[ADDRESS_BITS-1:0]);
      end else begin
        doubled = {multiply, 1'b0};
        if ((doubled & leading) != '0) doubled = doubled ^ leading ^ {1'b0, polynomial};
        multiply = doubled[HASH_BITS-1:0] ^ (number[b] ? stride : '0);
      end
    end
  endfunction

  function automatic logic [HASH_BITS-1:0] begin_product(input logic [CELL_BITS-1:0] number,
                                                         input logic [HASH_BITS-1:0] stride,
                                                         input logic modular);
    begin_product = multiply('0, number, CELL_BITS, LATE_BITS, stride, mixed_i[0], modular,
                             size_i[0+:SIZE_BITS], polynomial_i[0+:HASH_BITS]);
  endfunction

  function automatic logic [TERM_BITS-1:0] end_product(
      input logic [HASH_BITS-1:0] start, input logic [CELL_BITS-1:0] number,
      input logic [HASH_BITS-1:0] stride, input logic modular);
    end_product = TERM_BITS'(multiply(start, number, LATE_BITS, 0, stride, mixed_i[1], modular,
                                      size_i[SIZE_BITS+:SIZE_BITS],
                                      polynomial_i[HASH_BITS+:HASH_BITS]));
  endfunction

  logic [INPUTS*CELL_BITS-1:0] cells_q, flips_q;
  logic [INPUTS*HASH_BITS-1:0] terms_q, steps_q;
  logic [INPUTS-1:0] wraps_q;

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    logic [CELL_BITS-1:0] number, next, flips, wrap_cells;
    logic wraps;

    assign number = cells_i[i*CELL_BITS+:CELL_BITS];
    assign wrap_cells = wrap_cells_i[i*CELL_BITS+:CELL_BITS];
    assign next = number + 1'b1;
    assign wraps = wrap_cells != '0 && next == wrap_cells;
    assign flips = wraps ? number : number ^ next;

    always_ff @(posedge clk_i) begin
      if (advance_i && valid_i[0]) begin
        cells_q[i*CELL_BITS+:CELL_BITS] <= number;
        flips_q[i*CELL_BITS+:CELL_BITS] <= flips;
        wraps_q[i] <= wraps;
        terms_q[i*HASH_BITS+:HASH_BITS] <=
            begin_product(number, strides_i[i*HASH_BITS+:HASH_BITS], modular_i[0]);
        steps_q[i*HASH_BITS+:HASH_BITS] <=
            begin_product(flips, strides_i[i*HASH_BITS+:HASH_BITS], 1'b0);
      end
    end
  end

  always_ff @(posedge clk_i) begin : second_stage
    logic [HASH_BITS-1:0] stride;
    logic [TERM_BITS-1:0] term, step, sum, parity;
    if (advance_i && valid_i[1]) begin
      sum    = '0;
      parity = '0;
      for (int i = 0; i < INPUTS; i++) begin
        stride = strides_i[(INPUTS+i)*HASH_BITS+:HASH_BITS];
        term = end_product(terms_q[i*HASH_BITS+:HASH_BITS], cells_q[i*CELL_BITS+:CELL_BITS], stride,
                           modular_i[1]);
        if (!modular_i[1]) begin
          step = end_product(steps_q[i*HASH_BITS+:HASH_BITS], flips_q[i*CELL_BITS+:CELL_BITS],
                             stride, 1'b0);
        end else if (wraps_q[i]) begin
          step = TERM_BITS'(size_i[SIZE_BITS+:SIZE_BITS]) - term;
        end else begin
          step = TERM_BITS'(stride);
        end
        steps_o[i*TERM_BITS+:TERM_BITS] <= used_i[i] ? step : '0;
        sum    = sum + term;
        parity = parity ^ term;
      end
      base_o <= modular_i[1] ? sum : parity;
    end
  end
endmodule
