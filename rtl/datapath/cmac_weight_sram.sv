// The weight banks, one set for each output. Partitioned, lane l owns bank l. Shared, addresses
// interleave over the banks, and the arbiter lets one lane at a time reach each. The direct port is for
// loading, read-back and clearing, and is used only while the lanes are quiet.

module cmac_weight_sram #(
    parameter int LANES        = 4,
    parameter int BANKS        = 4,
    parameter int BANK_DEPTH   = 1024,
    parameter int OUTPUTS      = 1,
    parameter int WEIGHT_BITS  = 16,
    parameter int ADDRESS_BITS = 10,
    parameter int SRAM_LATENCY = 1,
    parameter int SHARED       = 0,
    parameter int SINGLE_PORT  = 0,
    parameter int STAGES       = 0,  // in front of the banks
    parameter     WEIGHTS_FILE = ""
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic [                    LANES-1:0] read_i,
    input  logic [       LANES*ADDRESS_BITS-1:0] read_addresses_i,
    output logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] read_data_o,  // STAGES + SRAM_LATENCY later

    input  logic [                    LANES-1:0] write_i,
    input  logic [                  OUTPUTS-1:0] write_outputs_i,
    input  logic [       LANES*ADDRESS_BITS-1:0] write_addresses_i,
    input  logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] write_data_i,

    input  logic                                 direct_read_i,
    input  logic                                 direct_write_i,
    input  logic [                    BANKS-1:0] direct_banks_i,
    input  logic [                  OUTPUTS-1:0] direct_outputs_i,
    input  logic [             ADDRESS_BITS-1:0] direct_row_i,
    input  logic [              WEIGHT_BITS-1:0] direct_data_i,
    output logic [OUTPUTS*BANKS*WEIGHT_BITS-1:0] bank_data_o
);
  localparam int A = ADDRESS_BITS;
  localparam int W = WEIGHT_BITS;
  localparam int ROW_BITS = BANK_DEPTH > 1 ? $clog2(BANK_DEPTH) : 1;
  localparam int BANK_BITS = BANKS > 1 ? $clog2(BANKS) : 1;
  // Reads and writes then never meet, and one address serves both.
  localparam logic ONE_ADDRESS = SINGLE_PORT != 0 || SHARED != 0;

  for (genvar b = 0; b < BANKS; b++) begin : g_bank
    localparam int BANK = b;  // in a port connection here, Icarus 11 takes b for a new net
    logic lane_reads, lane_writes, reads, has_read;
    logic [ROW_BITS-1:0] lane_read_row, lane_write_row, read_row_d, write_row_d, read_row, write_row;
    logic [OUTPUTS*W-1:0] lane_data, data;
    logic [OUTPUTS-1:0] writes;

    if (SHARED == 0) begin : g_own_lane
      assign {lane_reads, lane_writes} = {read_i[b], write_i[b]};
      assign {lane_read_row, lane_write_row} = {read_addresses_i[b*A+:A], write_addresses_i[b*A+:A]};
      for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
        assign lane_data[o*W+:W] = write_data_i[(o*LANES+b)*W+:W];
      end
    end else begin : g_any_lane
      logic [LANES-1:0] wanted;
      for (genvar l = 0; l < LANES; l++) begin : g_lane
        assign wanted[l] = (read_i[l] || write_i[l]) && 32'(read_addresses_i[l*A+:A]) % BANKS == b;
      end
      assign {lane_reads, lane_writes} = {(wanted & read_i) != '0, (wanted & write_i) != '0};
      assign lane_write_row = lane_read_row;
      always_comb begin
        {lane_read_row, lane_data} = '0;
        for (int l = 0; l < LANES; l++) begin
          if (wanted[l]) begin
            lane_read_row = lane_read_row | ROW_BITS'(read_addresses_i[l*A+:A] >> $clog2(BANKS));
            for (int o = 0; o < OUTPUTS; o++) begin
              lane_data[o*W+:W] = lane_data[o*W+:W] | write_data_i[(o*LANES+l)*W+:W];
            end
          end
        end
      end
    end

    assign write_row_d = direct_write_i ? direct_row_i[ROW_BITS-1:0] : lane_write_row;
    assign read_row_d = direct_read_i || (ONE_ADDRESS && direct_write_i) ? direct_row_i[ROW_BITS-1:0]
                      : ONE_ADDRESS && lane_writes ? lane_write_row : lane_read_row;

    for (genvar s = 0; s <= STAGES; s++) begin : g_stage
      logic [OUTPUTS*(W+1)+2*ROW_BITS:0] request;
      if (s == 0) begin : g_input
        assign request = {
          direct_read_i || lane_reads, read_row_d, ONE_ADDRESS ? read_row_d : write_row_d,
          direct_write_i ? direct_outputs_i & {OUTPUTS{direct_banks_i[b]}}
                         : write_outputs_i & {OUTPUTS{lane_writes}},
          direct_write_i ? {OUTPUTS{direct_data_i}} : lane_data
        };
      end else begin : g_register
        always_ff @(posedge clk_i) begin
          request <= g_stage[s-1].request;
          if (!rst_ni) {request[OUTPUTS*(W+1)+2*ROW_BITS], request[OUTPUTS*W+:OUTPUTS]} <= '0;
        end
      end
    end

    assign {reads, read_row, write_row, writes, data} = g_stage[STAGES].request;
    always_ff @(posedge clk_i) has_read <= reads;

    // Until the first reset has taken hold, the enables are noise that must not reach the weights.
    for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
      localparam int O = o;
      localparam FILE = {WEIGHTS_FILE, "_", 8'(48 + O), "_", 8'(48 + BANK / 10), 8'(48 + BANK % 10), ".hex"};
      localparam START = WEIGHTS_FILE != 0 ? FILE : 0;
      logic [W-1:0] word;
      logic unused_here;

      if (SINGLE_PORT != 0) begin : g_one_port
        logic unused_row;
        assign unused_row = ^write_row;
        cmac_single_port_ram #(.WIDTH(W), .DEPTH(BANK_DEPTH), .FILE(START)) bank (
            .clk_i, .read_i(rst_ni && reads), .write_i(rst_ni && writes[O]), .address_i(read_row),
            .write_data_i(data[O*W+:W]), .read_data_o(word)
        );
      end else begin : g_two_ports
        cmac_two_port_ram #(.WIDTH(W), .DEPTH(BANK_DEPTH), .FILE(START)) bank (
            .clk_i, .write_i(rst_ni && writes[O]), .write_address_i(write_row), .write_data_i(data[O*W+:W]),
            .read_i(reads), .read_address_i(read_row), .read_data_o(word)
        );
      end

      cmac_delay_line #(.WIDTH(W), .DEPTH(SRAM_LATENCY - 1)) output_registers (
          .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(has_read), .valid_o(unused_here),
          .data_i(word), .data_o(bank_data_o[(O*BANKS+BANK)*W+:W])
      );
    end
  end

  if (SHARED == 0) begin : g_partitioned
    assign read_data_o = bank_data_o;
  end else begin : g_shared
    for (genvar l = 0; l < LANES; l++) begin : g_lane
      localparam int LANE = l;
      logic [BANK_BITS-1:0] bank;
      logic unused_valid;

      cmac_delay_line #(.WIDTH(BANK_BITS), .DEPTH(STAGES + SRAM_LATENCY)) to_return (
          .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(read_i != '0), .valid_o(unused_valid),
          .data_i(read_addresses_i[LANE*A+:BANK_BITS]), .data_o(bank)
      );

      for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
        localparam int O = o;
        cmac_select #(.WIDTH(W), .WAYS(BANKS), .NUMBER_BITS(BANK_BITS)) from_bank (
            .values_i(bank_data_o[O*BANKS*W+:BANKS*W]), .number_i(bank), .value_o(read_data_o[(O*LANES+LANE)*W+:W])
        );
      end
    end
  end

`ifdef CMAC_ASSERTIONS
  always @(posedge clk_i) if (rst_ni) assert (!(direct_read_i || direct_write_i) || (read_i | write_i) == '0);
`endif

  logic unused;
  assign unused = ^{direct_row_i, write_addresses_i};
endmodule
