// The COUNTER registers. Most events are registered before they are added; a command counts as
// running for one cycle after its last event, so the counts are whole by the time they can be read.

module cmac_performance_counters #(
    parameter int INPUTS  = 4,
    parameter int WEIGHTS = 4   // written in one cycle
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic clear_i,

    input  logic               started_i,
    input  logic               busy_i,
    input  logic               stall_read_i,
    input  logic               stall_update_i,
    input  logic               stall_result_i,
    input  logic               conflict_i,
    input  logic [WEIGHTS-1:0] saturated_i,
    input  logic [ INPUTS-1:0] clamped_i,

    input  logic [ 2:0] index_i,
    output logic [31:0] value_o
);
  localparam int COUNTERS = 8;

  function automatic logic [8:0] ones(input logic [WEIGHTS+INPUTS-1:0] events);
    ones = '0;
    if (events != '0) begin
      for (int e = 0; e < WEIGHTS + INPUTS; e++) ones = ones + 9'(events[e]);
    end
  endfunction

  logic [COUNTERS*32-1:0] values;

  for (genvar c = 0; c < COUNTERS; c++) begin : g_counter
    logic [8:0] increment_q;
    logic [31:0] count_q;

    always_ff @(posedge clk_i) begin
      case (c)
        cmac_pkg::COUNTER_IS_OPERATIONS: increment_q <= 9'(started_i);
        cmac_pkg::COUNTER_IS_STALL_READ: increment_q <= 9'(stall_read_i);
        cmac_pkg::COUNTER_IS_STALL_UPDATE: increment_q <= 9'(stall_update_i);
        cmac_pkg::COUNTER_IS_STALL_RESULT: increment_q <= 9'(stall_result_i);
        cmac_pkg::COUNTER_IS_STALL_CONFLICT: increment_q <= 9'(conflict_i);
        cmac_pkg::COUNTER_IS_SATURATIONS: increment_q <= ones({INPUTS'(0), saturated_i});
        cmac_pkg::COUNTER_IS_CLAMPED_INPUTS: increment_q <= ones({WEIGHTS'(0), clamped_i});
        default: increment_q <= '0;
      endcase

      if (!rst_ni || clear_i) count_q <= '0;
      else count_q <= count_q + (c == cmac_pkg::COUNTER_IS_BUSY_CYCLES ? 32'(busy_i) : 32'(increment_q));
      if (!rst_ni) increment_q <= '0;
    end

    assign values[c*32+:32] = count_q;
  end

  assign value_o = values[index_i*32+:32];
endmodule
