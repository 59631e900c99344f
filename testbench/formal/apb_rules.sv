// APB: a requester goes from setup to access, and holds its transfer until PREADY. The completer ends
// each transfer within a bounded time, and signals nothing outside an access phase.

module apb_rules #(
    parameter int PATIENCE = 26
) (
    input logic clk, rst_n,
    input logic psel, penable, pready, pslverr,
    input logic [52:0] payload
);
  logic under_way_q = 1'b0;
  logic [52:0] payload_q;
  logic [5:0] waited_q;

  always_ff @(posedge clk) begin
    under_way_q <= rst_n && psel && !(penable && pready);
    payload_q   <= payload;
    waited_q    <= rst_n && psel && !pready ? waited_q + 1'b1 : '0;
  end

  always_comb begin
    if (rst_n) begin
      assume (under_way_q ? psel && penable && payload == payload_q : !(psel && penable));
      assert (!pready || (psel && penable));
      assert (!pslverr || pready);
      assert (32'(waited_q) <= PATIENCE);
      cover (pslverr);
    end
  end
endmodule
