// Checks that a descriptor keeps every address inside its part of the memory. It takes one input,
// and one bit of the product beats * SIZE, in each of 16 cycles. Three more draw the conclusion, and
// done_o follows them.

module cmac_descriptor_checker #(
    parameter int LANES           = 4,
    parameter int INPUTS          = 4,
    parameter int LEVEL_BITS      = 8,
    parameter int CELL_BITS       = 4,
    parameter int PHASE_BITS      = 5,
    parameter int THRESHOLD_BITS  = 0,
    parameter int OVERLAY_BITS    = 6,
    parameter int WORDS           = 1024,
    parameter int ADDRESS_BITS    = 10,
    parameter int HASH_BITS       = 32,
    parameter int SHARED          = 0,
    parameter int HASH_MIXED      = 1,
    parameter int HASH_POLYNOMIAL = 0,
    parameter int HASH_REMAINDER  = 0,
    parameter int DESCRIPTOR_BITS = 1184
) (
    input  logic clk_i,
    input  logic rst_ni,

    input  logic                       prepare_i,
    input  logic                       start_i,  // with prepare_i
    input  logic [DESCRIPTOR_BITS-1:0] descriptor_i,
    output logic                       done_o,
    output logic                       passed_o
);
  localparam int A = ADDRESS_BITS;
  localparam int TOP_BITS = cmac_pkg::larger(LEVEL_BITS, THRESHOLD_BITS);
  localparam int END_BITS = cmac_pkg::larger(TOP_BITS, PHASE_BITS + 1) + 1;

  logic running_q, inputs_fit_q, network_fits_q, too_long_q, adds_q, mixed, polynomial, remainder;
  logic used_q, measured_q, stride_fits_q, wide_stride_q;
  logic [2:0] ending_q;
  logic [3:0] step_q;
  logic [OVERLAY_BITS-1:0] overlay_count, regions_q;
  logic [A:0] size, extent_q;
  logic [A+1:0] end_q;
  logic [A+2:0] doubled;
  logic [A-1:0] stride_q;
  logic [PHASE_BITS:0] width;
  logic [TOP_BITS-1:0] top_level_q;
  logic [END_BITS-1:0] end_level_q;
  logic [31:0] hash;
  logic [15:0] regions;

  assign overlay_count = descriptor_i[cmac_pkg::AT_OVERLAY_COUNT+:OVERLAY_BITS];
  assign size = descriptor_i[cmac_pkg::AT_SIZE+:A+1];
  assign width = descriptor_i[cmac_pkg::AT_WIDTH+:PHASE_BITS+1];
  assign hash = descriptor_i[cmac_pkg::AT_HASH+:32];
  assign mixed = HASH_MIXED != 0 && hash == cmac_pkg::HASH_IS_MIXED;
  assign polynomial = HASH_POLYNOMIAL != 0 && hash == cmac_pkg::HASH_IS_POLYNOMIAL;
  assign remainder = HASH_REMAINDER != 0 && hash == cmac_pkg::HASH_IS_REMAINDER;
  assign regions = 16'(regions_q);
  assign doubled = {1'b0, extent_q, 1'b0} + (adds_q ? (A + 3)'(size) : '0);

  // Whether two bits are set, without a carry chain.
  function automatic logic has_several(input logic [A:0] bits);
    logic has_one;
    {has_several, has_one} = '0;
    for (int b = 0; b <= A; b++) {has_several, has_one} = {has_several || (has_one && bits[b]), has_one || bits[b]};
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {running_q, ending_q, done_o, used_q, measured_q} <= '0;
    end else begin
      running_q <= start_i || (running_q && step_q != '0);
      {done_o, ending_q} <= {ending_q, running_q && step_q == '0};
      // Inputs go upwards as the steps go down.
      used_q <= running_q && descriptor_i[cmac_pkg::AT_INPUT_COUNT+:5] > {1'b0, ~step_q};
      measured_q <= used_q;
    end

    if (prepare_i) begin
      step_q         <= '1;
      regions_q      <= SHARED != 0 ? OVERLAY_BITS'(1) : OVERLAY_BITS'((32'(overlay_count) + LANES - 1) / LANES);
      inputs_fit_q   <= 1'b1;
      network_fits_q <= descriptor_i[cmac_pkg::AT_INPUT_COUNT+:32] != '0
          && descriptor_i[cmac_pkg::AT_OUTPUT_COUNT+:32] != '0 && overlay_count != '0 && size != 0
          && (remainder || ((mixed || polynomial) && !has_several(size)))
          && (!polynomial || descriptor_i[cmac_pkg::AT_POLYNOMIAL+:32] < 32'(size))
          && (mixed || SHARED == 0 || 32'(overlay_count) <= 32'(size));
      {extent_q, too_long_q, adds_q} <= '0;
    end else begin
      if (running_q) begin
        step_q <= step_q - 1'b1;
        adds_q <= regions[step_q];
        for (int i = 0; i < INPUTS; i++) begin
          if (step_q == 4'(15 - i)) begin
            stride_q      <= descriptor_i[i*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_STRIDE+:A];
            wide_stride_q <= descriptor_i[i*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_STRIDE+:HASH_BITS] >> A != '0;
            top_level_q   <= descriptor_i[i*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_THRESHOLD_COUNT+:TOP_BITS] != '0
                ? descriptor_i[i*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_THRESHOLD_COUNT+:TOP_BITS]
                : descriptor_i[i*cmac_pkg::INPUT_PITCH+cmac_pkg::AT_TOP+:TOP_BITS];
          end
        end
      end
      if (running_q || ending_q[0]) {too_long_q, extent_q} <= {too_long_q || doubled[A+2:A+1] != '0, doubled[A:0]};
      // The cell after an input's last has to fit in CELL_BITS too.
      if (measured_q) begin
        inputs_fit_q <= inputs_fit_q && stride_fits_q && end_level_q >> CELL_BITS < END_BITS'(width);
      end
    end

    if (used_q) begin
      end_level_q   <= END_BITS'(top_level_q) + END_BITS'(width);
      stride_fits_q <= mixed || (HASH_POLYNOMIAL + HASH_REMAINDER != 0 && !wide_stride_q && {1'b0, stride_q} < size);
    end
    if (ending_q[1]) end_q <= (A + 2)'(extent_q) + (A + 2)'(descriptor_i[cmac_pkg::AT_BASE+:A]);
    if (ending_q[2]) passed_o <= network_fits_q && inputs_fit_q && !too_long_q && end_q <= (A + 2)'(WORDS);
  end

  logic unused;
  assign unused = ^descriptor_i;
endmodule
