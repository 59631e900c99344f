// One port, which reads or writes. The design uses read data only in the cycle after the read.

module cmac_single_port_ram #(
    parameter int WIDTH        = 1,
    parameter int DEPTH        = 2,
    parameter int ADDRESS_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1,
    parameter     FILE         = ""  // for $readmemh
) (
    input  logic clk_i,

    input  logic                    read_i,
    input  logic                    write_i,
    input  logic [ADDRESS_BITS-1:0] address_i,
    input  logic [       WIDTH-1:0] write_data_i,
    output logic [       WIDTH-1:0] read_data_o
);
  localparam int WORDS = DEPTH > 1 ? DEPTH : 2;

  logic [WIDTH-1:0] words[0:WORDS-1];

  if (FILE != 0) begin : g_preload
    initial $readmemh(FILE, words, 0, DEPTH - 1);
  end

  always @(posedge clk_i) begin
    if (write_i) words[address_i] <= write_data_i;
    else if (read_i) read_data_o <= words[address_i];
  end

`ifdef CMAC_ASSERTIONS
  always @(posedge clk_i) assert (!(read_i && write_i));
`endif
endmodule
