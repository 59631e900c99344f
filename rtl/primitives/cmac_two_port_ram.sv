// One write port, with an enable for each of PARTS parts, and one read port whose data stays until
// the next read. The design never uses a word that it reads in the cycle that writes it, so a macro
// that replaces this needs no bypass.

module cmac_two_port_ram #(
    parameter int WIDTH        = 1,
    parameter int DEPTH        = 2,
    parameter int PARTS        = 1,
    parameter int ADDRESS_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1,
    parameter     FILE         = ""  // for $readmemh
) (
    input  logic clk_i,

    input  logic [       PARTS-1:0] write_i,
    input  logic [ADDRESS_BITS-1:0] write_address_i,
    input  logic [       WIDTH-1:0] write_data_i,

    input  logic                    read_i,
    input  logic [ADDRESS_BITS-1:0] read_address_i,
    output logic [       WIDTH-1:0] read_data_o
);
  localparam int WORDS = DEPTH > 1 ? DEPTH : 2;
  localparam int PART_BITS = WIDTH / PARTS;

  (* no_rw_check *) logic [WIDTH-1:0] words[0:WORDS-1];

  if (FILE != 0) begin : g_preload
    initial $readmemh(FILE, words, 0, DEPTH - 1);
  end

  for (genvar p = 0; p < PARTS; p++) begin : g_part
    always @(posedge clk_i) begin
      if (write_i[p]) words[write_address_i][p*PART_BITS+:PART_BITS] <= write_data_i[p*PART_BITS+:PART_BITS];
    end
  end

  always_ff @(posedge clk_i) if (read_i) read_data_o <= words[read_address_i];
endmodule
