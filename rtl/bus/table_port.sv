// The TABLE_ registers, and the sweep that clears every table after reset.

module table_port #(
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
    output logic        legal_o,  // data_i, as the selected entry
    output logic        clearing_o,

    output logic [INPUTS-1:0] write_offsets_o,
    output logic [INPUTS-1:0] write_thresholds_o,
    output logic              write_bump_o,
    output logic [       3:0] network_o,
    output logic [      12:0] index_o,
    output logic [      15:0] data_o
);
  localparam int BUMP_ONE = 32768;

  logic [3:0] input_q;
  logic [1:0] table_q;
  logic [INPUTS-1:0] inputs;
  logic offsets, thresholds, bump;

  assign offsets = FROZEN == 0 && 32'(table_q) == cmac_pkg::TABLE_IS_OFFSETS;
  assign thresholds = THRESHOLD_BITS != 0 && 32'(table_q) == cmac_pkg::TABLE_IS_THRESHOLDS;
  assign bump = BASIS != 0 && 32'(table_q) == cmac_pkg::TABLE_IS_BUMP;
  assign inputs = INPUTS'(16'd1 << input_q);

  assign legal_o = 32'(network_o) < NETWORKS && inputs != '0 && (
      (offsets && 32'(index_o) < OVERLAYS && 32'(data_i[15:0]) < CELL_WIDTH)
      || (thresholds && 32'(index_o) + 1 < 2 ** THRESHOLD_BITS)
      || (bump && 32'(index_o) < CELL_WIDTH && 32'(data_i[15:0]) <= BUMP_ONE));

  assign write_offsets_o = clearing_o ? '1 : write_data_i && offsets ? inputs : '0;
  assign write_thresholds_o = clearing_o ? '1 : write_data_i && thresholds ? inputs : '0;
  assign write_bump_o = clearing_o || (write_data_i && bump);
  assign data_o = clearing_o ? '0 : data_i[15:0];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      clearing_o <= 1'b1;
      {table_q, network_o, input_q, index_o} <= '0;
    end else if (write_select_i) begin
      index_o   <= data_i[cmac_pkg::TABLE_SELECT_INDEX+:13];
      input_q   <= data_i[cmac_pkg::TABLE_SELECT_INPUT+:4];
      network_o <= data_i[cmac_pkg::TABLE_SELECT_NETWORK+:4];
      table_q   <= data_i[cmac_pkg::TABLE_SELECT_TABLE+:2];
    end else if (clearing_o && 32'(index_o) == 2 ** TABLE_BITS - 1) begin
      clearing_o <= 32'(network_o) != NETWORKS - 1;
      network_o  <= 32'(network_o) != NETWORKS - 1 ? network_o + 1'b1 : '0;
      index_o    <= '0;
    end else if (clearing_o || write_data_i) begin
      index_o <= index_o + 1'b1;
    end
  end
endmodule
