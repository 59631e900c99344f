// A valid bit and its payload, DEPTH advances later.

module delay_line #(
    parameter int WIDTH = 1,
    parameter int DEPTH = 1
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic             valid_i,
    input  logic [WIDTH-1:0] data_i,
    output logic             valid_o,
    output logic [WIDTH-1:0] data_o
);
  for (genvar s = 0; s <= DEPTH; s++) begin : g_stage
    logic valid;
    logic [WIDTH-1:0] data;
    if (s == 0) begin : g_input
      assign valid = valid_i;
      assign data  = data_i;
    end else begin : g_register
      always_ff @(posedge clk_i) begin
        if (!rst_ni) valid <= 1'b0;
        else if (advance_i) valid <= g_stage[s-1].valid;
        if (advance_i) data <= g_stage[s-1].data;
      end
    end
  end

  assign valid_o = g_stage[DEPTH].valid;
  assign data_o  = g_stage[DEPTH].data;

  logic unused;
  assign unused = ^{clk_i, rst_ni, advance_i};
endmodule
