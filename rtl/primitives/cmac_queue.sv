// First in, first out. An entry pushed in cycle t reaches the head in t + STAGES at the earliest, and
// only two stages leave time for a RAM. A pop in cycle t makes room in t + 1.

module cmac_queue #(
    parameter int WIDTH  = 1,
    parameter int DEPTH  = 4,
    parameter int STAGES = 2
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
    input  logic             pop_i
);
  // With two stages, the head has a register of its own.
  localparam int ROWS = STAGES == 2 && DEPTH > 1 ? DEPTH - 1 : DEPTH;
  localparam int INDEX_BITS = ROWS > 1 ? $clog2(ROWS) : 1;

  logic [INDEX_BITS-1:0] tail_q, next_q;
  logic running, leaves, rows_empty, rows_full;

  assign running = rst_ni && !flush_i;

  // Written without an enable, which would come later than the data.
  function automatic logic [INDEX_BITS-1:0] stepped(input logic [INDEX_BITS-1:0] index, input logic steps);
    logic [INDEX_BITS-1:0] after;
    after   = ROWS == 1 || index == INDEX_BITS'(ROWS - 1) ? '0 : index + 1'b1;
    stepped = index ^ ((index ^ after) & {INDEX_BITS{steps}});
  endfunction

  always_ff @(posedge clk_i) begin
    if (!running) begin
      {tail_q, next_q} <= '0;
    end else begin
      tail_q <= stepped(tail_q, push_i);
      next_q <= stepped(next_q, leaves);
    end
  end

  cmac_occupancy #(.DEPTH(ROWS)) stored (
      .clk_i, .rst_ni(running), .add_i(push_i), .remove_i(leaves), .empty_o(rows_empty), .full_o(rows_full)
  );

  if (STAGES == 2) begin : g_registered
    assign leaves  = !rows_empty && (pop_i || !valid_o);
    assign empty_o = rows_empty && !valid_o;
    assign full_o  = DEPTH == 1 ? !empty_o : rows_full && (DEPTH > 2 || valid_o);

    always_ff @(posedge clk_i) valid_o <= running && (!rows_empty || (valid_o && !pop_i));

    if (ROWS > 1) begin : g_ram
      cmac_two_port_ram #(.WIDTH(WIDTH), .DEPTH(ROWS)) entries (
          .clk_i, .write_i(push_i), .write_address_i(tail_q), .write_data_i(data_i),
          .read_i(leaves), .read_address_i(next_q), .read_data_o(data_o)
      );
    end else begin : g_one_row
      logic [WIDTH-1:0] row_q, head_q;
      always_ff @(posedge clk_i) begin
        if (!full_o) row_q <= data_i;
        if (leaves) head_q <= row_q;
      end
      assign data_o = DEPTH == 1 ? row_q : head_q;
    end
  end else begin : g_direct
    logic [WIDTH-1:0] head;

    cmac_register_file #(.WIDTH(WIDTH), .DEPTH(ROWS)) entries (
        .clk_i, .write_i(push_i), .write_address_i(tail_q), .write_data_i(data_i),
        .read_address_i(next_q), .read_data_o(head)
    );

    assign {leaves, empty_o, full_o} = {pop_i, rows_empty, rows_full};
    assign valid_o = !rows_empty || (STAGES == 0 && push_i);
    assign data_o = STAGES == 0 && rows_empty ? data_i : head;
  end

`ifdef CMAC_ASSERTIONS
  always @(posedge clk_i) if (rst_ni) assert (!(push_i && full_o) && !(pop_i && !valid_o));
`endif
endmodule
