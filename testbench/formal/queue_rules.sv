// The queue gives back each entry, in order and STAGES cycles after its push at the latest that its
// place allows, and its flags are right. The prover chooses which entry to follow.

module queue_rules #(
    parameter int DEPTH  = 3,
    parameter int STAGES = 2
) (
    input logic clk, flush, wants_push, wants_pop, follow,
    input logic [1:0] data
);
  logic rst_n = 1'b0;
  logic full, empty, valid, push, pop, following_q, pushed_q;
  logic [1:0] head, followed_q;
  logic [3:0] count_q, ahead_q;

  assign push = wants_push && !full;
  assign pop  = wants_pop && valid;

  cmac_queue #(.WIDTH(2), .DEPTH(DEPTH), .STAGES(STAGES)) dut (
      .clk_i(clk), .rst_ni(rst_n), .flush_i(flush), .push_i(push), .data_i(data), .full_o(full),
      .empty_o(empty), .valid_o(valid), .data_o(head), .pop_i(pop)
  );

  always_ff @(posedge clk) begin
    rst_n <= 1'b1;
    if (!rst_n || flush) begin
      {count_q, following_q, pushed_q} <= '0;
    end else begin
      count_q  <= count_q + 4'(push) - 4'(pop);
      pushed_q <= push;
      if (!following_q) begin
        {following_q, followed_q, ahead_q} <= {push && follow && !(empty && pop), data, count_q - 4'(pop)};
      end else if (pop) begin
        {following_q, ahead_q} <= {ahead_q != '0, ahead_q - 1'b1};
      end
    end
  end

  always_comb begin
    if (rst_n) begin
      assert (full == (32'(count_q) == DEPTH) && empty == (count_q == '0));
      assert (valid == (count_q + 4'(STAGES == 0 && push) > 4'(STAGES == 2 && pushed_q)));
      assert (!(empty && valid) || head == data);
      assert (!(following_q && ahead_q == '0 && valid) || head == followed_q);
      cover (full && following_q && ahead_q == '0 && pop);
    end
  end
endmodule
