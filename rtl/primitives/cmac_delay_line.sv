// A valid bit and its payload, DEPTH advances later. A payload stays until the next has come through.

module cmac_delay_line #(
    parameter int WIDTH       = 1,
    parameter int DEPTH       = 1,
    parameter int STEADY_BITS = 0,  // the payload's top bits never change under way, and need no registers
    // If payloads are this far apart, one register serves so many stages, and they come through early.
    parameter int INTERVAL    = 1
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic             valid_i,
    input  logic [WIDTH-1:0] data_i,
    output logic             valid_o,
    output logic [WIDTH-1:0] data_o
);
  localparam int BITS = WIDTH - STEADY_BITS;
  localparam int REGISTERS = (DEPTH + INTERVAL - 1) / INTERVAL;

  logic [DEPTH:0] valid;

  if (DEPTH == 0) begin : g_no_stage
    assign valid = valid_i;
  end else begin : g_valid
    logic [DEPTH-1:0] valid_q;
    assign valid = {valid_q, valid_i};
    always_ff @(posedge clk_i) begin
      if (!rst_ni) valid_q <= '0;
      else if (advance_i) valid_q <= valid[DEPTH-1:0];
    end
  end

  for (genvar r = 0; r <= REGISTERS; r++) begin : g_payload
    logic [BITS-1:0] data;
    if (r == 0) begin : g_input
      assign data = data_i[BITS-1:0];
    end else begin : g_register
      logic load;
      assign load = advance_i && valid[(r-1)*INTERVAL];
      always_ff @(posedge clk_i) if (load) data <= g_payload[r-1].data;
    end
  end

  assign valid_o = valid[DEPTH];
  if (STEADY_BITS == 0) begin : g_whole
    assign data_o = g_payload[REGISTERS].data;
  end else begin : g_part
    assign data_o = {data_i[WIDTH-1:BITS], g_payload[REGISTERS].data};
  end

  logic unused;
  assign unused = ^{clk_i, rst_ni, advance_i};
endmodule
