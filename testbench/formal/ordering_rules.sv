// No read overtakes a write that it depends on. For one weight, of the prover's choosing: once a
// learning command has read it, no later command reads it until it has been written back.

module ordering_rules #(
    parameter int LANES        = 2,
    parameter int ADDRESS_BITS = 2,
    parameter int SHARED       = 0,
    parameter int SINGLE_PORT  = 0
) (
    input logic clk, rst_n,
    input logic [LANES-1:0] read, write,
    input logic [LANES*ADDRESS_BITS-1:0] read_addresses, write_addresses,
    input logic learns, reads_end
);
  // Never initialised and never changed.
  logic [ADDRESS_BITS-1:0] address_q;
  logic [4:0] lane_q;
  logic is_read, is_written, touched_q, owed_q, just_written_q;

  always_comb begin
    {is_read, is_written} = '0;
    for (int l = 0; l < LANES; l++) begin
      if (SHARED != 0 || 32'(lane_q) == l) begin
        if (read[l] && read_addresses[l*ADDRESS_BITS+:ADDRESS_BITS] == address_q) is_read = 1'b1;
        if (write[l] && write_addresses[l*ADDRESS_BITS+:ADDRESS_BITS] == address_q) is_written = 1'b1;
      end
    end
  end

  always_ff @(posedge clk) begin
    {address_q, lane_q} <= {address_q, lane_q};
    touched_q <= rst_n && !reads_end && (touched_q || (is_read && learns));
    owed_q <= rst_n && ((reads_end && (touched_q || (is_read && learns))) || (owed_q && !is_written));
    just_written_q <= rst_n && (SINGLE_PORT != 0 ? write != '0 : is_written);
  end

  always_comb begin
    if (rst_n) begin
      assert (!(is_read && (owed_q || is_written)));
      // The shared layout writes a beat over several cycles, so there nothing is read meanwhile.
      assert ((SHARED == 0 && SINGLE_PORT == 0) || read == '0 || write == '0);
      cover (owed_q && is_written);
      // The distance between commands is also no longer than it has to be.
      if (SHARED == 0) cover (is_read && just_written_q);
    end
  end
endmodule
