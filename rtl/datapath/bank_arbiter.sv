// Shared layout: in each cycle a bank serves the lowest lane that still wants it. The requests
// must stay while conflict_o is high.

module bank_arbiter #(
    parameter int LANES        = 4,
    parameter int BANKS        = 8,
    parameter int ADDRESS_BITS = 12
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic [             LANES-1:0] requests_i,
    input  logic [LANES*ADDRESS_BITS-1:0] addresses_i,
    output logic [       BANKS*LANES-1:0] grants_o,   // for each bank, the lane that it serves
    output logic [             LANES-1:0] served_o,
    output logic                          conflict_o  // some lane has to wait another cycle
);
  logic [LANES-1:0] done_q, waiting;

  assign waiting = requests_i & ~done_q;

  for (genvar b = 0; b < BANKS; b++) begin : g_bank
    logic [LANES-1:0] wanting, served_so_far;
    for (genvar l = 0; l < LANES; l++) begin : g_lane
      assign wanting[l] = waiting[l] && 32'(addresses_i[l*ADDRESS_BITS+:ADDRESS_BITS]) % BANKS == b;
    end
    assign grants_o[b*LANES+:LANES] = wanting & -wanting;
    if (b == 0) begin : g_first
      assign served_so_far = wanting & -wanting;
    end else begin : g_later
      assign served_so_far = g_bank[b-1].served_so_far | (wanting & -wanting);
    end
  end

  assign served_o   = g_bank[BANKS-1].served_so_far;
  assign conflict_o = waiting != served_o;

  always_ff @(posedge clk_i) begin
    done_q <= rst_ni && conflict_o ? done_q | served_o : '0;
  end
endmodule
