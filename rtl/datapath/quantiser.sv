// From input codes to levels in 2 + THRESHOLD_BITS stages: subtract, shift and clamp, search.
// An input that the network does not use gets level 0.

module quantiser #(
    parameter int INPUTS         = 4,
    parameter int NETWORKS       = 1,
    parameter int LEVEL_BITS     = 8,
    parameter int CELL_BITS      = 4,
    parameter int THRESHOLD_BITS = 0,
    parameter int COUNT_BITS     = 1   // of a threshold count: THRESHOLD_BITS, and at least 1
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic [           NETWORKS*INPUTS-1:0] used_i,
    input  logic [        NETWORKS*INPUTS*16-1:0] origin_i,
    input  logic [         NETWORKS*INPUTS*4-1:0] shift_i,
    input  logic [NETWORKS*INPUTS*LEVEL_BITS-1:0] top_i,
    input  logic [NETWORKS*INPUTS*COUNT_BITS-1:0] threshold_count_i,
    input  logic [ NETWORKS*INPUTS*CELL_BITS-1:0] wrap_cells_i,

    input  logic [INPUTS-1:0] table_write_i,
    input  logic [       3:0] table_network_i,
    input  logic [      12:0] table_index_i,
    input  logic [      15:0] table_data_i,

    input  logic                 valid_i,
    input  logic [          3:0] network_i,
    input  logic [INPUTS*16-1:0] codes_i,
    output logic [INPUTS*16-1:0] levels_o,
    output logic [   INPUTS-1:0] clamped_o  // one pulse for each clamped input
);
  logic valid_1;
  logic [3:0] network_1;

  delay_line #(.WIDTH(4)) to_clamp (
      .clk_i, .rst_ni, .advance_i, .valid_i, .data_i(network_i), .valid_o(valid_1), .data_o(network_1)
  );

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    logic [31:0] slot_0, slot_1;
    logic [16:0] difference_q;
    logic [15:0] origin, shifted;
    logic [LEVEL_BITS-1:0] top, value_q;
    logic used, below, above;

    assign slot_0 = 32'(network_i) * INPUTS + i;
    assign slot_1 = 32'(network_1) * INPUTS + i;
    assign origin = origin_i[slot_0*16+:16];
    assign used = used_i[slot_1+:1];
    assign top = top_i[slot_1*LEVEL_BITS+:LEVEL_BITS];
    assign shifted = difference_q[15:0] >> shift_i[slot_1*4+:4];
    assign below = difference_q[16] && wrap_cells_i[slot_1*CELL_BITS+:CELL_BITS] == '0;
    assign above = shifted >> LEVEL_BITS != '0 || shifted[LEVEL_BITS-1:0] > top;

    always_ff @(posedge clk_i) begin
      if (advance_i && valid_i) begin
        difference_q <= 17'(codes_i[i*16+:16]) - 17'(origin);
      end
      if (advance_i && valid_1) begin
        value_q <= below || !used ? '0 : above ? top : shifted[LEVEL_BITS-1:0];
      end
      clamped_o[i] <= rst_ni && advance_i && valid_1 && used && (below || above);
    end

    if (THRESHOLD_BITS != 0) begin : g_unequal
      threshold_search #(.NETWORKS(NETWORKS), .THRESHOLD_BITS(THRESHOLD_BITS)) search (
          .clk_i, .advance_i,
          .table_write_i(table_write_i[i]), .table_network_i, .table_index_i, .table_data_i,
          .valid_i(valid_1), .network_i(network_1),
          .count_i(used ? threshold_count_i[slot_1*COUNT_BITS+:COUNT_BITS] : '0),
          .value_i(16'(value_q)), .level_o(levels_o[i*16+:16])
      );
    end else begin : g_equal
      assign levels_o[i*16+:16] = 16'(value_q);
    end
  end

  logic unused;
  assign unused = ^{threshold_count_i, table_write_i, table_network_i, table_index_i, table_data_i};
endmodule
