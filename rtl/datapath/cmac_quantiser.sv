// From input codes to levels: subtract, shift, clamp, search. An input that the network does not use
// gets level 0. The clamp and each step of the search need a stage; others go where they help most.

module cmac_quantiser #(
    parameter int INPUTS          = 4,
    parameter int NETWORKS        = 1,
    parameter int LEVEL_BITS      = 8,
    parameter int CELL_BITS       = 4,
    parameter int THRESHOLD_BITS  = 0,
    parameter int FROZEN          = 0,
    parameter int DESCRIPTOR_BITS = 1184,
    parameter int STAGES          = 2
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_i,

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
  localparam int SPARE = STAGES - 1 - THRESHOLD_BITS;
  localparam int AFTER_SUBTRACT = 32'(SPARE > 0);
  localparam int AFTER_SHIFT = 32'(SPARE > 1 && FROZEN == 0);  // a frozen shift is only wiring
  localparam int LATER = STAGES - AFTER_SUBTRACT - AFTER_SHIFT;

  logic valid_shift, valid_clamp;
  logic [3:0] network_shift, network_clamp;
  logic [DESCRIPTOR_BITS-1:0] at_subtract, at_shift, at_clamp;

  cmac_delay_line #(.WIDTH(4), .DEPTH(AFTER_SUBTRACT)) to_shift (
      .clk_i, .rst_ni, .advance_i, .valid_i, .data_i(network_i), .valid_o(valid_shift), .data_o(network_shift)
  );
  cmac_delay_line #(.WIDTH(4), .DEPTH(AFTER_SHIFT)) to_clamp (
      .clk_i, .rst_ni, .advance_i,
      .valid_i(valid_shift), .data_i(network_shift), .valid_o(valid_clamp), .data_o(network_clamp)
  );

  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      for_subtract (.values_i(descriptors_i), .number_i(network_i), .value_o(at_subtract)),
      for_shift (.values_i(descriptors_i), .number_i(network_shift), .value_o(at_shift)),
      for_clamp (.values_i(descriptors_i), .number_i(network_clamp), .value_o(at_clamp));

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    localparam int AT = i * cmac_pkg::INPUT_PITCH;
    logic [16:0] difference;
    logic [15:0] moved;
    logic [LEVEL_BITS-1:0] top, shifted, value;
    logic used, below, too_wide, above;
    logic [2:0] unused_valid;

    cmac_delay_line #(.WIDTH(17), .DEPTH(AFTER_SUBTRACT)) subtracted (
        .clk_i, .rst_ni, .advance_i, .valid_i, .valid_o(unused_valid[0]), .data_o(difference),
        .data_i(17'(codes_i[i*16+:16]) - 17'(at_subtract[AT+cmac_pkg::AT_ORIGIN+:16]))
    );

    assign moved = difference[15:0] >> at_shift[AT+cmac_pkg::AT_SHIFT+:4];

    cmac_delay_line #(.WIDTH(2 + LEVEL_BITS), .DEPTH(AFTER_SHIFT)) after_shift (
        .clk_i, .rst_ni, .advance_i, .valid_i(valid_shift), .valid_o(unused_valid[1]),
        .data_i({difference[16] && at_shift[AT+cmac_pkg::AT_WRAP_CELLS+:CELL_BITS] == '0,
                 (difference[15:0] & (16'hFFFF << LEVEL_BITS << at_shift[AT+cmac_pkg::AT_SHIFT+:4])) != '0,
                 moved[LEVEL_BITS-1:0]}),
        .data_o({below, too_wide, shifted})
    );

    assign used = cmac_pkg::exceeds(at_clamp[cmac_pkg::AT_INPUT_COUNT+:5], i);
    assign top = at_clamp[AT+cmac_pkg::AT_TOP+:LEVEL_BITS];
    assign above = too_wide || shifted > top;

    always_ff @(posedge clk_i) clamped_o[i] <= rst_ni && advance_i && valid_clamp && used && (below || above);

    cmac_delay_line #(.WIDTH(LEVEL_BITS), .DEPTH(THRESHOLD_BITS != 0 ? 1 : LATER)) clamped (
        .clk_i, .rst_ni, .advance_i, .valid_i(valid_clamp), .valid_o(unused_valid[2]),
        .data_i(below || !used ? LEVEL_BITS'(0) : above ? top : shifted), .data_o(value)
    );

    if (THRESHOLD_BITS != 0) begin : g_unequal
      cmac_threshold_search #(.NETWORKS(NETWORKS), .THRESHOLD_BITS(THRESHOLD_BITS), .STAGES(LATER - 1)) search (
          .clk_i, .rst_ni, .advance_i,
          .table_write_i(table_write_i[i]), .table_network_i, .table_index_i, .table_data_i,
          .valid_i(valid_clamp), .network_i(network_clamp),
          .count_i(used ? at_clamp[AT+cmac_pkg::AT_THRESHOLD_COUNT+:THRESHOLD_BITS] : THRESHOLD_BITS'(0)),
          .value_i(16'(value)), .level_o(levels_o[i*16+:16])
      );
    end else begin : g_equal
      assign levels_o[i*16+:16] = 16'(value);
    end

    logic unused_here;
    assign unused_here = ^moved;
  end

  logic unused;
  assign unused = ^{at_subtract, at_shift, at_clamp, table_write_i, table_network_i, table_index_i, table_data_i};
endmodule
