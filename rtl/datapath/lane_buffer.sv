// Keeps a value for each overlay of the command being learned, from its read to its write-back.

module lane_buffer #(
    parameter int LANES     = 4,
    parameter int WIDTH     = 16,
    parameter int BEAT_BITS = 3,
    parameter int SHARED    = 0
) (
    input  logic clk_i,

    input  logic [      LANES-1:0] write_i,
    input  logic [  BEAT_BITS-1:0] write_beat_i,
    input  logic [LANES*WIDTH-1:0] write_data_i,

    input  logic                   read_i,
    input  logic [  BEAT_BITS-1:0] read_beat_i,
    output logic [LANES*WIDTH-1:0] read_data_o
);
  // Only bank conflicts make the lanes of a beat arrive apart.
  localparam int PARTS = SHARED != 0 ? LANES : 1;
  localparam int PART_BITS = LANES * WIDTH / PARTS;

  for (genvar p = 0; p < PARTS; p++) begin : g_part
    sram #(.WIDTH(PART_BITS), .DEPTH(2 ** BEAT_BITS)) part (
        .clk_i,
        .write_i(write_i[p]), .write_address_i(32'(write_beat_i)),
        .write_data_i(write_data_i[p*PART_BITS+:PART_BITS]),
        .read_i, .read_address_i(32'(read_beat_i)),
        .read_data_o(read_data_o[p*PART_BITS+:PART_BITS])
    );
  end

  logic unused;
  assign unused = ^write_i;
endmodule
