// Adds signed values across the lanes, a level a cycle, and then across a command's beats. The sum
// is there for one cycle, log2(LANES) + 1 after the last beat.

module adder_tree #(
    parameter int LANES    = 4,
    parameter int IN_BITS  = 16,
    parameter int SUM_BITS = 21
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic                     valid_i,
    input  logic                     last_i,
    input  logic [LANES*IN_BITS-1:0] values_i,
    output logic [     SUM_BITS-1:0] sum_o
);
  localparam int LEVELS = $clog2(LANES);

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    localparam int BITS = IN_BITS + level;
    logic valid, last;
    logic [(LANES>>level)*BITS-1:0] nodes;

    if (level == 0) begin : g_input
      assign {valid, last, nodes} = {valid_i, last_i, values_i};
    end else begin : g_add
      always_ff @(posedge clk_i) begin
        valid <= rst_ni && g_level[level-1].valid;
        last  <= g_level[level-1].last;
      end
      for (genvar n = 0; n < LANES >> level; n++) begin : g_node
        logic [BITS-2:0] left, right;
        assign {right, left} = g_level[level-1].nodes[2*n*(BITS-1)+:2*(BITS-1)];
        always_ff @(posedge clk_i) begin
          if (g_level[level-1].valid) nodes[n*BITS+:BITS] <= {left[BITS-2], left} + {right[BITS-2], right};
        end
      end
    end
  end

  logic fresh_q;
  logic [IN_BITS+LEVELS-1:0] root;
  logic [SUM_BITS-1:0] beat_sum;

  assign root = g_level[LEVELS].nodes;
  assign beat_sum = SUM_BITS'($signed(root));

  always_ff @(posedge clk_i) begin
    if (!rst_ni) fresh_q <= 1'b1;
    else if (g_level[LEVELS].valid) fresh_q <= g_level[LEVELS].last;
    if (g_level[LEVELS].valid) sum_o <= fresh_q ? beat_sum : sum_o + beat_sum;
  end
endmodule
