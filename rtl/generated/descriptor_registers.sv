// Generated from rtl/registers.toml. Do not edit.
//
// The descriptors of the resident networks: registers, or constants in a frozen build.

module descriptor_registers #(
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

    // Each holds every network's value, and within a network every input's.
    output logic [NETWORKS*($clog2(INPUTS + 1))-1:0] input_count_o,
    output logic [NETWORKS*($clog2(OUTPUTS + 1))-1:0] output_count_o,
    output logic [NETWORKS*($clog2(OVERLAYS + 1))-1:0] overlay_count_o,
    output logic [NETWORKS*(PHASE_BITS + 1)-1:0] width_o,
    output logic [NETWORKS*(2)-1:0] hash_o,
    output logic [NETWORKS*(HASH_BITS)-1:0] polynomial_o,
    output logic [NETWORKS*(32)-1:0] seed_o,
    output logic [NETWORKS*(ADDRESS_BITS)-1:0] base_o,
    output logic [NETWORKS*(ADDRESS_BITS + 1)-1:0] size_o,
    output logic [NETWORKS*(1)-1:0] shaped_o,
    output logic [NETWORKS*(FACTOR_BITS)-1:0] rate_o,
    output logic [NETWORKS*(FACTOR_BITS)-1:0] smoothing_gain_o,
    output logic [NETWORKS*(FACTOR_BITS)-1:0] smoothing_decay_o,
    output logic [NETWORKS*INPUTS*(16)-1:0] origin_o,
    output logic [NETWORKS*INPUTS*(4)-1:0] shift_o,
    output logic [NETWORKS*INPUTS*(LEVEL_BITS)-1:0] top_o,
    output logic [NETWORKS*INPUTS*(THRESHOLD_BITS > 0 ? THRESHOLD_BITS : 1)-1:0] threshold_count_o,
    output logic [NETWORKS*INPUTS*(CELL_BITS)-1:0] wrap_cells_o,
    output logic [NETWORKS*INPUTS*(HASH_BITS)-1:0] stride_o
);
  logic [31:0] network_slot, input_slot;
  assign network_slot = NETWORKS > 1 ? 32'(network_i) : 32'd0;
  assign input_slot = network_slot * INPUTS + (INPUTS > 1 ? 32'(input_i) : 32'd0);

  localparam int INPUT_COUNT_W = ($clog2(INPUTS + 1));
  if (FROZEN != 0) begin : g_frozen_input_count
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign input_count_o[s*INPUT_COUNT_W+:INPUT_COUNT_W] =
          FROZEN_DESCRIPTOR[32*(0)+:INPUT_COUNT_W];
    end
  end else
  begin : g_input_count
    always_ff @(posedge clk_i) begin
      if (!rst_ni) input_count_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_INPUT_COUNT]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) input_count_o[s*INPUT_COUNT_W+:INPUT_COUNT_W] <= data_i[INPUT_COUNT_W-1:0];
        end
      end
    end
  end

  localparam int OUTPUT_COUNT_W = ($clog2(OUTPUTS + 1));
  if (FROZEN != 0) begin : g_frozen_output_count
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign output_count_o[s*OUTPUT_COUNT_W+:OUTPUT_COUNT_W] =
          FROZEN_DESCRIPTOR[32*(1)+:OUTPUT_COUNT_W];
    end
  end else
  begin : g_output_count
    always_ff @(posedge clk_i) begin
      if (!rst_ni) output_count_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_OUTPUT_COUNT]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) output_count_o[s*OUTPUT_COUNT_W+:OUTPUT_COUNT_W] <= data_i[OUTPUT_COUNT_W-1:0];
        end
      end
    end
  end

  localparam int OVERLAY_COUNT_W = ($clog2(OVERLAYS + 1));
  if (FROZEN != 0) begin : g_frozen_overlay_count
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign overlay_count_o[s*OVERLAY_COUNT_W+:OVERLAY_COUNT_W] =
          FROZEN_DESCRIPTOR[32*(2)+:OVERLAY_COUNT_W];
    end
  end else
  begin : g_overlay_count
    always_ff @(posedge clk_i) begin
      if (!rst_ni) overlay_count_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_OVERLAY_COUNT]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) overlay_count_o[s*OVERLAY_COUNT_W+:OVERLAY_COUNT_W] <= data_i[OVERLAY_COUNT_W-1:0];
        end
      end
    end
  end

  localparam int WIDTH_W = (PHASE_BITS + 1);
  if (FROZEN != 0) begin : g_frozen_width
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign width_o[s*WIDTH_W+:WIDTH_W] =
          FROZEN_DESCRIPTOR[32*(3)+:WIDTH_W];
    end
  end else
  begin : g_width
    always_ff @(posedge clk_i) begin
      if (!rst_ni) width_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_WIDTH]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) width_o[s*WIDTH_W+:WIDTH_W] <= data_i[WIDTH_W-1:0];
        end
      end
    end
  end

  localparam int HASH_W = (2);
  if (FROZEN != 0) begin : g_frozen_hash
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign hash_o[s*HASH_W+:HASH_W] =
          FROZEN_DESCRIPTOR[32*(4)+:HASH_W];
    end
  end else
  begin : g_hash
    always_ff @(posedge clk_i) begin
      if (!rst_ni) hash_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_HASH]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) hash_o[s*HASH_W+:HASH_W] <= data_i[HASH_W-1:0];
        end
      end
    end
  end

  localparam int POLYNOMIAL_W = (HASH_BITS);
  if (FROZEN != 0) begin : g_frozen_polynomial
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign polynomial_o[s*POLYNOMIAL_W+:POLYNOMIAL_W] =
          FROZEN_DESCRIPTOR[32*(5)+:POLYNOMIAL_W];
    end
  end else
  begin : g_polynomial
    always_ff @(posedge clk_i) begin
      if (!rst_ni) polynomial_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_POLYNOMIAL]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) polynomial_o[s*POLYNOMIAL_W+:POLYNOMIAL_W] <= data_i[POLYNOMIAL_W-1:0];
        end
      end
    end
  end

  localparam int SEED_W = (32);
  if (!(HASH_MIXED != 0)) begin : g_no_seed
    assign seed_o = '0;
  end else
  if (FROZEN != 0) begin : g_frozen_seed
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign seed_o[s*SEED_W+:SEED_W] =
          FROZEN_DESCRIPTOR[32*(6)+:SEED_W];
    end
  end else
  begin : g_seed
    always_ff @(posedge clk_i) begin
      if (!rst_ni) seed_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_SEED]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) seed_o[s*SEED_W+:SEED_W] <= data_i[SEED_W-1:0];
        end
      end
    end
  end

  localparam int BASE_W = (ADDRESS_BITS);
  if (FROZEN != 0) begin : g_frozen_base
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign base_o[s*BASE_W+:BASE_W] =
          FROZEN_DESCRIPTOR[32*(7)+:BASE_W];
    end
  end else
  begin : g_base
    always_ff @(posedge clk_i) begin
      if (!rst_ni) base_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_BASE]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) base_o[s*BASE_W+:BASE_W] <= data_i[BASE_W-1:0];
        end
      end
    end
  end

  localparam int SIZE_W = (ADDRESS_BITS + 1);
  if (FROZEN != 0) begin : g_frozen_size
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign size_o[s*SIZE_W+:SIZE_W] =
          FROZEN_DESCRIPTOR[32*(8)+:SIZE_W];
    end
  end else
  begin : g_size
    always_ff @(posedge clk_i) begin
      if (!rst_ni) size_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_SIZE]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) size_o[s*SIZE_W+:SIZE_W] <= data_i[SIZE_W-1:0];
        end
      end
    end
  end

  localparam int SHAPED_W = (1);
  if (!(BASIS != 0)) begin : g_no_shaped
    assign shaped_o = '0;
  end else
  if (FROZEN != 0) begin : g_frozen_shaped
    for (genvar s = 0; s < NETWORKS; s++) begin : g_slot
      assign shaped_o[s*SHAPED_W+:SHAPED_W] =
          FROZEN_DESCRIPTOR[32*(9)+:SHAPED_W];
    end
  end else
  begin : g_shaped
    always_ff @(posedge clk_i) begin
      if (!rst_ni) shaped_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_SHAPED]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) shaped_o[s*SHAPED_W+:SHAPED_W] <= data_i[SHAPED_W-1:0];
        end
      end
    end
  end

  localparam int RATE_W = (FACTOR_BITS);
  if (1) begin : g_rate
    always_ff @(posedge clk_i) begin
      if (!rst_ni) rate_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_RATE]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) rate_o[s*RATE_W+:RATE_W] <= data_i[RATE_W-1:0];
        end
      end
    end
  end

  localparam int SMOOTHING_GAIN_W = (FACTOR_BITS);
  if (!(SMOOTHING != 0)) begin : g_no_smoothing_gain
    assign smoothing_gain_o = '0;
  end else
  begin : g_smoothing_gain
    always_ff @(posedge clk_i) begin
      if (!rst_ni) smoothing_gain_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_SMOOTHING_GAIN]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) smoothing_gain_o[s*SMOOTHING_GAIN_W+:SMOOTHING_GAIN_W] <= data_i[SMOOTHING_GAIN_W-1:0];
        end
      end
    end
  end

  localparam int SMOOTHING_DECAY_W = (FACTOR_BITS);
  if (!(SMOOTHING != 0)) begin : g_no_smoothing_decay
    assign smoothing_decay_o = '0;
  end else
  begin : g_smoothing_decay
    always_ff @(posedge clk_i) begin
      if (!rst_ni) smoothing_decay_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_SMOOTHING_DECAY]) begin
        for (int s = 0; s < NETWORKS; s++) begin
          if (network_slot == s) smoothing_decay_o[s*SMOOTHING_DECAY_W+:SMOOTHING_DECAY_W] <= data_i[SMOOTHING_DECAY_W-1:0];
        end
      end
    end
  end

  localparam int ORIGIN_W = (16);
  if (FROZEN != 0) begin : g_frozen_origin
    for (genvar s = 0; s < NETWORKS * INPUTS; s++) begin : g_slot
      assign origin_o[s*ORIGIN_W+:ORIGIN_W] =
          FROZEN_DESCRIPTOR[32*(13+6*s+0)+:ORIGIN_W];
    end
  end else
  begin : g_origin
    always_ff @(posedge clk_i) begin
      if (!rst_ni) origin_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_ORIGIN]) begin
        for (int s = 0; s < NETWORKS * INPUTS; s++) begin
          if (input_slot == s) origin_o[s*ORIGIN_W+:ORIGIN_W] <= data_i[ORIGIN_W-1:0];
        end
      end
    end
  end

  localparam int SHIFT_W = (4);
  if (FROZEN != 0) begin : g_frozen_shift
    for (genvar s = 0; s < NETWORKS * INPUTS; s++) begin : g_slot
      assign shift_o[s*SHIFT_W+:SHIFT_W] =
          FROZEN_DESCRIPTOR[32*(13+6*s+1)+:SHIFT_W];
    end
  end else
  begin : g_shift
    always_ff @(posedge clk_i) begin
      if (!rst_ni) shift_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_SHIFT]) begin
        for (int s = 0; s < NETWORKS * INPUTS; s++) begin
          if (input_slot == s) shift_o[s*SHIFT_W+:SHIFT_W] <= data_i[SHIFT_W-1:0];
        end
      end
    end
  end

  localparam int TOP_W = (LEVEL_BITS);
  if (FROZEN != 0) begin : g_frozen_top
    for (genvar s = 0; s < NETWORKS * INPUTS; s++) begin : g_slot
      assign top_o[s*TOP_W+:TOP_W] =
          FROZEN_DESCRIPTOR[32*(13+6*s+2)+:TOP_W];
    end
  end else
  begin : g_top
    always_ff @(posedge clk_i) begin
      if (!rst_ni) top_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_TOP]) begin
        for (int s = 0; s < NETWORKS * INPUTS; s++) begin
          if (input_slot == s) top_o[s*TOP_W+:TOP_W] <= data_i[TOP_W-1:0];
        end
      end
    end
  end

  localparam int THRESHOLD_COUNT_W = (THRESHOLD_BITS > 0 ? THRESHOLD_BITS : 1);
  if (!(THRESHOLD_BITS != 0)) begin : g_no_threshold_count
    assign threshold_count_o = '0;
  end else
  if (FROZEN != 0) begin : g_frozen_threshold_count
    for (genvar s = 0; s < NETWORKS * INPUTS; s++) begin : g_slot
      assign threshold_count_o[s*THRESHOLD_COUNT_W+:THRESHOLD_COUNT_W] =
          FROZEN_DESCRIPTOR[32*(13+6*s+3)+:THRESHOLD_COUNT_W];
    end
  end else
  begin : g_threshold_count
    always_ff @(posedge clk_i) begin
      if (!rst_ni) threshold_count_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_THRESHOLD_COUNT]) begin
        for (int s = 0; s < NETWORKS * INPUTS; s++) begin
          if (input_slot == s) threshold_count_o[s*THRESHOLD_COUNT_W+:THRESHOLD_COUNT_W] <= data_i[THRESHOLD_COUNT_W-1:0];
        end
      end
    end
  end

  localparam int WRAP_CELLS_W = (CELL_BITS);
  if (!(WRAP != 0)) begin : g_no_wrap_cells
    assign wrap_cells_o = '0;
  end else
  if (FROZEN != 0) begin : g_frozen_wrap_cells
    for (genvar s = 0; s < NETWORKS * INPUTS; s++) begin : g_slot
      assign wrap_cells_o[s*WRAP_CELLS_W+:WRAP_CELLS_W] =
          FROZEN_DESCRIPTOR[32*(13+6*s+4)+:WRAP_CELLS_W];
    end
  end else
  begin : g_wrap_cells
    always_ff @(posedge clk_i) begin
      if (!rst_ni) wrap_cells_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_WRAP_CELLS]) begin
        for (int s = 0; s < NETWORKS * INPUTS; s++) begin
          if (input_slot == s) wrap_cells_o[s*WRAP_CELLS_W+:WRAP_CELLS_W] <= data_i[WRAP_CELLS_W-1:0];
        end
      end
    end
  end

  localparam int STRIDE_W = (HASH_BITS);
  if (FROZEN != 0) begin : g_frozen_stride
    for (genvar s = 0; s < NETWORKS * INPUTS; s++) begin : g_slot
      assign stride_o[s*STRIDE_W+:STRIDE_W] =
          FROZEN_DESCRIPTOR[32*(13+6*s+5)+:STRIDE_W];
    end
  end else
  begin : g_stride
    always_ff @(posedge clk_i) begin
      if (!rst_ni) stride_o <= '0;
      else if (write_i && commit_i[cmac_pkg::REG_STRIDE]) begin
        for (int s = 0; s < NETWORKS * INPUTS; s++) begin
          if (input_slot == s) stride_o[s*STRIDE_W+:STRIDE_W] <= data_i[STRIDE_W-1:0];
        end
      end
    end
  end

  assign data_o =
      (select_i[cmac_pkg::REG_INPUT_COUNT] ? 32'(input_count_o[network_slot*INPUT_COUNT_W+:INPUT_COUNT_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_OUTPUT_COUNT] ? 32'(output_count_o[network_slot*OUTPUT_COUNT_W+:OUTPUT_COUNT_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_OVERLAY_COUNT] ? 32'(overlay_count_o[network_slot*OVERLAY_COUNT_W+:OVERLAY_COUNT_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_WIDTH] ? 32'(width_o[network_slot*WIDTH_W+:WIDTH_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_HASH] ? 32'(hash_o[network_slot*HASH_W+:HASH_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_POLYNOMIAL] ? 32'(polynomial_o[network_slot*POLYNOMIAL_W+:POLYNOMIAL_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_SEED] ? 32'(seed_o[network_slot*SEED_W+:SEED_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_BASE] ? 32'(base_o[network_slot*BASE_W+:BASE_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_SIZE] ? 32'(size_o[network_slot*SIZE_W+:SIZE_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_SHAPED] ? 32'(shaped_o[network_slot*SHAPED_W+:SHAPED_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_RATE] ? 32'(rate_o[network_slot*RATE_W+:RATE_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_SMOOTHING_GAIN] ? 32'(smoothing_gain_o[network_slot*SMOOTHING_GAIN_W+:SMOOTHING_GAIN_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_SMOOTHING_DECAY] ? 32'(smoothing_decay_o[network_slot*SMOOTHING_DECAY_W+:SMOOTHING_DECAY_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_ORIGIN] ? 32'(origin_o[input_slot*ORIGIN_W+:ORIGIN_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_SHIFT] ? 32'(shift_o[input_slot*SHIFT_W+:SHIFT_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_TOP] ? 32'(top_o[input_slot*TOP_W+:TOP_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_THRESHOLD_COUNT] ? 32'(threshold_count_o[input_slot*THRESHOLD_COUNT_W+:THRESHOLD_COUNT_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_WRAP_CELLS] ? 32'(wrap_cells_o[input_slot*WRAP_CELLS_W+:WRAP_CELLS_W]) : 32'd0)
      | (select_i[cmac_pkg::REG_STRIDE] ? 32'(stride_o[input_slot*STRIDE_W+:STRIDE_W]) : 32'd0);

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
