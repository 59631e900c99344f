// Judges each bus access, and holds the control registers. An access is judged and read in the
// cycle that executes it, or for NEXT_RESULT once it has done waiting. If it is allowed, its bit of
// commit_o is high in the cycle after.

module cmac_register_access #(
    parameter int   NETWORKS       = 1,
    parameter int   WEIGHT_BITS    = 16,
    parameter int   FROZEN         = 0,
    parameter logic SPLITS_SAMPLES = 1'b0  // over several beats of the stream
) (
    input  logic clk_i,
    input  logic rst_ni,

    // From the bus port. The access is there while capture_i is high.
    input  logic        capture_i,
    input  logic        write_i,
    input  logic [15:0] address_i,
    input  logic [31:0] data_i,
    input  logic [ 3:0] strobes_i,
    input  logic        execute_i,
    output logic        done_o,
    output logic        refused_o,
    output logic [31:0] read_data_o,

    // The access, until its answer has been taken. The inputs are from the decoder.
    input  logic [cmac_pkg::REGISTERS-1:0] select_i,
    input  logic [cmac_pkg::REGISTERS-1:0] fits_i,
    input  logic [cmac_pkg::REGISTERS-1:0] needs_idle_i,
    output logic [cmac_pkg::REGISTERS-1:0] commit_o,
    output logic                           write_o,
    output logic [                   15:0] address_o,
    output logic [                   31:0] data_o,
    output logic [                    5:0] command_o,  // of COMMAND or START
    output logic                           starts_o,   // START is being written

    input  logic        working_i,
    input  logic        clearing_i,
    input  logic        queue_full_i,
    input  logic        result_ready_i,
    input  logic        result_coming_i,
    input  logic        command_legal_i,
    input  logic        sample_dropped_i,
    input  logic        sample_cut_short_i,
    input  logic        weight_in_range_i,
    input  logic        weight_read_done_i,
    input  logic        loaded_i,
    input  logic        table_legal_i,
    input  logic        check_done_i,
    input  logic        check_passed_i,
    input  logic        descriptor_reshaped_i,
    input  logic [ 3:0] table_network_i,
    input  logic [31:0] plain_data_i,  // of the registers that no read is refused by
    input  logic [31:0] result_i,
    input  logic [31:0] counter_i,
    input  logic [31:0] weight_i,

    output logic                soft_reset_o,
    output logic                streaming_o,
    output logic [NETWORKS-1:0] enabled_o,
    output logic                irq_o
);
  localparam int ERROR_BITS = 7;
  localparam int CAUSE_BITS = 6;  // the errors that an access can have
  localparam logic [ERROR_BITS-1:0] POSSIBLE_ERRORS = {SPLITS_SAMPLES, {CAUSE_BITS{1'b1}}};

  logic partial_q, weight_fits_q;

  always_ff @(posedge clk_i) begin
    if (capture_i) begin
      {write_o, address_o, data_o} <= {write_i, address_i, data_i};
      command_o <= address_i[cmac_pkg::ADDRESS_START] ? address_i[7:2] : data_i[5:0];
      partial_q <= write_i && strobes_i != '1;
      weight_fits_q <= !write_i || data_i[31:WEIGHT_BITS-1] == '0 || data_i[31:WEIGHT_BITS-1] == '1;
    end
  end

  // Why each register would refuse the access.
  logic [cmac_pkg::REGISTERS-1:0] unfit, declined, allowed;
  logic busy, wants_result, commands, attempts, waits, waiting_q, takes_longer;
  logic bad_address, too_busy, bad_value, cannot_command;

  assign busy = working_i || clearing_i || streaming_o;
  assign wants_result = select_i[cmac_pkg::REG_RESULT] || select_i[cmac_pkg::REG_NEXT_RESULT];
  assign commands = select_i[cmac_pkg::REG_COMMAND] || select_i[cmac_pkg::REG_START];
  assign attempts = execute_i || waiting_q;
  // Nothing outside can hold up a result that is waited for, so the wait always ends.
  assign waits = select_i[cmac_pkg::REG_NEXT_RESULT] && result_coming_i && !clearing_i && !streaming_o;

  function automatic logic [cmac_pkg::REGISTERS-1:0] only(input int register, input logic holds);
    only = (cmac_pkg::REGISTERS)'(holds) << register;
  endfunction

  assign cannot_command = streaming_o || !command_legal_i || queue_full_i;
  assign unfit = ~fits_i | only(cmac_pkg::REG_WEIGHT_DATA, !weight_in_range_i || !weight_fits_q)
      | only(cmac_pkg::REG_TABLE_DATA, !table_legal_i);
  assign declined = only(cmac_pkg::REG_COMMAND, cannot_command) | only(cmac_pkg::REG_START, cannot_command)
      | only(cmac_pkg::REG_RESULT, !result_ready_i) | only(cmac_pkg::REG_NEXT_RESULT, !result_ready_i);

  assign allowed = partial_q ? '0 : select_i & ~(busy ? needs_idle_i : '0) & ~unfit & ~declined;
  assign bad_address = partial_q || select_i == '0;
  assign too_busy = (busy && (select_i & needs_idle_i) != '0) || (commands && streaming_o);
  assign bad_value = (select_i & unfit) != '0;

  assign takes_longer = (allowed[cmac_pkg::REG_WEIGHT_DATA] && !write_o)
      || (allowed[cmac_pkg::REG_ENABLE] && write_o && data_o[0] && FROZEN == 0);
  assign starts_o = execute_i && select_i[cmac_pkg::REG_START] && !partial_q;
  assign done_o = (attempts && !waits && !takes_longer) || weight_read_done_i || check_done_i;
  assign refused_o = attempts ? bad_address || too_busy || bad_value || (select_i & declined) != '0
                              : check_done_i && !check_passed_i;

  // Only the first cause that applies is reported, in the cycle after the access was judged.
  logic judged_q, check_failed_q, bad_address_q, too_busy_q, bad_value_q, no_result_q, illegal_q, no_room_q;
  logic [CAUSE_BITS-1:0] cause;

  always_ff @(posedge clk_i) begin
    waiting_q <= rst_ni && attempts && waits;
    judged_q <= rst_ni && attempts;
    check_failed_q <= rst_ni && check_done_i && !check_passed_i;
    commit_o <= rst_ni && attempts ? allowed : '0;
    {bad_address_q, too_busy_q, bad_value_q} <= {bad_address, too_busy, bad_value};
    {no_result_q, illegal_q, no_room_q} <= {!result_ready_i, !command_legal_i, queue_full_i};
  end

  always_comb begin
    cause = '0;
    if (!judged_q || waiting_q) cause[cmac_pkg::ERRORS_VALUE] = check_failed_q;
    else if (bad_address_q) cause[cmac_pkg::ERRORS_ADDRESS] = 1'b1;
    else if (too_busy_q) cause[cmac_pkg::ERRORS_BUSY] = 1'b1;
    else if (bad_value_q) cause[cmac_pkg::ERRORS_VALUE] = 1'b1;
    else if (wants_result) cause[cmac_pkg::ERRORS_UNDERFLOW] = no_result_q;
    else if (commands) begin
      cause[cmac_pkg::ERRORS_COMMAND]  = illegal_q;
      cause[cmac_pkg::ERRORS_OVERFLOW] = !illegal_q && no_room_q;
    end
  end

  logic [ERROR_BITS-1:0] raised, cleared, errors_q;
  logic [1:0] irq_enable_q;
  logic [3:0] status;
  logic [NETWORKS-1:0] addressed, tabled;

  assign addressed = NETWORKS'(16'd1 << address_o[cmac_pkg::ADDRESS_NETWORK+:4]);
  assign tabled = NETWORKS'(16'd1 << table_network_i);
  assign soft_reset_o = commit_o[cmac_pkg::REG_CONTROL] && data_o[cmac_pkg::CONTROL_SOFT_RESET];

  assign raised = {sample_cut_short_i, cause} | ERROR_BITS'(sample_dropped_i) << cmac_pkg::ERRORS_COMMAND;
  assign cleared = commit_o[cmac_pkg::REG_ERRORS] && write_o ? data_o[ERROR_BITS-1:0] : '0;

  assign status[cmac_pkg::STATUS_RESULT_READY] = result_ready_i;
  assign status[cmac_pkg::STATUS_COMMAND_READY] = !queue_full_i;
  assign status[cmac_pkg::STATUS_BUSY] = busy;
  assign status[cmac_pkg::STATUS_ERROR] = errors_q != '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || soft_reset_o) begin
      {errors_q, irq_enable_q, streaming_o} <= '0;
    end else begin
      errors_q <= (errors_q & ~cleared | raised) & POSSIBLE_ERRORS;
      if (commit_o[cmac_pkg::REG_IRQ_ENABLE] && write_o) irq_enable_q <= data_o[1:0];
      if (commit_o[cmac_pkg::REG_STREAM] && write_o) streaming_o <= data_o[0];
    end

    if (!rst_ni) enabled_o <= '0;
    else if (commit_o[cmac_pkg::REG_TABLE_DATA]) enabled_o <= enabled_o & ~tabled;
    else if (check_done_i && check_passed_i) enabled_o <= enabled_o | addressed;
    else if (descriptor_reshaped_i) enabled_o <= enabled_o & ~addressed;
    else if (commit_o[cmac_pkg::REG_ENABLE] && write_o) begin
      enabled_o <= FROZEN != 0 && data_o[0] ? addressed : enabled_o & ~addressed;
    end

    irq_o <= rst_ni && ((irq_enable_q[cmac_pkg::IRQ_ENABLE_RESULT] && result_ready_i)
                        || (irq_enable_q[cmac_pkg::IRQ_ENABLE_ERROR] && errors_q != '0));
  end

  assign read_data_o = plain_data_i | weight_i
      | (select_i[cmac_pkg::REG_STATUS] ? 32'(status) : '0)
      | (select_i[cmac_pkg::REG_ERRORS] ? 32'(errors_q) : '0)
      | (select_i[cmac_pkg::REG_IRQ_ENABLE] ? 32'(irq_enable_q) : '0)
      | 32'(select_i[cmac_pkg::REG_STREAM] && streaming_o)
      | 32'(select_i[cmac_pkg::REG_ENABLE] && (enabled_o & addressed) != '0)
      | 32'(select_i[cmac_pkg::REG_LOADED] && loaded_i)
      | (wants_result && result_ready_i ? result_i : '0)
      | (select_i[cmac_pkg::REG_NEXT_RESULT] && !result_ready_i ? cmac_pkg::NO_RESULT : '0)
      | (select_i[cmac_pkg::REG_COUNTER] && !busy ? counter_i : '0);
endmodule
