// Every memory in the design: one write port, one registered read port. Nothing reads a word in the
// cycle that writes it and uses the answer, so this maps to any RAM macro without bypass logic.

module sram #(
    parameter int WIDTH = 1,
    parameter int DEPTH = 2
) (
    input  logic clk_i,

    input  logic             write_i,
    input  logic [     31:0] write_address_i,
    input  logic [WIDTH-1:0] write_data_i,

    input  logic             read_i,
    input  logic [     31:0] read_address_i,
    output logic [WIDTH-1:0] read_data_o
);
  localparam int WORDS = DEPTH > 1 ? DEPTH : 2;
  localparam int ADDRESS_BITS = $clog2(WORDS);

  (* no_rw_check *) logic [WIDTH-1:0] words[0:WORDS-1];

  always_ff @(posedge clk_i) begin
    if (write_i) words[write_address_i[ADDRESS_BITS-1:0]] <= write_data_i;
    if (read_i) read_data_o <= words[read_address_i[ADDRESS_BITS-1:0]];
  end

  logic unused;
  assign unused = ^{write_address_i, read_address_i};
endmodule
