// Counts from 0 to DEPTH. The flags are registered, and the late add and remove signals only
// choose among values that are already known.

module cmac_occupancy #(
    parameter int DEPTH = 4
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic add_i,
    input  logic remove_i,
    output logic empty_o,
    output logic full_o
);
  localparam int BITS = $clog2(DEPTH + 1);

  logic [BITS-1:0] count_q, up, down;  // the bits that a step flips
  logic rises, falls;

  for (genvar b = 0; b < BITS; b++) begin : g_bit
    assign up[b]   = (~count_q & ~({BITS{1'b1}} << b)) == '0;
    assign down[b] = (count_q & ~({BITS{1'b1}} << b)) == '0;
  end

  assign {rises, falls} = {add_i && !remove_i, remove_i && !add_i};

  // Written without an enable, which would come later than the data.
  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      count_q <= '0;
      empty_o <= 1'b1;
      full_o  <= 1'b0;
    end else begin
      count_q <= count_q ^ (up & {BITS{rises}}) ^ (down & {BITS{falls}});
      empty_o <= (empty_o && !rises) || (falls && (DEPTH == 1 || count_q == BITS'(1)));
      full_o  <= (full_o && !falls) || (rises && (DEPTH == 1 || count_q == BITS'(DEPTH - 1)));
    end
  end
endmodule
