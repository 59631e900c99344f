// The accelerator with every input free, but for the rules that the bus puts on its partners. Yosys sets
// its parameters, and connects each `hierconn` wire to the inner signal of that name.

module formal_top #(
    parameter int LANES        = 4,
    parameter int ADDRESS_BITS = 10,
    parameter int SAMPLE_BITS  = 96,
    parameter int SHARED       = 0,
    parameter int SINGLE_PORT  = 0,
    parameter int BUS          = 0,
    parameter int PATIENCE     = 26,
    parameter int BUSES        = 1,
    parameter int ORDER        = 1
) (
    input logic clk, reset_again,
    input logic awvalid, wvalid, bready, arvalid, rready,
    input logic selects, enables, writes,  // PSEL, PENABLE and PWRITE, or CYC, STB and WE
    input logic [15:0] awaddr, araddr,
    input logic [31:0] wdata,
    input logic [3:0] wstrb,
    input logic sample_tvalid, sample_tlast, result_tready,
    input logic [SAMPLE_BITS-1:0] sample_tdata,
    input logic [5:0] sample_tuser
);
  logic powered_q = 1'b0;
  logic rst_n;
  always_ff @(posedge clk) powered_q <= 1'b1;
  assign rst_n = powered_q && !reset_again;

  logic awready, wready, bvalid, arready, rvalid, sample_tready, result_tvalid, result_tlast;
  logic [1:0] bresp, rresp;
  logic [31:0] rdata, result_tdata;
  logic pready, pslverr, ack, err;

  // verilator lint_off PINMISSING
  cmac_accelerator dut (
      .clk_i(clk), .rst_ni(rst_n),
      .axil_awvalid_i(awvalid), .axil_awready_o(awready), .axil_awaddr_i(awaddr),
      .axil_wvalid_i(wvalid), .axil_wready_o(wready), .axil_wdata_i(wdata), .axil_wstrb_i(wstrb),
      .axil_bvalid_o(bvalid), .axil_bready_i(bready), .axil_bresp_o(bresp),
      .axil_arvalid_i(arvalid), .axil_arready_o(arready), .axil_araddr_i(araddr),
      .axil_rvalid_o(rvalid), .axil_rready_i(rready), .axil_rdata_o(rdata), .axil_rresp_o(rresp),
      .apb_psel_i(selects), .apb_penable_i(enables), .apb_pwrite_i(writes), .apb_paddr_i(awaddr),
      .apb_pwdata_i(wdata), .apb_pstrb_i(wstrb), .apb_pready_o(pready), .apb_pslverr_o(pslverr),
      .wb_cyc_i(selects), .wb_stb_i(enables), .wb_we_i(writes), .wb_adr_i(awaddr), .wb_dat_i(wdata),
      .wb_sel_i(wstrb), .wb_ack_o(ack), .wb_err_o(err),
      .sample_tvalid_i(sample_tvalid), .sample_tready_o(sample_tready),
      .sample_tdata_i(sample_tdata), .sample_tuser_i(sample_tuser), .sample_tlast_i(sample_tlast),
      .result_tvalid_o(result_tvalid), .result_tready_i(result_tready),
      .result_tdata_o(result_tdata), .result_tlast_o(result_tlast)
  );
  // verilator lint_on PINMISSING

  if (BUS == 0) begin : g_axi_lite
    channel_rules #(.WIDTH(16), .ASSUMED(1)) aw (
        .clk, .rst_n, .valid(awvalid), .ready(awready), .payload(awaddr)
    );
    channel_rules #(.WIDTH(36), .ASSUMED(1)) w (
        .clk, .rst_n, .valid(wvalid), .ready(wready), .payload({wstrb, wdata})
    );
    channel_rules #(.WIDTH(16), .ASSUMED(1)) ar (
        .clk, .rst_n, .valid(arvalid), .ready(arready), .payload(araddr)
    );
    if (BUSES != 0) begin : g_responses
      channel_rules #(.WIDTH(2)) b (.clk, .rst_n, .valid(bvalid), .ready(bready), .payload(bresp));
      channel_rules #(.WIDTH(34)) r (
          .clk, .rst_n, .valid(rvalid), .ready(rready), .payload({rresp, rdata})
      );
      response_rules #(.PATIENCE(PATIENCE)) responses (
          .clk, .rst_n, .awvalid, .awready, .wvalid, .wready, .bvalid, .bready, .arvalid, .arready,
          .rvalid, .rready
      );
    end
  end else if (BUS == 1) begin : g_apb
    apb_rules #(.PATIENCE(PATIENCE)) apb (
        .clk, .rst_n, .psel(selects), .penable(enables), .pready, .pslverr,
        .payload({writes, awaddr, wstrb, wdata})
    );
  end else begin : g_wishbone
    wishbone_rules #(.PATIENCE(PATIENCE)) wishbone (.clk, .rst_n, .cyc(selects), .stb(enables), .ack, .err);
  end

  if (BUSES != 0) begin : g_buses
    channel_rules #(.WIDTH(33)) results (
        .clk, .rst_n, .valid(result_tvalid), .ready(result_tready),
        .payload({result_tlast, result_tdata})
    );
    always_comb begin
      if (rst_n) begin
        cover (sample_tvalid && sample_tready && result_tvalid && result_tready);
        // A read of NEXT_RESULT has waited for its result, so the bounds above cover that too.
        cover (\dut.core.register_access.waiting_q && \dut.done && !\dut.refused );
      end
    end
  end

  if (ORDER != 0) begin : g_order
    ordering_rules #(
        .LANES(LANES), .ADDRESS_BITS(ADDRESS_BITS), .SHARED(SHARED), .SINGLE_PORT(SINGLE_PORT)
    ) ordering (
        .clk, .rst_n,
        .read(\dut.core.datapath.served_read ), .read_addresses(\dut.core.datapath.addresses ),
        .learns(\dut.core.datapath.learns_read ),
        .reads_end(\dut.core.datapath.valid_read && \dut.core.datapath.last_read && \dut.core.advance ),
        .write(\dut.core.datapath.served_write ), .write_addresses(\dut.core.datapath.write_addresses )
    );
  end

  // verilator lint_off UNDRIVEN
  (* hierconn *) wire [LANES-1:0] \dut.core.datapath.served_read , \dut.core.datapath.served_write ;
  (* hierconn *) wire [LANES*ADDRESS_BITS-1:0] \dut.core.datapath.addresses , \dut.core.datapath.write_addresses ;
  (* hierconn *) wire \dut.core.datapath.learns_read , \dut.core.datapath.valid_read ;
  (* hierconn *) wire \dut.core.datapath.last_read , \dut.core.advance ;
  (* hierconn *) wire \dut.core.register_access.waiting_q , \dut.done , \dut.refused ;
  // verilator lint_on UNDRIVEN

  logic unused;
  assign unused = ^{pready, pslverr, ack, err, awready, wready, bvalid, arready, rvalid, bresp, rresp, rdata};
endmodule
