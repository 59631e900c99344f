// Finds each input's cell in every overlay. A level splits into a cell and a phase, in STAGES stages.
// An overlay's offset then either leaves the input in that cell or carries it into the next, which
// is one comparison for each lane and input, a stage after the beat.

module cmac_address_generator #(
    parameter int LANES           = 4,
    parameter int INPUTS          = 4,
    parameter int NETWORKS        = 1,
    parameter int OVERLAYS        = 32,
    parameter int CELL_WIDTH      = 32,
    parameter int CELL_BITS       = 4,
    parameter int PHASE_BITS      = 5,
    parameter int BEAT_BITS       = 3,
    parameter int FROZEN          = 0,
    parameter int SPLIT_BY_WIRING = 0,
    parameter int DESCRIPTOR_BITS = 1184,
    parameter int STAGES          = 2,
    parameter logic [8*INPUTS*OVERLAYS-1:0] FROZEN_OFFSETS = 0
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_i,

    input  logic [    INPUTS-1:0] table_write_i,
    input  logic [           3:0] table_network_i,
    input  logic [          12:0] table_index_i,
    input  logic [PHASE_BITS-1:0] table_data_i,

    input  logic                 valid_i,
    input  logic [          3:0] network_i,
    input  logic [INPUTS*16-1:0] levels_i,

    // STAGES later
    output logic [INPUTS*CELL_BITS-1:0] cells_o,
    input  logic                        beat_valid_i,
    input  logic                        first_i,
    input  logic [                 3:0] beat_network_i,
    input  logic [       BEAT_BITS-1:0] beat_i,

    // A stage after the beat
    output logic [LANES*INPUTS*PHASE_BITS-1:0] positions_o,  // where in its cell
    output logic [           LANES*INPUTS-1:0] carries_o     // in the next cell
);
  localparam int P = PHASE_BITS;
  localparam int ROWS = NETWORKS << BEAT_BITS;
  localparam int ROW_BITS = $clog2(ROWS);

  logic [DESCRIPTOR_BITS-1:0] at_level, at_beat;
  logic [P:0] width;
  logic [P-1:0] width_q;
  logic [LANES*INPUTS*P-1:0] offsets;

  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      for_level (.values_i(descriptors_i), .number_i(network_i), .value_o(at_level)),
      for_beat (.values_i(descriptors_i), .number_i(beat_network_i), .value_o(at_beat));

  assign width = at_beat[cmac_pkg::AT_WIDTH+:P+1];
  always_ff @(posedge clk_i) if (advance_i && first_i) width_q <= width[P-1:0];

  if (FROZEN == 0) begin : g_table
    logic [LANES*INPUTS-1:0] write;
    logic [ROW_BITS-1:0] write_row, read_row;

    assign write_row = ROW_BITS'({table_network_i, BEAT_BITS'(32'(table_index_i) / LANES)});
    assign read_row = ROW_BITS'({beat_network_i, beat_i});
    for (genvar l = 0; l < LANES; l++) begin : g_lane
      assign write[l*INPUTS+:INPUTS] = 32'(table_index_i) % LANES == l ? table_write_i : '0;
    end

    cmac_two_port_ram #(.WIDTH(LANES * INPUTS * P), .DEPTH(ROWS), .PARTS(LANES * INPUTS)) offset_table (
        .clk_i, .write_i(write), .write_data_i({(LANES * INPUTS) {table_data_i}}),
        .write_address_i(write_row), .read_i(advance_i && beat_valid_i), .read_address_i(read_row),
        .read_data_o(offsets)
    );
  end

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    logic [31:0] level;
    logic [P:0] phase;
    logic [P-1:0] room_q;  // the largest offset that stays in the cell

    assign level = 32'(levels_i[i*16+:16]);

    if (SPLIT_BY_WIRING != 0) begin : g_wiring
      logic unused_valid;
      logic [CELL_BITS+P:0] parts;
      assign parts = {CELL_BITS'(level / CELL_WIDTH), (P + 1)'(level % CELL_WIDTH)};
      cmac_delay_line #(.WIDTH(CELL_BITS + P + 1), .DEPTH(STAGES)) split (
          .clk_i, .rst_ni, .advance_i, .valid_i, .valid_o(unused_valid),
          .data_i(parts), .data_o({cells_o[i*CELL_BITS+:CELL_BITS], phase})
      );
    end else begin : g_divider
      cmac_divider #(
          .QUOTIENT_BITS(CELL_BITS), .DIVISOR_BITS(P + 1), .STAGES(STAGES), .STEADY(32'(NETWORKS == 1))
      ) split (
          .clk_i, .rst_ni, .advance_i, .valid_i,
          .dividend_i(level[CELL_BITS+P:0]), .divisor_i(at_level[cmac_pkg::AT_WIDTH+:P+1]),
          .quotient_o(cells_o[i*CELL_BITS+:CELL_BITS]), .remainder_o(phase)
      );
    end

    always_ff @(posedge clk_i) begin
      if (advance_i && first_i) begin
        room_q <= SPLIT_BY_WIRING != 0 ? P'(~phase & (P + 1)'(CELL_WIDTH - 1)) : P'(width + ~phase);
      end
    end

    for (genvar l = 0; l < LANES; l++) begin : g_lane
      localparam int SLOT = l * INPUTS + i;

      if (FROZEN != 0) begin : g_constant
        always_ff @(posedge clk_i) begin
          if (advance_i && beat_valid_i) begin
            offsets[SLOT*P+:P] <= '0;
            for (int k = l; k < OVERLAYS; k += LANES) begin
              if (32'(beat_i) == k / LANES) offsets[SLOT*P+:P] <= FROZEN_OFFSETS[8*(i*OVERLAYS+k)+:P];
            end
          end
        end
      end

      assign carries_o[SLOT] = offsets[SLOT*P+:P] > room_q;
      assign positions_o[SLOT*P+:P] = offsets[SLOT*P+:P] + ~room_q + (carries_o[SLOT] ? '0 : width_q);
    end

    logic unused_level;
    assign unused_level = ^level;
  end

  logic unused;
  assign unused = ^{at_level, at_beat, width, table_write_i, table_network_i, table_index_i, table_data_i};
endmodule
