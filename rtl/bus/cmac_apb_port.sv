// APB4 completer. A transfer whose setup phase is cycle t is executed in t + 1, and PREADY is high in
// the cycle after done_i, so there is one wait state at least.

module cmac_apb_port (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic        psel_i,
    input  logic        penable_i,
    output logic        pready_o,
    output logic [31:0] prdata_o,
    output logic        pslverr_o,

    output logic        capture_o,  // the next cycle may execute what is on the bus
    output logic        execute_o,
    input  logic        done_i,
    input  logic        refused_i,
    input  logic [31:0] data_i
);
  assign capture_o = psel_i && !penable_i;

  always_ff @(posedge clk_i) begin
    execute_o <= rst_ni && capture_o;
    pready_o  <= rst_ni && done_i;
    pslverr_o <= rst_ni && done_i && refused_i;
    prdata_o  <= data_i;
  end
endmodule
