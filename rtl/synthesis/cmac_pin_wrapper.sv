// For placing only: the accelerator has more ports than a small FPGA has pins. Every input comes
// from a shift register and every output folds into another, so no port can be optimised away, and
// each is timed from or to a flip-flop.

module cmac_pin_wrapper #(
    parameter int SAMPLE_BITS = 96,
    parameter int RESULT_BITS = 32,
    parameter int BUS         = 0
) (
    input  logic clk_i,
    input  logic serial_i,
    output logic serial_o
);
  localparam int IN_BITS = 83 + SAMPLE_BITS;
  localparam int OUT_BITS = 45 + RESULT_BITS;

  logic [IN_BITS-1:0] in_q;
  logic [OUT_BITS-1:0] out, out_q;

  always_ff @(posedge clk_i) begin
    in_q  <= {in_q[IN_BITS-2:0], serial_i};
    out_q <= {out_q[OUT_BITS-2:0], in_q[IN_BITS-1]} ^ out;
  end
  assign serial_o = out_q[OUT_BITS-1];

  logic [40:0] axi_lite;
  logic [33:0] apb, wishbone;
  assign out[40:0] = BUS == 0 ? axi_lite : BUS == 1 ? 41'(apb) : 41'(wishbone);

  cmac_accelerator accelerator (
      .clk_i, .rst_ni(in_q[0]),
      .axil_awvalid_i(in_q[1]), .axil_wvalid_i(in_q[2]), .axil_bready_i(in_q[3]),
      .axil_arvalid_i(in_q[4]), .axil_rready_i(in_q[5]), .axil_awaddr_i(in_q[6+:16]),
      .axil_araddr_i(in_q[22+:16]), .axil_wstrb_i(in_q[38+:4]), .axil_wdata_i(in_q[42+:32]),
      .sample_tvalid_i(in_q[74]), .sample_tlast_i(in_q[75]), .result_tready_i(in_q[76]),
      .sample_tuser_i(in_q[77+:6]), .sample_tdata_i(in_q[83+:SAMPLE_BITS]),
      .apb_psel_i(in_q[1]), .apb_penable_i(in_q[2]), .apb_pwrite_i(in_q[3]), .apb_paddr_i(in_q[6+:16]),
      .apb_pstrb_i(in_q[38+:4]), .apb_pwdata_i(in_q[42+:32]),
      .wb_cyc_i(in_q[1]), .wb_stb_i(in_q[2]), .wb_we_i(in_q[3]), .wb_adr_i(in_q[6+:16]),
      .wb_sel_i(in_q[38+:4]), .wb_dat_i(in_q[42+:32]),
      .axil_awready_o(axi_lite[0]), .axil_wready_o(axi_lite[1]), .axil_bvalid_o(axi_lite[2]),
      .axil_arready_o(axi_lite[3]), .axil_rvalid_o(axi_lite[4]), .axil_bresp_o(axi_lite[5+:2]),
      .axil_rresp_o(axi_lite[7+:2]), .axil_rdata_o(axi_lite[9+:32]),
      .apb_pready_o(apb[0]), .apb_pslverr_o(apb[1]), .apb_prdata_o(apb[2+:32]),
      .wb_ack_o(wishbone[0]), .wb_err_o(wishbone[1]), .wb_dat_o(wishbone[2+:32]), .irq_o(out[41]),
      .sample_tready_o(out[42]), .result_tvalid_o(out[43]), .result_tlast_o(out[44]),
      .result_tdata_o(out[45+:RESULT_BITS])
  );
endmodule
