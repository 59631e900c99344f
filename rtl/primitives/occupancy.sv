// Counts from 0 to DEPTH. The flags are registered, and the late add and remove signals only
// choose among values that are already known.

module occupancy #(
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

  logic [BITS-1:0] count_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      count_q <= '0;
      empty_o <= 1'b1;
      full_o  <= 1'b0;
    end else if (add_i != remove_i) begin
      count_q <= add_i ? count_q + 1'b1 : count_q - 1'b1;
      empty_o <= !add_i && count_q == BITS'(1);
      full_o  <= add_i && count_q == BITS'(DEPTH - 1);
    end
  end
endmodule
