// Decides when the command at the head of the queue starts. It needs a result slot, so that nothing
// downstream ever pushes back, and a fixed distance from the command before it. After learning, that
// puts each read just behind the write to the same overlay. With OVERLAP the hazard unit sees to it.

module cmac_scheduler #(
    parameter int LANES           = 4,
    parameter int NETWORKS        = 1,
    parameter int MOST_BEATS      = 8,
    parameter int OVERLAY_BITS    = 6,
    parameter int RESULT_DEPTH    = 4,
    parameter int SHARED          = 0,
    parameter int SINGLE_PORT     = 0,
    parameter int OVERLAP         = 0,
    parameter int DESCRIPTOR_BITS = 1184,
    parameter int START_INTERVAL  = 1,
    parameter int UPDATE_CYCLES   = 10  // from a command's last read to its first write
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,
    input  logic clearing_i,

    input  logic [NETWORKS*DESCRIPTOR_BITS-1:0] descriptors_i,

    input  logic       valid_i,
    input  logic       learns_i,
    input  logic [3:0] network_i,
    output logic       start_o,

    input  logic summed_i,
    input  logic result_taken_i,
    output logic running_o,     // until the cycle after the sums
    output logic has_results_o,  // started, and not yet taken

    output logic stall_read_o,
    output logic stall_update_o,
    output logic stall_result_o
);
  localparam int WAIT_BITS = $clog2(2 * MOST_BEATS + UPDATE_CYCLES + START_INTERVAL);

  logic [DESCRIPTOR_BITS-1:0] descriptor;
  logic [OVERLAY_BITS-1:0] last_overlay;
  logic [WAIT_BITS-1:0] last_beat, until_first_write, until_last_write, after_recall_d, after_learning_d;
  logic [WAIT_BITS-1:0] after_recall, after_learning, distance, wait_q;
  logic spaced_q, learned_q, summed_q, drained, no_slot, no_results, none_running, waiting, waits_for_write;
  logic unused_full, unused_valid;

  cmac_select #(.WIDTH(DESCRIPTOR_BITS), .WAYS(NETWORKS))
      for_head (.values_i(descriptors_i), .number_i(network_i), .value_o(descriptor));

  assign last_overlay = descriptor[cmac_pkg::AT_OVERLAY_COUNT+:OVERLAY_BITS] - 1'b1;
  assign last_beat = WAIT_BITS'(32'(last_overlay) / LANES);
  assign until_first_write = last_beat + WAIT_BITS'(UPDATE_CYCLES);
  assign until_last_write = (last_beat << 1) + WAIT_BITS'(UPDATE_CYCLES);

  // Folded arithmetic needs its time, however few overlays the network has.
  function automatic logic [WAIT_BITS-1:0] with_interval(input logic [WAIT_BITS-1:0] cycles, input int least);
    with_interval = START_INTERVAL - 1 > least && 32'(cycles) + 1 < START_INTERVAL
        ? WAIT_BITS'(START_INTERVAL - 1) : cycles;
  endfunction

  assign after_recall_d = with_interval(last_beat, 0);
  // In the shared layout the write-back stalls the whole front, so the count need not cover it.
  assign after_learning_d =
      with_interval(SINGLE_PORT != 0 && SHARED == 0 ? until_last_write : until_first_write, UPDATE_CYCLES);

  // A single network's distances are there long before any command.
  cmac_delay_line #(.WIDTH(2 * WAIT_BITS), .DEPTH(32'(NETWORKS == 1))) settled (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(1'b1), .valid_o(unused_valid),
      .data_i({after_recall_d, after_learning_d}), .data_o({after_recall, after_learning})
  );

  assign waits_for_write = learns_i && OVERLAP == 0;
  assign distance = waits_for_write ? after_learning : after_recall;
  assign start_o = valid_i && !clearing_i && !no_slot && spaced_q && drained && advance_i;

  always_ff @(posedge clk_i) begin
    spaced_q <= !rst_ni || (start_o && !waits_for_write && after_recall == '0) || (!start_o && spaced_q)
        || (!spaced_q && advance_i && wait_q == WAIT_BITS'(1));
    learned_q <= rst_ni && ((start_o && waits_for_write) || (!start_o && learned_q));
    if (spaced_q) wait_q <= distance;
    else if (advance_i) wait_q <= wait_q - 1'b1;
    summed_q <= rst_ni && summed_i;
  end

  // Another network's overlays do not line up with the write-back, so it waits for the end.
  if (NETWORKS > 1 && SHARED == 0 && (SINGLE_PORT == 0 || OVERLAP != 0)) begin : g_drain
    logic [WAIT_BITS-1:0] drain_q;
    logic [3:0] latest_q;
    assign drained = drain_q == '0 || network_i == latest_q;
    always_ff @(posedge clk_i) begin
      if (!rst_ni) drain_q <= '0;
      else if (start_o && learns_i) drain_q <= until_last_write;
      else if (advance_i && drain_q != '0) drain_q <= drain_q - 1'b1;
      if (start_o) latest_q <= network_i;
    end
  end else begin : g_no_drain
    assign drained = 1'b1;
  end

  cmac_occupancy #(.DEPTH(RESULT_DEPTH)) reserved_slots (
      .clk_i, .rst_ni, .add_i(start_o), .remove_i(result_taken_i), .empty_o(no_results), .full_o(no_slot)
  );
  // A result that leaves at once frees its slot a cycle before its command stops running.
  cmac_occupancy #(.DEPTH(RESULT_DEPTH + 1)) running (
      .clk_i, .rst_ni, .add_i(start_o), .remove_i(summed_q), .empty_o(none_running), .full_o(unused_full)
  );

  assign {running_o, has_results_o} = {!none_running, !no_results};
  assign waiting = valid_i && !clearing_i && !start_o;
  assign stall_result_o = waiting && no_slot;
  assign stall_update_o = waiting && !no_slot && learned_q;
  assign stall_read_o = waiting && !no_slot && !learned_q;

  logic unused;
  assign unused = ^descriptor;
endmodule
