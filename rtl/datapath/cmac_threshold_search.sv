// Unequal levels: a binary search for how many thresholds a value has reached. Each bit has its own
// RAM, so a new value can enter in every cycle. A bit takes one stage, or two if there are enough.

module cmac_threshold_search #(
    parameter int NETWORKS       = 1,
    parameter int THRESHOLD_BITS = 8,
    parameter int STAGES         = 8
) (
    input  logic clk_i,
    input  logic rst_ni,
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
    output logic [              15:0] level_o   // STAGES after the value
);
  localparam int T = THRESHOLD_BITS;
  localparam int SPLIT_BITS = cmac_pkg::smaller(STAGES - T, T - 1);

  for (genvar s = 0; s <= T; s++) begin : g_bit
    logic valid;
    logic [3:0] network;
    logic [T-1:0] count, level;
    logic [15:0] value;  // belongs to the next stage

    if (s == 0) begin : g_input
      assign {valid, network, count, level, value} = {valid_i, network_i, count_i, T'(0), value_i};
    end else begin : g_compare
      localparam int BIT = T - s;
      localparam int BEFORE = s - 1;  // in a port connection here, Icarus 11 takes s for a new net
      localparam int ROWS = NETWORKS << BEFORE;
      localparam int ROW_BITS = ROWS > 1 ? $clog2(ROWS) : 1;
      // The later bits have the larger RAMs, and are the first to get a second stage.
      localparam int SPLIT = 32'(BIT != 0 && BIT <= SPLIT_BITS);
      logic compares, unused_valid;
      logic [3:0] network_q;
      logic [T-1:0] count_q, level_q, candidate, found;
      logic [15:0] threshold;
      logic [ROW_BITS-1:0] write_row, read_row;

      assign write_row = ROW_BITS'(32'(table_network_i) << BEFORE | 32'(table_index_i[T-1:0]) >> (BIT + 1));
      assign read_row = ROW_BITS'(32'(g_bit[BEFORE].network) << BEFORE | 32'(g_bit[BEFORE].level) >> (BIT + 1));

      // Threshold n separates level n - 1 from level n, and belongs to the bit that is n's lowest.
      cmac_two_port_ram #(.WIDTH(16), .DEPTH(ROWS)) thresholds (
          .clk_i,
          .write_i(table_write_i && 32'(table_index_i) % (2 << BIT) == (1 << BIT) - 1),
          .write_address_i(write_row), .write_data_i(table_data_i),
          .read_i(advance_i && g_bit[BEFORE].valid), .read_address_i(read_row),
          .read_data_o(threshold)
      );

      cmac_delay_line #(.WIDTH(4 + 2 * T)) beside_lookup (
          .clk_i, .rst_ni, .advance_i, .valid_i(g_bit[BEFORE].valid), .valid_o(compares),
          .data_i({g_bit[BEFORE].network, g_bit[BEFORE].count, g_bit[BEFORE].level}),
          .data_o({network_q, count_q, level_q})
      );

      assign candidate = level_q | T'(1 << BIT);
      assign found = candidate <= count_q && threshold <= g_bit[BEFORE].value ? candidate : level_q;

      cmac_delay_line #(.WIDTH(4 + 2 * T), .DEPTH(SPLIT)) to_next (
          .clk_i, .rst_ni, .advance_i, .valid_i(compares), .valid_o(valid),
          .data_i({network_q, count_q, found}), .data_o({network, count, level})
      );

      cmac_delay_line #(.WIDTH(16), .DEPTH(BIT != 0 ? 1 + SPLIT : 1 + STAGES - T - SPLIT_BITS)) values (
          .clk_i, .rst_ni, .advance_i, .valid_i(compares), .valid_o(unused_valid),
          .data_i(BIT == 0 && count_q != '0 ? 16'(found) : g_bit[BEFORE].value), .data_o(value)
      );
    end
  end

  assign level_o = g_bit[T].value;

  logic unused;
  assign unused = ^{g_bit[T].valid, g_bit[T].network, g_bit[T].count, g_bit[T].level};
endmodule
