// Times arithmetic whose operands come at least INTERVAL advances apart. One unit of logic then does
// the work of INTERVAL stages: it loads, steps on its own result, and hands over to the next unit.

module cmac_folding #(
    parameter int STAGES   = 8,
    parameter int INTERVAL = 4,
    parameter int UNITS    = (STAGES + INTERVAL - 1) / INTERVAL
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic advance_i,

    input  logic             valid_i,
    output logic [UNITS-1:0] load_o,
    output logic [UNITS-1:0] enable_o  // it loads or steps
);
  logic [STAGES-1:0] valid_q;
  logic [STAGES:0] valid;
  logic [UNITS-1:0] stepping_q, stepping;

  assign valid = {valid_q, valid_i};

  always_ff @(posedge clk_i) begin
    if (!rst_ni) {valid_q, stepping_q} <= '0;
    else if (advance_i) {valid_q, stepping_q} <= {valid[STAGES-1:0], stepping};
  end

  for (genvar u = 0; u < UNITS; u++) begin : g_unit
    localparam int FIRST = u * INTERVAL;
    localparam int LAST = cmac_pkg::smaller(FIRST + INTERVAL, STAGES) - 1;

    assign load_o[u] = LAST == FIRST || valid[FIRST];
    assign enable_o[u] = advance_i && (valid[FIRST] || stepping_q[u]);
    assign stepping[u] = LAST != FIRST && (valid[FIRST] || stepping_q[u]) && !valid[LAST];
  end

`ifdef CMAC_ASSERTIONS
  always @(posedge clk_i) if (rst_ni) assert ((load_o & stepping_q) == '0);
`endif

  logic unused;
  assign unused = valid[STAGES];
endmodule
