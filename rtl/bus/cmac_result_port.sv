// The result queue. Results leave in order, each the way its command came: through RESULT, or on
// the result stream.

module cmac_result_port #(
    parameter int OUTPUTS      = 1,
    parameter int SUM_BITS     = 21,
    parameter int RESULT_DEPTH = 4,
    parameter int STREAM_WORDS = 3,
    parameter int STAGES       = 2
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic                        push_i,
    input  logic                        streamed_i,
    input  logic                        tlast_i,
    input  logic [OUTPUTS*SUM_BITS-1:0] sums_i,
    output logic                        taken_o,

    output logic        ready_o,
    output logic        empty_o,  // nothing is at the head
    input  logic [ 2:0] index_i,
    input  logic        read_i,
    output logic [31:0] result_o,

    output logic                  tvalid_o,
    input  logic                  tready_i,
    output logic [32*OUTPUTS-1:0] tdata_o,
    output logic                  tlast_o
);
  logic valid, streamed, unused_full, unused_empty;
  logic [OUTPUTS*SUM_BITS-1:0] sums;
  logic [2:0] index;

  // The scheduler has reserved a slot for every push.
  cmac_queue #(.WIDTH(2 + OUTPUTS * SUM_BITS), .DEPTH(RESULT_DEPTH), .STAGES(STAGES)) result_queue (
      .clk_i, .rst_ni, .flush_i(1'b0),
      .push_i, .data_i({streamed_i, tlast_i, sums_i}), .full_o(unused_full), .empty_o(unused_empty),
      .valid_o(valid), .data_o({streamed, tlast_o, sums}), .pop_i(taken_o)
  );

  for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
    assign tdata_o[o*32+:32] = 32'($signed(sums[o*SUM_BITS+:SUM_BITS]));
  end

  assign index = OUTPUTS > 1 ? index_i : '0;
  assign result_o = tdata_o[index*32+:32];
  assign tvalid_o = valid && streamed && STREAM_WORDS != 0;
  assign ready_o = valid && !tvalid_o;
  assign empty_o = !valid;
  assign taken_o = (read_i && index == '0) || (tvalid_o && tready_i);
endmodule
