// AXI4-Lite: each request gets one response, after its handshakes and within a bounded time.

module response_rules #(
    parameter int PATIENCE = 26
) (
    input logic clk, rst_n,
    input logic awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready
);
  logic address_q, data_q, read_q;
  logic [4:0] write_waited_q, read_waited_q;
  logic held_up;

  assign held_up = (bvalid && !bready) || (rvalid && !rready);

  always_ff @(posedge clk) begin
    address_q <= rst_n && ((awvalid && awready) || (address_q && !(bvalid && bready)));
    data_q    <= rst_n && ((wvalid && wready) || (data_q && !(bvalid && bready)));
    read_q    <= rst_n && ((arvalid && arready) || (read_q && !(rvalid && rready)));

    if (!rst_n || bvalid || !((awvalid || address_q) && (wvalid || data_q))) write_waited_q <= '0;
    else if (!held_up) write_waited_q <= write_waited_q + 1'b1;
    if (!rst_n || rvalid || !(arvalid || read_q)) read_waited_q <= '0;
    else if (!held_up) read_waited_q <= read_waited_q + 1'b1;
  end

  always_comb begin
    if (rst_n) begin
      assert (!bvalid || (address_q && data_q));
      assert (!rvalid || read_q);
      assert (!(awready && address_q) && !(wready && data_q) && !(arready && read_q));
      assert (32'(write_waited_q) <= PATIENCE && 32'(read_waited_q) <= PATIENCE);
      cover (bvalid && read_waited_q != '0);
      cover (rvalid && write_waited_q != '0);
    end
  end
endmodule
