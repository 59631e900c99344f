// Stand-ins for a proof of equivalence. A RAM gives any data, and its accesses are compared.

(* blackbox *)
module mutation_switch (
    output logic on_o
);
endmodule

module cmac_two_port_ram #(
    parameter int WIDTH        = 1,
    parameter int DEPTH        = 2,
    parameter int PARTS        = 1,
    parameter int ADDRESS_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1,
    parameter     FILE         = ""
) (
    input  logic                    clk_i,
    input  logic [       PARTS-1:0] write_i,
    input  logic [ADDRESS_BITS-1:0] write_address_i,
    input  logic [       WIDTH-1:0] write_data_i,
    input  logic                    read_i,
    input  logic [ADDRESS_BITS-1:0] read_address_i,
    output logic [       WIDTH-1:0] read_data_o
);
  (* keep, compared *) logic [PARTS+ADDRESS_BITS+WIDTH-1:0] write;
  (* keep, compared *) logic [ADDRESS_BITS:0] read;
  logic [WIDTH-1:0] any_word;

  assign write = write_i != '0 ? {write_i, write_address_i, write_data_i} : '0;
  assign read = read_i ? {1'b1, read_address_i} : '0;
  assign any_word = $anyseq;
  always_ff @(posedge clk_i) if (read_i) read_data_o <= any_word;
endmodule

module cmac_single_port_ram #(
    parameter int WIDTH        = 1,
    parameter int DEPTH        = 2,
    parameter int ADDRESS_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1,
    parameter     FILE         = ""
) (
    input  logic                    clk_i,
    input  logic                    read_i,
    input  logic                    write_i,
    input  logic [ADDRESS_BITS-1:0] address_i,
    input  logic [       WIDTH-1:0] write_data_i,
    output logic [       WIDTH-1:0] read_data_o
);
  cmac_two_port_ram #(.WIDTH(WIDTH), .DEPTH(DEPTH)) ram (
      .write_address_i(address_i), .read_address_i(address_i), .*
  );
endmodule
