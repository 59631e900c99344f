// Makes commands from the INPUT, TARGET, COMMAND and START registers, or from the sample stream.

module cmac_command_port #(
    parameter int INPUTS       = 4,
    parameter int OUTPUTS      = 1,
    parameter int NETWORKS     = 1,
    parameter int SUM_BITS     = 21,
    parameter int STREAM_WORDS = 3
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic flush_i,
    input  logic full_i,
    input  logic streaming_i,
    input  logic [NETWORKS-1:0] enabled_i,

    input  logic        write_input_i,
    input  logic        write_first_input_i,  // for START, a cycle before its command
    input  logic        write_target_i,
    input  logic        write_command_i,
    input  logic [ 2:0] index_i,
    input  logic [31:0] data_i,
    input  logic [ 5:0] command_i,
    output logic        command_legal_o,

    input  logic                                              tvalid_i,
    output logic                                              tready_o,
    input  logic [32*(STREAM_WORDS>0 ? STREAM_WORDS : 1)-1:0] tdata_i,
    input  logic [                                       5:0] tuser_i,
    input  logic                                              tlast_i,
    output logic                                              sample_dropped_o,
    output logic                                              sample_cut_short_o,

    output logic                        push_o,
    output logic [                 1:0] kind_o,
    output logic [                 3:0] network_o,
    output logic                        streamed_o,
    output logic                        tlast_o,
    output logic [       INPUTS*16-1:0] codes_o,
    output logic [OUTPUTS*SUM_BITS-1:0] operands_o
);
  localparam int INPUT_WORDS = (INPUTS + 1) / 2;
  localparam int SAMPLE_WORDS = INPUT_WORDS + OUTPUTS;

  function automatic logic legal(input logic [5:0] command, input logic [NETWORKS-1:0] enabled);
    logic [15:0] all_enabled;
    all_enabled = 16'(enabled);
    legal = command[cmac_pkg::COMMAND_KIND+:2] != 2'd3
         && all_enabled[command[cmac_pkg::COMMAND_NETWORK+:4]];
  endfunction

  logic sample_valid, unused_saturated;
  logic [32*SAMPLE_WORDS-1:0] sample;
  logic [INPUTS*16-1:0] codes_q;
  logic [SUM_BITS-1:0] written_target;
  logic [5:0] command;

  if (STREAM_WORDS != 0) begin : g_stream
    cmac_stream_input #(.STREAM_WORDS(STREAM_WORDS), .SAMPLE_WORDS(SAMPLE_WORDS)) stream_input (
        .clk_i, .rst_ni, .flush_i, .accepting_i(streaming_i && !full_i),
        .tvalid_i, .tready_o, .tdata_i, .tlast_i,
        .valid_o(sample_valid), .cut_short_o(sample_cut_short_o), .sample_o(sample)
    );
  end else begin : g_no_stream
    assign {tready_o, sample_valid, sample_cut_short_o, sample} = '0;
  end

  assign command_legal_o = legal(command_i, enabled_i);
  assign sample_dropped_o = sample_valid && !legal(tuser_i, enabled_i);
  assign push_o = write_command_i || (sample_valid && legal(tuser_i, enabled_i));

  assign streamed_o = streaming_i;
  assign tlast_o = streaming_i && tlast_i;
  assign command = streaming_i ? tuser_i : command_i;
  assign kind_o = command[cmac_pkg::COMMAND_KIND+:2];
  assign network_o = command[cmac_pkg::COMMAND_NETWORK+:4];
  assign codes_o = streaming_i ? sample[INPUTS*16-1:0] : codes_q;

  for (genvar i = 0; i < INPUTS; i++) begin : g_input
    always_ff @(posedge clk_i) begin
      if (!rst_ni) codes_q[i*16+:16] <= '0;
      else if ((write_input_i && 32'(index_i) == i / 2) || (write_first_input_i && i < 2)) begin
        codes_q[i*16+:16] <= data_i[i%2*16+:16];
      end
    end
  end

  cmac_saturator #(.OUT_BITS(SUM_BITS)) written_limit (
      .value_i(data_i), .value_o(written_target), .saturated_o(unused_saturated)
  );

  for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
    logic [SUM_BITS-1:0] target_q, streamed_target;
    logic unused_streamed_saturated;

    cmac_saturator #(.OUT_BITS(SUM_BITS)) streamed_limit (
        .value_i(sample[32*(INPUT_WORDS+o)+:32]), .value_o(streamed_target),
        .saturated_o(unused_streamed_saturated)
    );

    always_ff @(posedge clk_i) begin
      if (!rst_ni) target_q <= '0;
      else if (write_target_i && 32'(index_i) == o) target_q <= written_target;
    end

    assign operands_o[o*SUM_BITS+:SUM_BITS] = streaming_i ? streamed_target : target_q;
  end

  logic unused;
  assign unused = ^{flush_i, full_i, tvalid_i, tdata_i, sample};
endmodule
