// Decides when the command at the head of the queue starts. It needs a result slot, so that nothing
// downstream ever pushes back, and a fixed distance from the command before it, so that nothing
// compares addresses: after learning, each read comes just behind the write to the same overlay.

module scheduler #(
    parameter int LANES         = 4,
    parameter int NETWORKS      = 1,
    parameter int OVERLAYS      = 32,
    parameter int OVERLAY_BITS  = 6,
    parameter int RESULT_DEPTH  = 4,
    parameter int SHARED        = 0,
    parameter int SINGLE_PORT   = 0,
    parameter int UPDATE_CYCLES = 10  // from a command's last read to its first write
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,
    input  logic clearing_i,

    input  logic [NETWORKS*OVERLAY_BITS-1:0] overlay_count_i,

    input  logic       valid_i,
    input  logic       learns_i,
    input  logic [3:0] network_i,
    output logic       start_o,

    input  logic result_taken_i,
    input  logic finished_i,
    output logic running_o,

    output logic stall_read_o,
    output logic stall_update_o,
    output logic stall_result_o
);
  localparam int WAIT_BITS = $clog2(2 * ((OVERLAYS + LANES - 1) / LANES) + UPDATE_CYCLES);
  // A command may outlive its result by a write-back; no two of those overlap.
  localparam int MOST_RUNNING = RESULT_DEPTH + 1;

  logic [OVERLAY_BITS-1:0] last_overlay;
  logic [WAIT_BITS-1:0] last_beat, until_first_write, until_last_write, distance, wait_q;
  logic spaced_q, learned_q, drained, no_slot, none_running, waiting, unused_empty, unused_full;

  assign last_overlay = overlay_count_i[network_i*OVERLAY_BITS+:OVERLAY_BITS] - 1'b1;
  assign last_beat = WAIT_BITS'(32'(last_overlay) / LANES);
  assign until_first_write = last_beat + WAIT_BITS'(UPDATE_CYCLES);
  assign until_last_write = (last_beat << 1) + WAIT_BITS'(UPDATE_CYCLES);
  // In the shared layout the write-back stalls the whole front, so the count need not cover it.
  assign distance = !learns_i ? last_beat
                  : SINGLE_PORT != 0 && SHARED == 0 ? until_last_write : until_first_write;

  assign start_o = valid_i && !clearing_i && !no_slot && spaced_q && drained && advance_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      spaced_q  <= 1'b1;
      learned_q <= 1'b0;
    end else if (start_o) begin
      spaced_q  <= !learns_i && last_beat == '0;
      learned_q <= learns_i;
    end else if (advance_i && wait_q == WAIT_BITS'(1)) begin
      spaced_q <= 1'b1;
    end
    if (spaced_q) wait_q <= distance;
    else if (advance_i) wait_q <= wait_q - 1'b1;
  end

  // Another network's overlays do not line up with the write-back, so it waits for the end.
  if (NETWORKS > 1 && SHARED == 0 && SINGLE_PORT == 0) begin : g_drain
    logic [WAIT_BITS-1:0] drain_q;
    logic [3:0] learner_q;
    assign drained = drain_q == '0 || network_i == learner_q;
    always_ff @(posedge clk_i) begin
      if (!rst_ni) drain_q <= '0;
      else if (start_o && learns_i) drain_q <= until_last_write;
      else if (drain_q != '0) drain_q <= drain_q - 1'b1;
      if (start_o && learns_i) learner_q <= network_i;
    end
  end else begin : g_no_drain
    assign drained = 1'b1;
  end

  occupancy #(.DEPTH(RESULT_DEPTH)) reserved_slots (
      .clk_i, .rst_ni, .add_i(start_o), .remove_i(result_taken_i), .empty_o(unused_empty),
      .full_o(no_slot)
  );

  occupancy #(.DEPTH(MOST_RUNNING)) running (
      .clk_i, .rst_ni, .add_i(start_o), .remove_i(finished_i), .empty_o(none_running),
      .full_o(unused_full)
  );

  assign running_o = !none_running;
  assign waiting = valid_i && !clearing_i && !start_o;
  assign stall_result_o = waiting && no_slot;
  assign stall_update_o = waiting && !no_slot && learned_q;
  assign stall_read_o = waiting && !no_slot && !learned_q;
endmodule
