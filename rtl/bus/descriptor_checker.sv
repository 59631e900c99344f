// Checks that a descriptor keeps every address inside its part of the memory. It takes one input,
// and one bit of the product beats * SIZE, in each of 16 cycles; done_o follows them.

module descriptor_checker #(
    parameter int LANES           = 4,
    parameter int INPUTS          = 4,
    parameter int LEVEL_BITS      = 8,
    parameter int CELL_BITS       = 4,
    parameter int PHASE_BITS      = 5,
    parameter int COUNT_BITS      = 1,
    parameter int OVERLAY_BITS    = 6,
    parameter int WORDS           = 1024,
    parameter int ADDRESS_BITS    = 10,
    parameter int HASH_BITS       = 32,
    parameter int SHARED          = 0,
    parameter int HASH_MIXED      = 1,
    parameter int HASH_POLYNOMIAL = 0,
    parameter int HASH_REMAINDER  = 0
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic start_i,
    output logic done_o,
    output logic passed_o,

    input  logic [           INPUTS-1:0] used_i,
    input  logic                         has_outputs_i,
    input  logic [     OVERLAY_BITS-1:0] overlay_count_i,
    input  logic [         PHASE_BITS:0] width_i,
    input  logic [                  1:0] hash_i,
    input  logic [        HASH_BITS-1:0] polynomial_i,
    input  logic [     ADDRESS_BITS-1:0] base_i,
    input  logic [       ADDRESS_BITS:0] size_i,
    input  logic [INPUTS*LEVEL_BITS-1:0] top_i,
    input  logic [INPUTS*COUNT_BITS-1:0] threshold_count_i,
    input  logic [ INPUTS*HASH_BITS-1:0] stride_i
);
  localparam int EXTENT_BITS = ADDRESS_BITS + OVERLAY_BITS + 2;

  logic running_q, inputs_fit_q, network_fits_q, mixed, polynomial, remainder, used_q;
  logic [3:0] step_q;
  logic [15:0] regions;
  logic [EXTENT_BITS-1:0] extent_q;
  logic [31:0] size, width, top_level_q, stride_q;

  assign size = 32'(size_i);
  assign width = 32'(width_i);
  assign mixed = HASH_MIXED != 0 && 32'(hash_i) == cmac_pkg::HASH_IS_MIXED;
  assign polynomial = HASH_POLYNOMIAL != 0 && 32'(hash_i) == cmac_pkg::HASH_IS_POLYNOMIAL;
  assign remainder = HASH_REMAINDER != 0 && 32'(hash_i) == cmac_pkg::HASH_IS_REMAINDER;
  assign regions = SHARED != 0 ? 16'd1 : 16'((32'(overlay_count_i) + LANES - 1) / LANES);

  // The cell after an input's last has to fit in CELL_BITS too.
  function automatic logic input_fits(input logic used, input logic [31:0] top_level,
                                      input logic [31:0] stride);
    input_fits = !used || ((top_level + width) >> CELL_BITS < width && (mixed || stride < size));
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {running_q, done_o} <= '0;
    end else begin
      running_q <= start_i || (running_q && step_q != '0);
      done_o    <= running_q && step_q == '0;
    end

    if (start_i) begin
      step_q         <= '1;
      extent_q       <= '0;
      used_q         <= 1'b0;
      inputs_fit_q   <= 1'b1;
      network_fits_q <= used_i[0] && has_outputs_i && overlay_count_i != '0 && size != 0
          && (remainder || ((mixed || polynomial) && (size & (size - 1)) == 0))
          && (!polynomial || 32'(polynomial_i) < size)
          && (mixed || SHARED == 0 || 32'(overlay_count_i) <= size);
    end else if (running_q) begin
      step_q       <= step_q - 1'b1;
      extent_q     <= (extent_q << 1) + (regions[step_q] ? EXTENT_BITS'(size_i) : '0);
      inputs_fit_q <= inputs_fit_q && input_fits(used_q, top_level_q, stride_q);
      used_q       <= 1'b0;
      // Inputs go upwards as the steps go down.
      for (int i = 0; i < INPUTS; i++) begin
        if (32'(step_q) == 15 - i) begin
          used_q      <= used_i[i];
          stride_q    <= 32'(stride_i[i*HASH_BITS+:HASH_BITS]);
          top_level_q <= threshold_count_i[i*COUNT_BITS+:COUNT_BITS] != '0
              ? 32'(threshold_count_i[i*COUNT_BITS+:COUNT_BITS])
              : 32'(top_i[i*LEVEL_BITS+:LEVEL_BITS]);
        end
      end
    end
  end

  assign passed_o = network_fits_q && inputs_fit_q
      && (INPUTS < 16 || input_fits(used_q, top_level_q, stride_q))
      && extent_q + EXTENT_BITS'(base_i) <= EXTENT_BITS'(WORDS);
endmodule
