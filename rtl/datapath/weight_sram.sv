// The weight banks, one set for each output. Partitioned, lane l owns bank l. Shared, addresses
// interleave over the banks, and reads never meet writes. The direct port is for loading,
// read-back and clearing, and is used only while the lanes are quiet.

module weight_sram #(
    parameter int LANES        = 4,
    parameter int BANKS        = 4,
    parameter int BANK_DEPTH   = 1024,
    parameter int OUTPUTS      = 1,
    parameter int WEIGHT_BITS  = 16,
    parameter int ADDRESS_BITS = 10,
    parameter int SRAM_LATENCY = 1,
    parameter int SHARED       = 0,
    parameter int SINGLE_PORT  = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic [                    LANES-1:0] read_i,
    input  logic [       LANES*ADDRESS_BITS-1:0] read_addresses_i,
    output logic [                    LANES-1:0] read_served_o,
    output logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] read_data_o,  // SRAM_LATENCY after served

    input  logic [                    LANES-1:0] write_i,
    input  logic [                  OUTPUTS-1:0] write_outputs_i,
    input  logic [       LANES*ADDRESS_BITS-1:0] write_addresses_i,
    input  logic [OUTPUTS*LANES*WEIGHT_BITS-1:0] write_data_i,

    output logic conflict_o,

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

  logic [BANKS-1:0] bank_read, bank_write;
  logic [BANKS*A-1:0] read_rows, write_rows;
  logic [OUTPUTS*BANKS*W-1:0] bank_write_data;

  if (SHARED == 0) begin : g_partitioned
    assign {bank_read, read_rows, read_served_o} = {read_i, read_addresses_i, read_i};
    assign {bank_write, write_rows} = {write_i, write_addresses_i};
    assign bank_write_data = write_data_i;
    assign read_data_o = bank_data_o;
    assign conflict_o = 1'b0;
  end else begin : g_shared
    logic writing, unused_valid;
    logic [LANES-1:0] served;
    logic [LANES*A-1:0] addresses, addresses_read;
    logic [BANKS*LANES-1:0] grants;

    assign writing = write_i[0];  // every beat uses lane 0
    assign addresses = writing ? write_addresses_i : read_addresses_i;
    assign read_served_o = writing ? '0 : served;
    assign write_rows = read_rows;

    bank_arbiter #(.LANES(LANES), .BANKS(BANKS), .ADDRESS_BITS(A)) arbiter (
        .clk_i, .rst_ni, .requests_i(read_i | write_i), .addresses_i(addresses),
        .grants_o(grants), .served_o(served), .conflict_o
    );

    for (genvar b = 0; b < BANKS; b++) begin : g_bank
      logic [LANES-1:0] grant;
      logic [31:0] lane;
      assign grant = grants[b*LANES+:LANES];
      always_comb begin
        lane = '0;
        for (int l = 0; l < LANES; l++) lane = lane | (grant[l] ? l : 0);
      end
      assign bank_read[b] = grant != '0 && !writing;
      assign bank_write[b] = grant != '0 && writing;
      assign read_rows[b*A+:A] = addresses[lane*A+:A] >> $clog2(BANKS);
      for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
        assign bank_write_data[(o*BANKS+b)*W+:W] = write_data_i[(o*LANES+lane)*W+:W];
      end
    end

    delay_line #(.WIDTH(LANES * A), .DEPTH(SRAM_LATENCY)) to_return (
        .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(1'b0), .valid_o(unused_valid),
        .data_i(read_addresses_i), .data_o(addresses_read)
    );

    for (genvar l = 0; l < LANES; l++) begin : g_lane
      for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
        assign read_data_o[(o*LANES+l)*W+:W] =
            bank_data_o[(o*BANKS+32'(addresses_read[l*A+:A])%BANKS)*W+:W];
      end
    end

    logic unused;
    assign unused = ^addresses_read;
  end

  for (genvar b = 0; b < BANKS; b++) begin : g_bank
    logic [A-1:0] read_row, write_row, single_row;
    assign read_row = direct_read_i ? direct_row_i : read_rows[b*A+:A];
    assign write_row = direct_write_i ? direct_row_i : write_rows[b*A+:A];
    assign single_row = direct_write_i || bank_write[b] ? write_row : read_row;

    for (genvar o = 0; o < OUTPUTS; o++) begin : g_output
      logic [W-1:0] word;
      logic unused_valid;

      sram #(.WIDTH(W), .DEPTH(BANK_DEPTH)) bank (
          .clk_i,
          .write_i(direct_write_i ? direct_banks_i[b] && direct_outputs_i[o]
                                  : bank_write[b] && write_outputs_i[o]),
          .write_address_i(SINGLE_PORT != 0 ? 32'(single_row) : 32'(write_row)),
          .write_data_i(direct_write_i ? direct_data_i : bank_write_data[(o*BANKS+b)*W+:W]),
          .read_i(direct_read_i || bank_read[b]),
          .read_address_i(SINGLE_PORT != 0 ? 32'(single_row) : 32'(read_row)),
          .read_data_o(word)
      );

      delay_line #(.WIDTH(W), .DEPTH(SRAM_LATENCY - 1)) output_registers (
          .clk_i, .rst_ni, .advance_i(1'b1), .valid_i(1'b0), .valid_o(unused_valid),
          .data_i(word), .data_o(bank_data_o[(o*BANKS+b)*W+:W])
      );
    end
  end
endmodule
