// Generated from rtl/registers.toml. Do not edit.
//
// The descriptors of the resident networks: registers, or constants in a frozen build.

module cmac_descriptor_registers #(
    parameter int INPUTS = 1,
    parameter int OUTPUTS = 1,
    parameter int NETWORKS = 1,
    parameter int OVERLAYS = 1,
    parameter int LEVEL_BITS = 1,
    parameter int CELL_BITS = 1,
    parameter int THRESHOLD_BITS = 1,
    parameter int WRAP = 1,
    parameter int HASH_MIXED = 1,
    parameter int SMOOTHING = 1,
    parameter int BASIS = 1,
    parameter int FROZEN = 1,
    parameter int ADDRESS_BITS = 1,
    parameter int HASH_BITS = 1,
    parameter int PHASE_BITS = 1,
    parameter int FACTOR_BITS = 1,
    parameter int DESCRIPTOR_BITS = 1,
    parameter logic [32*cmac_pkg::DESCRIPTOR_WORDS-1:0] FROZEN_DESCRIPTOR = '0
) (
    input  logic clk_i,
    input  logic rst_ni,

    // verilator lint_off UNUSEDSIGNAL
    input  logic [cmac_pkg::REGISTERS-1:0] select_i,
    input  logic [cmac_pkg::REGISTERS-1:0] commit_i,
    input  logic [ 3:0] network_i,
    input  logic [ 3:0] input_i,
    input  logic        write_i,
    input  logic [31:0] data_i,
    // verilator lint_on UNUSEDSIGNAL
    output logic [31:0] data_o,
    output logic        reshaped_o,

    output logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_o,
    output logic [         DESCRIPTOR_BITS-1:0] addressed_o
);
  for (genvar n = 0; n < NETWORKS; n++) begin : g_network
    localparam int AT = n * DESCRIPTOR_BITS;
    logic writes;
    assign writes = write_i && (NETWORKS == 1 || network_i == 4'(n));

    if (FROZEN != 0) begin : g_frozen_input_count
      assign descriptors_o[AT+cmac_pkg::AT_INPUT_COUNT+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_INPUT_COUNT+:$clog2(INPUTS + 1)]);
    end else begin : g_input_count
      logic [$clog2(INPUTS + 1)-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_INPUT_COUNT+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_INPUT_COUNT]) value_q <= data_i[$clog2(INPUTS + 1)-1:0];
      end
    end

    if (FROZEN != 0) begin : g_frozen_output_count
      assign descriptors_o[AT+cmac_pkg::AT_OUTPUT_COUNT+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_OUTPUT_COUNT+:$clog2(OUTPUTS + 1)]);
    end else begin : g_output_count
      logic [$clog2(OUTPUTS + 1)-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_OUTPUT_COUNT+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_OUTPUT_COUNT]) value_q <= data_i[$clog2(OUTPUTS + 1)-1:0];
      end
    end

    if (FROZEN != 0) begin : g_frozen_overlay_count
      assign descriptors_o[AT+cmac_pkg::AT_OVERLAY_COUNT+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_OVERLAY_COUNT+:$clog2(OVERLAYS + 1)]);
    end else begin : g_overlay_count
      logic [$clog2(OVERLAYS + 1)-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_OVERLAY_COUNT+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_OVERLAY_COUNT]) value_q <= data_i[$clog2(OVERLAYS + 1)-1:0];
      end
    end

    if (FROZEN != 0) begin : g_frozen_width
      assign descriptors_o[AT+cmac_pkg::AT_WIDTH+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_WIDTH+:PHASE_BITS + 1]);
    end else begin : g_width
      logic [PHASE_BITS + 1-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_WIDTH+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_WIDTH]) value_q <= data_i[PHASE_BITS + 1-1:0];
      end
    end

    if (FROZEN != 0) begin : g_frozen_hash
      assign descriptors_o[AT+cmac_pkg::AT_HASH+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_HASH+:2]);
    end else begin : g_hash
      logic [2-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_HASH+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_HASH]) value_q <= data_i[2-1:0];
      end
    end

    if (FROZEN != 0) begin : g_frozen_polynomial
      assign descriptors_o[AT+cmac_pkg::AT_POLYNOMIAL+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_POLYNOMIAL+:HASH_BITS]);
    end else begin : g_polynomial
      logic [HASH_BITS-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_POLYNOMIAL+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_POLYNOMIAL]) value_q <= data_i[HASH_BITS-1:0];
      end
    end

    if (!(HASH_MIXED != 0)) begin : g_no_seed
      assign descriptors_o[AT+cmac_pkg::AT_SEED+:32] = '0;
    end else if (FROZEN != 0) begin : g_frozen_seed
      assign descriptors_o[AT+cmac_pkg::AT_SEED+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_SEED+:32]);
    end else begin : g_seed
      logic [32-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_SEED+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_SEED]) value_q <= data_i[32-1:0];
      end
    end

    if (FROZEN != 0) begin : g_frozen_base
      assign descriptors_o[AT+cmac_pkg::AT_BASE+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_BASE+:ADDRESS_BITS]);
    end else begin : g_base
      logic [ADDRESS_BITS-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_BASE+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_BASE]) value_q <= data_i[ADDRESS_BITS-1:0];
      end
    end

    if (FROZEN != 0) begin : g_frozen_size
      assign descriptors_o[AT+cmac_pkg::AT_SIZE+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_SIZE+:ADDRESS_BITS + 1]);
    end else begin : g_size
      logic [ADDRESS_BITS + 1-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_SIZE+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_SIZE]) value_q <= data_i[ADDRESS_BITS + 1-1:0];
      end
    end

    if (!(BASIS != 0)) begin : g_no_shaped
      assign descriptors_o[AT+cmac_pkg::AT_SHAPED+:32] = '0;
    end else if (FROZEN != 0) begin : g_frozen_shaped
      assign descriptors_o[AT+cmac_pkg::AT_SHAPED+:32] = 32'(FROZEN_DESCRIPTOR[AT+cmac_pkg::AT_SHAPED+:1]);
    end else begin : g_shaped
      logic [1-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_SHAPED+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_SHAPED]) value_q <= data_i[1-1:0];
      end
    end

    if (1) begin : g_rate
      logic [FACTOR_BITS-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_RATE+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_RATE]) value_q <= data_i[FACTOR_BITS-1:0];
      end
    end

    if (!(SMOOTHING != 0)) begin : g_no_smoothing_gain
      assign descriptors_o[AT+cmac_pkg::AT_SMOOTHING_GAIN+:32] = '0;
    end else begin : g_smoothing_gain
      logic [FACTOR_BITS-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_SMOOTHING_GAIN+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_SMOOTHING_GAIN]) value_q <= data_i[FACTOR_BITS-1:0];
      end
    end

    if (!(SMOOTHING != 0)) begin : g_no_smoothing_decay
      assign descriptors_o[AT+cmac_pkg::AT_SMOOTHING_DECAY+:32] = '0;
    end else begin : g_smoothing_decay
      logic [FACTOR_BITS-1:0] value_q;
      assign descriptors_o[AT+cmac_pkg::AT_SMOOTHING_DECAY+:32] = 32'(value_q);
      always_ff @(posedge clk_i) begin
        if (!rst_ni) value_q <= '0;
        else if (writes && commit_i[cmac_pkg::REG_SMOOTHING_DECAY]) value_q <= data_i[FACTOR_BITS-1:0];
      end
    end

    for (genvar i = 0; i < INPUTS; i++) begin : g_input
      localparam int INPUT_AT = AT + i * cmac_pkg::INPUT_PITCH;
      // verilator lint_off UNUSEDSIGNAL
      logic writes_input;
      // verilator lint_on UNUSEDSIGNAL
      assign writes_input = writes && (input_i & 4'(2 ** $clog2(INPUTS) - 1)) == 4'(i);

      if (FROZEN != 0) begin : g_frozen_origin
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_ORIGIN+:32] = 32'(FROZEN_DESCRIPTOR[INPUT_AT+cmac_pkg::AT_ORIGIN+:16]);
      end else begin : g_origin
        logic [16-1:0] value_q;
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_ORIGIN+:32] = 32'({~value_q});
        always_ff @(posedge clk_i) begin
          if (!rst_ni) value_q <= '1;
          else if (writes_input && commit_i[cmac_pkg::REG_ORIGIN]) value_q <= ~data_i[16-1:0];
        end
      end

      if (FROZEN != 0) begin : g_frozen_shift
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_SHIFT+:32] = 32'(FROZEN_DESCRIPTOR[INPUT_AT+cmac_pkg::AT_SHIFT+:4]);
      end else begin : g_shift
        logic [4-1:0] value_q;
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_SHIFT+:32] = 32'(value_q);
        always_ff @(posedge clk_i) begin
          if (!rst_ni) value_q <= '0;
          else if (writes_input && commit_i[cmac_pkg::REG_SHIFT]) value_q <= data_i[4-1:0];
        end
      end

      if (FROZEN != 0) begin : g_frozen_top
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_TOP+:32] = 32'(FROZEN_DESCRIPTOR[INPUT_AT+cmac_pkg::AT_TOP+:LEVEL_BITS]);
      end else begin : g_top
        logic [LEVEL_BITS-1:0] value_q;
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_TOP+:32] = 32'({~value_q});
        always_ff @(posedge clk_i) begin
          if (!rst_ni) value_q <= '1;
          else if (writes_input && commit_i[cmac_pkg::REG_TOP]) value_q <= ~data_i[LEVEL_BITS-1:0];
        end
      end

      if (!(THRESHOLD_BITS != 0)) begin : g_no_threshold_count
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_THRESHOLD_COUNT+:32] = '0;
      end else if (FROZEN != 0) begin : g_frozen_threshold_count
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_THRESHOLD_COUNT+:32] = 32'(FROZEN_DESCRIPTOR[INPUT_AT+cmac_pkg::AT_THRESHOLD_COUNT+:THRESHOLD_BITS]);
      end else begin : g_threshold_count
        logic [THRESHOLD_BITS-1:0] value_q;
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_THRESHOLD_COUNT+:32] = 32'(value_q);
        always_ff @(posedge clk_i) begin
          if (!rst_ni) value_q <= '0;
          else if (writes_input && commit_i[cmac_pkg::REG_THRESHOLD_COUNT]) value_q <= data_i[THRESHOLD_BITS-1:0];
        end
      end

      if (!(WRAP != 0)) begin : g_no_wrap_cells
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_WRAP_CELLS+:32] = '0;
      end else if (FROZEN != 0) begin : g_frozen_wrap_cells
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_WRAP_CELLS+:32] = 32'(FROZEN_DESCRIPTOR[INPUT_AT+cmac_pkg::AT_WRAP_CELLS+:CELL_BITS]);
      end else begin : g_wrap_cells
        logic [CELL_BITS-1:0] value_q;
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_WRAP_CELLS+:32] = 32'(value_q);
        always_ff @(posedge clk_i) begin
          if (!rst_ni) value_q <= '0;
          else if (writes_input && commit_i[cmac_pkg::REG_WRAP_CELLS]) value_q <= data_i[CELL_BITS-1:0];
        end
      end

      if (FROZEN != 0) begin : g_frozen_stride
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_STRIDE+:32] = 32'(FROZEN_DESCRIPTOR[INPUT_AT+cmac_pkg::AT_STRIDE+:HASH_BITS]);
      end else begin : g_stride
        logic [HASH_BITS-1:0] value_q;
        assign descriptors_o[INPUT_AT+cmac_pkg::AT_STRIDE+:32] = 32'(value_q);
        always_ff @(posedge clk_i) begin
          if (!rst_ni) value_q <= '0;
          else if (writes_input && commit_i[cmac_pkg::REG_STRIDE]) value_q <= data_i[HASH_BITS-1:0];
        end
      end

    end
  end

  logic [cmac_pkg::INPUT_PITCH-1:0] of_input;

  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      by_network (.values_i(descriptors_o), .number_i(network_i), .value_o(addressed_o));
  cmac_select #(.WIDTH(cmac_pkg::INPUT_PITCH), .WAYS(INPUTS))
      by_input (.values_i(addressed_o[DESCRIPTOR_BITS-1:cmac_pkg::NETWORK_PART]), .number_i(input_i), .value_o(of_input));

  assign data_o =
      (select_i[cmac_pkg::REG_INPUT_COUNT] ? addressed_o[cmac_pkg::AT_INPUT_COUNT+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_OUTPUT_COUNT] ? addressed_o[cmac_pkg::AT_OUTPUT_COUNT+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_OVERLAY_COUNT] ? addressed_o[cmac_pkg::AT_OVERLAY_COUNT+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_WIDTH] ? addressed_o[cmac_pkg::AT_WIDTH+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_HASH] ? addressed_o[cmac_pkg::AT_HASH+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_POLYNOMIAL] ? addressed_o[cmac_pkg::AT_POLYNOMIAL+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_SEED] ? addressed_o[cmac_pkg::AT_SEED+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_BASE] ? addressed_o[cmac_pkg::AT_BASE+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_SIZE] ? addressed_o[cmac_pkg::AT_SIZE+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_SHAPED] ? addressed_o[cmac_pkg::AT_SHAPED+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_RATE] ? addressed_o[cmac_pkg::AT_RATE+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_SMOOTHING_GAIN] ? addressed_o[cmac_pkg::AT_SMOOTHING_GAIN+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_SMOOTHING_DECAY] ? addressed_o[cmac_pkg::AT_SMOOTHING_DECAY+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_ORIGIN] ? of_input[cmac_pkg::AT_ORIGIN-cmac_pkg::NETWORK_PART+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_SHIFT] ? of_input[cmac_pkg::AT_SHIFT-cmac_pkg::NETWORK_PART+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_TOP] ? of_input[cmac_pkg::AT_TOP-cmac_pkg::NETWORK_PART+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_THRESHOLD_COUNT] ? of_input[cmac_pkg::AT_THRESHOLD_COUNT-cmac_pkg::NETWORK_PART+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_WRAP_CELLS] ? of_input[cmac_pkg::AT_WRAP_CELLS-cmac_pkg::NETWORK_PART+:32] : 32'd0)
      | (select_i[cmac_pkg::REG_STRIDE] ? of_input[cmac_pkg::AT_STRIDE-cmac_pkg::NETWORK_PART+:32] : 32'd0);

  assign reshaped_o = write_i && FROZEN == 0 && (
      commit_i[cmac_pkg::REG_INPUT_COUNT]
      || commit_i[cmac_pkg::REG_OUTPUT_COUNT]
      || commit_i[cmac_pkg::REG_OVERLAY_COUNT]
      || commit_i[cmac_pkg::REG_WIDTH]
      || commit_i[cmac_pkg::REG_HASH]
      || commit_i[cmac_pkg::REG_POLYNOMIAL]
      || commit_i[cmac_pkg::REG_SEED]
      || commit_i[cmac_pkg::REG_BASE]
      || commit_i[cmac_pkg::REG_SIZE]
      || commit_i[cmac_pkg::REG_SHAPED]
      || commit_i[cmac_pkg::REG_ORIGIN]
      || commit_i[cmac_pkg::REG_SHIFT]
      || commit_i[cmac_pkg::REG_TOP]
      || commit_i[cmac_pkg::REG_THRESHOLD_COUNT]
      || commit_i[cmac_pkg::REG_WRAP_CELLS]
      || commit_i[cmac_pkg::REG_STRIDE]);
endmodule
