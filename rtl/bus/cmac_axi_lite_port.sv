// AXI4-Lite subordinate, one access at a time. An access that is offered in cycle t is executed in
// t + 1, together with its handshake, and answered from the cycle after done_i. A write waits for
// both its address and its data. No input reaches an output without a register.

module cmac_axi_lite_port (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic        awvalid_i,
    output logic        awready_o,
    input  logic [15:0] awaddr_i,
    input  logic        wvalid_i,
    output logic        wready_o,
    output logic        bvalid_o,
    input  logic        bready_i,
    output logic [ 1:0] bresp_o,
    input  logic        arvalid_i,
    output logic        arready_o,
    input  logic [15:0] araddr_i,
    output logic        rvalid_o,
    input  logic        rready_i,
    output logic [31:0] rdata_o,
    output logic [ 1:0] rresp_o,

    // While capture_o is high, these describe the access that the next cycle may execute.
    output logic        capture_o,
    output logic        write_o,
    output logic [15:0] address_o,

    output logic        execute_o,
    input  logic        done_i,
    input  logic        refused_i,
    input  logic [31:0] data_i
);
  localparam logic [1:0] OKAY = 2'b00;
  localparam logic [1:0] SLVERR = 2'b10;

  logic idle_q, wrote_q, offered, write_offered;

  assign write_offered = awvalid_i && wvalid_i;
  assign offered = write_offered || arvalid_i;
  // Reads and writes take turns, so that neither starves.
  assign write_o = write_offered && !(arvalid_i && wrote_q);
  assign address_o = write_o ? awaddr_i : araddr_i;
  assign capture_o = idle_q;

  // Twin outputs each have a register: under --sc, Verilator 5.006 lets a copy of an output lag.
  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      idle_q <= 1'b1;
      {wrote_q, execute_o, awready_o, wready_o, arready_o, bvalid_o, rvalid_o} <= '0;
    end else begin
      idle_q <= idle_q ? !offered : (bvalid_o && bready_i) || (rvalid_o && rready_i);
      if (idle_q && offered) wrote_q <= write_o;
      execute_o <= idle_q && offered;
      awready_o <= idle_q && write_o;
      wready_o  <= idle_q && write_o;
      arready_o <= idle_q && arvalid_i && !write_o;
      bvalid_o  <= done_i ? wrote_q : bvalid_o && !bready_i;
      rvalid_o  <= done_i ? !wrote_q : rvalid_o && !rready_i;
    end
    if (!bvalid_o && !rvalid_o) begin
      bresp_o <= refused_i ? SLVERR : OKAY;
      rresp_o <= refused_i ? SLVERR : OKAY;
      rdata_o <= data_i;
    end
  end
endmodule
