// For placing only: the accelerator has more ports than a small FPGA has pins. Every input comes
// from a shift register and every output folds into another, so no port can be optimised away, and
// each is timed from or to a flip-flop.

module pin_wrapper #(
    parameter int SAMPLE_BITS = 96,
    parameter int RESULT_BITS = 32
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

  // verilator lint_off PINMISSING
  cmac_accelerator accelerator (
      .clk_i, .rst_ni(in_q[0]),
      .axil_awvalid_i(in_q[1]), .axil_wvalid_i(in_q[2]), .axil_bready_i(in_q[3]),
      .axil_arvalid_i(in_q[4]), .axil_rready_i(in_q[5]), .axil_awaddr_i(in_q[6+:16]),
      .axil_araddr_i(in_q[22+:16]), .axil_wstrb_i(in_q[38+:4]), .axil_wdata_i(in_q[42+:32]),
      .sample_tvalid_i(in_q[74]), .sample_tlast_i(in_q[75]), .result_tready_i(in_q[76]),
      .sample_tuser_i(in_q[77+:6]), .sample_tdata_i(in_q[83+:SAMPLE_BITS]),
      .axil_awready_o(out[0]), .axil_wready_o(out[1]), .axil_bvalid_o(out[2]),
      .axil_arready_o(out[3]), .axil_rvalid_o(out[4]), .axil_bresp_o(out[5+:2]),
      .axil_rresp_o(out[7+:2]), .axil_rdata_o(out[9+:32]), .irq_o(out[41]),
      .sample_tready_o(out[42]), .result_tvalid_o(out[43]), .result_tlast_o(out[44]),
      .result_tdata_o(out[45+:RESULT_BITS])
  );
  // verilator lint_on PINMISSING
endmodule
