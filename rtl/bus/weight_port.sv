// The WEIGHT_ registers, and the sweep that clears the weights on request and after reset.

module weight_port #(
    parameter int BANKS        = 4,
    parameter int BANK_DEPTH   = 1024,
    parameter int OUTPUTS      = 1,
    parameter int WEIGHT_BITS  = 16,
    parameter int WORDS        = 1024,
    parameter int ADDRESS_BITS = 10,
    parameter int SRAM_LATENCY = 1,
    parameter int SHARED       = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic        write_bank_i,
    input  logic        write_output_i,
    input  logic        write_address_i,
    input  logic        write_weight_i,
    input  logic        read_weight_i,
    input  logic        clear_i,
    input  logic [31:0] data_i,
    output logic        in_range_o,
    output logic        read_done_o,
    output logic [31:0] read_data_o,
    output logic        clearing_o,

    output logic                                 direct_read_o,
    output logic                                 direct_write_o,
    output logic [                    BANKS-1:0] direct_banks_o,
    output logic [                  OUTPUTS-1:0] direct_outputs_o,
    output logic [             ADDRESS_BITS-1:0] direct_row_o,
    output logic [              WEIGHT_BITS-1:0] direct_data_o,
    input  logic [OUTPUTS*BANKS*WEIGHT_BITS-1:0] bank_data_i
);
  logic [ADDRESS_BITS:0] address_q;  // one bit more, so that counting past the end is seen
  logic [4:0] bank_q;
  logic [2:0] output_q, output_number;
  logic [5:0] bank, bank_read;
  logic [WEIGHT_BITS-1:0] weight;
  logic last_row;

  assign output_number = OUTPUTS > 1 ? output_q : '0;
  assign last_row = 32'(address_q) == BANK_DEPTH - 1;
  assign bank = 6'((SHARED != 0 ? 32'(address_q) : 32'(bank_q)) % BANKS);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || clear_i) clearing_o <= 1'b1;
    else if (last_row) clearing_o <= 1'b0;

    if (!rst_ni || clear_i || (clearing_o && last_row)) address_q <= '0;
    else if (write_address_i) address_q <= {1'b0, data_i[ADDRESS_BITS-1:0]};
    else if (direct_write_o || direct_read_o) address_q <= address_q + 1'b1;

    if (!rst_ni) {bank_q, output_q} <= '0;
    else if (write_bank_i) bank_q <= data_i[4:0];
    else if (write_output_i) output_q <= data_i[2:0];

    // The address is 0 in the first idle cycle after a sweep.
    in_range_o <= clearing_o || 32'(address_q) < WORDS;
  end

  assign direct_read_o = read_weight_i;
  assign direct_write_o = write_weight_i || clearing_o;
  assign direct_banks_o = clearing_o ? '1 : BANKS'(64'd1 << bank);
  assign direct_outputs_o = clearing_o ? '1 : OUTPUTS'(8'd1 << output_number);
  assign direct_data_o = clearing_o ? '0 : data_i[WEIGHT_BITS-1:0];
  assign direct_row_o = SHARED != 0 && !clearing_o ? address_q[ADDRESS_BITS-1:0] >> $clog2(BANKS)
                                                   : address_q[ADDRESS_BITS-1:0];

  delay_line #(.WIDTH(6), .DEPTH(SRAM_LATENCY)) to_return (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(read_weight_i), .data_i(bank), .valid_o(read_done_o), .data_o(bank_read)
  );

  always_comb begin
    weight = '0;
    for (int o = 0; o < OUTPUTS; o++) begin
      for (int b = 0; b < BANKS; b++) begin
        if (read_done_o && 32'(output_number) == o && 32'(bank_read) == b) begin
          weight = weight | bank_data_i[(o*BANKS+b)*WEIGHT_BITS+:WEIGHT_BITS];
        end
      end
    end
  end

  assign read_data_o = {{(32 - WEIGHT_BITS) {weight[WEIGHT_BITS-1]}}, weight};

  logic unused;
  assign unused = ^data_i;
endmodule
