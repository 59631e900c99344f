// A few words, with one write port and one read port that takes no cycle.

module cmac_register_file #(
    parameter int WIDTH        = 1,
    parameter int DEPTH        = 2,
    parameter int ADDRESS_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1
) (
    input  logic clk_i,

    input  logic                    write_i,
    input  logic [ADDRESS_BITS-1:0] write_address_i,
    input  logic [       WIDTH-1:0] write_data_i,

    input  logic [ADDRESS_BITS-1:0] read_address_i,
    output logic [       WIDTH-1:0] read_data_o
);
  logic [DEPTH*WIDTH-1:0] words_q;

  for (genvar w = 0; w < DEPTH; w++) begin : g_word
    always_ff @(posedge clk_i) begin
      if (write_i && write_address_i == ADDRESS_BITS'(w)) words_q[w*WIDTH+:WIDTH] <= write_data_i;
    end
  end

  cmac_select #(.WIDTH(WIDTH), .WAYS(DEPTH), .NUMBER_BITS(ADDRESS_BITS)) read (
      .values_i(words_q), .number_i(read_address_i), .value_o(read_data_o)
  );
endmodule
