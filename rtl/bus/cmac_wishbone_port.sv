// Wishbone B4 classic slave. A strobe from cycle t is executed in t + 1, and ended with ACK or ERR in
// the cycle after done_i. An access that the master gives up still takes effect, but gets no answer.

module cmac_wishbone_port (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic        cyc_i,
    input  logic        stb_i,
    output logic        ack_o,
    output logic        err_o,
    output logic [31:0] dat_o,

    output logic        capture_o,  // the next cycle may execute what is on the bus
    output logic        execute_o,
    input  logic        done_i,
    input  logic        refused_i,
    input  logic [31:0] data_i
);
  logic idle_q, wanted_q, ended_q, refused_q, strobed;

  assign strobed = cyc_i && stb_i;
  assign capture_o = idle_q;
  assign ack_o = strobed && wanted_q && ended_q && !refused_q;
  assign err_o = strobed && wanted_q && ended_q && refused_q;

  always_ff @(posedge clk_i) begin
    idle_q    <= !rst_ni || (idle_q ? !strobed : ended_q);
    execute_o <= rst_ni && idle_q && strobed;
    wanted_q  <= rst_ni && strobed && (idle_q || wanted_q);
    ended_q   <= done_i;
    refused_q <= refused_i;
    dat_o     <= data_i;
  end
endmodule
