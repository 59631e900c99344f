// Wishbone B4 classic, with a master that may do anything, such as give a cycle up. ACK and ERR come
// only with CYC and STB (rules 3.30, 3.35 and 3.50), never together (3.45), once for each strobe, and
// within a bounded time.

module wishbone_rules #(
    parameter int PATIENCE = 26
) (
    input logic clk, rst_n,
    input logic cyc, stb, ack, err
);
  logic [5:0] waited_q;
  logic gave_up_q;

  always_ff @(posedge clk) begin
    waited_q  <= rst_n && cyc && stb && !ack && !err ? waited_q + 1'b1 : '0;
    gave_up_q <= rst_n && (gave_up_q || (waited_q != '0 && !cyc));
  end

  always_comb begin
    if (rst_n) begin
      assert (!(ack || err) || (cyc && stb && waited_q >= 6'd2));
      assert (!(ack && err));
      assert (32'(waited_q) <= PATIENCE);
      cover (err);
      cover (ack && gave_up_q);
    end
  end
endmodule
