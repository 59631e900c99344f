// Adds signed values across the lanes, and then across a command's beats. The sum is there for one
// cycle, STAGES after the last beat. log2(LANES) + 1 stages give each level its own.

module cmac_adder_tree #(
    parameter int LANES    = 4,
    parameter int IN_BITS  = 16,
    parameter int SUM_BITS = 21,
    parameter int STAGES   = 3
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic                     valid_i,
    input  logic                     last_i,
    input  logic [LANES*IN_BITS-1:0] values_i,
    output logic [     SUM_BITS-1:0] sum_o
);
  localparam int LEVELS = $clog2(LANES);
  localparam int TREE_STAGES = cmac_pkg::stages_in(0, LEVELS, LEVELS + 1, STAGES);

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    localparam int BITS = IN_BITS + level;
    localparam int NODES = LANES >> level;
    logic valid, last;
    logic [NODES*BITS-1:0] nodes;

    if (level == 0) begin : g_input
      assign {valid, last, nodes} = {valid_i, last_i, values_i};
    end else begin : g_add
      localparam int BELOW = level - 1;  // in a port connection here, Icarus 11 takes a genvar for a new net
      logic [NODES*BITS-1:0] sums;
      for (genvar n = 0; n < NODES; n++) begin : g_node
        logic [BITS-2:0] left, right;
        assign {right, left} = g_level[BELOW].nodes[2*n*(BITS-1)+:2*(BITS-1)];
        assign sums[n*BITS+:BITS] = {left[BITS-2], left} + {right[BITS-2], right};
      end
      cmac_delay_line #(
          .WIDTH(1 + NODES * BITS), .DEPTH(cmac_pkg::stages_in(BELOW, BELOW + 1, LEVELS + 1, STAGES))
      ) added (
          .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(g_level[BELOW].valid), .valid_o(valid),
          .data_i({g_level[BELOW].last, sums}), .data_o({last, nodes})
      );
    end
  end

  logic fresh_q, ended_q, unused_valid;
  logic [IN_BITS+LEVELS-1:0] root;
  logic [SUM_BITS-1:0] beat_sum, sum_q;

  assign root = g_level[LEVELS].nodes;
  assign beat_sum = SUM_BITS'($signed(root));

  always_ff @(posedge clk_i) begin
    if (!rst_ni) fresh_q <= 1'b1;
    else if (g_level[LEVELS].valid) fresh_q <= g_level[LEVELS].last;
    ended_q <= g_level[LEVELS].valid && g_level[LEVELS].last;
    if (g_level[LEVELS].valid) sum_q <= fresh_q ? beat_sum : sum_q + beat_sum;
  end

  cmac_delay_line #(.WIDTH(SUM_BITS), .DEPTH(STAGES - TREE_STAGES - 1)) to_output (
      .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(ended_q), .data_i(sum_q), .valid_o(unused_valid), .data_o(sum_o)
  );
endmodule
