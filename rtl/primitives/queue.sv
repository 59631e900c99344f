// First in, first out, on a synchronous RAM. An entry pushed in cycle t reaches the head in t + 2
// at the earliest. A pop in cycle t makes room in t + 1.

module queue #(
    parameter int WIDTH = 1,
    parameter int DEPTH = 4
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  logic flush_i,

    input  logic             push_i,
    input  logic [WIDTH-1:0] data_i,
    output logic             full_o,
    output logic             empty_o,

    output logic             valid_o,
    output logic [WIDTH-1:0] data_o,
    input  logic             pop_i,
    output logic             arrived_o  // an entry became readable in this cycle
);
  localparam int INDEX_BITS = DEPTH > 1 ? $clog2(DEPTH) : 1;

  logic [INDEX_BITS-1:0] tail_q, head_q, head_d;
  logic pushed_q, none_readable, unused_all_readable;

  assign head_d  = pop_i ? head_q + 1'b1 : head_q;
  assign valid_o = !none_readable;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || flush_i) begin
      tail_q    <= '0;
      head_q    <= '0;
      pushed_q  <= 1'b0;
      arrived_o <= 1'b0;
    end else begin
      if (push_i) tail_q <= tail_q + 1'b1;
      head_q    <= head_d;
      pushed_q  <= push_i;
      arrived_o <= pushed_q;
    end
  end

  occupancy #(.DEPTH(DEPTH)) stored (
      .clk_i, .rst_ni(rst_ni && !flush_i), .add_i(push_i), .remove_i(pop_i), .empty_o, .full_o
  );

  occupancy #(.DEPTH(DEPTH)) readable (
      .clk_i, .rst_ni(rst_ni && !flush_i), .add_i(pushed_q), .remove_i(pop_i),
      .empty_o(none_readable), .full_o(unused_all_readable)
  );

  sram #(.WIDTH(WIDTH), .DEPTH(2 ** INDEX_BITS)) entries (
      .clk_i,
      .write_i(push_i), .write_address_i(32'(tail_q)), .write_data_i(data_i),
      .read_i(1'b1), .read_address_i(32'(head_d)), .read_data_o(data_o)
  );
endmodule
