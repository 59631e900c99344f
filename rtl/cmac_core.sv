// The accelerator behind its bus port. cmac_accelerator.sv gives it every parameter that it declares.

module cmac_core #(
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
    parameter int WORDS = 1,
    parameter int ADDRESS_BITS = 1,
    parameter int HASH_BITS = 1,
    parameter int PHASE_BITS = 1,
    parameter int SUM_BITS = 1,
    parameter int FACTOR_BITS = 1,
    parameter int TABLE_BITS = 1,
    parameter int INPUT_WORDS = 1,
    parameter int DESCRIPTOR_BITS = 1,
    parameter int OVERLAY_BITS = 1,
    parameter int MOST_BEATS = 1,
    parameter int SPLIT_BY_WIRING = 1,
    parameter int INFERRED = 1,
    parameter int LANE_STEPS = 1,
    parameter int TERM_STAGES = 1,
    parameter int TERMS_FOLDED = 1,
    parameter int SUM_INTERVAL = 1,
    parameter int START_INTERVAL = 1,
    parameter int SRAM_CYCLES = 1,
    parameter int SUM_CYCLES = 1,
    parameter int UPDATE_CYCLES = 1,
    parameter int LEARNERS = 1,
    parameter int HISTORY = 1,
    parameter logic [32*cmac_pkg::DESCRIPTOR_WORDS-1:0] FROZEN_DESCRIPTOR = '0,
    parameter logic [8*INPUTS*OVERLAYS-1:0] FROZEN_OFFSETS = 0,
    parameter WEIGHTS_FILE = ""
) (
    input  logic clk_i,
    input  logic rst_ni,

    // From the bus port. While capture_i is high, the next four describe the access that the next
    // cycle may execute. done_o ends it.
    input  logic        capture_i,
    input  logic        write_i,
    input  logic [15:0] address_i,
    input  logic [31:0] data_i,
    input  logic [ 3:0] strobes_i,
    input  logic        execute_i,
    output logic        done_o,
    output logic        refused_o,
    output logic [31:0] data_o,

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
  localparam int NETWORK_BITS = NETWORKS > 1 ? $clog2(NETWORKS) : 1;

  // Register access

  logic [cmac_pkg::REGISTERS-1:0] select, fits, needs_idle, commit;
  logic [15:0] address;
  logic [31:0] data, identification, descriptor_data, result, counter, weight;
  logic write, starts, soft_reset, streaming, working, clearing, clears_weights, clears_tables;
  logic queue_full, queue_empty, has_results, no_result, result_ready, command_legal;
  logic sample_dropped, sample_cut_short, weight_in_range, weight_read_done, loaded;
  logic table_legal, check_done, check_passed, descriptor_reshaped;
  logic [5:0] command;
  logic [3:0] table_network;
  logic [2:0] index;
  logic [NETWORKS-1:0] enabled;

  assign index = address[4:2];
  always_ff @(posedge clk_i) clearing <= clears_weights || clears_tables;

  cmac_register_decode #(
      .LANES(LANES), .BANKS(BANKS), .WEIGHT_BITS(WEIGHT_BITS), .SRAM_LATENCY(SRAM_LATENCY),
      .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT), .BANK_DEPTH(BANK_DEPTH), .INPUTS(INPUTS),
      .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS), .CELL_WIDTH(CELL_WIDTH),
      .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS), .THRESHOLD_BITS(THRESHOLD_BITS), .WRAP(WRAP),
      .COMMAND_DEPTH(COMMAND_DEPTH), .RESULT_DEPTH(RESULT_DEPTH), .STREAM_WORDS(STREAM_WORDS),
      .HASH_MIXED(HASH_MIXED), .HASH_POLYNOMIAL(HASH_POLYNOMIAL), .HASH_REMAINDER(HASH_REMAINDER),
      .MULTIPLIER(MULTIPLIER), .SMOOTHING(SMOOTHING), .BASIS(BASIS), .COUNTERS(COUNTERS),
      .FROZEN(FROZEN), .OVERLAP(OVERLAP), .KEEP_WEIGHTS(KEEP_WEIGHTS), .DSP(DSP), .BUS(BUS),
      .MULTIPLIER_STAGES(MULTIPLIER_STAGES), .COMMAND_STAGES(COMMAND_STAGES),
      .QUANTISER_STAGES(QUANTISER_STAGES), .ADDRESS_STAGES(ADDRESS_STAGES),
      .HASH_STAGES(HASH_STAGES), .SRAM_STAGES(SRAM_STAGES), .SUMMING_STAGES(SUMMING_STAGES),
      .NORMALISER_STAGES(NORMALISER_STAGES), .UPDATE_STAGES(UPDATE_STAGES),
      .RESULT_STAGES(RESULT_STAGES), .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS),
      .PHASE_BITS(PHASE_BITS), .FACTOR_BITS(FACTOR_BITS), .INPUT_WORDS(INPUT_WORDS)
  ) register_decode (
      .clk_i, .capture_i, .address_i, .write_i, .data_i,
      .select_o(select), .fits_o(fits), .needs_idle_o(needs_idle), .identification_o(identification)
  );

  cmac_register_access #(
      .NETWORKS(NETWORKS), .WEIGHT_BITS(WEIGHT_BITS), .FROZEN(FROZEN),
      .SPLITS_SAMPLES(STREAM_WORDS != 0 && STREAM_WORDS < INPUT_WORDS + OUTPUTS)
  ) register_access (
      .clk_i, .rst_ni, .capture_i, .write_i, .address_i, .data_i, .strobes_i,
      .select_i(select), .fits_i(fits), .needs_idle_i(needs_idle),
      .execute_i, .done_o, .refused_o, .read_data_o(data_o),
      .commit_o(commit), .write_o(write), .address_o(address), .data_o(data),
      .command_o(command), .starts_o(starts),
      .working_i(working), .clearing_i(clearing), .queue_full_i(queue_full),
      .result_ready_i(result_ready), .result_coming_i(no_result && (has_results || !queue_empty)),
      .command_legal_i(command_legal), .sample_dropped_i(sample_dropped),
      .sample_cut_short_i(sample_cut_short), .weight_in_range_i(weight_in_range),
      .weight_read_done_i(weight_read_done), .loaded_i(loaded), .table_legal_i(table_legal),
      .check_done_i(check_done), .check_passed_i(check_passed),
      .descriptor_reshaped_i(descriptor_reshaped), .table_network_i(table_network),
      .plain_data_i(identification | descriptor_data), .result_i(result), .counter_i(counter),
      .weight_i(weight), .soft_reset_o(soft_reset), .streaming_o(streaming), .enabled_o(enabled), .irq_o
  );

  // Descriptors and tables

  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors;
  logic [DESCRIPTOR_BITS-1:0] addressed;

  cmac_descriptor_registers #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS),
      .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS), .THRESHOLD_BITS(THRESHOLD_BITS), .WRAP(WRAP),
      .HASH_MIXED(HASH_MIXED), .SMOOTHING(SMOOTHING), .BASIS(BASIS), .FROZEN(FROZEN),
      .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS), .PHASE_BITS(PHASE_BITS),
      .FACTOR_BITS(FACTOR_BITS), .DESCRIPTOR_BITS(DESCRIPTOR_BITS),
      .FROZEN_DESCRIPTOR(FROZEN_DESCRIPTOR)
  ) descriptor_registers (
      .clk_i, .rst_ni, .select_i(select), .commit_i(commit), .write_i(write),
      .network_i(address[cmac_pkg::ADDRESS_NETWORK+:4]), .input_i(address[cmac_pkg::ADDRESS_INPUT+:4]),
      .data_i(data), .data_o(descriptor_data), .reshaped_o(descriptor_reshaped),
      .descriptors_o(descriptors), .addressed_o(addressed)
  );

  if (FROZEN == 0) begin : g_checker
    cmac_descriptor_checker #(
        .LANES(LANES), .INPUTS(INPUTS), .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS),
        .PHASE_BITS(PHASE_BITS), .THRESHOLD_BITS(THRESHOLD_BITS), .OVERLAY_BITS(OVERLAY_BITS),
        .WORDS(WORDS), .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS), .SHARED(SHARED),
        .HASH_MIXED(HASH_MIXED), .HASH_POLYNOMIAL(HASH_POLYNOMIAL), .HASH_REMAINDER(HASH_REMAINDER),
        .DESCRIPTOR_BITS(DESCRIPTOR_BITS)
    ) descriptor_checker (
        .clk_i, .rst_ni, .prepare_i(commit[cmac_pkg::REG_ENABLE]),
        .start_i(commit[cmac_pkg::REG_ENABLE] && write && data[0]),
        .descriptor_i(addressed), .done_o(check_done), .passed_o(check_passed)
    );
  end else begin : g_no_checker
    assign {check_done, check_passed} = '0;
  end

  logic [INPUTS-1:0] write_offsets, write_thresholds;
  logic write_bump;
  logic [12:0] table_index;
  logic [15:0] table_data;

  if (FROZEN == 0 || THRESHOLD_BITS != 0 || BASIS != 0) begin : g_tables
    cmac_table_port #(
        .INPUTS(INPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS), .CELL_WIDTH(CELL_WIDTH),
        .THRESHOLD_BITS(THRESHOLD_BITS), .TABLE_BITS(TABLE_BITS), .BASIS(BASIS), .FROZEN(FROZEN)
    ) table_port (
        .clk_i, .rst_ni, .write_select_i(commit[cmac_pkg::REG_TABLE_SELECT]),
        .write_data_i(commit[cmac_pkg::REG_TABLE_DATA]), .data_i(data[22:0]),
        .offered_i(data_i[15:0]), .legal_o(table_legal), .will_clear_o(clears_tables),
        .write_offsets_o(write_offsets), .write_thresholds_o(write_thresholds),
        .write_bump_o(write_bump), .network_o(table_network), .index_o(table_index),
        .data_o(table_data)
    );
  end else begin : g_no_tables
    assign {table_legal, clears_tables, write_offsets, write_thresholds, write_bump} = '0;
    assign {table_network, table_index, table_data} = '0;
  end

  // Weight access

  logic direct_read, direct_write;
  logic [BANKS-1:0] direct_banks;
  logic [OUTPUTS-1:0] direct_outputs;
  logic [ADDRESS_BITS-1:0] direct_row;
  logic [WEIGHT_BITS-1:0] direct_data;
  logic [OUTPUTS*BANKS*WEIGHT_BITS-1:0] bank_data;

  cmac_weight_port #(
      .BANKS(BANKS), .BANK_DEPTH(BANK_DEPTH), .OUTPUTS(OUTPUTS), .WEIGHT_BITS(WEIGHT_BITS),
      .WORDS(WORDS), .ADDRESS_BITS(ADDRESS_BITS), .SRAM_CYCLES(SRAM_CYCLES), .SHARED(SHARED),
      .KEEP_WEIGHTS(KEEP_WEIGHTS), .PRELOADED(32'(WEIGHTS_FILE != 0))
  ) weight_port (
      .clk_i, .rst_ni,
      .write_bank_i(commit[cmac_pkg::REG_WEIGHT_BANK]),
      .write_output_i(commit[cmac_pkg::REG_WEIGHT_OUTPUT]),
      .write_address_i(commit[cmac_pkg::REG_WEIGHT_ADDRESS]),
      .access_i(commit[cmac_pkg::REG_WEIGHT_DATA]), .writes_i(write),
      .write_loaded_i(commit[cmac_pkg::REG_LOADED] && write),
      .clear_i(commit[cmac_pkg::REG_CLEAR] && data[cmac_pkg::CLEAR_WEIGHTS]), .data_i(data),
      .in_range_o(weight_in_range), .read_done_o(weight_read_done), .read_data_o(weight),
      .will_clear_o(clears_weights), .loaded_o(loaded),
      .direct_read_o(direct_read), .direct_write_o(direct_write), .direct_banks_o(direct_banks),
      .direct_outputs_o(direct_outputs), .direct_row_o(direct_row), .direct_data_o(direct_data),
      .bank_data_i(bank_data)
  );

  // Commands

  logic accept, start, head_valid, running, updating, advance, learns, summed, conflict;
  logic stall_read, stall_update, stall_result, result_taken;
  logic [1:0] new_kind, kind, new_route, route, summed_route;
  logic [3:0] new_network, network;
  logic [NETWORK_BITS-1:0] queued_network;
  logic [INPUTS*16-1:0] new_codes, codes;
  logic [OUTPUTS*SUM_BITS-1:0] new_operands, operands, sums;
  logic [INPUTS-1:0] clamped;
  logic [OUTPUTS*LANES-1:0] saturated;

  cmac_command_port #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .SUM_BITS(SUM_BITS),
      .STREAM_WORDS(STREAM_WORDS)
  ) command_port (
      .clk_i, .rst_ni, .flush_i(soft_reset), .full_i(queue_full),
      .streaming_i(STREAM_WORDS != 0 && streaming), .enabled_i(enabled),
      .write_input_i(commit[cmac_pkg::REG_INPUT]), .write_first_input_i(starts),
      .write_target_i(commit[cmac_pkg::REG_TARGET]),
      .write_command_i(commit[cmac_pkg::REG_COMMAND] || commit[cmac_pkg::REG_START]),
      .index_i(index), .data_i(data), .command_i(command), .command_legal_o(command_legal),
      .tvalid_i(sample_tvalid_i), .tready_o(sample_tready_o), .tdata_i(sample_tdata_i),
      .tuser_i(sample_tuser_i), .tlast_i(sample_tlast_i), .sample_dropped_o(sample_dropped),
      .sample_cut_short_o(sample_cut_short),
      .push_o(accept), .kind_o(new_kind), .network_o(new_network), .streamed_o(new_route[0]),
      .tlast_o(new_route[1]), .codes_o(new_codes), .operands_o(new_operands)
  );

  cmac_queue #(
      .WIDTH(4 + NETWORK_BITS + INPUTS * 16 + OUTPUTS * SUM_BITS), .DEPTH(COMMAND_DEPTH),
      .STAGES(COMMAND_STAGES)
  ) command_queue (
      .clk_i, .rst_ni, .flush_i(soft_reset),
      .push_i(accept), .full_o(queue_full), .empty_o(queue_empty),
      .data_i({new_kind, new_route, new_network[NETWORK_BITS-1:0], new_codes, new_operands}),
      .data_o({kind, route, queued_network, codes, operands}), .valid_o(head_valid), .pop_i(start)
  );

  assign network = NETWORKS > 1 ? 4'(queued_network) : '0;
  assign learns = 32'(kind) != cmac_pkg::KIND_IS_RECALL;
  assign working = !queue_empty || running || updating;

  cmac_scheduler #(
      .LANES(LANES), .NETWORKS(NETWORKS), .MOST_BEATS(MOST_BEATS), .OVERLAY_BITS(OVERLAY_BITS),
      .RESULT_DEPTH(RESULT_DEPTH), .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT), .OVERLAP(OVERLAP),
      .DESCRIPTOR_BITS(DESCRIPTOR_BITS), .START_INTERVAL(START_INTERVAL),
      .UPDATE_CYCLES(UPDATE_CYCLES)
  ) scheduler (
      .clk_i, .rst_ni, .advance_i(advance), .clearing_i(clearing), .descriptors_i(descriptors),
      .valid_i(head_valid), .learns_i(learns), .network_i(network), .start_o(start),
      .summed_i(summed), .result_taken_i(result_taken), .running_o(running), .has_results_o(has_results),
      .stall_read_o(stall_read), .stall_update_o(stall_update), .stall_result_o(stall_result)
  );

  cmac_datapath #(
      .LANES(LANES), .BANKS(BANKS), .WEIGHT_BITS(WEIGHT_BITS), .SRAM_LATENCY(SRAM_LATENCY),
      .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT), .BANK_DEPTH(BANK_DEPTH), .INPUTS(INPUTS),
      .OUTPUTS(OUTPUTS), .NETWORKS(NETWORKS), .OVERLAYS(OVERLAYS), .CELL_WIDTH(CELL_WIDTH),
      .LEVEL_BITS(LEVEL_BITS), .CELL_BITS(CELL_BITS), .THRESHOLD_BITS(THRESHOLD_BITS), .WRAP(WRAP),
      .HASH_MIXED(HASH_MIXED), .HASH_POLYNOMIAL(HASH_POLYNOMIAL), .HASH_REMAINDER(HASH_REMAINDER),
      .MULTIPLIER(MULTIPLIER), .SMOOTHING(SMOOTHING), .BASIS(BASIS), .FROZEN(FROZEN),
      .OVERLAP(OVERLAP), .DSP(DSP), .MULTIPLIER_STAGES(MULTIPLIER_STAGES),
      .QUANTISER_STAGES(QUANTISER_STAGES), .ADDRESS_STAGES(ADDRESS_STAGES),
      .HASH_STAGES(HASH_STAGES), .SRAM_STAGES(SRAM_STAGES), .SUMMING_STAGES(SUMMING_STAGES),
      .NORMALISER_STAGES(NORMALISER_STAGES), .UPDATE_STAGES(UPDATE_STAGES),
      .ADDRESS_BITS(ADDRESS_BITS), .HASH_BITS(HASH_BITS), .PHASE_BITS(PHASE_BITS),
      .SUM_BITS(SUM_BITS), .FACTOR_BITS(FACTOR_BITS), .DESCRIPTOR_BITS(DESCRIPTOR_BITS),
      .OVERLAY_BITS(OVERLAY_BITS), .MOST_BEATS(MOST_BEATS), .SPLIT_BY_WIRING(SPLIT_BY_WIRING),
      .INFERRED(INFERRED), .LANE_STEPS(LANE_STEPS), .TERM_STAGES(TERM_STAGES),
      .TERMS_FOLDED(TERMS_FOLDED), .SUM_INTERVAL(SUM_INTERVAL), .SRAM_CYCLES(SRAM_CYCLES),
      .SUM_CYCLES(SUM_CYCLES), .UPDATE_CYCLES(UPDATE_CYCLES), .LEARNERS(LEARNERS),
      .HISTORY(HISTORY), .FROZEN_OFFSETS(FROZEN_OFFSETS), .WEIGHTS_FILE(WEIGHTS_FILE)
  ) datapath (
      .clk_i, .rst_ni, .descriptors_i(descriptors),
      .write_offsets_i(write_offsets), .write_thresholds_i(write_thresholds),
      .write_bump_i(write_bump), .table_network_i(NETWORKS > 1 ? table_network : 4'd0),
      .table_index_i(table_index), .table_data_i(table_data),
      .direct_read_i(direct_read), .direct_write_i(direct_write), .direct_banks_i(direct_banks),
      .direct_outputs_i(direct_outputs), .direct_row_i(direct_row), .direct_data_i(direct_data),
      .bank_data_o(bank_data),
      .advance_o(advance), .start_i(start), .learns_i(learns),
      .has_target_i(32'(kind) == cmac_pkg::KIND_IS_TRAIN), .network_i(network),
      .route_i(STREAM_WORDS != 0 ? route : 2'd0), .codes_i(codes), .operands_i(operands),
      .summed_o(summed), .route_o(summed_route), .sums_o(sums), .updating_o(updating),
`ifdef CMAC_TRACE
      .trace_progress_o,
`endif
      .conflict_o(conflict), .clamped_o(clamped), .saturated_o(saturated)
  );

  // Results

  cmac_result_port #(
      .OUTPUTS(OUTPUTS), .SUM_BITS(SUM_BITS), .RESULT_DEPTH(RESULT_DEPTH),
      .STREAM_WORDS(STREAM_WORDS), .STAGES(RESULT_STAGES)
  ) result_port (
      .clk_i, .rst_ni, .push_i(summed), .streamed_i(summed_route[0]), .tlast_i(summed_route[1]),
      .sums_i(sums), .taken_o(result_taken), .ready_o(result_ready), .empty_o(no_result), .index_i(index),
      .read_i(commit[cmac_pkg::REG_RESULT] || commit[cmac_pkg::REG_NEXT_RESULT]), .result_o(result),
      .tvalid_o(result_tvalid_o), .tready_i(result_tready_i), .tdata_o(result_tdata_o),
      .tlast_o(result_tlast_o)
  );

  if (COUNTERS != 0) begin : g_counters
    cmac_performance_counters #(.INPUTS(INPUTS), .WEIGHTS(OUTPUTS * LANES)) performance_counters (
        .clk_i, .rst_ni, .clear_i(commit[cmac_pkg::REG_CLEAR] && data[cmac_pkg::CLEAR_COUNTERS]),
        .started_i(start), .busy_i(working), .stall_read_i(stall_read),
        .stall_update_i(stall_update), .stall_result_i(stall_result), .conflict_i(conflict),
        .saturated_i(saturated), .clamped_i(clamped), .index_i(index), .value_o(counter)
    );
  end else begin : g_no_counters
    assign counter = '0;
  end

`ifdef CMAC_TRACE
  logic unused_trace;
  assign {trace_accept_o, trace_command_o, trace_drop_o} = {accept, new_network, new_kind, soft_reset};
  assign {trace_start_o, trace_summed_o} = {start, summed};
  assign trace_stalls_o = {stall_result, stall_update, stall_read};
  for (genvar o = 0; o < OUTPUTS; o++) begin : g_trace
    assign trace_sums_o[o*32+:32] = 32'($signed(sums[o*SUM_BITS+:SUM_BITS]));
  end
  cmac_delay_line #(.DEPTH(RESULT_STAGES)) to_end (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(summed), .data_i(1'b0), .valid_o(trace_end_o), .data_o(unused_trace)
  );
`endif

  logic unused;
  assign unused = ^{address, addressed, new_network, stall_read, stall_update, stall_result, conflict,
                    clamped, saturated};
endmodule
