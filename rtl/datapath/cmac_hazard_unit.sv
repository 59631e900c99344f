// With OVERLAP, holds a beat in the read stage until every weight that it shares with an earlier
// learning command has been written back. In the partitioned layout only the same overlay can share
// one, so a beat is compared with the same beat of the last HISTORY learning commands. It always waits
// for the one before those. The decision is made a cycle ahead.

module cmac_hazard_unit #(
    parameter int LANES        = 4,
    parameter int ADDRESS_BITS = 10,
    parameter int MOST_BEATS   = 8,
    parameter int BEAT_BITS    = 3,
    parameter int HISTORY      = 2,
    parameter int SINGLE_PORT  = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic [BEAT_BITS-1:0] early_beat_i,  // two stages before the read

    // One stage before it.
    input  logic                          next_valid_i,
    input  logic                          next_learns_i,
    input  logic [         BEAT_BITS-1:0] next_beat_i,
    input  logic [             LANES-1:0] next_lanes_i,
    input  logic [LANES*ADDRESS_BITS-1:0] next_addresses_i,

    input  logic [BEAT_BITS-1:0] beat_i,
    input  logic                 learner_ends_i,  // the read stage has a learning command's last beat

    input  logic next_write_i,
    input  logic write_i,
    input  logic last_write_i,

    output logic holds_o
);
  localparam int ROW_BITS = LANES * ADDRESS_BITS;

  logic [HISTORY*ROW_BITS-1:0] history, aged;
  logic [HISTORY:0] owed_q, owed, shares_q, shares_next, waits_next, waits_now;
  logic [BEAT_BITS-1:0] written_q, written;
  logic remembers, joins;

  assign aged = (HISTORY * ROW_BITS)'({history, next_addresses_i});
  assign remembers = !holds_o && next_valid_i && next_learns_i;

  if (MOST_BEATS == 1) begin : g_registers
    logic unused;
    assign unused = ^early_beat_i;
    always_ff @(posedge clk_i) if (remembers) history <= aged;
  end else begin : g_ram
    // The scheduler keeps commands two cycles apart, so a row is written before it is read again.
    cmac_two_port_ram #(.WIDTH(HISTORY * ROW_BITS), .DEPTH(2 ** BEAT_BITS)) rows (
        .clk_i, .write_i(remembers), .write_address_i(next_beat_i), .write_data_i(aged),
        .read_i(!holds_o), .read_address_i(early_beat_i), .read_data_o(history)
    );
  end

  // Bit k stands for the learning command k + 1 back. Only the oldest that is owed can be partly written.
  assign joins = learner_ends_i && !holds_o;
  assign owed = joins == last_write_i ? owed_q : joins ? {owed_q[HISTORY-1:0], 1'b1} : owed_q >> 1;
  assign written = last_write_i ? '0 : written_q + BEAT_BITS'(write_i);
  assign waits_next = written > next_beat_i ? owed >> 1 : owed;
  assign waits_now = written > beat_i ? owed >> 1 : owed;

  assign shares_next[HISTORY] = 1'b1;
  for (genvar k = 0; k < HISTORY; k++) begin : g_earlier
    logic [LANES-1:0] same;
    for (genvar l = 0; l < LANES; l++) begin : g_lane
      assign same[l] = history[k*ROW_BITS+l*ADDRESS_BITS+:ADDRESS_BITS]
                    == next_addresses_i[l*ADDRESS_BITS+:ADDRESS_BITS];
    end
    assign shares_next[k] = (same & next_lanes_i) != '0;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {owed_q, written_q, holds_o} <= '0;
    end else begin
      {owed_q, written_q} <= {owed, written};
      holds_o <= (holds_o || next_valid_i) && ((SINGLE_PORT != 0 && next_write_i)
                 || (holds_o ? shares_q & waits_now : shares_next & waits_next) != '0);
    end
    if (!holds_o) shares_q <= shares_next;
  end

`ifdef CMAC_ASSERTIONS
  always @(posedge clk_i) if (rst_ni) assert (!(joins && owed_q[HISTORY] && !last_write_i) && (owed_q[0] || !write_i));
`endif
endmodule
