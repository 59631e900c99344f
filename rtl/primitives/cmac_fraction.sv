// numerator / divisor, which is at most 1, with 31 fraction bits. It is there for one cycle, STAGES
// after its operands. The division does not restore, so a step is one adder and no choice follows it.

module cmac_fraction #(
    parameter int BITS     = 20,
    parameter int STAGES   = 9,
    parameter int INTERVAL = 1
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic            valid_i,
    input  logic [BITS-1:0] numerator_i,
    input  logic [BITS-1:0] divisor_i,
    output logic [    31:0] fraction_o
);
  localparam int STEPS = (32 + STAGES - 2) / (STAGES - 1);  // the first stage only loads
  localparam int QUOTIENT_BITS = STEPS * (STAGES - 1);
  localparam int WORK_BITS = BITS + 1 + QUOTIENT_BITS;
  localparam int UNITS = (STAGES + INTERVAL - 1) / INTERVAL;

  // The last quotient bit says whether the rest is positive, and so whether to subtract or to add.
  // With one step in a stage the clock matters most: both sums are made, and that bit chooses late.
  function automatic logic [WORK_BITS-1:0] divide(input logic [WORK_BITS-1:0] start,
                                                  input logic [2*BITS-1:0] both);
    logic [BITS-1:0] inverse, by;
    // verilator lint_off UNUSEDSIGNAL
    logic [BITS+1:0] rest;  // above a bit that only brings the carry in
    // verilator lint_on UNUSEDSIGNAL
    {inverse, by} = both;
    divide = start;
    for (int step = 0; step < STEPS; step++) begin
      rest = {divide[WORK_BITS-1:QUOTIENT_BITS], 1'b1};
      if (STEPS > 1) rest = rest + ({1'b0, by, 1'b0} ^ {(BITS + 2) {divide[0]}});
      else rest = divide[0] ? rest + {1'b1, inverse, 1'b1} : rest + {1'b0, by, 1'b0};
      divide = {rest[BITS:1], 1'b0, divide[QUOTIENT_BITS-2:0], !rest[BITS+1]};
    end
  endfunction

  logic [UNITS-1:0] load, enable;

  cmac_folding #(.STAGES(STAGES), .INTERVAL(INTERVAL)) folding (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i, .load_o(load), .enable_o(enable)
  );

  for (genvar u = 0; u < UNITS; u++) begin : g_unit
    logic [WORK_BITS-1:0] work_q;
    logic [2*BITS-1:0] divisor_q;
    if (u == 0) begin : g_first
      always_ff @(posedge clk_i) begin
        if (enable[u]) begin
          work_q <= load[u] ? {1'b0, numerator_i, QUOTIENT_BITS'(1)} : divide(work_q, divisor_q);
          if (load[u]) divisor_q <= {~divisor_i, divisor_i};
        end
      end
    end else begin : g_later
      always_ff @(posedge clk_i) begin
        if (enable[u]) begin
          work_q <= load[u] ? divide(g_unit[u-1].work_q, g_unit[u-1].divisor_q)
                            : divide(work_q, divisor_q);
          if (load[u]) divisor_q <= g_unit[u-1].divisor_q;
        end
      end
    end
  end

  assign fraction_o = g_unit[UNITS-1].work_q[QUOTIENT_BITS-1-:32];
endmodule
