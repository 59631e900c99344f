// Keeps a value for each overlay of the commands being learned, from its read to its write-back.

module cmac_lane_buffer #(
    parameter int LANES    = 4,
    parameter int WIDTH    = 16,
    parameter int ROW_BITS = 3,
    parameter int SHARED   = 0
) (
    input  logic clk_i,

    input  logic [      LANES-1:0] write_i,
    input  logic [   ROW_BITS-1:0] write_row_i,
    input  logic [LANES*WIDTH-1:0] write_data_i,

    input  logic                   read_i,
    input  logic [   ROW_BITS-1:0] read_row_i,
    output logic [LANES*WIDTH-1:0] read_data_o
);
  // Only bank conflicts make the lanes of a beat arrive apart.
  localparam int PARTS = SHARED != 0 ? LANES : 1;

  cmac_two_port_ram #(.WIDTH(LANES * WIDTH), .DEPTH(2 ** ROW_BITS), .PARTS(PARTS)) rows (
      .clk_i, .write_i(write_i[PARTS-1:0]), .write_address_i(write_row_i), .write_data_i,
      .read_i, .read_address_i(read_row_i), .read_data_o
  );

  logic unused;
  assign unused = ^write_i;
endmodule
