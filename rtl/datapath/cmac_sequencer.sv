// Turns a command into its beats, one for each group of LANES overlays, from the next advance on.
// The tag stays until the next start.

module cmac_sequencer #(
    parameter int LANES        = 4,
    parameter int OVERLAY_BITS = 6,
    parameter int BEAT_BITS    = 3,
    parameter int TAG_BITS     = 1
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic                    start_i,
    input  logic [OVERLAY_BITS-1:0] overlay_count_i,
    input  logic [    TAG_BITS-1:0] tag_i,

    output logic                 valid_o,
    output logic                 first_o,  // only with valid_o
    output logic                 last_o,
    output logic [BEAT_BITS-1:0] beat_o,
    output logic [    LANES-1:0] lanes_o,  // those that hold an overlay
    output logic [ TAG_BITS-1:0] tag_o
);
  logic [OVERLAY_BITS-1:0] last_overlay_q;

  assign last_o = 32'(beat_o) == 32'(last_overlay_q) / LANES;
  for (genvar l = 0; l < LANES; l++) begin : g_lane
    assign lanes_o[l] = !last_o || l == 0 || cmac_pkg::exceeds(5'(32'(last_overlay_q) % LANES), l - 1);
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) {valid_o, first_o} <= '0;
    else if (advance_i) {valid_o, first_o} <= {start_i || (valid_o && !last_o), start_i};

    if (advance_i && start_i) begin
      beat_o         <= '0;
      last_overlay_q <= overlay_count_i - 1'b1;
      tag_o          <= tag_i;
    end else if (advance_i && valid_o) begin
      beat_o <= beat_o + 1'b1;
    end
  end

`ifdef CMAC_ASSERTIONS
  always @(posedge clk_i) if (rst_ni) assert (!(start_i && valid_o && !last_o));
`endif
endmodule
