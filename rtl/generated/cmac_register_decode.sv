// Generated from rtl/registers.toml. Do not edit.
//
// Which register an access reaches, and what each register asks of it.

module cmac_register_decode #(
    parameter int LANES = 1,
    parameter int BANKS = 1,
    parameter int WEIGHT_BITS = 1,
    parameter int SRAM_LATENCY = 1,
    parameter int SHARED = 1,
    parameter int SINGLE_PORT = 1,
    parameter int BANK_DEPTH = 1,
    parameter int INPUTS = 1,
    parameter int OUTPUTS = 1,
    parameter int NETWORKS = 1,
    parameter int OVERLAYS = 1,
    parameter int CELL_WIDTH = 1,
    parameter int LEVEL_BITS = 1,
    parameter int CELL_BITS = 1,
    parameter int THRESHOLD_BITS = 1,
    parameter int WRAP = 1,
    parameter int COMMAND_DEPTH = 1,
    parameter int RESULT_DEPTH = 1,
    parameter int STREAM_WORDS = 1,
    parameter int HASH_MIXED = 1,
    parameter int HASH_POLYNOMIAL = 1,
    parameter int HASH_REMAINDER = 1,
    parameter int MULTIPLIER = 1,
    parameter int SMOOTHING = 1,
    parameter int BASIS = 1,
    parameter int COUNTERS = 1,
    parameter int FROZEN = 1,
    parameter int OVERLAP = 1,
    parameter int KEEP_WEIGHTS = 1,
    parameter int DSP = 1,
    parameter int BUS = 1,
    parameter int MULTIPLIER_STAGES = 1,
    parameter int COMMAND_STAGES = 1,
    parameter int QUANTISER_STAGES = 1,
    parameter int ADDRESS_STAGES = 1,
    parameter int HASH_STAGES = 1,
    parameter int SRAM_STAGES = 1,
    parameter int SUMMING_STAGES = 1,
    parameter int NORMALISER_STAGES = 1,
    parameter int UPDATE_STAGES = 1,
    parameter int RESULT_STAGES = 1,
    parameter int ADDRESS_BITS = 1,
    parameter int HASH_BITS = 1,
    parameter int PHASE_BITS = 1,
    parameter int FACTOR_BITS = 1,
    parameter int INPUT_WORDS = 1
) (
    input logic clk_i,

    input logic        capture_i,
    input logic [15:0] address_i,
    input logic        write_i,
    input logic [31:0] data_i,

    // Of the access that was captured last.
    output logic [cmac_pkg::REGISTERS-1:0] select_o,
    output logic [cmac_pkg::REGISTERS-1:0] fits_o,
    output logic [cmac_pkg::REGISTERS-1:0] needs_idle_o,
    output logic [                   31:0] identification_o
);
  logic in_network, in_input;
  assign in_network = address_i[15:14] == 2'd1
      && !cmac_pkg::exceeds({1'b0, address_i[13:10]}, NETWORKS - 1);
  assign in_input = in_network && address_i[9] && !cmac_pkg::exceeds({1'b0, address_i[8:5]}, INPUTS - 1);

  function automatic logic narrow(input logic [31:0] value, input int bits);
    narrow = (value & (32'hFFFFFFFF << bits)) == 32'd0;
  endfunction

  // A register that this build lets nobody write needs no logic to judge a value.
  localparam logic [cmac_pkg::REGISTERS-1:0] READ_ONLY =
      (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_INPUT_COUNT
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_OUTPUT_COUNT
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_OVERLAY_COUNT
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_WIDTH
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_HASH
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_POLYNOMIAL
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_SEED
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_BASE
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_SIZE
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_SHAPED
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_ORIGIN
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_SHIFT
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_TOP
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_THRESHOLD_COUNT
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_WRAP_CELLS
      | (cmac_pkg::REGISTERS)'(!(FROZEN == 0)) << cmac_pkg::REG_STRIDE;

  logic [cmac_pkg::REGISTERS-1:0] fits_q;
  assign fits_o = fits_q | READ_ONLY;

  always_ff @(posedge clk_i) begin
    if (capture_i) begin
      select_o[cmac_pkg::REG_ID] <=
          address_i == 16'h0 && !write_i;
      select_o[cmac_pkg::REG_BUILD_MEMORY] <=
          address_i == 16'h4 && !write_i;
      select_o[cmac_pkg::REG_BUILD_DEPTH] <=
          address_i == 16'h8 && !write_i;
      select_o[cmac_pkg::REG_BUILD_SHAPE] <=
          address_i == 16'hC && !write_i;
      select_o[cmac_pkg::REG_BUILD_INPUT] <=
          address_i == 16'h10 && !write_i;
      select_o[cmac_pkg::REG_BUILD_QUEUES] <=
          address_i == 16'h14 && !write_i;
      select_o[cmac_pkg::REG_BUILD_FEATURES] <=
          address_i == 16'h18 && !write_i;
      select_o[cmac_pkg::REG_BUILD_FRONT] <=
          address_i == 16'h1C && !write_i;
      select_o[cmac_pkg::REG_BUILD_BACK] <=
          address_i == 16'h3C && !write_i;
      select_o[cmac_pkg::REG_CONTROL] <=
          address_i == 16'h20 && write_i;
      select_o[cmac_pkg::REG_STATUS] <=
          address_i == 16'h24 && !write_i;
      select_o[cmac_pkg::REG_ERRORS] <=
          address_i == 16'h28;
      select_o[cmac_pkg::REG_IRQ_ENABLE] <=
          address_i == 16'h2C;
      select_o[cmac_pkg::REG_STREAM] <=
          address_i == 16'h30 && (STREAM_WORDS != 0);
      select_o[cmac_pkg::REG_COMMAND] <=
          address_i == 16'h34 && write_i;
      select_o[cmac_pkg::REG_CLEAR] <=
          address_i == 16'h38 && write_i;
      select_o[cmac_pkg::REG_INPUT] <=
          (address_i & ~16'h1C) == 16'h40 && !cmac_pkg::exceeds(5'(address_i[4:2]), INPUT_WORDS - 1) && write_i;
      select_o[cmac_pkg::REG_TARGET] <=
          (address_i & ~16'h1C) == 16'h60 && !cmac_pkg::exceeds(5'(address_i[4:2]), OUTPUTS - 1) && write_i;
      select_o[cmac_pkg::REG_RESULT] <=
          (address_i & ~16'h1C) == 16'h80 && !cmac_pkg::exceeds(5'(address_i[4:2]), OUTPUTS - 1) && !write_i;
      select_o[cmac_pkg::REG_WEIGHT_BANK] <=
          address_i == 16'hA0 && write_i;
      select_o[cmac_pkg::REG_WEIGHT_OUTPUT] <=
          address_i == 16'hA4 && write_i;
      select_o[cmac_pkg::REG_WEIGHT_ADDRESS] <=
          address_i == 16'hA8 && write_i;
      select_o[cmac_pkg::REG_WEIGHT_DATA] <=
          address_i == 16'hAC;
      select_o[cmac_pkg::REG_TABLE_SELECT] <=
          address_i == 16'hB0 && write_i && (FROZEN == 0 || THRESHOLD_BITS != 0 || BASIS != 0);
      select_o[cmac_pkg::REG_TABLE_DATA] <=
          address_i == 16'hB4 && write_i && (FROZEN == 0 || THRESHOLD_BITS != 0 || BASIS != 0);
      select_o[cmac_pkg::REG_LOADED] <=
          address_i == 16'hB8;
      select_o[cmac_pkg::REG_COUNTER] <=
          (address_i & ~16'h1C) == 16'hC0 && !write_i && (COUNTERS != 0);
      select_o[cmac_pkg::REG_NEXT_RESULT] <=
          (address_i & ~16'h1C) == 16'hE0 && !cmac_pkg::exceeds(5'(address_i[4:2]), OUTPUTS - 1) && !write_i;
      select_o[cmac_pkg::REG_START] <=
          (address_i & ~16'hFC) == 16'h100 && write_i;
      select_o[cmac_pkg::REG_ENABLE] <=
          in_network && address_i[9:0] == 10'h1FC;
      select_o[cmac_pkg::REG_INPUT_COUNT] <=
          in_network && address_i[9:0] == 10'h0 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_OUTPUT_COUNT] <=
          in_network && address_i[9:0] == 10'h4 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_OVERLAY_COUNT] <=
          in_network && address_i[9:0] == 10'h8 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_WIDTH] <=
          in_network && address_i[9:0] == 10'hC && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_HASH] <=
          in_network && address_i[9:0] == 10'h10 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_POLYNOMIAL] <=
          in_network && address_i[9:0] == 10'h14 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_SEED] <=
          in_network && address_i[9:0] == 10'h18 && (!write_i || FROZEN == 0) && (HASH_MIXED != 0);
      select_o[cmac_pkg::REG_BASE] <=
          in_network && address_i[9:0] == 10'h1C && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_SIZE] <=
          in_network && address_i[9:0] == 10'h20 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_SHAPED] <=
          in_network && address_i[9:0] == 10'h24 && (!write_i || FROZEN == 0) && (BASIS != 0);
      select_o[cmac_pkg::REG_RATE] <=
          in_network && address_i[9:0] == 10'h28;
      select_o[cmac_pkg::REG_SMOOTHING_GAIN] <=
          in_network && address_i[9:0] == 10'h2C && (SMOOTHING != 0);
      select_o[cmac_pkg::REG_SMOOTHING_DECAY] <=
          in_network && address_i[9:0] == 10'h30 && (SMOOTHING != 0);
      select_o[cmac_pkg::REG_ORIGIN] <=
          in_input && address_i[4:0] == 5'h0 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_SHIFT] <=
          in_input && address_i[4:0] == 5'h4 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_TOP] <=
          in_input && address_i[4:0] == 5'h8 && (!write_i || FROZEN == 0);
      select_o[cmac_pkg::REG_THRESHOLD_COUNT] <=
          in_input && address_i[4:0] == 5'hC && (!write_i || FROZEN == 0) && (THRESHOLD_BITS != 0);
      select_o[cmac_pkg::REG_WRAP_CELLS] <=
          in_input && address_i[4:0] == 5'h10 && (!write_i || FROZEN == 0) && (WRAP != 0);
      select_o[cmac_pkg::REG_STRIDE] <=
          in_input && address_i[4:0] == 5'h14 && (!write_i || FROZEN == 0);

      // verilator lint_off CMPCONST
      fits_q[cmac_pkg::REG_ID] <= 1'b1;
      fits_q[cmac_pkg::REG_BUILD_MEMORY] <= 1'b1;
      fits_q[cmac_pkg::REG_BUILD_DEPTH] <= 1'b1;
      fits_q[cmac_pkg::REG_BUILD_SHAPE] <= 1'b1;
      fits_q[cmac_pkg::REG_BUILD_INPUT] <= 1'b1;
      fits_q[cmac_pkg::REG_BUILD_QUEUES] <= 1'b1;
      fits_q[cmac_pkg::REG_BUILD_FEATURES] <= 1'b1;
      fits_q[cmac_pkg::REG_BUILD_FRONT] <= 1'b1;
      fits_q[cmac_pkg::REG_BUILD_BACK] <= 1'b1;
      fits_q[cmac_pkg::REG_CONTROL] <= narrow(data_i, 1);
      fits_q[cmac_pkg::REG_STATUS] <= 1'b1;
      fits_q[cmac_pkg::REG_ERRORS] <= !write_i || narrow(data_i, 7);
      fits_q[cmac_pkg::REG_IRQ_ENABLE] <= !write_i || narrow(data_i, 2);
      fits_q[cmac_pkg::REG_STREAM] <= !write_i || narrow(data_i, 1);
      fits_q[cmac_pkg::REG_COMMAND] <= narrow(data_i, 6);
      fits_q[cmac_pkg::REG_CLEAR] <= narrow(data_i, 2);
      fits_q[cmac_pkg::REG_INPUT] <= 1'b1;
      fits_q[cmac_pkg::REG_TARGET] <= 1'b1;
      fits_q[cmac_pkg::REG_RESULT] <= 1'b1;
      fits_q[cmac_pkg::REG_WEIGHT_BANK] <= narrow(data_i, 5)
          && 32'(data_i[5-1:0]) <= 32'(SHARED != 0 ? 0 : LANES - 1);
      fits_q[cmac_pkg::REG_WEIGHT_OUTPUT] <= narrow(data_i, 3)
          && 32'(data_i[3-1:0]) <= 32'(OUTPUTS - 1);
      fits_q[cmac_pkg::REG_WEIGHT_ADDRESS] <= narrow(data_i, ADDRESS_BITS);
      fits_q[cmac_pkg::REG_WEIGHT_DATA] <= 1'b1;
      fits_q[cmac_pkg::REG_TABLE_SELECT] <= narrow(data_i, 23);
      fits_q[cmac_pkg::REG_TABLE_DATA] <= narrow(data_i, 16);
      fits_q[cmac_pkg::REG_LOADED] <= 1'b1;
      fits_q[cmac_pkg::REG_COUNTER] <= 1'b1;
      fits_q[cmac_pkg::REG_NEXT_RESULT] <= 1'b1;
      fits_q[cmac_pkg::REG_START] <= 1'b1;
      fits_q[cmac_pkg::REG_ENABLE] <= !write_i || narrow(data_i, 1);
      fits_q[cmac_pkg::REG_INPUT_COUNT] <= !write_i || narrow(data_i, $clog2(INPUTS + 1))
          && 32'(data_i[$clog2(INPUTS + 1)-1:0]) <= 32'(INPUTS);
      fits_q[cmac_pkg::REG_OUTPUT_COUNT] <= !write_i || narrow(data_i, $clog2(OUTPUTS + 1))
          && 32'(data_i[$clog2(OUTPUTS + 1)-1:0]) <= 32'(OUTPUTS);
      fits_q[cmac_pkg::REG_OVERLAY_COUNT] <= !write_i || narrow(data_i, $clog2(OVERLAYS + 1))
          && 32'(data_i[$clog2(OVERLAYS + 1)-1:0]) <= 32'(OVERLAYS);
      fits_q[cmac_pkg::REG_WIDTH] <= !write_i || narrow(data_i, PHASE_BITS + 1)
          && 32'(data_i[PHASE_BITS + 1-1:0]) <= 32'(CELL_WIDTH);
      fits_q[cmac_pkg::REG_HASH] <= !write_i || narrow(data_i, 2)
          && 32'(data_i[2-1:0]) <= 32'(2);
      fits_q[cmac_pkg::REG_POLYNOMIAL] <= !write_i || narrow(data_i, HASH_BITS);
      fits_q[cmac_pkg::REG_SEED] <= 1'b1;
      fits_q[cmac_pkg::REG_BASE] <= !write_i || narrow(data_i, ADDRESS_BITS);
      fits_q[cmac_pkg::REG_SIZE] <= !write_i || narrow(data_i, ADDRESS_BITS + 1);
      fits_q[cmac_pkg::REG_SHAPED] <= !write_i || narrow(data_i, 1);
      fits_q[cmac_pkg::REG_RATE] <= !write_i || narrow(data_i, FACTOR_BITS);
      fits_q[cmac_pkg::REG_SMOOTHING_GAIN] <= !write_i || narrow(data_i, FACTOR_BITS);
      fits_q[cmac_pkg::REG_SMOOTHING_DECAY] <= !write_i || narrow(data_i, FACTOR_BITS);
      fits_q[cmac_pkg::REG_ORIGIN] <= !write_i || narrow(data_i, 16);
      fits_q[cmac_pkg::REG_SHIFT] <= !write_i || narrow(data_i, 4);
      fits_q[cmac_pkg::REG_TOP] <= !write_i || narrow(data_i, LEVEL_BITS);
      fits_q[cmac_pkg::REG_THRESHOLD_COUNT] <= !write_i || narrow(data_i, THRESHOLD_BITS);
      fits_q[cmac_pkg::REG_WRAP_CELLS] <= !write_i || narrow(data_i, CELL_BITS);
      fits_q[cmac_pkg::REG_STRIDE] <= !write_i || narrow(data_i, HASH_BITS);
      // verilator lint_on CMPCONST

      needs_idle_o[cmac_pkg::REG_ID] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_BUILD_MEMORY] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_BUILD_DEPTH] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_BUILD_SHAPE] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_BUILD_INPUT] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_BUILD_QUEUES] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_BUILD_FEATURES] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_BUILD_FRONT] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_BUILD_BACK] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_CONTROL] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_STATUS] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_ERRORS] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_IRQ_ENABLE] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_STREAM] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_COMMAND] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_CLEAR] <= write_i;
      needs_idle_o[cmac_pkg::REG_INPUT] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_TARGET] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_RESULT] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_WEIGHT_BANK] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_WEIGHT_OUTPUT] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_WEIGHT_ADDRESS] <= write_i;
      needs_idle_o[cmac_pkg::REG_WEIGHT_DATA] <= 1'b1;
      needs_idle_o[cmac_pkg::REG_TABLE_SELECT] <= write_i;
      needs_idle_o[cmac_pkg::REG_TABLE_DATA] <= write_i;
      needs_idle_o[cmac_pkg::REG_LOADED] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_COUNTER] <= 1'b1;
      needs_idle_o[cmac_pkg::REG_NEXT_RESULT] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_START] <= 1'b0;
      needs_idle_o[cmac_pkg::REG_ENABLE] <= write_i;
      needs_idle_o[cmac_pkg::REG_INPUT_COUNT] <= write_i;
      needs_idle_o[cmac_pkg::REG_OUTPUT_COUNT] <= write_i;
      needs_idle_o[cmac_pkg::REG_OVERLAY_COUNT] <= write_i;
      needs_idle_o[cmac_pkg::REG_WIDTH] <= write_i;
      needs_idle_o[cmac_pkg::REG_HASH] <= write_i;
      needs_idle_o[cmac_pkg::REG_POLYNOMIAL] <= write_i;
      needs_idle_o[cmac_pkg::REG_SEED] <= write_i;
      needs_idle_o[cmac_pkg::REG_BASE] <= write_i;
      needs_idle_o[cmac_pkg::REG_SIZE] <= write_i;
      needs_idle_o[cmac_pkg::REG_SHAPED] <= write_i;
      needs_idle_o[cmac_pkg::REG_RATE] <= write_i;
      needs_idle_o[cmac_pkg::REG_SMOOTHING_GAIN] <= write_i;
      needs_idle_o[cmac_pkg::REG_SMOOTHING_DECAY] <= write_i;
      needs_idle_o[cmac_pkg::REG_ORIGIN] <= write_i;
      needs_idle_o[cmac_pkg::REG_SHIFT] <= write_i;
      needs_idle_o[cmac_pkg::REG_TOP] <= write_i;
      needs_idle_o[cmac_pkg::REG_THRESHOLD_COUNT] <= write_i;
      needs_idle_o[cmac_pkg::REG_WRAP_CELLS] <= write_i;
      needs_idle_o[cmac_pkg::REG_STRIDE] <= write_i;
    end
  end

  assign identification_o =
      ({32{select_o[cmac_pkg::REG_ID]}} & cmac_pkg::IDENTITY)
      | ({32{select_o[cmac_pkg::REG_BUILD_MEMORY]}} & 32'({1'(SINGLE_PORT), 1'(SHARED), 3'(SRAM_LATENCY), 5'(WEIGHT_BITS), 7'(BANKS), 6'(LANES)}))
      | ({32{select_o[cmac_pkg::REG_BUILD_DEPTH]}} & 32'({25'(BANK_DEPTH)}))
      | ({32{select_o[cmac_pkg::REG_BUILD_SHAPE]}} & 32'({9'(CELL_WIDTH), 9'(OVERLAYS), 5'(NETWORKS), 4'(OUTPUTS), 5'(INPUTS)}))
      | ({32{select_o[cmac_pkg::REG_BUILD_INPUT]}} & 32'({1'(WRAP), 4'(THRESHOLD_BITS), 5'(CELL_BITS), 5'(LEVEL_BITS)}))
      | ({32{select_o[cmac_pkg::REG_BUILD_QUEUES]}} & 32'({5'(STREAM_WORDS), 7'(RESULT_DEPTH), 7'(COMMAND_DEPTH)}))
      | ({32{select_o[cmac_pkg::REG_BUILD_FEATURES]}} & 32'({2'(BUS), 1'(DSP), 1'(KEEP_WEIGHTS), 1'(OVERLAP), 1'(FROZEN), 1'(COUNTERS), 1'(BASIS), 1'(SMOOTHING), 1'(MULTIPLIER), 1'(HASH_REMAINDER), 1'(HASH_POLYNOMIAL), 1'(HASH_MIXED)}))
      | ({32{select_o[cmac_pkg::REG_BUILD_FRONT]}} & 32'({2'(SRAM_STAGES), 6'(HASH_STAGES), 5'(ADDRESS_STAGES), 5'(QUANTISER_STAGES), 2'(COMMAND_STAGES)}))
      | ({32{select_o[cmac_pkg::REG_BUILD_BACK]}} & 32'({2'(RESULT_STAGES), 5'(UPDATE_STAGES), 7'(NORMALISER_STAGES), 4'(SUMMING_STAGES), 4'(MULTIPLIER_STAGES)}));
endmodule
