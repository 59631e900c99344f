// Finds each input's cell in every overlay. A level splits into a cell and a phase (2 stages).
// An overlay's offset then either leaves the input in that cell or carries it into the next, which
// is one comparison for each lane and input (2 more stages, a beat a cycle).

module address_generator #(
    parameter int LANES      = 4,
    parameter int INPUTS     = 4,
    parameter int NETWORKS   = 1,
    parameter int OVERLAYS   = 32,
    parameter int CELL_WIDTH = 32,
    parameter int CELL_BITS  = 4,
    parameter int PHASE_BITS = 5,
    parameter int BEAT_BITS  = 3,
    parameter int FROZEN     = 0,
    parameter logic [8*INPUTS*OVERLAYS-1:0] FROZEN_OFFSETS = 0
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic [NETWORKS*(PHASE_BITS+1)-1:0] width_i,

    input  logic [    INPUTS-1:0] table_write_i,
    input  logic [           3:0] table_network_i,
    input  logic [          12:0] table_index_i,
    input  logic [PHASE_BITS-1:0] table_data_i,

    // Stage 0
    input  logic                 valid_i,
    input  logic [          3:0] network_i,
    input  logic [INPUTS*16-1:0] levels_i,

    // Stage 2
    output logic [INPUTS*CELL_BITS-1:0] cells_o,
    input  logic                        beat_valid_i,
    input  logic [                 3:0] beat_network_i,
    input  logic [       BEAT_BITS-1:0] beat_i,

    output logic [LANES*INPUTS*PHASE_BITS-1:0] positions_o,  // stage 3: where in its cell
    output logic [           LANES*INPUTS-1:0] carries_o     // stage 4: in the next cell
);
  localparam int WIDTH_BITS = PHASE_BITS + 1;
  localparam logic SPLITS_BY_WIRING = FROZEN != 0 && CELL_WIDTH == 2 ** $clog2(CELL_WIDTH);

  logic valid_3;
  logic [3:0] network_3;
  logic [WIDTH_BITS-1:0] width_0, width_2, width_3;

  delay_line #(.WIDTH(4)) to_compare (
      .clk_i, .rst_ni, .advance_i,
      .valid_i(beat_valid_i), .data_i(beat_network_i), .valid_o(valid_3), .data_o(network_3)
  );

  assign width_0 = width_i[network_i*WIDTH_BITS+:WIDTH_BITS];
  assign width_2 = width_i[beat_network_i*WIDTH_BITS+:WIDTH_BITS];
  assign width_3 = width_i[network_3*WIDTH_BITS+:WIDTH_BITS];

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    logic [31:0] level;
    logic [WIDTH_BITS-1:0] phase;
    logic [PHASE_BITS-1:0] room_q;  // the largest offset that stays in the cell

    assign level = 32'(levels_i[i*16+:16]);

    if (SPLITS_BY_WIRING) begin : g_wiring
      logic unused_valid;
      logic [CELL_BITS+WIDTH_BITS-1:0] parts;
      assign parts = {CELL_BITS'(level / CELL_WIDTH), WIDTH_BITS'(level % CELL_WIDTH)};
      delay_line #(.WIDTH(CELL_BITS + WIDTH_BITS), .DEPTH(2)) split (
          .clk_i, .rst_ni, .advance_i, .valid_i, .data_i(parts), .valid_o(unused_valid),
          .data_o({cells_o[i*CELL_BITS+:CELL_BITS], phase})
      );
    end else begin : g_divider
      divider #(.QUOTIENT_BITS(CELL_BITS), .DIVISOR_BITS(WIDTH_BITS)) split (
          .clk_i, .advance_i, .valid_i,
          .dividend_i((CELL_BITS + WIDTH_BITS)'(level)), .divisor_i(width_0),
          .quotient_o(cells_o[i*CELL_BITS+:CELL_BITS]), .remainder_o(phase)
      );
    end

    always_ff @(posedge clk_i) begin
      if (advance_i && beat_valid_i && beat_i == '0) begin
        room_q <= SPLITS_BY_WIRING ? PHASE_BITS'(~phase & WIDTH_BITS'(CELL_WIDTH - 1))
                                   : PHASE_BITS'(width_2 + ~phase);
      end
    end

    for (genvar l = 0; l < LANES; l++) begin : g_lane
      logic [PHASE_BITS-1:0] offset;
      logic carries;

      if (FROZEN != 0) begin : g_constant
        always_ff @(posedge clk_i) begin
          if (advance_i && beat_valid_i) begin
            offset <= '0;
            for (int k = l; k < OVERLAYS; k += LANES) begin
              if (32'(beat_i) == k / LANES) offset <= FROZEN_OFFSETS[8*(i*OVERLAYS+k)+:PHASE_BITS];
            end
          end
        end
      end else begin : g_table
        localparam int LANE = l;  // in a port connection here, Icarus 11 takes l for a new net
        sram #(.WIDTH(PHASE_BITS), .DEPTH(NETWORKS << BEAT_BITS)) offsets (
            .clk_i,
            .write_i(table_write_i[i] && 32'(table_index_i) % LANES == LANE),
            .write_address_i(32'({table_network_i, BEAT_BITS'(32'(table_index_i) / LANES)})),
            .write_data_i(table_data_i),
            .read_i(advance_i && beat_valid_i),
            .read_address_i(32'({beat_network_i, beat_i})),
            .read_data_o(offset)
        );
      end

      assign carries = offset > room_q;
      assign positions_o[(l*INPUTS+i)*PHASE_BITS+:PHASE_BITS] =
          offset + ~room_q + (carries ? '0 : width_3[PHASE_BITS-1:0]);

      always_ff @(posedge clk_i) begin
        if (advance_i && valid_3) carries_o[l*INPUTS+i] <= carries;
      end
    end

    logic unused_level;
    assign unused_level = ^level;
  end

  logic unused;
  assign unused = ^{width_0, width_3, table_write_i, table_network_i, table_index_i, table_data_i};
endmodule
