// One valid/ready channel: valid is low after reset, and an offer stays, unchanged, until it is taken.

module channel_rules #(
    parameter int WIDTH   = 1,
    parameter int ASSUMED = 0   // the channel's source is the environment
) (
    input logic clk, rst_n, valid, ready,
    input logic [WIDTH-1:0] payload
);
  logic stalled_q = 1'b0;
  logic was_reset_q = 1'b0;
  logic [WIDTH-1:0] payload_q;
  logic obeyed;

  always_ff @(posedge clk) begin
    stalled_q   <= rst_n && valid && !ready;
    was_reset_q <= !rst_n;
    payload_q   <= payload;
  end

  assign obeyed = was_reset_q ? !valid : !stalled_q || (valid && payload == payload_q);

  if (ASSUMED != 0) begin : g_assumed
    always_comb assume (obeyed);
  end else begin : g_asserted
    always_comb begin
      assert (obeyed);
      cover (rst_n && stalled_q && ready);
    end
  end
endmodule
