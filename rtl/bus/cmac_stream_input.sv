// AXI4-Stream samples in. A sample is the words of INPUT and then those of TARGET, in as many beats
// as that takes; TUSER counts on its last beat. TLAST on an earlier beat drops what has come of the
// sample, so every packet starts with a whole one.

module cmac_stream_input #(
    parameter int STREAM_WORDS = 3,
    parameter int SAMPLE_WORDS = 3
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic flush_i,
    input  logic accepting_i,

    input  logic                       tvalid_i,
    output logic                       tready_o,
    input  logic [32*STREAM_WORDS-1:0] tdata_i,
    input  logic                       tlast_i,

    output logic                       valid_o,
    output logic                       cut_short_o,
    output logic [32*SAMPLE_WORDS-1:0] sample_o
);
  localparam int BEATS = (SAMPLE_WORDS + STREAM_WORDS - 1) / STREAM_WORDS;
  localparam int BEAT_WIDTH = 32 * STREAM_WORDS;

  logic [BEATS*BEAT_WIDTH-1:0] beats;

  assign tready_o = accepting_i;
  assign sample_o = beats[32*SAMPLE_WORDS-1:0];
  assign cut_short_o = BEATS > 1 && tvalid_i && tready_o && tlast_i && !valid_o;

  if (BEATS == 1) begin : g_whole
    assign beats   = tdata_i;
    assign valid_o = tvalid_i && tready_o;
  end else begin : g_in_parts
    logic [(BEATS-1)*BEAT_WIDTH-1:0] earlier_q;
    logic [$clog2(BEATS)-1:0] count_q;

    assign beats   = {tdata_i, earlier_q};
    assign valid_o = tvalid_i && tready_o && 32'(count_q) == BEATS - 1;

    always_ff @(posedge clk_i) begin
      if (!rst_ni || flush_i || valid_o || cut_short_o) count_q <= '0;
      else if (tvalid_i && tready_o) count_q <= count_q + 1'b1;
      if (tvalid_i && tready_o) earlier_q <= beats[BEATS*BEAT_WIDTH-1:BEAT_WIDTH];
    end
  end

  logic unused;
  assign unused = ^{clk_i, rst_ni, flush_i, beats};
endmodule
