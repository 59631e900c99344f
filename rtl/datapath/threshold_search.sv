// Unequal levels: a binary search for how many thresholds a value has reached, one bit a stage.
// Each stage has its own RAM, so a new value can enter in every cycle.

module threshold_search #(
    parameter int NETWORKS       = 1,
    parameter int THRESHOLD_BITS = 8
) (
    input  logic clk_i,
    input  logic advance_i,

    input  logic        table_write_i,
    input  logic [ 3:0] table_network_i,
    input  logic [12:0] table_index_i,
    input  logic [15:0] table_data_i,

    // These three come one stage before the value, to fetch the first threshold.
    input  logic                      valid_i,
    input  logic [               3:0] network_i,
    input  logic [THRESHOLD_BITS-1:0] count_i,  // 0 passes the value through
    input  logic [              15:0] value_i,
    output logic [              15:0] level_o   // THRESHOLD_BITS stages after the value
);
  // Threshold n separates level n - 1 from level n, and belongs to the stage of n's lowest set bit.
  logic [31:0] table_number;
  assign table_number = (32'(table_index_i) + 1) % 2 ** THRESHOLD_BITS;

  for (genvar s = 0; s <= THRESHOLD_BITS; s++) begin : g_stage
    logic valid;
    logic [3:0] network;
    logic [THRESHOLD_BITS-1:0] count, level;
    logic [15:0] value;  // belongs to the next stage

    if (s == 0) begin : g_input
      assign {valid, network, count, level, value} =
          {valid_i, network_i, count_i, THRESHOLD_BITS'(0), value_i};
    end else begin : g_compare
      localparam int BIT = THRESHOLD_BITS - s;
      localparam int BEFORE = s - 1;  // in a port connection here, Icarus 11 takes s for a new net
      logic [THRESHOLD_BITS-1:0] level_q, candidate;
      logic [15:0] threshold;

      sram #(.WIDTH(16), .DEPTH(NETWORKS << BEFORE)) thresholds (
          .clk_i,
          .write_i(table_write_i && table_number % (2 << BIT) == 1 << BIT),
          .write_address_i(32'(table_network_i) << BEFORE | table_number >> (BIT + 1)),
          .write_data_i(table_data_i),
          .read_i(advance_i && g_stage[BEFORE].valid),
          .read_address_i(32'(g_stage[BEFORE].network) << BEFORE | 32'(g_stage[BEFORE].level) >> (BIT + 1)),
          .read_data_o(threshold)
      );

      assign candidate = level_q | THRESHOLD_BITS'(1 << BIT);
      assign level = candidate <= count && threshold <= g_stage[s-1].value ? candidate : level_q;

      always_ff @(posedge clk_i) begin
        if (advance_i) begin
          valid   <= g_stage[s-1].valid;
          network <= g_stage[s-1].network;
          count   <= g_stage[s-1].count;
          level_q <= g_stage[s-1].level;
          value   <= s == THRESHOLD_BITS && count != '0 ? 16'(level) : g_stage[s-1].value;
        end
      end
    end
  end

  assign level_o = g_stage[THRESHOLD_BITS].value;

  logic unused;
  assign unused = ^{g_stage[THRESHOLD_BITS].valid, g_stage[THRESHOLD_BITS].network};
endmodule
