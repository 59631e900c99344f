// Generated from rtl/registers.toml. Do not edit.
//
// The CMAC accelerator: registers on AXI4-Lite, APB or Wishbone, AXI4-Stream samples in and results out,
// one interrupt. docs/registers.md describes the parameters and docs/hardware.md the timing. Reset is
// synchronous. Define CMAC_ASSERTIONS to check what the blocks assume, and CMAC_TRACE for the trace ports.

module cmac_accelerator #(
    parameter int LANES = 4,
    parameter int BANKS = LANES,
    parameter int WEIGHT_BITS = 16,
    parameter int SRAM_LATENCY = 1,
    parameter int SHARED = 0,
    parameter int SINGLE_PORT = 0,
    parameter int BANK_DEPTH = 1024,
    parameter int INPUTS = 4,
    parameter int OUTPUTS = 1,
    parameter int NETWORKS = 1,
    parameter int OVERLAYS = 32,
    parameter int CELL_WIDTH = OVERLAYS,
    parameter int LEVEL_BITS = 8,
    parameter int CELL_BITS = 4,
    parameter int THRESHOLD_BITS = 0,
    parameter int WRAP = 0,
    parameter int COMMAND_DEPTH = 4,
    parameter int RESULT_DEPTH = 4,
    parameter int STREAM_WORDS = ((INPUTS + 1) / 2) + OUTPUTS,
    parameter int HASH_MIXED = 1,
    parameter int HASH_POLYNOMIAL = 0,
    parameter int HASH_REMAINDER = 0,
    parameter int MULTIPLIER = 1,
    parameter int SMOOTHING = 0,
    parameter int BASIS = 0,
    parameter int COUNTERS = 1,
    parameter int FROZEN = 0,
    parameter int OVERLAP = 0,
    parameter int KEEP_WEIGHTS = 0,
    parameter int DSP = 0,
    parameter int BUS = 0,
    parameter int MULTIPLIER_STAGES = 1,
    parameter int COMMAND_STAGES = 2,
    parameter int QUANTISER_STAGES = 2 + THRESHOLD_BITS,
    parameter int ADDRESS_STAGES = 2,
    parameter int HASH_STAGES = cmac_pkg::larger(6, (BASIS * ((MULTIPLIER_STAGES > 1 ? 4 : 2) + $clog2(INPUTS) * MULTIPLIER_STAGES))),
    parameter int SRAM_STAGES = 0,
    parameter int SUMMING_STAGES = $clog2(LANES) + 2,
    parameter int NORMALISER_STAGES = DSP != 0 ? 2 * MULTIPLIER_STAGES + 10 : MULTIPLIER_STAGES + 19,
    parameter int UPDATE_STAGES = 5 - MULTIPLIER + MULTIPLIER_STAGES * (MULTIPLIER + BASIS),
    parameter int RESULT_STAGES = 2,
    // A frozen network's registers as 32-bit words, and its offsets as a byte for each input and
    // overlay. Its WIDTH must be CELL_WIDTH.
    parameter logic [32*cmac_pkg::DESCRIPTOR_WORDS-1:0] FROZEN_DESCRIPTOR = '0,
    parameter logic [8*INPUTS*OVERLAYS-1:0] FROZEN_OFFSETS = 0,
    // With KEEP_WEIGHTS, bank BB of output O starts from the $readmemh file WEIGHTS_FILE_O_BB.hex.
    parameter WEIGHTS_FILE = ""
) (
    input  logic clk_i,
    input  logic rst_ni,

    // BUS chooses one of these three. The others' inputs are ignored, and their outputs are 0.
    input  logic        axil_awvalid_i,
    output logic        axil_awready_o,
    input  logic [15:0] axil_awaddr_i,
    input  logic        axil_wvalid_i,
    output logic        axil_wready_o,
    input  logic [31:0] axil_wdata_i,
    input  logic [ 3:0] axil_wstrb_i,
    output logic        axil_bvalid_o,
    input  logic        axil_bready_i,
    output logic [ 1:0] axil_bresp_o,
    input  logic        axil_arvalid_i,
    output logic        axil_arready_o,
    input  logic [15:0] axil_araddr_i,
    output logic        axil_rvalid_o,
    input  logic        axil_rready_i,
    output logic [31:0] axil_rdata_o,
    output logic [ 1:0] axil_rresp_o,

    input  logic        apb_psel_i,
    input  logic        apb_penable_i,
    input  logic        apb_pwrite_i,
    input  logic [15:0] apb_paddr_i,
    input  logic [31:0] apb_pwdata_i,
    input  logic [ 3:0] apb_pstrb_i,
    output logic        apb_pready_o,
    output logic [31:0] apb_prdata_o,
    output logic        apb_pslverr_o,

    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [15:0] wb_adr_i,
    input  logic [31:0] wb_dat_i,
    input  logic [ 3:0] wb_sel_i,
    output logic        wb_ack_o,
    output logic        wb_err_o,
    output logic [31:0] wb_dat_o,

    input  logic                                              sample_tvalid_i,
    output logic                                              sample_tready_o,
    input  logic [32*(STREAM_WORDS>0 ? STREAM_WORDS : 1)-1:0] sample_tdata_i,
    input  logic [                                       5:0] sample_tuser_i,
    input  logic                                              sample_tlast_i,

    output logic                  result_tvalid_o,
    input  logic                  result_tready_i,
    output logic [32*OUTPUTS-1:0] result_tdata_o,
    output logic                  result_tlast_o,

`ifdef CMAC_TRACE
    // The life of each command, which the buses do not show.
    output logic                  trace_accept_o,
    output logic [           5:0] trace_command_o,  // with trace_accept_o
    output logic                  trace_drop_o,     // all that have not started
    output logic                  trace_start_o,
    output logic                  trace_summed_o,
    output logic [32*OUTPUTS-1:0] trace_sums_o,     // with trace_summed_o
    output logic                  trace_end_o,
    output logic [           2:0] trace_stalls_o,    // for a result slot, an update, a read
    output logic [           5:0] trace_progress_o,  // through the datapath, which lists the bits
`endif

    output logic irq_o
);
  // verilator lint_off UNUSEDPARAM
  localparam int WORDS = SHARED != 0 ? BANKS * BANK_DEPTH : BANK_DEPTH;
  localparam int ADDRESS_BITS = WORDS > 1 ? $clog2(WORDS) : 1;
  localparam int HASH_BITS = HASH_MIXED != 0 ? 32 : ADDRESS_BITS;
  localparam int PHASE_BITS = CELL_WIDTH > 1 ? $clog2(CELL_WIDTH) : 1;
  localparam int SUM_BITS = WEIGHT_BITS + $clog2(OVERLAYS);
  localparam int FACTOR_BITS = MULTIPLIER != 0 ? 22 : 7;
  localparam int TABLE_BITS = THRESHOLD_BITS > 8 ? THRESHOLD_BITS : 8;
  localparam int INPUT_WORDS = (INPUTS + 1) / 2;
  localparam int DESCRIPTOR_BITS = 32 * (13 + 6 * INPUTS);
  localparam int OVERLAY_BITS = $clog2(OVERLAYS + 1);
  localparam int MOST_BEATS = (OVERLAYS + LANES - 1) / LANES;
  localparam int SPLIT_BY_WIRING = FROZEN != 0 && (CELL_WIDTH & (CELL_WIDTH - 1)) == 0 ? 1 : 0;
  localparam int INFERRED = DSP != 0 || MULTIPLIER_STAGES == 1 ? 1 : 0;
  localparam int BASIS_STAGES = BASIS * ((MULTIPLIER_STAGES > 1 ? 4 : 2) + $clog2(INPUTS) * MULTIPLIER_STAGES);
  localparam int TERM_STEPS = cmac_pkg::larger((HASH_MIXED | HASH_POLYNOMIAL) * (FROZEN != 0 ? 1 : CELL_BITS) + 1, HASH_REMAINDER * ((CELL_BITS + 2) / 3 + 2 * $clog2(INPUTS) + CELL_BITS + WRAP));
  localparam int LANE_STEPS = cmac_pkg::larger(1 + 2 * HASH_MIXED, HASH_REMAINDER * ((INPUTS + 1) / 2 + SHARED + $clog2(INPUTS + 1 + SHARED))) + 1 + (SHARED | OVERLAP);
  localparam int TERM_STAGES = HASH_STAGES >= TERM_STEPS + LANE_STEPS ? TERM_STEPS : cmac_pkg::smaller(TERM_STEPS, cmac_pkg::larger(cmac_pkg::larger(1, HASH_STAGES / 3), HASH_STAGES * TERM_STEPS / (TERM_STEPS + LANE_STEPS + 2)));
  localparam int TERMS_FOLDED = FROZEN == 0 && (HASH_MIXED | HASH_POLYNOMIAL) != 0 && TERM_STAGES == CELL_BITS + 1 && MOST_BEATS >= CELL_BITS ? 1 : 0;
  localparam int SUM_INTERVAL = BASIS != 0 && NETWORKS == 1 ? cmac_pkg::smaller(MOST_BEATS, NORMALISER_STAGES / 2) : 1;
  localparam int START_INTERVAL = cmac_pkg::larger(cmac_pkg::larger(SUM_INTERVAL, TERMS_FOLDED * CELL_BITS), OVERLAP * cmac_pkg::smaller(MOST_BEATS, 2));
  localparam int FRONT_CYCLES = QUANTISER_STAGES + ADDRESS_STAGES + HASH_STAGES;
  localparam int SRAM_CYCLES = SRAM_STAGES + SRAM_LATENCY;
  localparam int SUM_CYCLES = SUMMING_STAGES + BASIS * NORMALISER_STAGES;
  localparam int UPDATE_CYCLES = SRAM_CYCLES + SUM_CYCLES + UPDATE_STAGES;
  localparam int LEARNERS = OVERLAP != 0 ? RESULT_DEPTH : cmac_pkg::smaller(RESULT_DEPTH, (FRONT_CYCLES + 2 * UPDATE_CYCLES + 1 - UPDATE_STAGES) / (UPDATE_CYCLES + 1));
  localparam int HISTORY = cmac_pkg::smaller((UPDATE_CYCLES + MOST_BEATS - 1) / MOST_BEATS, 8);
  // verilator lint_on UNUSEDPARAM

  // No module has any of these names, so every tool stops at one that it has to elaborate.
  if (LANES < 1 || LANES > 32) begin : g_check_lanes
    LANES_must_be_from_1_to_32 illegal ();
  end
  if (BANKS < 1 || BANKS > 64) begin : g_check_banks
    BANKS_must_be_from_1_to_64 illegal ();
  end
  if (WEIGHT_BITS < 8 || WEIGHT_BITS > 24) begin : g_check_weight_bits
    WEIGHT_BITS_must_be_from_8_to_24 illegal ();
  end
  if (SRAM_LATENCY < 1 || SRAM_LATENCY > 4) begin : g_check_sram_latency
    SRAM_LATENCY_must_be_from_1_to_4 illegal ();
  end
  if (SHARED < 0 || SHARED > 1) begin : g_check_shared
    SHARED_must_be_from_0_to_1 illegal ();
  end
  if (SINGLE_PORT < 0 || SINGLE_PORT > 1) begin : g_check_single_port
    SINGLE_PORT_must_be_from_0_to_1 illegal ();
  end
  if (BANK_DEPTH < 1 || BANK_DEPTH > 16777216) begin : g_check_bank_depth
    BANK_DEPTH_must_be_from_1_to_16777216 illegal ();
  end
  if (INPUTS < 1 || INPUTS > 16) begin : g_check_inputs
    INPUTS_must_be_from_1_to_16 illegal ();
  end
  if (OUTPUTS < 1 || OUTPUTS > 8) begin : g_check_outputs
    OUTPUTS_must_be_from_1_to_8 illegal ();
  end
  if (NETWORKS < 1 || NETWORKS > 16) begin : g_check_networks
    NETWORKS_must_be_from_1_to_16 illegal ();
  end
  if (OVERLAYS < 1 || OVERLAYS > 256) begin : g_check_overlays
    OVERLAYS_must_be_from_1_to_256 illegal ();
  end
  if (CELL_WIDTH < 1 || CELL_WIDTH > 256) begin : g_check_cell_width
    CELL_WIDTH_must_be_from_1_to_256 illegal ();
  end
  if (LEVEL_BITS < 1 || LEVEL_BITS > 16) begin : g_check_level_bits
    LEVEL_BITS_must_be_from_1_to_16 illegal ();
  end
  if (CELL_BITS < 1 || CELL_BITS > 17) begin : g_check_cell_bits
    CELL_BITS_must_be_from_1_to_17 illegal ();
  end
  if (THRESHOLD_BITS < 0 || THRESHOLD_BITS > 12) begin : g_check_threshold_bits
    THRESHOLD_BITS_must_be_from_0_to_12 illegal ();
  end
  if (WRAP < 0 || WRAP > 1) begin : g_check_wrap
    WRAP_must_be_from_0_to_1 illegal ();
  end
  if (COMMAND_DEPTH < 1 || COMMAND_DEPTH > 64) begin : g_check_command_depth
    COMMAND_DEPTH_must_be_from_1_to_64 illegal ();
  end
  if (RESULT_DEPTH < 1 || RESULT_DEPTH > 64) begin : g_check_result_depth
    RESULT_DEPTH_must_be_from_1_to_64 illegal ();
  end
  if (STREAM_WORDS < 0 || STREAM_WORDS > 16) begin : g_check_stream_words
    STREAM_WORDS_must_be_from_0_to_16 illegal ();
  end
  if (HASH_MIXED < 0 || HASH_MIXED > 1) begin : g_check_hash_mixed
    HASH_MIXED_must_be_from_0_to_1 illegal ();
  end
  if (HASH_POLYNOMIAL < 0 || HASH_POLYNOMIAL > 1) begin : g_check_hash_polynomial
    HASH_POLYNOMIAL_must_be_from_0_to_1 illegal ();
  end
  if (HASH_REMAINDER < 0 || HASH_REMAINDER > 1) begin : g_check_hash_remainder
    HASH_REMAINDER_must_be_from_0_to_1 illegal ();
  end
  if (MULTIPLIER < 0 || MULTIPLIER > 1) begin : g_check_multiplier
    MULTIPLIER_must_be_from_0_to_1 illegal ();
  end
  if (SMOOTHING < 0 || SMOOTHING > 1) begin : g_check_smoothing
    SMOOTHING_must_be_from_0_to_1 illegal ();
  end
  if (BASIS < 0 || BASIS > 1) begin : g_check_basis
    BASIS_must_be_from_0_to_1 illegal ();
  end
  if (COUNTERS < 0 || COUNTERS > 1) begin : g_check_counters
    COUNTERS_must_be_from_0_to_1 illegal ();
  end
  if (FROZEN < 0 || FROZEN > 1) begin : g_check_frozen
    FROZEN_must_be_from_0_to_1 illegal ();
  end
  if (OVERLAP < 0 || OVERLAP > 1) begin : g_check_overlap
    OVERLAP_must_be_from_0_to_1 illegal ();
  end
  if (KEEP_WEIGHTS < 0 || KEEP_WEIGHTS > 1) begin : g_check_keep_weights
    KEEP_WEIGHTS_must_be_from_0_to_1 illegal ();
  end
  if (DSP < 0 || DSP > 1) begin : g_check_dsp
    DSP_must_be_from_0_to_1 illegal ();
  end
  if (BUS < 0 || BUS > 2) begin : g_check_bus
    BUS_must_be_from_0_to_2 illegal ();
  end
  if (MULTIPLIER_STAGES < 1 || MULTIPLIER_STAGES > 12) begin : g_check_multiplier_stages
    MULTIPLIER_STAGES_must_be_from_1_to_12 illegal ();
  end
  if (COMMAND_STAGES < 1 || COMMAND_STAGES > 2) begin : g_check_command_stages
    COMMAND_STAGES_must_be_from_1_to_2 illegal ();
  end
  if (QUANTISER_STAGES < 1 || QUANTISER_STAGES > 31) begin : g_check_quantiser_stages
    QUANTISER_STAGES_must_be_from_1_to_31 illegal ();
  end else if (QUANTISER_STAGES < (1 + THRESHOLD_BITS)) begin : g_least_quantiser_stages
    QUANTISER_STAGES_is_too_small_for_these_features illegal ();
  end
  if (ADDRESS_STAGES < 1 || ADDRESS_STAGES > 31) begin : g_check_address_stages
    ADDRESS_STAGES_must_be_from_1_to_31 illegal ();
  end
  if (HASH_STAGES < 2 || HASH_STAGES > 63) begin : g_check_hash_stages
    HASH_STAGES_must_be_from_2_to_63 illegal ();
  end else if (HASH_STAGES < (cmac_pkg::larger(2, BASIS_STAGES))) begin : g_least_hash_stages
    HASH_STAGES_is_too_small_for_these_features illegal ();
  end
  if (SRAM_STAGES < 0 || SRAM_STAGES > 3) begin : g_check_sram_stages
    SRAM_STAGES_must_be_from_0_to_3 illegal ();
  end
  if (SUMMING_STAGES < 1 || SUMMING_STAGES > 15) begin : g_check_summing_stages
    SUMMING_STAGES_must_be_from_1_to_15 illegal ();
  end
  if (NORMALISER_STAGES < 7 || NORMALISER_STAGES > 127) begin : g_check_normaliser_stages
    NORMALISER_STAGES_must_be_from_7_to_127 illegal ();
  end else if (NORMALISER_STAGES < (BASIS != 0 ? 2 * MULTIPLIER_STAGES + 5 : 7)) begin : g_least_normaliser_stages
    NORMALISER_STAGES_is_too_small_for_these_features illegal ();
  end
  if (UPDATE_STAGES < 3 || UPDATE_STAGES > 31) begin : g_check_update_stages
    UPDATE_STAGES_must_be_from_3_to_31 illegal ();
  end else if (UPDATE_STAGES < (3 + MULTIPLIER_STAGES * (MULTIPLIER + BASIS))) begin : g_least_update_stages
    UPDATE_STAGES_is_too_small_for_these_features illegal ();
  end
  if (RESULT_STAGES < 0 || RESULT_STAGES > 2) begin : g_check_result_stages
    RESULT_STAGES_must_be_from_0_to_2 illegal ();
  end
  if (!((LANES & (LANES - 1)) == 0)) begin : g_rule_1
    LANES_must_be_a_power_of_two illegal ();
  end
  if (!((BANKS & (BANKS - 1)) == 0)) begin : g_rule_2
    BANKS_must_be_a_power_of_two illegal ();
  end
  if (!(SHARED != 0 || BANKS == LANES)) begin : g_rule_3
    BANKS_must_equal_LANES_unless_SHARED illegal ();
  end
  if (!($clog2(LANES) <= $clog2(OVERLAYS))) begin : g_rule_4
    LANES_must_not_exceed_OVERLAYS_rounded_up illegal ();
  end
  if (!(BANK_DEPTH <= 16777216 / BANKS + SHARED)) begin : g_rule_5
    BANKS_must_hold_at_most_16777216_words illegal ();
  end
  if (!(HASH_MIXED + HASH_POLYNOMIAL + HASH_REMAINDER != 0)) begin : g_rule_6
    one_hash_at_least_must_be_built illegal ();
  end
  if (!(BASIS == 0 || MULTIPLIER != 0)) begin : g_rule_7
    BASIS_needs_MULTIPLIER illegal ();
  end
  if (!(FROZEN == 0 || NETWORKS == 1)) begin : g_rule_8
    FROZEN_needs_NETWORKS_of_1 illegal ();
  end
  if (!(OVERLAP == 0 || SHARED == 0)) begin : g_rule_9
    OVERLAP_needs_SHARED_of_0 illegal ();
  end
  if (WEIGHTS_FILE != 0 && KEEP_WEIGHTS == 0) begin : g_check_weights_file
    WEIGHTS_FILE_needs_KEEP_WEIGHTS illegal ();
  end

  logic capture, write, execute, done, refused;
  logic [15:0] address;
  logic [31:0] write_data, read_data;
  logic [3:0] strobes;

  if (BUS == cmac_pkg::BUS_KIND_IS_AXI4_LITE) begin : g_axi_lite
    assign {write_data, strobes} = {axil_wdata_i, axil_wstrb_i};
    cmac_axi_lite_port port (
        .clk_i, .rst_ni,
        .awvalid_i(axil_awvalid_i), .awready_o(axil_awready_o), .awaddr_i(axil_awaddr_i),
        .wvalid_i(axil_wvalid_i), .wready_o(axil_wready_o),
        .bvalid_o(axil_bvalid_o), .bready_i(axil_bready_i), .bresp_o(axil_bresp_o),
        .arvalid_i(axil_arvalid_i), .arready_o(axil_arready_o), .araddr_i(axil_araddr_i),
        .rvalid_o(axil_rvalid_o), .rready_i(axil_rready_i), .rdata_o(axil_rdata_o),
        .rresp_o(axil_rresp_o), .write_o(write), .address_o(address),
        .capture_o(capture), .execute_o(execute), .done_i(done), .refused_i(refused), .data_i(read_data)
    );
  end else begin : g_no_axi_lite
    logic unused;
    assign unused = ^{axil_awvalid_i, axil_awaddr_i, axil_wvalid_i, axil_wdata_i, axil_wstrb_i, axil_bready_i,
                      axil_arvalid_i, axil_araddr_i, axil_rready_i};
    assign {axil_awready_o, axil_wready_o, axil_bvalid_o, axil_bresp_o} = '0;
    assign {axil_arready_o, axil_rvalid_o, axil_rdata_o, axil_rresp_o} = '0;
  end

  if (BUS == cmac_pkg::BUS_KIND_IS_APB) begin : g_apb
    assign {write, address, write_data, strobes} = {apb_pwrite_i, apb_paddr_i, apb_pwdata_i, apb_pstrb_i};
    cmac_apb_port port (
        .clk_i, .rst_ni, .psel_i(apb_psel_i), .penable_i(apb_penable_i), .pready_o(apb_pready_o),
        .prdata_o(apb_prdata_o), .pslverr_o(apb_pslverr_o),
        .capture_o(capture), .execute_o(execute), .done_i(done), .refused_i(refused), .data_i(read_data)
    );
  end else begin : g_no_apb
    logic unused;
    assign unused = ^{apb_psel_i, apb_penable_i, apb_pwrite_i, apb_paddr_i, apb_pwdata_i, apb_pstrb_i};
    assign {apb_pready_o, apb_prdata_o, apb_pslverr_o} = '0;
  end

  if (BUS == cmac_pkg::BUS_KIND_IS_WISHBONE) begin : g_wishbone
    assign {write, address, write_data, strobes} = {wb_we_i, wb_adr_i, wb_dat_i, wb_sel_i};
    cmac_wishbone_port port (
        .clk_i, .rst_ni, .cyc_i(wb_cyc_i), .stb_i(wb_stb_i), .ack_o(wb_ack_o), .err_o(wb_err_o), .dat_o(wb_dat_o),
        .capture_o(capture), .execute_o(execute), .done_i(done), .refused_i(refused), .data_i(read_data)
    );
  end else begin : g_no_wishbone
    logic unused;
    assign unused = ^{wb_cyc_i, wb_stb_i, wb_we_i, wb_adr_i, wb_dat_i, wb_sel_i};
    assign {wb_ack_o, wb_err_o, wb_dat_o} = '0;
  end

  cmac_core #(
      .LANES(LANES),
      .BANKS(BANKS),
      .WEIGHT_BITS(WEIGHT_BITS),
      .SRAM_LATENCY(SRAM_LATENCY),
      .SHARED(SHARED),
      .SINGLE_PORT(SINGLE_PORT),
      .BANK_DEPTH(BANK_DEPTH),
      .INPUTS(INPUTS),
      .OUTPUTS(OUTPUTS),
      .NETWORKS(NETWORKS),
      .OVERLAYS(OVERLAYS),
      .CELL_WIDTH(CELL_WIDTH),
      .LEVEL_BITS(LEVEL_BITS),
      .CELL_BITS(CELL_BITS),
      .THRESHOLD_BITS(THRESHOLD_BITS),
      .WRAP(WRAP),
      .COMMAND_DEPTH(COMMAND_DEPTH),
      .RESULT_DEPTH(RESULT_DEPTH),
      .STREAM_WORDS(STREAM_WORDS),
      .HASH_MIXED(HASH_MIXED),
      .HASH_POLYNOMIAL(HASH_POLYNOMIAL),
      .HASH_REMAINDER(HASH_REMAINDER),
      .MULTIPLIER(MULTIPLIER),
      .SMOOTHING(SMOOTHING),
      .BASIS(BASIS),
      .COUNTERS(COUNTERS),
      .FROZEN(FROZEN),
      .OVERLAP(OVERLAP),
      .KEEP_WEIGHTS(KEEP_WEIGHTS),
      .DSP(DSP),
      .BUS(BUS),
      .MULTIPLIER_STAGES(MULTIPLIER_STAGES),
      .COMMAND_STAGES(COMMAND_STAGES),
      .QUANTISER_STAGES(QUANTISER_STAGES),
      .ADDRESS_STAGES(ADDRESS_STAGES),
      .HASH_STAGES(HASH_STAGES),
      .SRAM_STAGES(SRAM_STAGES),
      .SUMMING_STAGES(SUMMING_STAGES),
      .NORMALISER_STAGES(NORMALISER_STAGES),
      .UPDATE_STAGES(UPDATE_STAGES),
      .RESULT_STAGES(RESULT_STAGES),
      .WORDS(WORDS),
      .ADDRESS_BITS(ADDRESS_BITS),
      .HASH_BITS(HASH_BITS),
      .PHASE_BITS(PHASE_BITS),
      .SUM_BITS(SUM_BITS),
      .FACTOR_BITS(FACTOR_BITS),
      .TABLE_BITS(TABLE_BITS),
      .INPUT_WORDS(INPUT_WORDS),
      .DESCRIPTOR_BITS(DESCRIPTOR_BITS),
      .OVERLAY_BITS(OVERLAY_BITS),
      .MOST_BEATS(MOST_BEATS),
      .SPLIT_BY_WIRING(SPLIT_BY_WIRING),
      .INFERRED(INFERRED),
      .LANE_STEPS(LANE_STEPS),
      .TERM_STAGES(TERM_STAGES),
      .TERMS_FOLDED(TERMS_FOLDED),
      .SUM_INTERVAL(SUM_INTERVAL),
      .START_INTERVAL(START_INTERVAL),
      .SRAM_CYCLES(SRAM_CYCLES),
      .SUM_CYCLES(SUM_CYCLES),
      .UPDATE_CYCLES(UPDATE_CYCLES),
      .LEARNERS(LEARNERS),
      .HISTORY(HISTORY),
      .FROZEN_DESCRIPTOR(FROZEN_DESCRIPTOR), .FROZEN_OFFSETS(FROZEN_OFFSETS), .WEIGHTS_FILE(WEIGHTS_FILE)
  ) core (
      .clk_i, .rst_ni, .irq_o,
      .capture_i(capture), .write_i(write), .address_i(address), .data_i(write_data), .strobes_i(strobes),
      .execute_i(execute), .done_o(done), .refused_o(refused), .data_o(read_data),
`ifdef CMAC_TRACE
      .trace_accept_o, .trace_command_o, .trace_drop_o, .trace_start_o, .trace_summed_o, .trace_sums_o,
      .trace_end_o, .trace_stalls_o, .trace_progress_o,
`endif
      .sample_tvalid_i, .sample_tready_o, .sample_tdata_i, .sample_tuser_i, .sample_tlast_i,
      .result_tvalid_o, .result_tready_i, .result_tdata_o, .result_tlast_o
  );
endmodule
