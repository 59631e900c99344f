// Unsigned restoring division over STAGES stages, or none. The quotient must fit in QUOTIENT_BITS.
// The outputs stay until the next division has come through.

module cmac_divider #(
    parameter int QUOTIENT_BITS = 4,
    parameter int DIVISOR_BITS  = 6,
    parameter int STAGES        = 2,
    parameter int STEADY        = 0   // the divisor never changes under way
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic                                  valid_i,
    input  logic [QUOTIENT_BITS+DIVISOR_BITS-1:0] dividend_i,
    input  logic [              DIVISOR_BITS-1:0] divisor_i,
    output logic [             QUOTIENT_BITS-1:0] quotient_o,
    output logic [              DIVISOR_BITS-1:0] remainder_o
);
  localparam int BITS = QUOTIENT_BITS + DIVISOR_BITS;

  // The dividend shifts up into the remainder as quotient bits come in below.
  function automatic logic [BITS-1:0] divide(input logic [BITS-1:0] start,
                                             input logic [DIVISOR_BITS-1:0] by, input int steps);
    logic [DIVISOR_BITS:0] trial;
    divide = start;
    for (int step = 0; step < steps; step++) begin
      trial  = divide[BITS-1:QUOTIENT_BITS-1] - {1'b0, by};
      divide = divide << 1;
      if (!trial[DIVISOR_BITS]) begin
        divide[BITS-1:QUOTIENT_BITS] = trial[DIVISOR_BITS-1:0];
        divide[0] = 1'b1;
      end
    end
  endfunction

  for (genvar s = 0; s <= STAGES; s++) begin : g_stage
    logic valid;
    logic [BITS-1:0] work;
    logic [DIVISOR_BITS-1:0] divisor;
    if (s == 0) begin : g_input
      assign {valid, divisor} = {valid_i, divisor_i};
      assign work = STAGES == 0 ? divide(dividend_i, divisor_i, QUOTIENT_BITS) : dividend_i;
    end else begin : g_register
      localparam int STEPS = cmac_pkg::steps_in(s, QUOTIENT_BITS, STAGES);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) valid <= 1'b0;
        else if (advance_i) valid <= g_stage[s-1].valid;
        if (advance_i && g_stage[s-1].valid) begin
          work    <= divide(g_stage[s-1].work, STEADY != 0 ? divisor_i : g_stage[s-1].divisor, STEPS);
          divisor <= g_stage[s-1].divisor;
        end
      end
    end
  end

  assign {remainder_o, quotient_o} = g_stage[STAGES].work;

  logic unused;
  assign unused = ^{clk_i, rst_ni, advance_i, g_stage[STAGES].valid, g_stage[STAGES].divisor};
endmodule
