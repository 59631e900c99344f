// Higher-order bases: each lane's product of one bump value per input, STAGES after the beat. 1.0 is
// 2^15. The product is never 0, so that the normaliser can divide by its sum.

module cmac_basis_unit #(
    parameter int LANES             = 4,
    parameter int INPUTS            = 4,
    parameter int NETWORKS          = 1,
    parameter int PHASE_BITS        = 5,
    parameter int DESCRIPTOR_BITS   = 1184,
    parameter int INFERRED          = 1,
    parameter int MULTIPLIER_STAGES = 1,
    parameter int STAGES            = 6
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_i,

    input  logic                  table_write_i,
    input  logic [           3:0] table_network_i,
    input  logic [PHASE_BITS-1:0] table_index_i,
    input  logic [          15:0] table_data_i,

    input  logic                               valid_i,  // one stage before the positions
    input  logic [                        3:0] network_i,
    input  logic [LANES*INPUTS*PHASE_BITS-1:0] positions_i,
    output logic [               LANES*16-1:0] basis_o
);
  localparam int LEVELS = $clog2(INPUTS);
  localparam int ROWS = NETWORKS << PHASE_BITS;
  localparam int ROW_BITS = $clog2(ROWS);
  // Where the multipliers are cut up for speed, the table gets a register on each side.
  localparam int ROUND_TABLE = 32'(MULTIPLIER_STAGES > 1);
  localparam logic [15:0] ONE = 16'h8000;

  logic valid_positions, valid_lookup, valid_bumps, valid_factors, unused_valid;
  logic [3:0] network_positions, network_lookup, network_bumps;
  logic [DESCRIPTOR_BITS-1:0] descriptor;
  logic [LANES*INPUTS*PHASE_BITS-1:0] positions;
  logic [LANES*INPUTS*16-1:0] bumps, factors;
  logic [LANES*16-1:0] products, late;
  logic [ROW_BITS-1:0] write_row;

  assign write_row = ROW_BITS'({table_network_i, table_index_i});

  cmac_delay_line #(.WIDTH(4)) to_positions (
      .clk_i, .rst_ni, .advance_i, .valid_i, .data_i(network_i), .valid_o(valid_positions), .data_o(network_positions)
  );
  cmac_delay_line #(.WIDTH(4 + LANES * INPUTS * PHASE_BITS), .DEPTH(ROUND_TABLE)) to_lookup (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_positions), .valid_o(valid_lookup),
      .data_i({network_positions, positions_i}), .data_o({network_lookup, positions})
  );
  cmac_delay_line #(.WIDTH(4)) beside_lookup (
      .clk_i, .rst_ni, .advance_i,
      .valid_i(valid_lookup), .data_i(network_lookup), .valid_o(valid_bumps), .data_o(network_bumps)
  );
  cmac_delay_line #(.WIDTH(LANES * INPUTS * 16), .DEPTH(ROUND_TABLE)) to_factors (
      .clk_i, .rst_ni, .advance_i, .valid_i(valid_bumps), .data_i(bumps), .valid_o(valid_factors), .data_o(factors)
  );

  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      for_bumps (.values_i(descriptors_i), .number_i(network_bumps), .value_o(descriptor));

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    localparam int DELAY = level * MULTIPLIER_STAGES;
    localparam int BELOW = level - 1;  // in a port connection here, Icarus 11 takes a genvar for a new net
    logic valid, unused_data;

    cmac_delay_line #(.DEPTH(DELAY)) to_level (
        .clk_i, .rst_ni, .advance_i, .valid_i(valid_factors), .data_i(1'b0), .valid_o(valid), .data_o(unused_data)
    );

    for (genvar l = 0; l < LANES; l++) begin : g_lane
      for (genvar n = 0; n << level < INPUTS; n++) begin : g_node
        localparam int LANE = l;
        localparam int N = n;
        logic [15:0] value;
        if (level == 0) begin : g_lookup
          localparam int SLOT = l * INPUTS + n;
          logic [15:0] bump;
          logic [ROW_BITS-1:0] read_row;
          assign read_row = ROW_BITS'({network_lookup, positions[SLOT*PHASE_BITS+:PHASE_BITS]});
          cmac_two_port_ram #(.WIDTH(16), .DEPTH(ROWS)) bump_table (
              .clk_i, .write_i(table_write_i), .write_address_i(write_row),
              .write_data_i(table_data_i), .read_i(advance_i && valid_lookup), .read_address_i(read_row),
              .read_data_o(bump)
          );
          assign bumps[SLOT*16+:16] =
              descriptor[cmac_pkg::AT_SHAPED] && cmac_pkg::exceeds(descriptor[cmac_pkg::AT_INPUT_COUNT+:5], n)
              ? bump : ONE;
          assign value = factors[SLOT*16+:16];
        end else if ((2 * n + 1) << BELOW < INPUTS) begin : g_pair
          logic unused_top;
          logic [14:0] unused_fraction;
          cmac_multiplier #(.STAGES(MULTIPLIER_STAGES), .INFERRED(INFERRED)) multiplier (
              .clk_i, .rst_ni, .advance_i, .valid_i(g_level[BELOW].valid),
              .a_i(g_level[BELOW].g_lane[LANE].g_node[2*N].value),
              .b_i(g_level[BELOW].g_lane[LANE].g_node[2*N+1].value),
              .product_o({unused_top, value, unused_fraction})
          );
        end else begin : g_single
          logic unused_here;
          cmac_delay_line #(.WIDTH(16), .DEPTH(MULTIPLIER_STAGES)) beside (
              .clk_i, .rst_ni, .advance_i, .valid_i(g_level[BELOW].valid), .valid_o(unused_here),
              .data_i(g_level[BELOW].g_lane[LANE].g_node[2*N].value), .data_o(value)
          );
        end
      end
    end
  end

  cmac_delay_line #(.WIDTH(LANES * 16), .DEPTH(STAGES - 2 - 2 * ROUND_TABLE - LEVELS * MULTIPLIER_STAGES)) to_output (
      .clk_i, .rst_ni, .advance_i,
      .valid_i(g_level[LEVELS].valid), .data_i(products), .valid_o(unused_valid), .data_o(late)
  );

  for (genvar l = 0; l < LANES; l++) begin : g_output
    assign products[l*16+:16] = g_level[LEVELS].g_lane[l].g_node[0].value;
    assign basis_o[l*16+:16] = late[l*16+:16] | 16'(late[l*16+:16] == '0);
  end

  logic unused;
  assign unused = ^descriptor;
endmodule
