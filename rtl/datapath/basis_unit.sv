// Higher-order bases: each lane's product of one bump value per input, five stages after the
// positions. 1.0 is 2^15. The product is never 0, so that the normaliser can divide by its sum.

module basis_unit #(
    parameter int LANES      = 4,
    parameter int INPUTS     = 4,
    parameter int NETWORKS   = 1,
    parameter int PHASE_BITS = 5
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic [NETWORKS*INPUTS-1:0] used_i,
    input  logic [       NETWORKS-1:0] shaped_i,

    input  logic                  table_write_i,
    input  logic [           3:0] table_network_i,
    input  logic [PHASE_BITS-1:0] table_index_i,
    input  logic [          15:0] table_data_i,

    input  logic                               valid_i,  // one stage before the positions
    input  logic [                        3:0] network_i,
    input  logic [LANES*INPUTS*PHASE_BITS-1:0] positions_i,
    output logic [               LANES*16-1:0] basis_o
);
  localparam int LEVELS = 4;  // enough for 16 inputs
  localparam logic [15:0] ONE = 16'h8000;

  logic valid_0;
  logic [3:0] network_0;
  logic [INPUTS-1:0] counts_d, counts_q;

  delay_line #(.WIDTH(4)) to_lookup (
      .clk_i, .rst_ni, .advance_i, .valid_i, .data_i(network_i), .valid_o(valid_0), .data_o(network_0)
  );

  // A select that can leave its vector stays out of always blocks: Verilator 5.006 may turn a block
  // into a table of every case, and stops at the unknown bits in that table.
  assign counts_d = shaped_i[32'(network_0)+:1] ? used_i[network_0*INPUTS+:INPUTS] : '0;

  always_ff @(posedge clk_i) begin
    if (advance_i && valid_0) counts_q <= counts_d;
  end

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    for (genvar level = 0; level <= LEVELS; level++) begin : g_level
      localparam int NODES = (INPUTS + 2 ** level - 1) >> level;
      logic [NODES*16-1:0] nodes;

      for (genvar n = 0; n < NODES; n++) begin : g_node
        if (level == 0) begin : g_lookup
          logic [15:0] bump;
          sram #(.WIDTH(16), .DEPTH(NETWORKS << PHASE_BITS)) bumps (
              .clk_i,
              .write_i(table_write_i), .write_address_i(32'({table_network_i, table_index_i})),
              .write_data_i(table_data_i),
              .read_i(advance_i && valid_0),
              .read_address_i(32'({network_0, positions_i[(l*INPUTS+n)*PHASE_BITS+:PHASE_BITS]})),
              .read_data_o(bump)
          );
          assign nodes[n*16+:16] = counts_q[n] ? bump : ONE;
        end else if ((2 * n + 1) << (level - 1) < INPUTS) begin : g_pair
          always_ff @(posedge clk_i) begin
            if (advance_i) begin
              nodes[n*16+:16] <= 16'(32'(g_level[level-1].nodes[2*n*16+:16])
                                     * 32'(g_level[level-1].nodes[(2*n+1)*16+:16]) >> 15);
            end
          end
        end else begin : g_single
          always_ff @(posedge clk_i) begin
            if (advance_i) nodes[n*16+:16] <= g_level[level-1].nodes[2*n*16+:16];
          end
        end
      end
    end

    assign basis_o[l*16+:16] = g_level[LEVELS].nodes == '0 ? 16'd1 : g_level[LEVELS].nodes;
  end
endmodule
