// Narrows a signed value, stopping at the ends of the range.

module cmac_saturator #(
    parameter int IN_BITS  = 32,
    parameter int OUT_BITS = 16
) (
    input  logic [ IN_BITS-1:0] value_i,
    output logic [OUT_BITS-1:0] value_o,
    output logic                saturated_o
);
  logic negative;
  assign negative = value_i[IN_BITS-1];
  assign saturated_o = value_i[IN_BITS-1:OUT_BITS-1] != {(IN_BITS - OUT_BITS + 1) {negative}};
  assign value_o = saturated_o ? {negative, {(OUT_BITS - 1) {!negative}}} : value_i[OUT_BITS-1:0];
endmodule
