// The WEIGHT_ registers and LOADED, and the sweep that clears the weights on request and, unless they
// are kept, after reset.

module cmac_weight_port #(
    parameter int BANKS        = 4,
    parameter int BANK_DEPTH   = 1024,
    parameter int OUTPUTS      = 1,
    parameter int WEIGHT_BITS  = 16,
    parameter int WORDS        = 1024,
    parameter int ADDRESS_BITS = 10,
    parameter int SRAM_CYCLES  = 1,
    parameter int SHARED       = 0,
    parameter int KEEP_WEIGHTS = 0,
    parameter int PRELOADED    = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic        write_bank_i,
    input  logic        write_output_i,
    input  logic        write_address_i,
    input  logic        access_i,  // of WEIGHT_DATA
    input  logic        writes_i,
    input  logic        write_loaded_i,
    input  logic        clear_i,
    input  logic [31:0] data_i,
    output logic        in_range_o,
    output logic        read_done_o,
    output logic [31:0] read_data_o,
    output logic        will_clear_o,  // in the next cycle
    output logic        loaded_o,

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
  logic [WEIGHT_BITS-1:0] weight, weight_q;
  logic returned;
  logic clearing_q;
  logic last_row_q;  // of a sweep

  assign will_clear_o = !rst_ni ? KEEP_WEIGHTS == 0 : clear_i || (clearing_q && !last_row_q);
  assign output_number = OUTPUTS > 1 ? output_q : '0;
  assign bank = 6'((SHARED != 0 ? 32'(address_q) : 32'(bank_q)) % BANKS);

  always_ff @(posedge clk_i) begin
    last_row_q <= !rst_ni || clear_i ? BANK_DEPTH == 1 : 32'(address_q) == BANK_DEPTH - 2;
    clearing_q <= will_clear_o;

    if (!rst_ni || clear_i || (clearing_q && last_row_q)) address_q <= '0;
    else if (write_address_i) address_q <= {1'b0, data_i[ADDRESS_BITS-1:0]};
    else if (clearing_q || access_i) address_q <= address_q + 1'b1;

    if (!rst_ni) bank_q <= '0;
    else if (write_bank_i) bank_q <= data_i[4:0];
    if (!rst_ni) output_q <= '0;
    else if (write_output_i) output_q <= data_i[2:0];

    // The address is 0 in the first idle cycle after a sweep.
    in_range_o <= !rst_ni || clearing_q || 32'(address_q) < WORDS;
  end

  // Where it outlives a reset, the mark is a whole word: flip-flops that power up at random will not
  // hold it by chance.
  localparam int MARK_BITS = KEEP_WEIGHTS != 0 ? 32 : 1;
  logic [MARK_BITS-1:0] mark_q;

  if (KEEP_WEIGHTS != 0) begin : g_power_up
    initial mark_q = PRELOADED != 0 ? cmac_pkg::LOADED_MARK : '0;
  end

  always @(posedge clk_i) begin
    if (!rst_ni ? KEEP_WEIGHTS == 0 : clear_i || (access_i && writes_i)) mark_q <= '0;
    else if (rst_ni && write_loaded_i) mark_q <= data_i[MARK_BITS-1:0];
  end

  assign loaded_o = mark_q == cmac_pkg::LOADED_MARK[MARK_BITS-1:0];

  assign direct_read_o = access_i && !writes_i;
  assign direct_write_o = (access_i && writes_i) || clearing_q;
  assign direct_banks_o = clearing_q ? '1 : BANKS'(64'd1 << bank);
  assign direct_outputs_o = clearing_q ? '1 : OUTPUTS'(8'd1 << output_number);
  assign direct_data_o = clearing_q ? '0 : data_i[WEIGHT_BITS-1:0];
  assign direct_row_o = SHARED != 0 && !clearing_q ? address_q[ADDRESS_BITS-1:0] >> $clog2(BANKS)
                                                   : address_q[ADDRESS_BITS-1:0];

  cmac_delay_line #(.WIDTH(6), .DEPTH(SRAM_CYCLES)) to_return (
      .clk_i, .rst_ni, .advance_i(1'b1),
      .valid_i(direct_read_o), .data_i(bank), .valid_o(returned), .data_o(bank_read)
  );

  always_comb begin
    weight = '0;
    for (int o = 0; o < OUTPUTS; o++) begin
      for (int b = 0; b < BANKS; b++) begin
        if (returned && 32'(output_number) == o && 32'(bank_read) == b) begin
          weight = weight | bank_data_i[(o*BANKS+b)*WEIGHT_BITS+:WEIGHT_BITS];
        end
      end
    end
  end

  // The banks may be far from the bus.
  always_ff @(posedge clk_i) {read_done_o, weight_q} <= rst_ni ? {returned, weight} : '0;

  assign read_data_o = {{(32 - WEIGHT_BITS) {weight_q[WEIGHT_BITS-1]}}, weight_q};

  logic unused;
  assign unused = ^data_i;
endmodule
