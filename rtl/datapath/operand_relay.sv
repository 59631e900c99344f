// Carries targets beside the front of the pipeline. Learning commands start at least 8 advances
// apart, so one register for every 8 stages does the work of a full delay line.

module operand_relay #(
    parameter int WIDTH  = 21,
    parameter int STAGES = 10  // from a command's start to its first read
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic             valid_i,
    input  logic [WIDTH-1:0] operands_i,
    output logic [WIDTH-1:0] operands_o  // right when the command's sums are
);
  localparam int SPACING = 8;
  localparam int HOPS = (STAGES + 1) / SPACING;

  for (genvar h = 0; h <= HOPS; h++) begin : g_hop
    logic valid, unused_data;
    logic [WIDTH-1:0] operands_q;

    delay_line #(.DEPTH(h * SPACING)) to_hop (
        .clk_i, .rst_ni, .advance_i, .valid_i, .valid_o(valid), .data_i(1'b0), .data_o(unused_data)
    );

    if (h == 0) begin : g_first
      always_ff @(posedge clk_i) if (advance_i && valid) operands_q <= operands_i;
    end else begin : g_later
      always_ff @(posedge clk_i) if (advance_i && valid) operands_q <= g_hop[h-1].operands_q;
    end
  end

  assign operands_o = g_hop[HOPS].operands_q;
endmodule
