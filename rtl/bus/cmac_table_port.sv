// The TABLE_ registers, and the sweep that clears every table after reset.

module cmac_table_port #(
    parameter int INPUTS         = 4,
    parameter int NETWORKS       = 1,
    parameter int OVERLAYS       = 32,
    parameter int CELL_WIDTH     = 32,
    parameter int THRESHOLD_BITS = 0,
    parameter int TABLE_BITS     = 8,
    parameter int BASIS          = 0,
    parameter int FROZEN         = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic        write_select_i,
    input  logic        write_data_i,
    input  logic [22:0] data_i,
    input  logic [15:0] offered_i,  // a cycle before data_i
    output logic        legal_o,    // data_i, as the selected entry
    output logic        will_clear_o,  // in the next cycle

    output logic [INPUTS-1:0] write_offsets_o,
    output logic [INPUTS-1:0] write_thresholds_o,
    output logic              write_bump_o,
    output logic [       3:0] network_o,
    output logic [      12:0] index_o,
    output logic [      15:0] data_o
);
  logic [3:0] input_q;
  logic [1:0] table_q;
  logic [INPUTS-1:0] inputs;
  logic offsets, thresholds, bump, clearing_q, last_entry, last_network;

  assign last_entry = index_o[TABLE_BITS-1:0] == '1;
  assign last_network = NETWORKS == 1 || 32'(network_o) == NETWORKS - 1;
  assign will_clear_o = !rst_ni || (clearing_q && !(last_entry && last_network));
  assign offsets = FROZEN == 0 && 32'(table_q) == cmac_pkg::TABLE_IS_OFFSETS;
  assign thresholds = THRESHOLD_BITS != 0 && 32'(table_q) == cmac_pkg::TABLE_IS_THRESHOLDS;
  assign bump = BASIS != 0 && 32'(table_q) == cmac_pkg::TABLE_IS_BUMP;
  assign inputs = INPUTS'(16'd1 << input_q);

  // Compares with a constant without a carry chain: the first bit that differs is set in the limit.
  function automatic logic below(input logic [16:0] value, input logic [16:0] limit);
    below = 1'b0;
    for (int b = 0; b < 17; b++) below = below || (limit[b] && (value ^ limit) >> b == 17'd1);
  endfunction

  // The selection is settled a cycle before any access is judged. A sweep leaves it at the first offset.
  logic exists_q, fits_q;

  always_ff @(posedge clk_i) begin
    exists_q <= clearing_q ? FROZEN == 0 : below(17'(network_o), 17'(NETWORKS)) && inputs != '0 && (
        (offsets && below(17'(index_o), 17'(OVERLAYS)))
        || (thresholds && below(17'(index_o), 17'(2 ** THRESHOLD_BITS - 1)))
        || (bump && below(17'(index_o), 17'(CELL_WIDTH))));
    fits_q <= (!offsets || below(17'(offered_i), 17'(CELL_WIDTH))) && (!bump || below(17'(offered_i), 17'h8001));
  end

  assign legal_o = exists_q && fits_q;
  assign write_offsets_o = clearing_q ? '1 : write_data_i && offsets ? inputs : '0;
  assign write_thresholds_o = clearing_q ? '1 : write_data_i && thresholds ? inputs : '0;
  assign write_bump_o = clearing_q || (write_data_i && bump);
  assign data_o = clearing_q ? '0 : data_i[15:0];

  always_ff @(posedge clk_i) begin
    clearing_q <= will_clear_o;
    if (!rst_ni) begin
      {table_q, network_o, input_q, index_o} <= '0;
    end else if (write_select_i) begin
      index_o   <= data_i[cmac_pkg::TABLE_SELECT_INDEX+:13];
      input_q   <= data_i[cmac_pkg::TABLE_SELECT_INPUT+:4];
      network_o <= data_i[cmac_pkg::TABLE_SELECT_NETWORK+:4];
      table_q   <= data_i[cmac_pkg::TABLE_SELECT_TABLE+:2];
    end else if (clearing_q && last_entry) begin
      network_o <= last_network ? '0 : network_o + 1'b1;
      index_o   <= '0;
    end else if (clearing_q || write_data_i) begin
      index_o <= index_o + 1'b1;
    end
  end
endmodule
