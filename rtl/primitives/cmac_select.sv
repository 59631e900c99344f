// One of WAYS values. From an indexed part-select, Yosys would make a shifter.

module cmac_select #(
    parameter int WIDTH       = 1,
    parameter int WAYS        = 1,
    parameter int NUMBER_BITS = 4
) (
    input  logic [ WAYS*WIDTH-1:0] values_i,
    input  logic [NUMBER_BITS-1:0] number_i,
    output logic [      WIDTH-1:0] value_o
);
  localparam int LEVELS = $clog2(WAYS);

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    for (genvar n = 0; n << level < WAYS; n++) begin : g_node
      logic [WIDTH-1:0] value;
      if (level == 0) begin : g_leaf
        assign value = values_i[n*WIDTH+:WIDTH];
      end else if ((2 * n + 1) << (level - 1) < WAYS) begin : g_pair
        assign value = number_i[level-1] ? g_level[level-1].g_node[2*n+1].value
                                         : g_level[level-1].g_node[2*n].value;
      end else begin : g_single
        assign value = g_level[level-1].g_node[2*n].value;
      end
    end
  end

  assign value_o = g_level[LEVELS].g_node[0].value;

  logic unused;
  assign unused = ^number_i;
endmodule
