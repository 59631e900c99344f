// The shared layout's register in front of the banks, for reads and write-backs alike. In each cycle a
// bank serves the lowest lane that still wants it. Conflicts are found a cycle ahead, so that the
// signal that holds the pipeline comes straight from a register.

module cmac_bank_arbiter #(
    parameter int LANES        = 4,
    parameter int BANKS        = 8,
    parameter int ADDRESS_BITS = 12
) (
    input  logic clk_i,
    input  logic rst_ni,

    // The next beat. It is taken unless conflict_o is high.
    input  logic [             LANES-1:0] lanes_i,
    input  logic [LANES*ADDRESS_BITS-1:0] addresses_i,
    input  logic                          writes_i,

    output logic [             LANES-1:0] served_o,
    output logic [LANES*ADDRESS_BITS-1:0] addresses_o,
    output logic                          writes_o,
    output logic                          conflict_o,  // some lane has to wait another cycle
    output logic                          holds_o      // that, or a write
);
  localparam logic [ADDRESS_BITS-1:0] BANK_MASK = ADDRESS_BITS'(BANKS - 1);

  logic [LANES-1:0] left_q, left, behind_next, behind_left;

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    logic [LANES-1:0] same_next, same_now;
    for (genvar m = 0; m < LANES; m++) begin : g_lower
      assign same_next[m] = m < l && '0 == (BANK_MASK
          & (addresses_i[l*ADDRESS_BITS+:ADDRESS_BITS] ^ addresses_i[m*ADDRESS_BITS+:ADDRESS_BITS]));
      assign same_now[m] = m < l && '0 == (BANK_MASK
          & (addresses_o[l*ADDRESS_BITS+:ADDRESS_BITS] ^ addresses_o[m*ADDRESS_BITS+:ADDRESS_BITS]));
    end
    assign behind_next[l] = lanes_i[l] && (same_next & lanes_i) != '0;
    assign behind_left[l] = left_q[l] && (same_now & left_q) != '0;
  end

  assign left = conflict_o ? behind_left : behind_next;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {served_o, writes_o, conflict_o, holds_o} <= '0;
    end else begin
      served_o   <= (conflict_o ? left_q : lanes_i) & ~left;
      conflict_o <= left != '0;
      holds_o    <= left != '0 || (conflict_o ? writes_o : writes_i);
      if (!conflict_o) writes_o <= writes_i;
    end
    left_q <= left;
    if (!conflict_o) addresses_o <= addresses_i;
  end
endmodule
