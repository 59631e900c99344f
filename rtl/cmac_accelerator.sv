// The CMAC accelerator: AXI4-Lite registers, AXI4-Stream samples in and results out, one interrupt.
// docs/registers.md describes the parameters and docs/hardware.md the timing. Reset is synchronous.

module cmac_accelerator #(
    parameter int LANES           = 4,
    parameter int BANKS           = LANES,
    parameter int WEIGHT_BITS     = 16,
    parameter int SRAM_LATENCY    = 1,
    parameter int SHARED          = 0,
    parameter int SINGLE_PORT     = 0,
    parameter int BANK_DEPTH      = 1024,
    parameter int INPUTS          = 4,
    parameter int OUTPUTS         = 1,
    parameter int NETWORKS        = 1,
    parameter int OVERLAYS        = 32,
    parameter int CELL_WIDTH      = OVERLAYS,
    parameter int LEVEL_BITS      = 8,
    parameter int CELL_BITS       = 4,
    parameter int THRESHOLD_BITS  = 0,
    parameter int WRAP            = 0,
    parameter int COMMAND_DEPTH   = 4,
    parameter int RESULT_DEPTH    = 4,
    parameter int STREAM_WORDS    = (INPUTS + 1) / 2 + OUTPUTS,
    parameter int HASH_MIXED      = 1,
    parameter int HASH_POLYNOMIAL = 0,
    parameter int HASH_REMAINDER  = 0,
    parameter int MULTIPLIER      = 1,
    parameter int SMOOTHING       = 0,
    parameter int BASIS           = 0,
    parameter int COUNTERS        = 1,
    parameter int FROZEN          = 0,
    // A frozen network's registers as 32-bit words, and its offsets as a byte for each input and
    // overlay. Its WIDTH must be CELL_WIDTH.
    parameter logic [32*cmac_pkg::DESCRIPTOR_WORDS-1:0] FROZEN_DESCRIPTOR = '0,
    parameter logic [8*INPUTS*OVERLAYS-1:0] FROZEN_OFFSETS = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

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

    input  logic                                              sample_tvalid_i,
    output logic                                              sample_tready_o,
    input  logic [32*(STREAM_WORDS>0 ? STREAM_WORDS : 1)-1:0] sample_tdata_i,
    input  logic [                                       5:0] sample_tuser_i,
    input  logic                                              sample_tlast_i,

    output logic                  result_tvalid_o,
    input  logic                  result_tready_i,
    output logic [32*OUTPUTS-1:0] result_tdata_o,
    output logic                  result_tlast_o,

`ifndef SYNTHESIS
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
  localparam int WORDS = SHARED != 0 ? BANKS * BANK_DEPTH : BANK_DEPTH;
  localparam int ADDRESS_BITS = WORDS > 1 ? $clog2(WORDS) : 1;
  localparam int HASH_BITS = HASH_MIXED != 0 ? 32 : ADDRESS_BITS;
  localparam int PHASE_BITS = CELL_WIDTH > 1 ? $clog2(CELL_WIDTH) : 1;
  localparam int SUM_BITS = WEIGHT_BITS + $clog2(OVERLAYS);
  localparam int FACTOR_BITS = MULTIPLIER != 0 ? 22 : 7;
  localparam int TABLE_BITS = THRESHOLD_BITS > 8 ? THRESHOLD_BITS : 8;
  localparam int INPUT_WORDS = (INPUTS + 1) / 2;
  localparam int INPUT_BITS = $clog2(INPUTS + 1);
  localparam int OUTPUT_BITS = $clog2(OUTPUTS + 1);
  localparam int OVERLAY_BITS = $clog2(OVERLAYS + 1);
  localparam int COUNT_BITS = THRESHOLD_BITS > 0 ? THRESHOLD_BITS : 1;
  localparam int NETWORK_BITS = NETWORKS > 1 ? $clog2(NETWORKS) : 1;
  localparam int SUMMING_CYCLES = $clog2(LANES) + 2 + (BASIS != 0 ? 11 : 0);
  localparam int UPDATE_CYCLES = SRAM_LATENCY + SUMMING_CYCLES + 5;

  // Register access

  logic [cmac_pkg::REGISTERS-1:0] offered_select, offered_fits, offered_needs_idle, select, commit;
  logic [15:0] offered_address, address;
  logic [31:0] data, read_data, identification, descriptor_data, result, counter, weight;
  logic capture, offered_write, execute, done, refused, write, soft_reset, streaming;
  logic working, clearing, clearing_weights, clearing_tables, queue_full, result_ready;
  logic command_legal, sample_dropped, sample_cut_short, weight_in_range, weight_read_done;
  logic table_legal, check_done, check_passed, descriptor_reshaped;
  logic [3:0] table_network, addressed_network;
  logic [2:0] index;
  logic [NETWORKS-1:0] enabled;

  assign index = address[4:2];
  assign addressed_network = NETWORKS > 1 ? address[cmac_pkg::ADDRESS_NETWORK+:4] : '0;
  assign clearing = clearing_weights || clearing_tables;

  axi_lite_port axi_lite_port (
      .clk_i, .rst_ni,
      .awvalid_i(axil_awvalid_i), .awready_o(axil_awready_o), .awaddr_i(axil_awaddr_i),
      .wvalid_i(axil_wvalid_i), .wready_o(axil_wready_o),
      .bvalid_o(axil_bvalid_o), .bready_i(axil_bready_i), .bresp_o(axil_bresp_o),
      .arvalid_i(axil_arvalid_i), .arready_o(axil_arready_o), .araddr_i(axil_araddr_i),
      .rvalid_o(axil_rvalid_o), .rready_i(axil_rready_i), .rdata_o(axil_rdata_o),
      .rresp_o(axil_rresp_o),
      .capture_o(capture), .write_o(offered_write), .address_o(offered_address),
      .execute_o(execute), .done_i(done), .refused_i(refused), .data_i(read_data)
  );

  register_decode #(
      .LANES(LANES), .BANKS(BANKS), .WEIGHT_BITS(WEIGHT_BITS), .SRAM_LATENCY(SRAM_LATENCY),
      .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT), .BANK_DEPTH(BANK_DEPTH), .INPUTS(INPUTS),
      .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS), .CELL_WIDTH(CELL_WIDTH),
      .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS), .THRESHOLD_BITS(THRESHOLD_BITS), .WRAP(WRAP),
      .COMMAND_DEPTH(COMMAND_DEPTH), .RESULT_DEPTH(RESULT_DEPTH), .STREAM_WORDS(STREAM_WORDS),
      .HASH_MIXED(HASH_MIXED), .HASH_POLYNOMIAL(HASH_POLYNOMIAL), .HASH_REMAINDER(HASH_REMAINDER),
      .MULTIPLIER(MULTIPLIER), .SMOOTHING(SMOOTHING), .BASIS(BASIS), .COUNTERS(COUNTERS),
      .FROZEN(FROZEN), .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS), .PHASE_BITS(PHASE_BITS),
      .FACTOR_BITS(FACTOR_BITS), .INPUT_WORDS(INPUT_WORDS)
  ) register_decode (
      .address_i(offered_address), .write_i(offered_write), .data_i(axil_wdata_i),
      .select_o(offered_select), .fits_o(offered_fits), .needs_idle_o(offered_needs_idle),
      .selected_i(select), .identification_o(identification)
  );

  register_access #(
      .NETWORKS(NETWORKS), .WEIGHT_BITS(WEIGHT_BITS), .FROZEN(FROZEN),
      .SPLITS_SAMPLES(STREAM_WORDS != 0 && STREAM_WORDS < INPUT_WORDS + OUTPUTS)
  ) register_access (
      .clk_i, .rst_ni,
      .capture_i(capture), .write_i(offered_write), .address_i(offered_address),
      .data_i(axil_wdata_i), .strobes_i(axil_wstrb_i),
      .select_i(offered_select), .fits_i(offered_fits), .needs_idle_i(offered_needs_idle),
      .execute_i(execute), .done_o(done), .refused_o(refused), .read_data_o(read_data),
      .select_o(select), .commit_o(commit), .write_o(write), .address_o(address), .data_o(data),
      .working_i(working), .clearing_i(clearing), .queue_full_i(queue_full),
      .result_ready_i(result_ready), .command_legal_i(command_legal),
      .sample_dropped_i(sample_dropped), .sample_cut_short_i(sample_cut_short),
      .weight_in_range_i(weight_in_range),
      .weight_read_done_i(weight_read_done), .table_legal_i(table_legal),
      .check_done_i(check_done), .check_passed_i(check_passed),
      .descriptor_reshaped_i(descriptor_reshaped), .table_network_i(table_network),
      .plain_data_i(identification | descriptor_data), .result_i(result), .counter_i(counter),
      .weight_i(weight),
      .soft_reset_o(soft_reset), .streaming_o(streaming), .enabled_o(enabled), .irq_o
  );

  // Descriptors and tables

  logic [NETWORKS*INPUT_BITS-1:0] input_count;
  logic [NETWORKS*OUTPUT_BITS-1:0] output_count;
  logic [NETWORKS*OVERLAY_BITS-1:0] overlay_count;
  logic [NETWORKS*(PHASE_BITS+1)-1:0] width;
  logic [NETWORKS*2-1:0] hash;
  logic [NETWORKS*HASH_BITS-1:0] polynomial;
  logic [NETWORKS*32-1:0] seed;
  logic [NETWORKS*ADDRESS_BITS-1:0] base;
  logic [NETWORKS*(ADDRESS_BITS+1)-1:0] size;
  logic [NETWORKS-1:0] shaped;
  logic [NETWORKS*FACTOR_BITS-1:0] rate, smoothing_gain, smoothing_decay;
  logic [NETWORKS*INPUTS*16-1:0] origin;
  logic [NETWORKS*INPUTS*4-1:0] shift;
  logic [NETWORKS*INPUTS*LEVEL_BITS-1:0] top;
  logic [NETWORKS*INPUTS*COUNT_BITS-1:0] threshold_count;
  logic [NETWORKS*INPUTS*CELL_BITS-1:0] wrap_cells;
  logic [NETWORKS*INPUTS*HASH_BITS-1:0] stride;
  logic [NETWORKS*INPUTS-1:0] used;
  logic [NETWORKS*OUTPUTS-1:0] outputs_used;

  descriptor_registers #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS),
      .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS), .THRESHOLD_BITS(THRESHOLD_BITS), .WRAP(WRAP),
      .HASH_MIXED(HASH_MIXED), .SMOOTHING(SMOOTHING), .BASIS(BASIS), .FROZEN(FROZEN),
      .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS), .PHASE_BITS(PHASE_BITS),
      .FACTOR_BITS(FACTOR_BITS), .FROZEN_DESCRIPTOR(FROZEN_DESCRIPTOR)
  ) descriptor_registers (
      .clk_i, .rst_ni, .select_i(select), .commit_i(commit), .write_i(write),
      .network_i(addressed_network), .input_i(address[cmac_pkg::ADDRESS_INPUT+:4]),
      .data_i(data), .data_o(descriptor_data), .reshaped_o(descriptor_reshaped),
      .input_count_o(input_count), .output_count_o(output_count), .overlay_count_o(overlay_count),
      .width_o(width), .hash_o(hash), .polynomial_o(polynomial), .seed_o(seed), .base_o(base),
      .size_o(size), .shaped_o(shaped), .rate_o(rate), .smoothing_gain_o(smoothing_gain),
      .smoothing_decay_o(smoothing_decay), .origin_o(origin), .shift_o(shift), .top_o(top),
      .threshold_count_o(threshold_count), .wrap_cells_o(wrap_cells), .stride_o(stride)
  );

  for (genvar n = 0; n < NETWORKS; n++) begin : g_network
    assign used[n*INPUTS+:INPUTS] = ~({INPUTS{1'b1}} << input_count[n*INPUT_BITS+:INPUT_BITS]);
    assign outputs_used[n*OUTPUTS+:OUTPUTS] =
        ~({OUTPUTS{1'b1}} << output_count[n*OUTPUT_BITS+:OUTPUT_BITS]);
  end

  if (FROZEN == 0) begin : g_checker
    descriptor_checker #(
        .LANES(LANES), .INPUTS(INPUTS), .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS),
        .PHASE_BITS(PHASE_BITS), .COUNT_BITS(COUNT_BITS), .OVERLAY_BITS(OVERLAY_BITS),
        .WORDS(WORDS), .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS), .SHARED(SHARED),
        .HASH_MIXED(HASH_MIXED), .HASH_POLYNOMIAL(HASH_POLYNOMIAL), .HASH_REMAINDER(HASH_REMAINDER)
    ) descriptor_checker (
        .clk_i, .rst_ni, .start_i(commit[cmac_pkg::REG_ENABLE] && write && data[0]),
        .done_o(check_done), .passed_o(check_passed),
        .used_i(used[addressed_network*INPUTS+:INPUTS]),
        .has_outputs_i(outputs_used[addressed_network*OUTPUTS+:1]),
        .overlay_count_i(overlay_count[addressed_network*OVERLAY_BITS+:OVERLAY_BITS]),
        .width_i(width[addressed_network*(PHASE_BITS+1)+:PHASE_BITS+1]),
        .hash_i(hash[addressed_network*2+:2]),
        .polynomial_i(polynomial[addressed_network*HASH_BITS+:HASH_BITS]),
        .base_i(base[addressed_network*ADDRESS_BITS+:ADDRESS_BITS]),
        .size_i(size[addressed_network*(ADDRESS_BITS+1)+:ADDRESS_BITS+1]),
        .top_i(top[addressed_network*INPUTS*LEVEL_BITS+:INPUTS*LEVEL_BITS]),
        .threshold_count_i(threshold_count[addressed_network*INPUTS*COUNT_BITS+:INPUTS*COUNT_BITS]),
        .stride_i(stride[addressed_network*INPUTS*HASH_BITS+:INPUTS*HASH_BITS])
    );
  end else begin : g_no_checker
    assign {check_done, check_passed} = '0;
  end

  logic [INPUTS-1:0] write_offsets, write_thresholds;
  logic write_bump;
  logic [12:0] table_index;
  logic [15:0] table_data;

  if (FROZEN == 0 || THRESHOLD_BITS != 0 || BASIS != 0) begin : g_tables
    table_port #(
        .INPUTS(INPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS), .CELL_WIDTH(CELL_WIDTH),
        .THRESHOLD_BITS(THRESHOLD_BITS), .TABLE_BITS(TABLE_BITS), .BASIS(BASIS), .FROZEN(FROZEN)
    ) table_port (
        .clk_i, .rst_ni, .write_select_i(commit[cmac_pkg::REG_TABLE_SELECT]),
        .write_data_i(commit[cmac_pkg::REG_TABLE_DATA]), .data_i(data[22:0]),
        .legal_o(table_legal), .clearing_o(clearing_tables),
        .write_offsets_o(write_offsets), .write_thresholds_o(write_thresholds),
        .write_bump_o(write_bump), .network_o(table_network), .index_o(table_index),
        .data_o(table_data)
    );
  end else begin : g_no_tables
    assign {table_legal, clearing_tables, write_offsets, write_thresholds, write_bump} = '0;
    assign {table_network, table_index, table_data} = '0;
  end

  // Weight access

  logic direct_read, direct_write;
  logic [BANKS-1:0] direct_banks;
  logic [OUTPUTS-1:0] direct_outputs;
  logic [ADDRESS_BITS-1:0] direct_row;
  logic [WEIGHT_BITS-1:0] direct_data;
  logic [OUTPUTS*BANKS*WEIGHT_BITS-1:0] bank_data;

  weight_port #(
      .BANKS(BANKS), .BANK_DEPTH(BANK_DEPTH), .OUTPUTS(OUTPUTS), .WEIGHT_BITS(WEIGHT_BITS),
      .WORDS(WORDS), .ADDRESS_BITS(ADDRESS_BITS), .SRAM_LATENCY(SRAM_LATENCY), .SHARED(SHARED)
  ) weight_port (
      .clk_i, .rst_ni,
      .write_bank_i(commit[cmac_pkg::REG_WEIGHT_BANK]),
      .write_output_i(commit[cmac_pkg::REG_WEIGHT_OUTPUT]),
      .write_address_i(commit[cmac_pkg::REG_WEIGHT_ADDRESS]),
      .write_weight_i(commit[cmac_pkg::REG_WEIGHT_DATA] && write),
      .read_weight_i(commit[cmac_pkg::REG_WEIGHT_DATA] && !write),
      .clear_i(commit[cmac_pkg::REG_CLEAR] && data[cmac_pkg::CLEAR_WEIGHTS]), .data_i(data),
      .in_range_o(weight_in_range), .read_done_o(weight_read_done), .read_data_o(weight),
      .clearing_o(clearing_weights),
      .direct_read_o(direct_read), .direct_write_o(direct_write), .direct_banks_o(direct_banks),
      .direct_outputs_o(direct_outputs), .direct_row_o(direct_row), .direct_data_o(direct_data),
      .bank_data_i(bank_data)
  );

  // Commands

  logic accept, start, head_valid, queue_empty, running, advance, finished, learns, unused_arrived;
  logic stall_read, stall_update, stall_result, result_taken;
  logic [1:0] new_kind, kind, new_route, route;
  logic [3:0] new_network, network;
  logic [NETWORK_BITS-1:0] queued_network;
  logic [INPUTS*16-1:0] new_codes, codes;
  logic [OUTPUTS*SUM_BITS-1:0] new_operands, operands;

  command_port #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .SUM_BITS(SUM_BITS),
      .STREAM_WORDS(STREAM_WORDS)
  ) command_port (
      .clk_i, .rst_ni, .flush_i(soft_reset), .full_i(queue_full),
      .streaming_i(STREAM_WORDS != 0 && streaming), .enabled_i(enabled),
      .write_input_i(commit[cmac_pkg::REG_INPUT]), .write_target_i(commit[cmac_pkg::REG_TARGET]),
      .write_command_i(commit[cmac_pkg::REG_COMMAND]), .index_i(index), .data_i(data),
      .command_legal_o(command_legal),
      .tvalid_i(sample_tvalid_i), .tready_o(sample_tready_o), .tdata_i(sample_tdata_i),
      .tuser_i(sample_tuser_i), .tlast_i(sample_tlast_i), .sample_dropped_o(sample_dropped),
      .sample_cut_short_o(sample_cut_short),
      .push_o(accept), .kind_o(new_kind), .network_o(new_network), .streamed_o(new_route[0]),
      .tlast_o(new_route[1]), .codes_o(new_codes), .operands_o(new_operands)
  );

  queue #(
      .WIDTH(4 + NETWORK_BITS + INPUTS * 16 + OUTPUTS * SUM_BITS), .DEPTH(COMMAND_DEPTH)
  ) command_queue (
      .clk_i, .rst_ni, .flush_i(soft_reset),
      .push_i(accept), .full_o(queue_full), .empty_o(queue_empty),
      .data_i({new_kind, new_route, new_network[NETWORK_BITS-1:0], new_codes, new_operands}),
      .data_o({kind, route, queued_network, codes, operands}),
      .valid_o(head_valid), .pop_i(start), .arrived_o(unused_arrived)
  );

  assign network = NETWORKS > 1 ? 4'(queued_network) : '0;
  assign learns = 32'(kind) != cmac_pkg::KIND_IS_RECALL;
  assign working = !queue_empty || running;

  scheduler #(
      .LANES(LANES), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS), .OVERLAY_BITS(OVERLAY_BITS),
      .RESULT_DEPTH(RESULT_DEPTH), .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT),
      .UPDATE_CYCLES(UPDATE_CYCLES)
  ) scheduler (
      .clk_i, .rst_ni, .advance_i(advance), .clearing_i(clearing), .overlay_count_i(overlay_count),
      .valid_i(head_valid), .learns_i(learns), .network_i(network), .start_o(start),
      .result_taken_i(result_taken), .finished_i(finished), .running_o(running),
      .stall_read_o(stall_read), .stall_update_o(stall_update), .stall_result_o(stall_result)
  );

  logic summed, conflict;
  logic [1:0] summed_route;
  logic [OUTPUTS*SUM_BITS-1:0] sums;
  logic [INPUTS-1:0] clamped;
  logic [OUTPUTS*LANES-1:0] saturated;

  datapath #(
      .LANES(LANES), .BANKS(BANKS), .BANK_DEPTH(BANK_DEPTH), .INPUTS(INPUTS), .OUTPUTS(OUTPUTS),
      .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS), .CELL_WIDTH(CELL_WIDTH), .WEIGHT_BITS(WEIGHT_BITS),
      .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS), .THRESHOLD_BITS(THRESHOLD_BITS),
      .SRAM_LATENCY(SRAM_LATENCY), .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT),
      .HASH_MIXED(HASH_MIXED), .HASH_POLYNOMIAL(HASH_POLYNOMIAL), .HASH_REMAINDER(HASH_REMAINDER),
      .SMOOTHING(SMOOTHING), .BASIS(BASIS), .FROZEN(FROZEN), .ADDRESS_BITS(ADDRESS_BITS),
      .HASH_BITS(HASH_BITS), .PHASE_BITS(PHASE_BITS), .SUM_BITS(SUM_BITS),
      .FACTOR_BITS(FACTOR_BITS), .OVERLAY_BITS(OVERLAY_BITS), .COUNT_BITS(COUNT_BITS),
      .SUMMING_CYCLES(SUMMING_CYCLES), .FROZEN_OFFSETS(FROZEN_OFFSETS)
  ) datapath (
      .clk_i, .rst_ni,
      .used_i(used), .outputs_used_i(outputs_used), .overlay_count_i(overlay_count),
      .width_i(width), .hash_i(hash), .polynomial_i(polynomial), .seed_i(seed), .base_i(base),
      .size_i(size), .shaped_i(shaped), .rate_i(rate), .smoothing_gain_i(smoothing_gain),
      .smoothing_decay_i(smoothing_decay), .origin_i(origin), .shift_i(shift), .top_i(top),
      .threshold_count_i(threshold_count), .wrap_cells_i(wrap_cells), .stride_i(stride),
      .write_offsets_i(write_offsets), .write_thresholds_i(write_thresholds),
      .write_bump_i(write_bump), .table_network_i(NETWORKS > 1 ? table_network : 4'd0),
      .table_index_i(table_index), .table_data_i(table_data),
      .direct_read_i(direct_read), .direct_write_i(direct_write), .direct_banks_i(direct_banks),
      .direct_outputs_i(direct_outputs), .direct_row_i(direct_row), .direct_data_i(direct_data),
      .bank_data_o(bank_data),
      .advance_o(advance), .start_i(start), .learns_i(learns),
      .has_target_i(32'(kind) == cmac_pkg::KIND_IS_TRAIN), .network_i(network),
      .route_i(STREAM_WORDS != 0 ? route : 2'd0), .codes_i(codes), .operands_i(operands),
      .summed_o(summed), .route_o(summed_route), .sums_o(sums), .finished_o(finished),
`ifndef SYNTHESIS
      .trace_progress_o,
`endif
      .conflict_o(conflict), .clamped_o(clamped), .saturated_o(saturated)
  );

  // Results

  logic result_arrived;

  result_port #(
      .OUTPUTS(OUTPUTS), .SUM_BITS(SUM_BITS), .RESULT_DEPTH(RESULT_DEPTH),
      .STREAM_WORDS(STREAM_WORDS)
  ) result_port (
      .clk_i, .rst_ni, .push_i(summed), .streamed_i(summed_route[0]), .tlast_i(summed_route[1]),
      .sums_i(sums), .arrived_o(result_arrived), .taken_o(result_taken),
      .ready_o(result_ready), .index_i(index), .read_i(commit[cmac_pkg::REG_RESULT]),
      .result_o(result),
      .tvalid_o(result_tvalid_o), .tready_i(result_tready_i), .tdata_o(result_tdata_o),
      .tlast_o(result_tlast_o)
  );

  if (COUNTERS != 0) begin : g_counters
    performance_counters #(.INPUTS(INPUTS), .WEIGHTS(OUTPUTS * LANES)) performance_counters (
        .clk_i, .rst_ni, .clear_i(commit[cmac_pkg::REG_CLEAR] && data[cmac_pkg::CLEAR_COUNTERS]),
        .started_i(start), .busy_i(working), .stall_read_i(stall_read),
        .stall_update_i(stall_update), .stall_result_i(stall_result), .conflict_i(conflict),
        .saturated_i(saturated), .clamped_i(clamped), .index_i(index), .value_o(counter)
    );
  end else begin : g_no_counters
    assign counter = '0;
  end

`ifndef SYNTHESIS
  assign {trace_accept_o, trace_command_o, trace_drop_o} = {accept, new_network, new_kind, soft_reset};
  assign {trace_start_o, trace_summed_o, trace_end_o} = {start, summed, result_arrived};
  assign trace_stalls_o = {stall_result, stall_update, stall_read};
  for (genvar o = 0; o < OUTPUTS; o++) begin : g_trace
    assign trace_sums_o[o*32+:32] = 32'($signed(sums[o*SUM_BITS+:SUM_BITS]));
  end
`endif

  logic unused;
  assign unused = ^{address, stall_read, stall_update, stall_result, conflict, clamped, saturated};
endmodule
